"""Where a match stands. `referee.rules.scoring.apply` takes it from one state to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from referee.rules.actions import Action, Seating
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS, Game, RuleError
from referee.rules.house_rules import HouseRules
from referee.rules.verdict import Verdict

JOINT_WINNERS = 2


class Status(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting_out"
    OUT = "out"
    LEFT = "left"


class Ruling(StrEnum):
    """Whose word settled a round."""

    CAMERA = "camera"
    OVERRULED = "overruled"
    FALSE_START = "false_start"
    VOID = "void"
    BY_HAND = "by_hand"


@dataclass(frozen=True)
class Player:
    """A person, whose `id` stays the same wherever they sit."""

    id: int
    name: str = ""
    handicap: int = 0  # losses given for joining late
    sitting_out: bool = False
    left: bool = False


@dataclass(frozen=True)
class Round:
    seating: Seating  # those dealt in, where they sat at the time
    verdict: Verdict | None  # the camera's, by seat; kept when the host overrules it
    ruling: Ruling
    loser: int | None  # a player's id

    def player_at(self, seat: int) -> int:
        player = self.seating[seat - 1] if 1 <= seat <= len(self.seating) else None
        if player is None:
            raise RuleError(f"Seat {seat} was not playing in that round.")
        return player

    @property
    def first(self) -> tuple[int, ...]:
        """Who signalled first: several players if the camera cannot tell them apart."""
        signals = self.verdict.signals if self.verdict else ()
        begun_by = min((signal.latest for signal in signals), default=0.0)
        return tuple(self.player_at(s.seat) for s in signals if s.earliest <= begun_by)


@dataclass(frozen=True)
class Standing:
    """One line of the scoreboard."""

    id: int
    seat: int | None
    name: str
    status: Status
    losses: int
    lives: int  # left
    letters: tuple[str, ...]

    @property
    def is_in(self) -> bool:
        return self.status in (Status.PLAYING, Status.SITTING_OUT)


class Step(NamedTuple):
    """An action that can be undone, and the match before it, less its own history."""

    action: Action
    before: "Match"


@dataclass(frozen=True)
class Match:
    """Scores are worked out from the rounds, so changing a round can never leave them stale."""

    game: Game
    rules: HouseRules
    players: tuple[Player, ...]
    seating: Seating
    rounds: tuple[Round, ...] = ()
    history: tuple[Step, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        ids = [player.id for player in self.players]
        seated = [player for player in self.seating if player is not None]
        if len(set(ids)) < len(ids) or not set(seated) <= set(ids):
            raise RuleError("Every seat needs a player of this match, or an onlooker.")
        if len(set(seated)) < len(seated):
            raise RuleError("Nobody can sit in two seats.")

    @classmethod
    def start(cls, game: Game, rules: HouseRules, names: Sequence[str | None]) -> "Match":
        """One name for each seat: empty for a player with no name, None for an onlooker."""
        seating = tuple(None if name is None else seat for seat, name in enumerate(names, 1))
        players = (Player(seat, name) for seat, name in enumerate(names, 1) if name is not None)
        return cls(game, rules, tuple(players), seating)

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """Everyone who has not left, from left to right."""
        present = (self.standing(player.id) for player in self.players if not player.left)
        return tuple(sorted(present, key=lambda line: line.seat or len(self.seating) + 1))

    @cached_property
    def playing(self) -> tuple[Standing, ...]:
        """Those to be dealt into the next round."""
        return tuple(line for line in self.standings if line.status is Status.PLAYING)

    @cached_property
    def rounds_lost(self) -> int:
        """Rounds that somebody lost. The others are dealt again and do not count."""
        return sum(played.loser is not None for played in self.rounds)

    @cached_property
    def winners(self) -> tuple[Standing, ...]:
        """Empty until the match is over."""
        still_in = tuple(line for line in self.standings if line.is_in)
        if not self.rounds_lost:
            return ()
        if self.rules.rounds is None:
            return still_in if len(still_in) <= JOINT_WINNERS else ()
        if self.rounds_lost < self.rules.rounds and len(still_in) >= MIN_PLAYERS:
            return ()
        # Sitting out from start to finish is no way to win.
        dealt_in = {player for played in self.rounds for player in played.seating}
        rivals = [line for line in still_in if line.id in dealt_in] or list(still_in)
        fewest = min((line.losses for line in rivals), default=0)
        return tuple(line for line in rivals if line.losses == fewest)

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @property
    def hitch(self) -> str | None:
        """Why the next round cannot be dealt, if it cannot."""
        count = len(self.playing)
        if self.is_over:
            return "The match is over."
        if seatless := [line.name for line in self.playing if line.seat is None]:
            return f"There is no seat for {', '.join(seatless)}. Say who sits where."
        if count < MIN_PLAYERS:
            return f"A round needs at least {MIN_PLAYERS} players, and there are {count}."
        if count > MAX_PLAYERS:
            return f"A round takes at most {MAX_PLAYERS} players, and there are {count}."
        return None

    def player(self, player: int) -> Player:
        for candidate in self.players:
            if candidate.id == player:
                return candidate
        raise RuleError("There is no such player in this match.")

    def at_seat(self, seat: int) -> Standing | None:
        return next((line for line in self.standings if line.seat == seat), None)

    def standing(self, player: int) -> Standing:
        who = self.player(player)
        seat = self.seating.index(player) + 1 if player in self.seating else None
        losses = who.handicap + sum(played.loser == player for played in self.rounds)
        lives = self.rules.lives - (0 if self.rules.rounds else losses)
        if who.left:
            status = Status.LEFT
        elif lives <= 0:
            status = Status.OUT
        else:
            status = Status.SITTING_OUT if who.sitting_out else Status.PLAYING
        name = who.name or (f"Player {seat}" if seat else f"Absent player {player}")
        return Standing(player, seat, name, status, losses, lives, self.rules.spelled(losses))
