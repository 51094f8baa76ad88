"""Ties two cameras by a light that went off and on."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from referee.run.ties.tie import Tie
from referee.video.frame import Frame
from referee.vision.arrays import Floats

# In logarithms of brightness: from one frame to the next, and in all.
CHANGING, SWITCHED = 0.06, 0.25
EVERYWHERE = 0.75  # of the picture; someone who walks past changes less of it
_KEPT = 40  # switchings
_SPOTS = 24  # along each side


class Switching(NamedTuple):
    time: float
    error: float
    is_on: bool


class LightWatch:
    """Notes when one camera's whole picture suddenly grows lighter or darker."""

    def __init__(self, seconds: float = math.inf) -> None:
        self._seconds = seconds  # for which it remembers
        self.switchings: deque[Switching] = deque(maxlen=_KEPT)
        self._before: tuple[float, Floats] | None = None
        self._run: list[tuple[float, float, float]] = []  # from, until, and by how much

    def see(self, frame: Frame, time: float) -> None:
        rows, columns = (np.linspace(0, n - 1, _SPOTS).astype(int) for n in frame.y.shape)
        levels = np.log(frame.y[np.ix_(rows, columns)].clip(16) - np.float32(8))
        (since, before), self._before = self._before or (time, levels), (time, levels)
        steps = levels - before
        change = float(np.median(steps))
        if np.mean(steps * np.sign(change) > CHANGING) < EVERYWHERE:
            change = 0.0
        if self._run and change * self._run[0][2] <= 0:
            self._end_run()
        if change:
            self._run.append((since, time, change))
        if self.switchings and self.switchings[0].time < time - self._seconds:
            self.switchings.popleft()

    def _end_run(self) -> None:
        (starts, ends, changes), self._run = np.array(self._run).T, []
        if abs(changes.sum()) >= SWITCHED:
            time = np.average((starts + ends) / 2, weights=changes)
            error = max((ends - starts).max() / 2, (ends[-1] - starts[0]) / 4)
            self.switchings.append(Switching(float(time), float(error), bool(changes[0] > 0)))


def by_light(ours: LightWatch, theirs: LightWatch, reach: float) -> Tie | None:
    """Both off and on are needed, as one change alone may be a hand that came off each lens."""
    pairs = [
        (a, b)
        for a in ours.switchings
        for b in theirs.switchings
        if a.is_on == b.is_on and abs(a.time - b.time) <= reach + a.error + b.error
    ]
    if not pairs:
        return None
    offsets, errors = np.array([(a.time - b.time, a.error + b.error) for a, b in pairs]).T
    agree = np.abs(offsets - offsets[:, None]) <= errors + errors[:, None]
    votes = agree.sum(axis=1)
    best = agree[votes.argmax()]
    shared = [pair for pair, is_in in zip(pairs, best, strict=True) if is_in]
    if len({a.is_on for a, _ in shared}) < 2 or (votes[~best] == votes.max()).any():
        return None
    our_time, our_error, _, their_time, their_error, _ = np.mean([a + b for a, b in shared], axis=0)
    return Tie([float(our_time)], [float(their_time)], float(our_error), float(their_error))
