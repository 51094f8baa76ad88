"""A face as plain numbers: MediaPipe's 468 landmarks. Nothing here needs a model."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from referee.video.frame import Matrix
from referee.vision.region import Points, Region, direction, distance, scale_of, transform

# The mesh's presence is a logit: about 20 for a clear face, and as low as this for a dim one.
FAINT = -9.0
CLEAR = 5.0  # a presence that needs no second opinion
BLINK = 0.45  # seconds: a face that is back this soon is the same face
MESH_MARGIN = 1.7  # with MediaPipe's own 1.5, a fit to a dim face shrinks from look to look


class Mark(IntEnum):
    """Face landmarks by name. Left and right are as seen in the picture."""

    BROW = 10
    BETWEEN_EYES = 168
    NOSE_BRIDGE = 197
    NOSE_RIDGE = 5
    NOSE_TIP = 4
    NOSE_BASE = 2
    LEFT_NOSTRIL = 129
    RIGHT_NOSTRIL = 358
    LEFT_EYE = 33  # outer corner
    RIGHT_EYE = 263
    LEFT_CHEEK = 234
    RIGHT_CHEEK = 454
    UPPER_LIP = 0  # outer edge
    UPPER_LIP_INNER = 13
    LOWER_LIP_INNER = 14
    LOWER_LIP = 17
    LEFT_MOUTH = 61
    RIGHT_MOUTH = 291
    CHIN = 152


@dataclass(frozen=True, eq=False)
class Face:
    """One face in one frame."""

    points: Points  # (468, 3): x, y in frame pixels, and depth on the same scale
    presence: float  # the mesh's logit that this is a face at all

    def __getitem__(self, mark: Mark) -> Points:
        return np.asarray(self.points[mark, :2])

    @cached_property
    def width(self) -> float:
        """Cheek to cheek in pixels. It uses depth, so it does not shrink as the head turns."""
        return float(np.linalg.norm(self.points[Mark.LEFT_CHEEK] - self.points[Mark.RIGHT_CHEEK]))

    @cached_property
    def centre(self) -> Points:
        return np.asarray(self.points[:, :2].mean(axis=0))

    @cached_property
    def roll(self) -> float:
        return direction(self[Mark.LEFT_EYE], self[Mark.RIGHT_EYE])

    @property
    def turn(self) -> float:
        """The sine of the head's turn from the camera: positive towards the picture's right."""
        return (
            float(self.points[Mark.RIGHT_CHEEK, 2] - self.points[Mark.LEFT_CHEEK, 2]) / -self.width
        )

    @property
    def nod(self) -> float:
        """The sine of the head's tilt: positive as the brow goes back."""
        up = self.points[Mark.BROW] - self.points[Mark.CHIN]
        return float(up[2] / np.linalg.norm(up))

    @cached_property
    def region(self) -> Region:
        """Where to fit the mesh next."""
        return Region.around(self.points[:, :2], self.roll, MESH_MARGIN)

    def square_below(self, mark: Mark, drop: float, span: float) -> Region:
        """Upright on the face, and centred that far below a landmark. Both are in face widths."""
        down = np.array([-math.sin(self.roll), math.cos(self.roll)])
        return Region.at(self[mark] + drop * self.width * down, span * self.width, self.roll)

    def moved(self, matrix: Matrix) -> "Face":
        flat, depth = transform(matrix, self.points[:, :2]), self.points[:, 2] * scale_of(matrix)
        return Face(np.column_stack([flat, depth]), self.presence)

    def slid(self, across: float, down: float) -> "Face":
        return Face(self.points + np.array([across, down, 0]), self.presence)

    def covers(self, point: Points) -> bool:
        return distance(self.centre, point) < 0.8 * self.width


@dataclass(frozen=True)
class FoundFace:
    """A face, and what its pixels say of it."""

    face: Face
    sure_at: float  # since when an old fit may have been standing in
    change: float = 0.0  # how unlike its last likeness it looks, 0 to 1
    match: float = 1.0  # how well its eyes and brow match those at the look before, up to 1


@dataclass(frozen=True)
class Wanted:
    """Where to look for one person's face, and how to tell it from a neighbour's."""

    home: Points
    width: float
    last_seen: float
    may_be_at: Callable[[Points], bool]
    owns: Callable[[Face], bool]
