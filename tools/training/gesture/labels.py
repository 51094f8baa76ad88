"""Labels that may leave room for doubt, and can be interpolated between frames."""

from typing import NamedTuple

import numpy as np

from tools.scenes.geometry import Array

MAYBE_SHOWN, MAYBE_HIDDEN = 0.0, 0.5


class Label(NamedTuple):
    shown: float  # positive while the signal shows; it passes through zero at the onset
    hidden: float = 0.0  # 1 if something is in the way, and anything under that if it may be


SIGNAL, CLEAR, HIDDEN = Label(1), Label(-1), Label(-1, 1)


class Still(NamedTuple):
    crop: Array
    label: Label


def allowed(labels: Array) -> Array:
    """(..., 3): which answers are right, of signalling, hidden and clear."""
    shown, hidden = np.moveaxis(labels, -1, 0)
    return np.stack([shown >= 0, (shown <= 0) & (hidden > 0), (shown <= 0) & (hidden < 1)], -1)
