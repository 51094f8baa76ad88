"""Following the hand that was on a spoon: when it left, and which way it came and went."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import cv2
import numpy as np

from referee.games.spoons.finder import Spoon, Window
from referee.video.frame import Frame, Image
from referee.vision.region import Points, transform

FOLLOW_FOR = 0.55  # seconds: long enough to tell whose way a hand is going
LEAVING = 2.2  # face widths a second, about 0.3 m/s: a hand this fast has lifted its spoon
_UNDER_WAY = (0.06, 0.3)  # seconds after a lift in which whatever is still is not the hand
_SHRINK = 2  # flow needs less detail than finding a spoon does
_NEAR = 0.45  # face widths from a spoon, for the hand that holds it
_CHANGED = 10  # grey levels
_HELD = 0.3  # of the area near a spoon
_MOST_SPECKS = 30


class Dating(NamedTuple):
    """When a spoon was lifted, give or take `error` seconds."""

    at: float
    error: float


class Arms:
    """Optical flow over the table, worked out only for the frames that are asked about."""

    def __init__(self, whole: Window, unit: float, calm: Sequence[Frame]) -> None:
        """Most of the `calm` frames show each part of the table with no hand over it."""
        size = max(whole.size[0] // _SHRINK, 32), max(whole.size[1] // _SHRINK, 32)
        self._window = replace(whole, step=whole.step * _SHRINK, size=size)
        self._unit = unit / self._window.step
        self._at_rest = np.sort([self._window.cut(frame) for frame in calm], axis=0)[len(calm) // 2]
        self._gain = 110 / max(float(self._at_rest.mean()), 25)
        self._solver = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
        self._solver.setFinestScale(0)
        self._solver.setVariationalRefinementIterations(0)
        self._greys: dict[float, Image] = {}
        self._flows: dict[tuple[float, float], Image] = {}

    def forget_before(self, time: float) -> None:
        self._greys = {at: grey for at, grey in self._greys.items() if at >= time}
        self._flows = {at: flow for at, flow in self._flows.items() if at[0] >= time}

    def lifted(
        self, spoon: Spoon, frames: Sequence[Frame], last_there: float, bare_at: float
    ) -> Dating:
        """When the hand on a spoon set off, between the last sight of it and the bare table."""
        steps = list(pairwise(f for f in frames if last_there - 0.11 <= f.time <= bare_at + 0.04))
        times = [(a.time + b.time) / 2 for a, b in steps]
        speeds = [self._speed(spoon, a, b) for a, b in steps]
        for (slow_at, slow), (fast_at, fast) in pairwise(zip(times, speeds, strict=True)):
            if slow < LEAVING <= fast and fast_at > last_there - 0.02:
                at = slow_at + (fast_at - slow_at) * (LEAVING - slow) / (fast - slow)
                # Another hand may have passed over it while it was hidden.
                hidden_for = max(bare_at - at - 0.2, 0) + max(at - last_there - 0.3, 0)
                return Dating(at, 0.02 + (fast_at - slow_at) / 2 + hidden_for)
        at = min(last_there + 0.12, (last_there + bare_at) / 2)
        return Dating(at, bare_at - at + 0.02)

    def follow(self, spoon: Spoon, frames: Sequence[Frame], at: float) -> Points:
        """(n, 2): how far specks of the hand that was on the spoon at that time went."""
        onward = [frame for frame in frames if at - 0.02 <= frame.time <= at + FOLLOW_FOR]
        if len(onward) < 2:
            return np.zeros((0, 2))
        specks = starts = self._hand(spoon, onward[0])
        for before, after in pairwise(onward):
            moves = self._moves(specks, before, after)
            specks = specks + moves
            is_on = self._at(self._grey(after), specks) > 0
            if _UNDER_WAY[0] < after.time - at < _UNDER_WAY[1]:
                is_on &= np.linalg.norm(moves, axis=1) > self._unit * (after.time - before.time)
            # A speck that has slipped off on to the table gives its place to one that has not.
            if is_on.any():
                kept = np.resize(np.flatnonzero(is_on), len(specks))
                specks, starts = specks[kept], starts[kept]
        return np.asarray((specks - starts) * self._window.step)

    def is_held(self, spoon: Spoon, frame: Frame) -> bool:
        """Whether there are hands all round it."""
        area = (
            2 * _NEAR * self._unit * (spoon.handle / self._window.step + 1.6 * _NEAR * self._unit)
        )
        return len(self._over(spoon, frame)) > _HELD * area

    def is_bare(self, spoon: Spoon, frame: Frame) -> bool:
        """Whether its place looks just as it did before the race."""
        pixels = self._over(spoon, frame) - self._window.from_frame(spoon.bowl)
        return not (np.linalg.norm(pixels, axis=1) < _NEAR / 2 * self._unit).any()

    def _hand(self, spoon: Spoon, frame: Frame) -> Points:
        pixels = self._over(spoon, frame)
        return pixels[:: len(pixels) // _MOST_SPECKS + 1]

    def _over(self, spoon: Spoon, frame: Frame) -> Points:
        """The pixels of whatever is over the spoon and was not there at rest."""
        near = np.zeros(self._at_rest.shape[:2], np.uint8)
        bowl, end = self._window.from_frame(np.array([spoon.bowl, spoon.end])).round().astype(int)
        cv2.line(near, tuple(bowl), tuple(end), (1,), max(round(2 * _NEAR * self._unit), 1))
        left, top, width, height = cv2.boundingRect(near)
        if not width:
            return np.zeros((0, 2))
        corner = transform(self._window.matrix, np.array([left, top]))
        patch = replace(self._window, left=corner[0], top=corner[1], size=(width, height))
        part = np.s_[top : top + height, left : left + width]
        change = cv2.absdiff(patch.cut(frame), self._at_rest[part]).max(2) * near[part] * self._gain
        # The strongest change is the hand, and the weaker its shadow.
        specks = np.argwhere(change > max(_CHANGED, 0.4 * change.max()))[:, ::-1] + [left, top]
        return np.asarray(specks, float)

    def _speed(self, spoon: Spoon, before: Frame, after: Frame) -> float:
        specks = self._hand(spoon, before)
        if len(specks) < 5:
            return np.inf
        moves = np.linalg.norm(self._moves(specks, before, after), axis=1)
        return float(np.percentile(moves, 35)) / self._unit / (after.time - before.time)

    def _moves(self, specks: Points, before: Frame, after: Frame) -> Points:
        key = before.time, after.time
        if key not in self._flows:
            no_guess: Any = None
            self._flows[key] = self._solver.calc(self._grey(before), self._grey(after), no_guess)
        return self._at(self._flows[key], specks)

    def _at(self, picture: Image, specks: Points) -> Points:
        columns, rows = specks.round().astype(int).clip(0, np.array(self._window.size) - 1).T
        return np.asarray(picture[rows, columns])

    def _grey(self, frame: Frame) -> Image:
        """Only what was not there at rest, so that the table's pattern holds nothing back."""
        if frame.time not in self._greys:
            rgb = self._window.cut(frame)
            change = cv2.transform(cv2.absdiff(rgb, self._at_rest), np.full((1, 3), self._gain / 2))
            is_new = cv2.morphologyEx(
                (change > 1.5 * _CHANGED).astype(np.uint8),
                cv2.MORPH_CLOSE,
                np.ones((3, 3), np.uint8),
            )
            grey = cv2.convertScaleAbs(
                cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), alpha=self._gain, beta=30
            )
            self._greys[frame.time] = grey * is_new
        return self._greys[frame.time]
