"""The moments that a clip of a nose is made of."""

from random import Random

import numpy as np

from tools.scenes.geometry import Array
from tools.training.clips import RATES

BEGINS, SECONDS = 4.0, 1.0


def moments(rng: Random) -> Array:
    rate = rng.choice(RATES)
    return np.asarray(BEGINS + np.arange(round(SECONDS * rate)) / rate)


def hand_spell(rng: Random) -> tuple[float, float]:
    """When a hand arrives and starts back: mostly it arrives during the clip."""
    if rng.random() < 0.82:
        at = BEGINS + rng.uniform(0.2, SECONDS - 0.15)
        return at, at + (rng.uniform(0.05, 0.3) if rng.random() < 0.1 else 9)
    return BEGINS - 0.15, BEGINS + (rng.uniform(0, 0.6) if rng.random() < 0.4 else 9)
