"""How far along an action is at each moment, and how to make it cross a mark on time."""

from collections.abc import Callable
from random import Random

import numpy as np
from scipy.optimize import brentq

from tools.scenes.geometry import Array, ramp
from tools.scenes.script import Action

TOUCHING = 0.005  # a nose signal begins when the fingertip is this near its spot


def _profile(action: Action, share: Array | float) -> Array:
    cut = 1 - 0.25 * action.brisk
    return np.asarray(ramp(0, 1, cut * np.clip(share, 0, 1)) / ramp(0, 1, cut))


def progress(action: Action, times: Array, at_mark: float = 1.0) -> Array:
    """From 0 to 1 and back. It passes `at_mark` exactly at the action's time."""
    share = brentq(lambda s: _profile(action, s) - at_mark, 0, 1) if at_mark < 1 else 1
    going = _profile(action, share + (times - action.at) / action.reach)
    return np.asarray(going * ramp(action.end, action.until, times))


def progress_at_touch(distance: Callable[[float], float]) -> float:
    """The progress at which a fingertip, `distance` from its spot, is just touching."""
    return float(brentq(lambda share: distance(share) - TOUCHING, 0, 1))


def wander(times: Array, rng: Random, hertz: float) -> Array:
    """A smooth drift of about -1 to 1."""
    waves = [
        np.sin(2 * np.pi * (hertz * rate * rng.uniform(0.8, 1.25) * times + rng.random()))
        for rate in (0.5, 1, 2.1)
    ]
    return np.asarray(0.5 * waves[0] + 0.35 * waves[1] + 0.15 * waves[2])
