"""Things for painted spoons to lie on: wood, cloths, and frames of people playing cards."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes.geometry import Array


def clouds(rng: Generator, size: int, across: float, down: float | None = None) -> Array:
    """Smooth noise of about -1 to 1, with that many bumps each way."""
    cells = int(down or across) + 2, int(across) + 2
    bumps = rng.standard_normal(cells, np.float32)
    return cv2.resize(bumps, (size, size), interpolation=cv2.INTER_CUBIC)


def any_colour(rng: Generator) -> Array:
    grey = rng.uniform(25, 240)
    return np.asarray(grey + rng.uniform(0, 1) * (rng.uniform(0, 255, 3) - grey), np.float32)


def wood_colour(rng: Generator) -> Array:
    """These do for skin too."""
    green = rng.uniform(0.62, 0.9)
    return np.array([1, green, green * rng.uniform(0.6, 0.92)], np.float32) * rng.uniform(70, 240)


def _wood(rng: Generator, size: int) -> Array:
    grain = rng.uniform(0.01, 0.08) * clouds(rng, size, rng.uniform(1, 5), rng.uniform(30, 140))
    grain += rng.uniform(0, 0.07) * clouds(rng, size, 2, 14)
    if rng.random() < 0.3:  # gaps between planks
        grain[:: int(rng.uniform(25, 90))] -= rng.uniform(0.1, 0.6)
    return np.asarray((1 + grain[..., None]) * wood_colour(rng))


def _cloth(rng: Generator, size: int) -> Array:
    ground, ink = any_colour(rng), any_colour(rng)
    rows, columns = np.mgrid[:size, :size].astype(np.float32)
    period, duty = rng.uniform(8, 70), rng.uniform(0.1, 0.55)
    across, down = (columns / period) % 1, (rows / period / rng.uniform(0.35, 1)) % 1
    pattern = [
        0 * rows,
        0 * rows,
        0.5 * (across < duty) + 0.5 * (down < duty),
        1.0 * (across < duty),
        1.0 * (np.hypot(across - 0.5, down - 0.5) < 0.6 * duty),
        1.0 * (clouds(rng, size, rng.uniform(6, 30), rng.uniform(12, 50)) > rng.uniform(0.3, 1.3)),
    ][rng.integers(6)]
    share = (pattern * rng.uniform(0.1, 1))[..., None]
    weave = rng.uniform(0, 0.04) * clouds(rng, size, size / 2) + 0.03 * clouds(rng, size, 3, 8)
    return np.asarray((ground + (ink - ground) * share) * (1 + weave[..., None]))


def _players(rng: Generator, size: int, frames: Sequence[Array]) -> Array:
    """Hands and cards look most like spoons."""
    frame = frames[rng.integers(len(frames))]
    height, width = frame.shape[:2]
    side = min(int(size * rng.uniform(0.45, 0.8)), height, width)
    top = rng.integers(height - side + 1)
    left = rng.integers(width - side + 1)
    return cv2.resize(frame[top : top + side, left : left + side], (size, size))


def surface(rng: Generator, size: int, frames: Sequence[Array]) -> Array:
    """(size, size, 3) RGB floats."""
    kind = rng.random()
    if kind < 0.3:
        picture = _players(rng, size, frames)
    else:
        picture = (_wood if kind < 0.55 else _cloth)(rng, size)
    angle = rng.choice((rng.normal(0, 6), rng.uniform(-90, 90)), p=(0.7, 0.3))
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), angle, 1)
    picture = picture.astype(np.float32)
    if rng.random() < 0.25:  # a shiny table mirrors the lamps and the window
        picture += rng.uniform(20, 90) * (clouds(rng, size, 5, 2) - 0.5).clip(0, 1)[..., None]
    return cv2.warpAffine(picture, turn, (size, size), borderMode=cv2.BORDER_REFLECT)
