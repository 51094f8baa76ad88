"""What the public API returns. docs/formats.md describes the JSON."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from referee.match.commands import ScoreVerdict
from referee.match.events import Event, MatchChanged
from referee.match.roster import Roster
from referee.rules.match import PlayedRound, Ruling
from referee.rules.verdict import Outcome, TimedSignal

FORMAT = 1
_MILLISECOND = 0.001

Late = Mapping[float, TimedSignal]  # losers' signals, by the time of the verdict that they followed


@dataclass(frozen=True)
class Player:
    """A player and their score. Seats count from 1, left to right as they first sat down."""

    seat: int
    name: str
    lives: int  # left
    losses: int


@dataclass(frozen=True)
class Signal:
    """A player's signal, which began within `error` seconds either side of `at`."""

    seat: int
    at: float
    error: float


@dataclass(frozen=True)
class Position:
    """Where a player's nose was at a verdict, in pixels of that camera's upright picture."""

    seat: int
    camera: int
    x: int
    y: int


@dataclass(frozen=True)
class Round:
    """One round. Players are given by seat, and times are seconds from the first frame."""

    signals: tuple[Signal, ...]  # in time order
    verdict: Literal["loser", "too_close", "unseen", "void"]
    loser: int | None
    between: tuple[int, ...]  # who could not be told apart
    unseen: tuple[int, ...]  # who could not be seen when it mattered
    decided_at: float
    overruled: bool = False  # the loser is the family's word, and the camera said otherwise
    places: tuple[Position, ...] = ()  # of those in view
    loser_signal: Signal | None = None  # even if it came after the verdict

    def to_json(self) -> dict[str, Any]:
        """The object that `referee play --json` prints for this round."""
        return {
            "signals": [asdict(signal) for signal in self.signals],
            "verdict": self.verdict,
            "loser": self.loser,
            "between": list(self.between),
            "unseen": list(self.unseen),
            "decided_at": self.decided_at,
            "overruled": self.overruled,
            "places": [asdict(place) for place in self.places],
            "loser_signal": self.loser_signal and asdict(self.loser_signal),
        }


@dataclass(frozen=True)
class Result:
    """A refereed recording."""

    game: str
    players: tuple[Player, ...]
    rounds: tuple[Round, ...]
    winners: tuple[int, ...]  # seats; empty until the match ends
    warnings: tuple[str, ...] = ()
    later_matches: tuple["Result", ...] = ()  # the rest are of the first

    def to_json(self) -> dict[str, Any]:
        """The object that `referee replay --json` prints."""
        return {
            "format": FORMAT,
            "game": self.game,
            **self._match(),
            "warnings": list(self.warnings),
            "later_matches": [later._match() for later in self.later_matches],
        }

    def _match(self) -> dict[str, Any]:
        return {
            "players": [asdict(player) for player in self.players],
            "rounds": [played.to_json() for played in self.rounds],
            "winners": list(self.winners),
        }


def result_of(roster: Roster, warnings: Iterable[str] = (), late: Late | None = None) -> Result:
    seated = ((line.seat, line) for line in roster.standings if line.seat)
    return Result(
        roster.match.game.value,
        tuple(Player(seat, line.name, line.lives, line.losses) for seat, line in seated),
        tuple(_round_of(played, roster, late) for played in roster.match.rounds),
        tuple(line.seat for line in roster.winners if line.seat),
        tuple(warnings),
    )


def round_in(event: Event) -> Round | None:
    """The round that the camera has just judged, if that is what happened."""
    if isinstance(event, MatchChanged) and isinstance(event.action, ScoreVerdict):
        return _round_of(event.roster.match.rounds[-1], event.roster)
    return None


def _round_of(played: PlayedRound, roster: Roster, late: Late | None = None) -> Round:
    camera = played.verdict
    if camera is None:
        raise ValueError("a round scored by hand has no signals to report")
    in_order = sorted(camera.signals, key=lambda signal: (signal.at, roster.seat(signal.person)))
    signals, decided_at = tuple(_rounded(s, roster) for s in in_order), round(camera.decided_at, 3)
    places = tuple(
        Position(roster.seat(who), number, round(x), round(y))
        for who, number, x, y in camera.places
    )
    if played.loser is not None:
        seat, overruled = roster.seat(played.loser), played.loser != camera.loser
        after = late.get(camera.decided_at) if late else None
        own = next(
            (one for one in signals if one.seat == seat), _rounded(after, roster) if after else None
        )
        return Round(signals, "loser", seat, (), (), decided_at, overruled, places, own)
    if played.ruling is Ruling.VOID:
        return Round(signals, "void", None, (), (), decided_at, True, places)
    doubtful = tuple(sorted(map(roster.seat, camera.doubtful)))
    if camera.outcome is Outcome.TOO_CLOSE:
        return Round(signals, "too_close", None, doubtful, (), decided_at, places=places)
    return Round(signals, "unseen", None, (), doubtful, decided_at, places=places)


def _rounded(signal: TimedSignal, roster: Roster) -> Signal:
    """To the millisecond, since more digits would differ between machines and mean nothing."""
    error = max(round(float(signal.error), 3), _MILLISECOND)
    return Signal(roster.seat(signal.person), round(float(signal.at), 3), error)
