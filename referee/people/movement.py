"""How a head has turned, nodded and tilted. Two cameras that see one head see the same movement."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from referee.vision.arrays import Floats
from referee.vision.face import Face, Mark

STEP = 0.05  # seconds
LONGEST_GAP = 0.7  # seconds between two fits of the mesh, across which a head is not guessed at
JITTER = 0.015  # radians; the mesh wavers this much on a head that is still
# Seconds in common, for two movements to be compared at all: at a known offset, and at any.
BRIEFEST = 1.0, 4.0
QUITE_DIFFERENT = 1.0  # seconds between two offsets


class Agreement(NamedTuple):
    offset: float  # seconds by which the first of the two is later
    likeness: float  # from -1 to 1
    seconds: float  # for which both were seen
    sway: float  # radians by which they moved, as a standard deviation
    rival: float  # the best likeness at a quite different offset
    blur: float  # seconds; the offset's standard error


class Movement:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._poses: deque[tuple[float, float, float, float]] = deque()

    def see(self, time: float, face: Face) -> None:
        across = (face.points[Mark.RIGHT_CHEEK] - face.points[Mark.LEFT_CHEEK]) / face.width
        ahead = np.cross(across, face.points[Mark.BROW] - face.points[Mark.CHIN])
        nod = math.atan2(ahead[1], math.hypot(ahead[0], ahead[2]))
        pose = math.atan2(across[2], across[0]), nod, math.asin(np.clip(across[1], -1, 1))
        last = self._poses[-1] if self._poses else None
        # Between two fits, the face is only slid along.
        if last is None or (time > last[0] and math.dist(pose, last[1:]) > 1e-5):
            self._poses.append((time, *pose))
        while self._poses[0][0] < time - self._seconds:
            self._poses.popleft()

    def against(self, other: "Movement", offset: float, reach: float) -> Agreement | None:
        """At the best offset within `reach` of the one given."""
        if not (self._poses and other._poses):
            return None
        (start, x, x_seen), (other_start, y, y_seen) = self._sampled(), other._sampled()

        def sums(ours: Floats, theirs: Floats) -> Floats:
            pairs = zip(*np.atleast_2d(ours, theirs), strict=True)
            return np.array([np.correlate(a, b, "full") for a, b in pairs])

        count = sums(x_seen[0], y_seen[0])[0]
        shared = count.clip(1)
        x_sum, y_sum = sums(x, y_seen), sums(x_seen, y)
        together = (sums(x, y) - x_sum * y_sum / shared).sum(0) / shared
        spread = (sums(x**2, y_seen) + sums(x_seen, y**2) - (x_sum**2 + y_sum**2) / shared).sum(0)
        spread = spread.clip(0) / shared / 2
        likeness = together / (spread + JITTER**2)
        offsets = start - other_start + STEP * (np.arange(len(count)) - len(y[0]) + 1)
        briefest = min(BRIEFEST[0] + reach, BRIEFEST[1])
        allowed = (np.abs(offsets - offset) <= reach + STEP / 2) & (count * STEP >= briefest)
        if not allowed.any():
            return None
        best = int(np.where(allowed, likeness, -1).argmax())
        rival = likeness[allowed & (np.abs(offsets - offsets[best]) > QUITE_DIFFERENT)].max(
            initial=0
        )
        before, top, after = likeness[np.clip([best - 2, best, best + 2], 0, len(count) - 1)]
        bend = max(2 * top - before - after, 1e-6) / (2 * STEP) ** 2
        nudge = np.clip((after - before) / (4 * STEP) / bend, -STEP, STEP)
        seconds = float(count[best]) * STEP
        blur = math.sqrt(max(1 - top, 0) / bend / seconds)
        found = offsets[best] + nudge, top, seconds, math.sqrt(spread[best]), rival, blur
        return Agreement(*map(float, found))

    def _sampled(self) -> tuple[float, Floats, Floats]:
        """The first time, the three angles at every step from then, and where they are known."""
        times, *angles = np.array(self._poses).T
        grid = np.arange(times[0], times[-1] + STEP / 2, STEP)
        gaps = np.diff(times, prepend=times[0])[
            np.searchsorted(times, grid).clip(0, len(times) - 1)
        ]
        seen = np.tile(gaps <= LONGEST_GAP, (len(angles), 1)).astype(float)
        return times[0], seen * [np.interp(grid, times, own) for own in angles], seen
