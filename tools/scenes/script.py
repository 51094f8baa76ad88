"""A scene as plain data: who does what and when, and how each round truly ends."""

from dataclasses import dataclass, field
from typing import Any

from tools.scenes.gestures import Hold
from tools.scenes.people import Look

RETURN_SECONDS = 0.5  # how long any action takes to undo
DEAL_SECONDS = 1.3
DEAD_HEAT = 0.01
KEPT = 8.0  # seconds; a spoon that is held for longer is never laid down


@dataclass(frozen=True)
class Action:
    """For the kinds "nose" and "tongue", `at` is the onset; for the rest, when it is complete."""

    kind: str
    at: float
    until: float
    reach: float = 0.5  # seconds of movement on the way there
    brisk: float = 0.0  # 0 eases to a stop; 1 arrives at three quarters of top speed
    seed: int = 0  # picks the manner: which way to touch, how much tongue
    # The pose of a hand that touches the nose, if not one of the usual.
    hold: Hold | None = field(default=None, kw_only=True)

    @property
    def start(self) -> float:
        return self.at - self.reach

    @property
    def end(self) -> float:
        return self.until + RETURN_SECONDS


@dataclass(frozen=True)
class Grab(Action):
    """A hand goes to a spoon, stays for `dwell`, and leaves at `at`: for a take, the onset."""

    spoon: int = 0
    dwell: float = 0.1  # part of `reach`
    carry: float = 0.5  # seconds on the way from there
    waves_for: float = 0.0  # seconds for which a taken spoon is held up before it is laid down


@dataclass(frozen=True)
class Cards:
    """One player's cards in one round. They are dealt just before `start`."""

    start: float
    beat: float  # seconds for each pass
    passes: int
    laid_down: float


@dataclass(frozen=True)
class Walk:
    """From getting up to having sat down. One that takes no time is hidden by a cut."""

    at: float
    until: float
    chair: int | None  # from 1; None is out of the room


@dataclass(frozen=True)
class CameraChange:
    kind: str  # nudge, zoom or light
    at: float
    until: float
    seed: int


@dataclass
class Part:
    look: Look
    seed: int
    actions: list[Action] = field(default_factory=list)
    cards: list[Cards] = field(default_factory=list)
    shy: bool = True  # a tongue may stay between the lips
    walks: list[Walk] = field(default_factory=list)


@dataclass(frozen=True)
class Race:
    seats: tuple[int, ...]  # those still in the match, counted from 1
    onsets: dict[int, float]  # by seat; the loser may have none
    hidden: int | None = None
    late_by: float | None = None  # in Spoons: from the last taker's hand landing to the loser's

    def truth(self) -> dict[str, Any]:
        order = sorted(self.onsets, key=self.onsets.__getitem__)
        signals = [{"seat": seat, "at": self.onsets[seat]} for seat in order]
        if self.hidden is not None:
            return {"signals": signals, "verdict": "unseen", "loser": None, "unseen": [self.hidden]}
        if self.gap is not None and self.gap < DEAD_HEAT:
            between = sorted(order[-2:])
            return {"signals": signals, "verdict": "too_close", "loser": None, "between": between}
        silent = [seat for seat in self.seats if seat not in self.onsets]
        return {"signals": signals, "verdict": "loser", "loser": (silent or order)[-1]}

    @property
    def gap(self) -> float | None:
        """Seconds between the last two, or None where the last never signals."""
        if len(self.onsets) < len(self.seats):
            return self.late_by
        *_, before, last = sorted(self.onsets.values())
        return round(last - before, 3)


@dataclass(frozen=True)
class Recipe:
    """All that is needed to write a scene, and so to render it again."""

    name: str
    game: str  # pig, tongue or spoons
    kind: str  # race, never, heat, tug, hidden, quiet, held, match or moves
    players: int
    pool: str  # scenes from different pools share no people and no chance
    seed: int
    gap: float = 0.3  # between the last two
    light: str = "good"
    fps: int = 30
    seconds: float = 0.0  # for quiet and held scenes; the others last as long as they need
    shy: bool = False  # tongues from 10 mm, not only those from 18 mm that cover the lower lip
    showpiece: bool = False  # finer figures, a tidy camera and careful compression
    crf: int | None = None  # how hard x264 compresses; by chance if not given
    alike: bool = False  # everyone wears the same shirt, and two of them are siblings
    cameras: int = 1  # with more, the players sit in a full circle
    tie: str = ""  # what those cameras share, beside any people: sound or lights
    tokens: str = ""  # what is taken in place of spoons, such as corks
    is_cluttered: bool = False  # there are other things on the table, and the spoons may touch
    keepers: int = 0  # how many takers never lay their spoon down


@dataclass
class Scene:
    recipe: Recipe
    parts: list[Part]
    seconds: float = 0.0
    races: list[Race] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    passer_by: Look | None = None
    wall_portrait: Look | None = None
    mishaps: set[str] = field(default_factory=set)  # decoys that are no one action
    camera_changes: list[CameraChange] = field(default_factory=list)

    def truth(self) -> dict[str, Any]:
        recipe = self.recipe
        extras = {"passer-by": self.passer_by, "wall portrait": self.wall_portrait}
        decoys = {action.kind for part in self.parts for action in part.actions}
        decoys |= {name for name, look in extras.items() if look} | self.mishaps
        return {
            "format": 1,
            "game": recipe.game,
            "players": len(self.parts),
            "seconds": self.seconds,
            "rounds": [race.truth() | {"gap": race.gap} for race in self.races],
            "winners": self.winners,
            "kind": recipe.kind,
            "pool": recipe.pool,
            "seed": recipe.seed,
            "light": recipe.light,
            "fps": recipe.fps,
            **({"alike": recipe.alike} if recipe.kind == "moves" else {}),
            "skin": [part.look.skin_tone for part in self.parts],
            "decoys": sorted(decoys - {"nose", "tongue", "take", "put back", "put away"}),
        }
