"""Mends a picture that came sideways, squeezed or in the wrong colours."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from referee.video.frame import Frame, Image
from referee.video.limits import even

_TURNS = (cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE)
_TO_YUV = np.array([(0.257, 0.504, 0.098), (-0.148, -0.291, 0.439), (0.439, -0.368, -0.071)])
_BLACK = np.array([16, 128, 128])


class Correction(NamedTuple):
    quarters: int = 0  # of a turn, clockwise
    stretch: float = 1.0  # across, after turning
    red: float = 1.0  # gains, against green
    blue: float = 1.0

    def apply(self, frame: Frame) -> Frame:
        if self == Correction():
            return frame
        y, u, v = frame.y, frame.u, frame.v
        if (self.red, self.blue) != (1, 1):
            u, v = self._recoloured(cv2.merge([y[::2, ::2], u, v]))
        if self.quarters:
            y, u, v = (cv2.rotate(plane, _TURNS[self.quarters - 1]) for plane in (y, u, v))
        if self.stretch != 1:
            width, height = even(y.shape[1] * self.stretch), y.shape[0]
            y = cv2.resize(y, (width, height))
            u, v = (cv2.resize(plane, (width // 2, height // 2)) for plane in (u, v))
        return replace(frame, y=y, u=u, v=v)

    def _recoloured(self, yuv: Image) -> tuple[Image, Image]:
        """Only the colour planes change, which is most of the good for a quarter of the work."""
        gains = np.array([self.red, 1, self.blue])
        mix = _TO_YUV @ np.diag(gains / np.average(gains, weights=_TO_YUV[0]))
        mix = mix @ np.linalg.inv(_TO_YUV)
        _, u, v = cv2.split(cv2.transform(yuv, np.column_stack([mix, _BLACK - mix @ _BLACK])))
        return u, v
