"""A signal's model, run on several faces at once. models/signals.md describes its three stages."""

from collections.abc import Sequence

import numpy as np

from referee.video.frame import Image
from referee.vision.arrays import Floats
from referee.vision.classifier import standardise
from referee.vision.models import models

STAGES = ("look", "movement", "sequence")
WINDOW = 24  # frames that are weighed together
MOVEMENT_FEATURES = 48
FEATURES = MOVEMENT_FEATURES + 2  # of one frame: its movement, and the log-odds of its look
INPUTS = 2 * FEATURES + 3  # those, their differences from rest, and three of `context`

# To brightness, redness and blueness, with the colours boosted: a tongue is mostly redder.
_OPPONENTS = np.array([[0.3, 0.59, 0.11], [1.5, -1.26, -0.24], [-0.5, -1.0, 1.5]], np.float32)
_NOW_AND_CHANGE = np.kron([[1, 0], [2, -2]], _OPPONENTS).astype(np.float32)
_LIMIT = 4.0  # on a network's input, in standard deviations


class SignalModel:
    """For this thread. Log-odds come in pairs: of signalling and of hidden, each against clear."""

    def __init__(self, name: str) -> None:
        stages = (models().classifier(f"{name}/{stage}.onnx") for stage in STAGES)
        self._look, self._movement, self._sequence = stages

    def look(self, crops: Sequence[Image]) -> Floats:
        """(crops, 2)"""
        return self._look.run(standardise(np.stack(crops)))

    def movement(self, crops: Sequence[Image], earlier: Sequence[Image]) -> Floats:
        """(crops, MOVEMENT_FEATURES)"""
        return self._movement.run(planes(np.stack(crops), np.stack(earlier)))

    def sequence(self, windows: Sequence[Floats]) -> Floats:
        """(windows, WINDOW, 2, 2): halfway from the frame before, and at each frame."""
        odds = self._sequence.run(np.stack(windows).transpose(0, 2, 1)[:, :, None])
        return odds[:, :, 0].transpose(0, 2, 1).reshape(len(windows), WINDOW, 2, 2)


def chances(log_odds: Floats) -> Floats:
    """(..., 2): of signalling, and of plainly not."""
    weights = np.exp(log_odds.astype(float))
    weights /= 1 + weights.sum(axis=-1, keepdims=True)
    weights[..., 1] = (1 - weights.sum(axis=-1)).clip(0)
    return np.asarray(weights)


def planes(crops: Image, earlier: Image) -> Floats:
    """(n, 6, pixels, pixels): each crop and its change since the earlier one, in any light."""
    count, pixels = crops.shape[:2]
    pairs = np.concatenate([crops, earlier], axis=3, dtype=np.float32).reshape(count, -1, 6)
    both = (_NOW_AND_CHANGE @ pairs.transpose(0, 2, 1)).reshape(count, 6, pixels, pixels)
    # It goes by the middle, or a bright wall would flatten a dark face.
    middle = both[..., pixels // 4 : -pixels // 4, pixels // 4 : -pixels // 4]
    level, spread = middle[:, 0].mean(axis=(1, 2)), middle[:, 0].std(axis=(1, 2))
    both -= middle.mean(axis=(2, 3), keepdims=True)
    both *= (1 / (0.6 * spread + 0.1 * level + 2))[:, None, None, None]
    return np.asarray(both.clip(-_LIMIT, _LIMIT, out=both))


def look_features(log_odds: Floats) -> Floats:
    return np.asarray(2 * np.tanh(log_odds / 8))


def context(times: Floats, is_look: Floats, has_rest: bool) -> Floats:
    """(frames, 3): whether the resting face is known, the time since the last frame, and which
    frames the look's log-odds come from. The frames before each of those borrow them."""
    steps = np.diff(times, prepend=times[0]).clip(1 / 60, 1)
    return np.column_stack([np.full(len(times), has_rest), np.log(30 * steps), is_look])
