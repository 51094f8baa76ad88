"""Finding spoons in one picture. models/spoons.md describes the network."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from referee.games.spoons.contrast import HANDLE_UNIT, STRIDE, local_contrast
from referee.video.frame import Frame, Image, Matrix
from referee.vision.arrays import sigmoid
from referee.vision.classifier import Classifier
from referee.vision.models import models
from referee.vision.region import Points, distance, transform

MODEL = "spoons.onnx"
# Scores: enough if it is like tonight's, enough beside a clear one, to follow, and by itself.
HINT, FAINT, LIKELY, CLEAR = 0.2, 0.3, 0.55, 0.72
_MOST = 40  # in one picture; it bounds the work on a cloth that looks like spoons
_BLOCK = 2 * STRIDE  # the network's input must be a whole number of these
_PHOTO_SIDES = (
    80,
    113,
    160,
    226,
    320,
    452,
    640,
    904,
)  # pixels that a photo's longer side is tried at
_BEST_HANDLE = (20, 70)  # pixels; the network is less to be trusted outside this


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


class Findings(NamedTuple):
    """Best first."""

    spoons: list[Spoon]
    things: list[Spoon]  # whatever could be taken, such as a cork; its `end` may be its middle


def find_spoons(frame: Frame, window: Window) -> Findings:
    cells = load_finder().run(local_contrast(window.cut(frame))[None])[0]
    return Findings(*(_peaks(sigmoid(cells[kind]), cells, window) for kind in (0, 5)))


def _peaks(scores: Image, cells: Image, window: Window) -> list[Spoon]:
    is_peak = (scores >= HINT) & (scores == cv2.dilate(scores, np.ones((3, 3), np.uint8)))
    spoons = []
    for row, column in sorted(np.argwhere(is_peak), key=lambda at: -scores[*at])[:_MOST]:
        bowl = STRIDE * (np.array([column, row]) + cells[1:3, row, column])
        ends = np.array([bowl, bowl + HANDLE_UNIT * cells[3:5, row, column]])
        bowl, end = transform(window.matrix, ends)
        spoons.append(Spoon(bowl, end, float(scores[row, column])))
    return _distinct(spoons)


def find_in_a_photo(frame: Frame, table: Window | None) -> list[Spoon]:
    """With no faces to say where the `table` is and how large, every size is tried."""
    corner = np.array([frame.width, frame.height])
    windows = [Window.between(0 * corner, corner, corner.max() / side) for side in _PHOTO_SIDES]
    if table:
        low = np.array([table.left, table.top])
        high = low + table.step * np.array(table.size)
        windows = [table, Window.between(low, high, table.step / 1.4)]
    spoons = [
        spoon
        for window in windows
        for spoon in find_spoons(frame, window).spoons
        if spoon.score >= (FAINT + LIKELY) / 2
        and (table or _BEST_HANDLE[0] <= spoon.handle / window.step <= _BEST_HANDLE[1])
    ]

    def is_sure(spoon: Spoon) -> bool:
        """A likely one must be found at a second size too."""
        again = sum(distance(spoon.bowl, other.bowl) < 0.2 * spoon.handle for other in spoons)
        return spoon.score >= (LIKELY if again > 1 else CLEAR)

    return _distinct(list(filter(is_sure, spoons)))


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
