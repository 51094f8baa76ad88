"""A clean clip of one head, and the moments that it is made of."""

from dataclasses import dataclass
from random import Random

import numpy as np

from tools.scenes.geometry import Array

FACE_WIDTH = 64  # pixels
SIDE = 144  # pixels, of the square picture
BEGINS, SECONDS = 4.0, 1.3  # the part that is learnt from
GLIMPSES, GLIMPSE_FRAMES = 2, 3  # of the same mouth some seconds before, as its rest
EARLY = GLIMPSES * GLIMPSE_FRAMES


@dataclass(frozen=True)
class Clip:
    times: Array  # the EARLY frames, and then those from BEGINS on
    pictures: list[Array]  # RGB
    faces: Array  # (frames, 2): roughly where the middle of the face is
    tongue: Array  # for each frame, from 0 when in to 1 when out
    noise: float  # that a webcam would add in this light, in grey levels


def moments(rng: Random) -> Array:
    rate = rng.choice((30, 30, 30, 30, 30, 25, 20, 15, 15, 11))
    glimpses = [rng.uniform(0.5, 2), rng.uniform(2.3, BEGINS - 0.5)]
    early = [at + frame / rate for at in glimpses for frame in range(GLIMPSE_FRAMES)]
    return np.concatenate([early, BEGINS + np.arange(round(SECONDS * rate)) / rate])


def tongue_spell(rng: Random) -> tuple[float, float]:
    """When a tongue comes out and starts back: mostly it comes out during the clip."""
    if rng.random() < 0.8:
        at = BEGINS + rng.uniform(0.25, SECONDS - 0.2)
        return at, at + (rng.uniform(0.15, 0.4) if rng.random() < 0.08 else 9)
    return BEGINS - 0.15, BEGINS + (rng.uniform(0, 0.7) if rng.random() < 0.35 else 9)
