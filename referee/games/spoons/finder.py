"""Finding spoons in one picture. models/spoons.md describes the network."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.games.spoons.contrast import HANDLE_UNIT, STRIDE, local_contrast
from referee.video.frame import Frame, Image, Matrix
from referee.vision.arrays import sigmoid
from referee.vision.classifier import Classifier
from referee.vision.models import models
from referee.vision.region import Points, distance, transform

MODEL = "spoons.onnx"
# Scores: enough beside a clear one, enough to follow, and enough by itself.
FAINT, LIKELY, CLEAR = 0.3, 0.55, 0.72
_BLOCK = 2 * STRIDE  # the network's input must be a whole number of these
_PHOTO_SIDES = (160, 226, 320, 452, 640, 904)  # pixels that a photo's longer side is tried at
_BEST_HANDLE = (25, 70)  # pixels; the network is less to be trusted outside this


@dataclass(frozen=True, eq=False)
class Spoon:
    """In frame pixels."""

    bowl: Points
    end: Points  # of the handle
    score: float

    @cached_property
    def middle(self) -> Points:
        return np.asarray(0.6 * self.bowl + 0.4 * self.end)

    @cached_property
    def handle(self) -> float:
        return distance(self.bowl, self.end)


@dataclass(frozen=True)
class Window:
    """An upright part of the frame, and the size that it is looked at."""

    left: float
    top: float
    step: float  # frame pixels to each of its own
    size: tuple[int, int]

    @classmethod
    def between(cls, low: Points, high: Points, step: float) -> "Window":
        width, height = np.maximum(np.ceil((high - low) / step / _BLOCK), 1).astype(int) * _BLOCK
        return cls(float(low[0]), float(low[1]), step, (int(width), int(height)))

    @property
    def matrix(self) -> Matrix:
        return np.array([[self.step, 0, self.left], [0, self.step, self.top]])

    def cut(self, frame: Frame, grey: bool = False) -> Image:
        return frame.cut(self.matrix, self.size, grey)

    def from_frame(self, points: Points) -> Points:
        return np.asarray((points - [self.left, self.top]) / self.step)


def load_finder() -> Classifier:
    return models().classifier(MODEL)


def find_spoons(frame: Frame, window: Window) -> list[Spoon]:
    """Best first."""
    cells = load_finder().run(local_contrast(window.cut(frame))[None])[0]
    scores = sigmoid(cells[0])
    is_peak = (scores >= FAINT) & (scores == cv2.dilate(scores, np.ones((3, 3), np.uint8)))
    spoons = []
    for row, column in np.argwhere(is_peak):
        bowl = STRIDE * (np.array([column, row]) + cells[1:3, row, column])
        ends = np.array([bowl, bowl + HANDLE_UNIT * cells[3:5, row, column]])
        bowl, end = transform(window.matrix, ends)
        spoons.append(Spoon(bowl, end, float(scores[row, column])))
    return _distinct(spoons)


def find_at_any_size(frame: Frame) -> list[Spoon]:
    """For a photo with no face to give the scale."""
    corner, spoons = np.array([frame.width, frame.height]), []
    for side in _PHOTO_SIDES:
        window = Window.between(0 * corner, corner, corner.max() / side)
        spoons += [
            spoon
            for spoon in find_spoons(frame, window)
            if _BEST_HANDLE[0] <= spoon.handle / window.step <= _BEST_HANDLE[1]
        ]
    return _distinct([spoon for spoon in spoons if spoon.score >= CLEAR])


def _distinct(spoons: list[Spoon]) -> list[Spoon]:
    kept: list[Spoon] = []
    for spoon in sorted(spoons, key=lambda spoon: -spoon.score):
        if not any(_is_part_of(spoon, other) for other in kept):
            kept.append(spoon)
    return kept


def _is_part_of(spoon: Spoon, other: Spoon) -> bool:
    """The same bowl again, or the broad end of its handle taken for one."""
    apart = distance(spoon.bowl, other.bowl)
    if not max(0.15 * other.handle, 3) < apart < 1.3 * other.handle:
        return apart <= max(0.15 * other.handle, 3)
    own, theirs = spoon.end - spoon.bowl, other.end - other.bowl
    along = np.clip((spoon.bowl - other.bowl) @ theirs / (other.handle**2 + 1), 0, 1.15)
    is_on_it = distance(spoon.bowl, other.bowl + along * theirs) < 0.12 * other.handle
    is_in_line = abs(own @ theirs) > 0.85 * spoon.handle * other.handle
    return is_on_it and bool(is_in_line) and spoon.score < other.score - 0.08
