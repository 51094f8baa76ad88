"""Everything that was measured in a video. It holds no pictures and depends on no settings."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.games.gesture.evidence import Evidence
from referee.people.sighting import Claim, Faceless
from referee.rules.games import Game
from referee.video.clock import ONE_CLOCK, Clock
from referee.video.correction import Correction

Landmarks = NDArray[Any]  # (marks, 3) in pixels, in the order of `Mark`


class Sitter(NamedTuple):
    """What the engine asks of a face when it gives out the seats."""

    person: int  # an index of `Trace.people`
    claim: Claim
    is_stranger: bool = True
    place: tuple[float, float, float] = 0, 0, 0  # x, y and width, in pixels
    clock: Clock = ONE_CLOCK


class Row(NamedTuple):
    """Who was at the table from this time on, left to right."""

    time: float
    sitters: tuple[Sitter, ...]
    faceless: Faceless | None = None


@dataclass(frozen=True, eq=False)
class FaceTrace:
    """One face's evidence since it was found, and its landmarks at each look that saw it."""

    evidence: Sequence[Evidence]
    told_at: Sequence[float]  # the look at which each piece of evidence reached the judge
    seen_at: Sequence[float] = ()
    faces: Sequence[Landmarks] = ()

    @cached_property
    def times(self) -> list[float]:
        return [each.time for each in self.evidence]

    @cached_property
    def signalling(self) -> NDArray[Any]:
        return np.array([each.signalling for each in self.evidence])

    def between(self, start: float, end: float) -> Sequence[Evidence]:
        return self.evidence[bisect_left(self.times, start) : bisect_right(self.times, end)]


class Reel(NamedTuple):
    """One camera's frames."""

    times: Sequence[float]
    checksums: Sequence[int]  # to know each again after a seek
    corrections: Sequence[tuple[float, Correction]] = ()  # to the picture, and from when
    shift: float = 0.0  # from the file's own times


@dataclass(frozen=True, eq=False)
class Trace:
    game: Game
    size: tuple[int, int]  # of the picture: width and height
    reels: Sequence[Reel]  # one for each camera
    looks: Sequence[float]  # the times of the frames that were measured
    rows: Sequence[Row]
    people: Sequence[FaceTrace]
    warnings: Sequence[str] = ()
    has_ended: bool = True  # a camera's trace has not
    is_stalled: bool = False  # the camera has failed, so its last picture is not the present

    @property
    def frames(self) -> Sequence[float]:
        """The times at which there is a picture."""
        return max(self.reels, key=lambda reel: tuple(reel.times[-1:])).times


def nearest(times: Sequence[float], time: float) -> int:
    """The index of the nearest of these sorted times."""
    after = bisect_left(times, time)
    either_side = range(max(after - 1, 0), min(after + 1, len(times)))
    return min(either_side, key=lambda index: abs(times[index] - time))
