"""What the user says really happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.rules.verdict import Verdict

SLACK = 1.0  # seconds by which other settings may move a round


@dataclass(frozen=True)
class Loss:
    """This seat lost the round with that number, or else the round under way at that time."""

    seat: int
    number: int | None = None
    time: float | None = None

    def is_about(self, number: int, verdict: Verdict) -> bool:
        if self.number is not None or self.time is None:
            return number == self.number
        return race_time(verdict) - SLACK <= self.time <= verdict.decided_at + SLACK


@dataclass(frozen=True)
class Moment:
    """This seat was signalling at that time, or was not."""

    seat: int
    time: float
    signalling: bool


@dataclass(frozen=True)
class Corrections:
    losses: tuple[Loss, ...] = ()
    moments: tuple[Moment, ...] = ()

    @classmethod
    def of_losers(cls, losers: Sequence[int | None]) -> "Corrections":
        return cls(tuple(Loss(seat, number) for number, seat in enumerate(losers, 1) if seat))

    def __iter__(self) -> Iterator[Loss | Moment]:
        yield from self.losses
        yield from self.moments

    def __len__(self) -> int:
        return len(self.losses) + len(self.moments)


def race_time(verdict: Verdict) -> float:
    """When the second player signalled. The first may have been waiting for a minute."""
    return verdict.signals[1].at
