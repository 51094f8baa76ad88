"""HDR video brought near to ordinary brightness and colour, cheaply: a table for each plane."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.video.frame import Image

PQ, HLG = 16, 18  # FFmpeg's numbers for the two HDR transfer curves
_WHITE_NITS = 203.0  # a sheet of paper, by ITU-R BT.2408
_KNEE = 0.7  # of white; brighter light is rolled off rather than clipped
# Wide-gamut colour on a flatter curve looks grey. These gains (U, V) restore skin and lips.
_COLOUR_GAINS = {PQ: (2.5, 3.8), HLG: (1.45, 2.05)}


def to_standard_range(planes: list[Image], transfer: int) -> list[Image]:
    if transfer not in _COLOUR_GAINS:
        return planes
    return [cv2.LUT(plane, table) for plane, table in zip(planes, _tables(transfer), strict=True)]


@cache
def _tables(transfer: int) -> list[Image]:
    levels = np.arange(256.0)
    signal = np.clip((levels - 16) / 219, 0, 1)
    light = (_pq_nits(signal) if transfer == PQ else _hlg_nits(signal)) / _WHITE_NITS
    rolled = _KNEE + (1 - _KNEE) * np.tanh((light - _KNEE) / (1 - _KNEE))
    luma = 16 + 219 * np.where(light < _KNEE, light, rolled) ** (1 / 2.4)
    colours = [np.clip(128 + (levels - 128) * gain, 16, 240) for gain in _COLOUR_GAINS[transfer]]
    return [np.rint(table).astype(np.uint8) for table in (luma, *colours)]


def _pq_nits(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    """The PQ curve of ITU-R BT.2100."""
    root = signal ** (1 / 78.84375)
    ratio = np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)
    return np.asarray(10_000 * ratio ** (1 / 0.1593017578125))


def _hlg_nits(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    """The HLG curve of ITU-R BT.2100, on a screen of 1,000 nits."""
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return np.asarray(1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2)
