"""Holds the table still while the picture slides, shakes or zooms.

Spoons measures in the pixels of the first picture. Each later frame carries the way from those to
its own, so nothing is copied.
"""

from dataclasses import dataclass, field
from typing import Any

import cv2
import numpy as np

from referee.video.frame import Frame, Image, Matrix
from referee.vision.region import Points, transform

_WIDTH = 640  # pixels, about, at which the room's corners are followed
_CORNERS, _FEWEST = 100, 12
_UNMOVED = 0.35  # of those pixels; less is noise, and must not make the table tremble
_AGREEING = 0.8  # of those pixels, and so still, unlike the players
_KEY_LASTS = 2.0  # seconds, as the light changes
_ROW = np.array([[0.0, 0.0, 1.0]])


@dataclass(frozen=True, eq=False)
class SteadyFrame(Frame):
    view: Matrix = field(default_factory=lambda: np.eye(2, 3))

    def cut(self, matrix: Matrix, size: tuple[int, int], grey: bool = False) -> Image:
        return super().cut(self.view @ np.vstack([matrix, _ROW]), size, grey)


class Steadier:
    def __init__(self) -> None:
        self.view: Matrix = np.eye(2, 3)  # from the first picture to the newest
        self.moved_at = -np.inf
        self.is_lost = False  # the newest picture has nothing in common with those before
        self._key: tuple[float, Image, Any] | None = None  # its time, picture and corners

    def steadied(self, frame: Frame) -> SteadyFrame:
        step = max(round(frame.width / _WIDTH), 1)
        small = cv2.resize(frame.y, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
        if (move := self._since_key(small)) is not None:
            move[:, 2] *= step
            self.view, self.moved_at = move @ np.vstack([self.view, _ROW]), frame.time
        if self._key is None or move is not None or frame.time > self._key[0] + _KEY_LASTS:
            spacing = small.shape[1] / 30
            self._key = frame.time, small, cv2.goodFeaturesToTrack(small, _CORNERS, 0.01, spacing)
        return SteadyFrame(frame.time, frame.y, frame.u, frame.v, view=self.view)

    def as_now(self, points: Points) -> Points:
        return transform(self.view, points)

    def as_at_first(self, points: Points) -> Points:
        return transform(cv2.invertAffineTransform(self.view), points)

    def _since_key(self, small: Image) -> Matrix | None:
        """None if it has not moved, or there is no telling."""
        self.is_lost = True
        if self._key is None or self._key[2] is None or self._key[1].shape != small.shape:
            return None
        _, key, corners = self._key
        no_guess: Any = None
        ends, found, _ = cv2.calcOpticalFlowPyrLK(key, small, corners, no_guess, winSize=(15, 15))
        starts, ends = corners[found > 0], ends[found > 0]
        if len(starts) < _FEWEST:
            return None
        move, agree = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=_AGREEING)
        self.is_lost = move is None or agree.sum() < _FEWEST
        if self.is_lost or agree.sum() < len(starts) / 2.5:
            return None
        shifts = np.linalg.norm(ends - starts, axis=1)[agree[:, 0] > 0]
        return move if np.median(shifts) > _UNMOVED else None
