"""What a round comes to. Times are seconds."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, NewType

PersonId = NewType("PersonId", int)  # it stays with them wherever they sit

SURE = 0.99  # the chance of having been last that blame needs


class Outcome(StrEnum):
    """How a round ended. Only `LOSER` costs anyone a life."""

    LOSER = "loser"
    TOO_CLOSE = "too_close"
    UNSEEN = "unseen"


@dataclass(frozen=True)
class TimedSignal:
    """A player's signal, which began within `error` seconds either side of `at`."""

    person: PersonId
    at: float
    error: float

    @property
    def earliest(self) -> float:
        return self.at - self.error

    @property
    def latest(self) -> float:
        return self.at + self.error


class NosePlace(NamedTuple):
    """In the pixels of one camera's upright picture."""

    person: PersonId
    camera: int
    x: float
    y: float


@dataclass(frozen=True)
class Verdict:
    """The camera's word on one round."""

    outcome: Outcome
    signals: tuple[TimedSignal, ...]  # in time order
    decided_at: float
    loser: PersonId | None = None
    between: tuple[PersonId, ...] = ()  # who could not be told apart
    unseen: tuple[PersonId, ...] = ()  # who could not be seen when it mattered
    places: tuple[NosePlace, ...] = field(default=(), compare=False)  # at the verdict; not logged

    @property
    def doubtful(self) -> tuple[PersonId, ...]:
        return *self.between, *self.unseen
