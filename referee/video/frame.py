"""One dated picture, kept as YUV and turned to RGB only where it is looked at."""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.video.clock import ONE_CLOCK, Clock

Image = NDArray[Any]  # uint8: (height, width, 3) RGB, or (height, width) grey
Matrix = NDArray[Any]  # (2, 3): takes a pixel of a cut-out to its place in the frame


@dataclass(frozen=True, eq=False)
class Frame:
    """An upright, unmirrored picture with square pixels, as limited-range YUV 4:2:0."""

    time: float  # seconds from the first frame
    y: Image  # (height, width), both even
    u: Image  # (height / 2, width / 2)
    v: Image
    camera: int = 1  # which took it, from 1 in the order given
    clock: Clock = ONE_CLOCK
    shrunk: float = 1.0  # the camera's own pixels to each of these, if it has very many

    @classmethod
    def from_rgb(cls, time: float, rgb: Image) -> "Frame":
        height, width = rgb.shape[0] // 2 * 2, rgb.shape[1] // 2 * 2
        packed = cv2.cvtColor(rgb[:height, :width], cv2.COLOR_RGB2YUV_I420)
        u, v = packed[height:].reshape(2, height // 2, width // 2)
        return cls(time, packed[:height], u, v)

    @property
    def width(self) -> int:
        return int(self.y.shape[1])

    @property
    def height(self) -> int:
        return int(self.y.shape[0])

    @property
    def nbytes(self) -> int:
        return self.y.nbytes + self.u.nbytes + self.v.nbytes

    def rgb(self) -> Image:
        return self._rgb_within(0, 0, self.width, self.height)

    def cut(self, matrix: Matrix, size: tuple[int, int], grey: bool = False) -> Image:
        """A cut-out of `size` (width, height). Beyond the frame its edge is repeated."""
        across, down = matrix.tolist()  # plain floats are several times quicker here
        step = math.sqrt(abs(across[0] * down[1] - across[1] * down[0]))
        left, right = _even_span(across, size, self.width)
        top, bottom = _even_span(down, size, self.height)
        part = (
            self.y[top:bottom, left:right] if grey else self._rgb_within(left, top, right, bottom)
        )
        local = np.array([[*across[:2], across[2] - left], [*down[:2], down[2] - top]])
        while step >= 2 and min(part.shape[:2]) >= 4:  # warping alone would alias
            part, local, step = cv2.pyrDown(part), local / 2, step / 2
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(part, local, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def _rgb_within(self, left: int, top: int, right: int, bottom: int) -> Image:
        half = np.s_[top // 2 : bottom // 2, left // 2 : right // 2]
        planes = self.y[top:bottom, left:right], self.u[half], self.v[half]
        packed = np.concatenate([plane.ravel() for plane in planes]).reshape(-1, right - left)
        return np.asarray(cv2.cvtColor(packed, cv2.COLOR_YUV2RGB_I420))


def _even_span(row: list[float], size: tuple[int, int], limit: int) -> tuple[int, int]:
    """Even bounds round a cut-out along one axis, never empty and never outside the picture."""
    sides = row[0] * size[0], row[1] * size[1]
    low, high = (row[2] + pick(sides[0], 0) + pick(sides[1], 0) for pick in (min, max))
    start = min(max(int(low - 2) // 2 * 2, 0), limit - 2)
    return start, min(max(int(high + 4) // 2 * 2, start + 2), limit)
