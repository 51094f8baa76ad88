"""What a round comes to. Times are seconds; seats count from 1."""

from dataclasses import dataclass
from enum import StrEnum


class Outcome(StrEnum):
    """How a round ended. Only `LOSER` costs anyone a life."""

    LOSER = "loser"
    TOO_CLOSE = "too_close"
    UNSEEN = "unseen"


@dataclass(frozen=True)
class Signal:
    """A player's signal, which began within `error` seconds either side of `at`."""

    seat: int
    at: float
    error: float

    @property
    def earliest(self) -> float:
        return self.at - self.error

    @property
    def latest(self) -> float:
        return self.at + self.error


@dataclass(frozen=True)
class Verdict:
    """The camera's word on one round."""

    outcome: Outcome
    signals: tuple[Signal, ...]  # in time order
    decided_at: float
    loser: int | None = None
    between: tuple[int, ...] = ()  # who could not be told apart
    unseen: tuple[int, ...] = ()  # who could not be seen when it mattered
