"""Notices when the whole picture jumps, and works out how the camera moved."""

from typing import NamedTuple

import cv2
import numpy as np

from referee.video.frame import Frame, Image, Matrix
from referee.vision.arrays import Floats

CHANGED, MUCH = 0.12, 0.15  # a spot's change in log brightness, and the share of such spots
MIN_MATCHES = 20  # corners that agree on one movement
_THUMBNAIL, _SEARCHED = (96, 54), 480  # pixels; the second is a width
_UNMOVED = np.array([0.002, 0.002, 1.5])  # for each column of a matrix


class Jolt(NamedTuple):
    matrix: Matrix | None  # from the old picture to the new; None if they share nothing

    @property
    def is_in_place(self) -> bool:
        """Whether the room is where it was, to within a pixel or so."""
        return self.matrix is not None and bool((abs(self.matrix - np.eye(2, 3)) < _UNMOVED).all())


class CameraMotion:
    def __init__(self) -> None:
        self._before: tuple[Frame, Floats] | None = None

    def since_last_look(self, frame: Frame) -> Jolt | None:
        step = max(frame.width // (2 * _THUMBNAIL[0]), 1)
        small = cv2.resize(frame.y[::step, ::step], _THUMBNAIL, interpolation=cv2.INTER_AREA)
        levels = np.log(small + np.float32(4))
        before, self._before = self._before, (frame, levels)
        if before is None:
            return None
        change = levels - before[1]
        is_still = np.mean(np.abs(change - np.median(change)) > CHANGED) < MUCH
        if is_still and frame.y.shape == before[0].y.shape:
            return None
        return Jolt(_movement(before[0], frame))


def _movement(before: Frame, after: Frame) -> Matrix | None:
    (old, old_marks), (new, new_marks) = _corners(before), _corners(after)
    if min(len(old), len(new)) < MIN_MATCHES:
        return None
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(old_marks, new_marks)
    if len(matches) < MIN_MATCHES:
        return None
    starts, ends = old[[m.queryIdx for m in matches]], new[[m.trainIdx for m in matches]]
    slack = 2 * after.width / _SEARCHED
    matrix, agree = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=slack)
    return matrix if matrix is not None and agree.sum() >= MIN_MATCHES else None


def _corners(frame: Frame) -> tuple[Floats, Image]:
    scale = _SEARCHED / frame.width
    small = cv2.resize(frame.y, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    finder = cv2.ORB.create(400, nlevels=5, edgeThreshold=16, fastThreshold=10)
    corners, marks = finder.detectAndCompute(cv2.equalizeHist(small), None)  # type: ignore[call-overload]
    return np.array([corner.pt for corner in corners], np.float32) / scale, marks
