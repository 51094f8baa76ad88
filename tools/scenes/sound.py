"""The sound at a table, and what one phone makes of it."""

from random import Random

import numpy as np
from scipy.signal import fftconvolve, lfilter

from tools.scenes.geometry import Array

RATE = 16_000
SKEW = 0.02  # seconds by which a phone's sound may be off its pictures, either way


def table_talk(start: float, end: float, rng: Random) -> Array:
    """Buzzing syllables, and the taps of cards."""
    noise = np.random.default_rng(rng.randrange(10**9))
    sound = np.zeros(round((end - start) * RATE))
    for _ in range(round(3 * (end - start))):
        times = np.arange(round(rng.uniform(0.05, 0.3) * RATE)) / RATE
        if rng.random() < 0.6:
            buzz = (rng.uniform(110, 320) * times * (1 + rng.uniform(-0.4, 0.4) * times)) % 1 - 0.5
            burst = lfilter([0.3], [1, -0.7], buzz) * np.hanning(len(times))
        else:
            burst = 0.4 * noise.standard_normal(len(times)) * np.exp(-times / 0.012)
        at = rng.randrange(len(sound) - len(times))
        sound[at : at + len(times)] += rng.uniform(0.1, 0.6) * burst
    return sound


def as_heard(sound: Array, since: float, seconds: float, rng: Random) -> Array:
    """With the room's echoes as they are at this spot, and the microphone's own hiss."""
    noise = np.random.default_rng(rng.randrange(10**9))
    echoes = 0.04 * noise.standard_normal(RATE // 4) * np.exp(-np.arange(RATE // 4) / RATE / 0.06)
    echoes[0] = 1
    first = round((since + rng.uniform(-SKEW, SKEW)) * RATE)
    heard = fftconvolve(sound, echoes)[first : first + round(seconds * RATE)]
    return np.asarray(rng.uniform(0.4, 1) * heard + 0.004 * noise.standard_normal(len(heard)))
