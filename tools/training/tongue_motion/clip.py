"""The moments that a clip of a mouth is made of: the EARLY frames, then those from BEGINS on."""

from random import Random

import numpy as np

from tools.scenes.geometry import Array
from tools.training.clips import RATES

BEGINS, SECONDS = 4.0, 1.3  # the part that is learnt from
GLIMPSES, GLIMPSE_FRAMES = 2, 3  # of the same mouth some seconds before, as its rest
EARLY = GLIMPSES * GLIMPSE_FRAMES


def moments(rng: Random) -> Array:
    rate = rng.choice(RATES)
    glimpses = [rng.uniform(0.5, 2), rng.uniform(2.3, BEGINS - 0.5)]
    early = [at + frame / rate for at in glimpses for frame in range(GLIMPSE_FRAMES)]
    return np.concatenate([early, BEGINS + np.arange(round(SECONDS * rate)) / rate])


def tongue_spell(rng: Random) -> tuple[float, float]:
    """When a tongue comes out and starts back: mostly it comes out during the clip."""
    if rng.random() < 0.8:
        at = BEGINS + rng.uniform(0.25, SECONDS - 0.2)
        return at, at + (rng.uniform(0.15, 0.4) if rng.random() < 0.08 else 9)
    return BEGINS - 0.15, BEGINS + (rng.uniform(0, 0.7) if rng.random() < 0.35 else 9)
