"""Where a match stands. `referee.rules.scoring` takes it from one state to the next."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from referee.base.wording import phrase
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS, Game, RuleError
from referee.rules.house_rules import HouseRules
from referee.rules.verdict import Outcome, PersonId, TimedSignal, Verdict

JOINT_WINNERS = 2
UNPLACED = 0.5  # seconds of error, in which most of a race goes by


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
class Person:
    id: PersonId
    name: str = ""
    handicap: int = 0  # losses given for joining late
    sitting_out: bool = False
    left: bool = False


@dataclass(frozen=True)
class PlayedRound:
    dealt_in: frozenset[PersonId]
    verdict: Verdict | None  # the camera's; kept when the host overrules it
    ruling: Ruling
    loser: PersonId | None

    @property
    def in_order(self) -> tuple[TimedSignal, ...]:
        """The signals that were dated well enough to have a place."""
        signals = self.verdict.signals if self.verdict else ()
        return tuple(signal for signal in signals if signal.error <= UNPLACED)

    @property
    def first(self) -> tuple[PersonId, ...]:
        """Who may have signalled first. It is empty if that could be someone who is not known."""
        if self.verdict and self.verdict.outcome is Outcome.UNSEEN:
            unseen = self.verdict.unseen
            return tuple(dict.fromkeys((*self.first_seen, *unseen))) if unseen else ()
        return self.first_seen

    @property
    def first_seen(self) -> tuple[PersonId, ...]:
        """Several people, if the camera cannot tell them apart."""
        signals = self.verdict.signals if self.verdict else ()
        begun_by = min((signal.latest for signal in signals), default=0.0)
        return tuple(signal.person for signal in signals if signal.earliest <= begun_by)


@dataclass(frozen=True)
class Standing:
    id: PersonId
    status: Status
    losses: int
    lives: int  # left
    letters: tuple[str, ...]

    @property
    def is_in(self) -> bool:
        return self.status in (Status.PLAYING, Status.SITTING_OUT)


@dataclass(frozen=True)
class Match:
    """Scores are worked out from the rounds, so changing a round can never leave them stale."""

    game: Game
    rules: HouseRules
    people: tuple[Person, ...] = ()
    rounds: tuple[PlayedRound, ...] = ()
    latecomers: frozenset[PersonId] = frozenset()  # since the last round, which they are level with

    @cached_property
    def still_in(self) -> tuple[Standing, ...]:
        return tuple(line for who in self.people if (line := self.standing(who.id)).is_in)

    @cached_property
    def playing(self) -> frozenset[PersonId]:
        """Those to be dealt into the next round."""
        return frozenset(line.id for line in self.still_in if line.status is Status.PLAYING)

    @cached_property
    def rounds_lost(self) -> int:
        """Rounds that somebody lost. The others are dealt again and do not count."""
        return sum(played.loser is not None for played in self.rounds)

    @cached_property
    def winners(self) -> frozenset[PersonId]:
        """Empty until the match is over."""
        rivals = self.still_in if self.rounds_lost else ()
        if self.rules.rounds is None:
            return frozenset(line.id for line in rivals if len(rivals) <= JOINT_WINNERS)
        if self.rounds_lost < self.rules.rounds and len(rivals) >= MIN_PLAYERS:
            return frozenset()
        # Sitting out from start to finish is no way to win.
        dealt_in = {person for played in self.rounds for person in played.dealt_in}
        rivals = tuple(line for line in rivals if line.id in dealt_in) or rivals
        fewest = min((line.losses for line in rivals), default=0)
        return frozenset(line.id for line in rivals if line.losses == fewest)

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @property
    def hitch(self) -> str | None:
        """Why the next round cannot be dealt, if it cannot."""
        count = len(self.playing)
        if self.is_over:
            return phrase("The match is over.")
        if count < MIN_PLAYERS:
            return phrase(
                "A round needs at least {fewest} players, and there are {number}.",
                fewest=MIN_PLAYERS,
                number=count,
            )
        if count > MAX_PLAYERS:
            return phrase(
                "A round takes at most {most} players, and there are {number}.",
                most=MAX_PLAYERS,
                number=count,
            )
        return None

    @property
    def next_id(self) -> PersonId:
        return PersonId(max((who.id for who in self.people), default=0) + 1)

    def person(self, person: PersonId) -> Person:
        for candidate in self.people:
            if candidate.id == person:
                return candidate
        raise RuleError(phrase("There is no such player in this match."))

    def standing(self, person: PersonId) -> Standing:
        who = self.person(person)
        losses = who.handicap + sum(played.loser == person for played in self.rounds)
        lives = self.rules.lives - (0 if self.rules.rounds else losses)
        if who.left:
            status = Status.LEFT
        elif lives <= 0:
            status = Status.OUT
        else:
            status = Status.SITTING_OUT if who.sitting_out else Status.PLAYING
        return Standing(person, status, losses, lives, self.rules.spelled(losses))
