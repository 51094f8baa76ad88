"""What is known of two cameras' clocks, and how such ties chain round a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from referee.video.clock import Clock, Timing


@dataclass(frozen=True)
class Tie:
    """Moments that two cameras shared, by each one's clock, and how well each dated them."""

    ours: Sequence[float]
    theirs: Sequence[float]
    our_error: float
    their_error: float

    @property
    def error(self) -> float:
        return self.our_error + self.their_error

    @property
    def reversed(self) -> "Tie":
        return Tie(self.theirs, self.ours, self.their_error, self.our_error)


Ties = Mapping[tuple[int, int], Tie]  # by our camera and theirs


def chained(cameras: Sequence[int], ties: Ties, drift: float = 0.0) -> dict[int, Timing]:
    """Each camera's clock against the first that it is tied to, by the surest way there.

    Away from the moments that tied them, clocks may part by `drift` seconds a second.
    """
    both_ways = {**ties, **{(b, a): tie.reversed for (a, b), tie in ties.items()}}
    timings: dict[int, Timing] = {}
    for anchor in cameras:
        if anchor in timings:
            continue
        own_error = max((t.our_error for (a, _), t in both_ways.items() if a == anchor), default=0)
        timings[anchor] = partial(_steady, Clock(anchor, 0.0, own_error, anchor))
        while further := [
            (b, partial(_through, timings[a], tie, b, drift))
            for (a, b), tie in both_ways.items()
            if a in timings and b not in timings
        ]:
            camera, timing = min(further, key=lambda way: way[1](0.0).error)
            timings[camera] = timing
    return timings


def _steady(clock: Clock, time: float) -> Clock:
    return clock


def _through(known: Timing, tie: Tie, camera: int, drift: float, time: float) -> Clock:
    offset = float(np.interp(time, tie.theirs, np.subtract(tie.ours, tie.theirs)))
    base = known(time + offset)
    # The anchor's share of each of its ties is already in its own error.
    error = tie.their_error if base.camera == base.anchor else base.error + tie.error
    error += drift * float(np.abs(np.subtract(tie.theirs, time)).min())
    return Clock(camera, base.shift + offset, error, base.anchor)
