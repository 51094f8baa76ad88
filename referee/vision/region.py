"""A turned square of the picture: what a network is shown."""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.video.frame import Frame, Image, Matrix

Points = NDArray[Any]  # (..., 2): x and y

WELL_LIT = 200  # what the brightest parts of a cut-out are raised to
MAX_GAIN = 4.0  # beyond this, only noise gets brighter


@dataclass(frozen=True)
class Region:
    x: float
    y: float
    size: float
    angle: float = 0.0  # radians, clockwise in the picture
    mirrored: bool = False

    @classmethod
    def at(cls, centre: Points, size: float, angle: float = 0.0) -> "Region":
        return cls(float(centre[0]), float(centre[1]), size, angle)

    @property
    def centre(self) -> Points:
        return np.array([self.x, self.y])

    def matrix(self, pixels: int) -> Matrix:
        """Takes a pixel of a cut-out that many pixels wide to its place in the frame."""
        step, middle = self.size / pixels, (pixels - 1) / 2
        cos, sin = step * math.cos(self.angle), step * math.sin(self.angle)
        flip = -1 if self.mirrored else 1
        return np.array(
            [
                [flip * cos, -sin, self.x - (flip * cos - sin) * middle],
                [flip * sin, cos, self.y - (flip * sin + cos) * middle],
            ]
        )

    def cut(self, frame: Frame, pixels: int) -> Image:
        return brightened(frame.cut(self.matrix(pixels), (pixels, pixels)))

    def to_frame(self, points: Points, pixels: int) -> Points:
        """From a network's coordinates, in which a pixel's centre is at a half."""
        return transform(self.matrix(pixels), points - 0.5)

    @classmethod
    def around(cls, points: Points, angle: float, scale: float) -> "Region":
        """The square at that angle round the points, `scale` times their extent."""
        cos, sin = math.cos(angle), math.sin(angle)
        axes = np.array([[cos, sin], [-sin, cos]])
        along = points @ axes.T
        low, high = along.min(axis=0), along.max(axis=0)
        x, y = (low + high) / 2 @ axes
        return cls(float(x), float(y), float((high - low).max() * scale), angle)


def brightened(rgb: Image) -> Image:
    """The networks miss dark hands in dark rooms."""
    edge = len(rgb) // 4
    middle = rgb[edge:-edge:4, edge:-edge:4, 0].ravel()
    rank = len(middle) * 95 // 100
    gain = min(WELL_LIT / max(int(np.partition(middle, rank)[rank]), 1), MAX_GAIN)
    return cv2.convertScaleAbs(rgb, alpha=gain) if gain > 1 else rgb


def transform(matrix: Matrix, points: Points) -> Points:
    return np.asarray(points @ matrix[:, :2].T + matrix[:, 2])


def scale_of(matrix: Matrix) -> float:
    return math.hypot(matrix[0, 0], matrix[1, 0])


def direction(start: Points, end: Points) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def distance(a: Points, b: Points) -> float:
    return math.hypot(a[0] - b[0], a[1] - b[1])
