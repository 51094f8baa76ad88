"""What networks take and give."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]


def sigmoid(log_odds: Floats | float) -> Floats:
    """SciPy has one, but importing it would slow the start of every game."""
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -50, 50))))
