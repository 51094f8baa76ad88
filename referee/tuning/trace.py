"""Everything that was measured in a video. It holds no pictures and depends on no settings."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.games.gesture.protocol import Reading
from referee.rules.games import Game

Landmarks = NDArray[Any]  # (marks, 3) in pixels, in the order of `Mark`; NaN if out of sight


class Row(NamedTuple):
    """Who was at the table from this time on, left to right, as indexes of `Trace.people`."""

    time: float
    people: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class FaceTrace:
    """One reading for each look since this face was found, and the face's landmarks then."""

    readings: Sequence[Reading]
    faces: Sequence[Landmarks]

    @cached_property
    def times(self) -> list[float]:
        return [reading.time for reading in self.readings]

    @cached_property
    def levels(self) -> NDArray[Any]:
        """NaN where there was nothing to measure."""
        return np.array([reading.level for reading in self.readings], float)

    def between(self, start: float, end: float) -> Sequence[Reading]:
        return self.readings[bisect_left(self.times, start) : bisect_right(self.times, end)]


@dataclass(frozen=True, eq=False)
class Trace:
    game: Game
    size: tuple[int, int]  # of the picture: width and height
    frames: Sequence[float]  # the time of each
    checksums: Sequence[int]  # of each frame, to know it again after a seek
    looks: Sequence[float]  # the times of the frames that were measured
    rows: Sequence[Row]
    people: Sequence[FaceTrace]
    warnings: Sequence[str] = ()
    has_ended: bool = True  # a camera's trace has not

    @cached_property
    def levels(self) -> NDArray[Any]:
        """(people, looks): NaN where there was nothing to measure."""
        levels = np.full((len(self.people), len(self.looks)), np.nan)
        for row, person in zip(levels, self.people, strict=True):
            row[np.searchsorted(self.looks, person.times)] = person.levels
        return levels


def nearest(times: Sequence[float], time: float) -> int:
    """The index of the nearest of these sorted times."""
    after = bisect_left(times, time)
    either_side = range(max(after - 1, 0), min(after + 1, len(times)))
    return min(either_side, key=lambda index: abs(times[index] - time))
