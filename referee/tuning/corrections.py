"""What the user says really happened."""

from collections.abc import Iterable, Iterator, Sequence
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
        return verdict.signals[0].at - SLACK <= self.time <= verdict.decided_at + SLACK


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
    """When its last signal began. Other settings may add or drop earlier ones."""
    return verdict.signals[-1].at


def same_race(verdict: Verdict, others: Iterable[Verdict]) -> Verdict | None:
    """Of verdicts under other settings, the one on this race."""
    first, last = verdict.signals[0].at, verdict.decided_at
    overlapping = (one for one in others if one.signals[0].at < last and first < one.decided_at)
    return min(overlapping, key=lambda one: abs(one.decided_at - last), default=None)
