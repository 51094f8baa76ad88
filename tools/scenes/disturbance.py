"""What a nudge, a zoom or a change of light does to the finished picture."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from tools.scenes.geometry import Array, ramp
from tools.scenes.script import CameraChange

_MARGIN = 1.2  # face widths that are kept in view beyond each end of the row
_CASTS = ((0.8, 0.68, 0.52), (0.62, 0.62, 0.66), (0.92, 1.0, 1.18), (1.2, 1.15, 1.05))


class Disturbance:
    def __init__(
        self, changes: Sequence[CameraChange], times: Array, heads: Array, size: tuple[int, int]
    ) -> None:
        """`heads` has the column and face width of the head in each chair."""
        self._size = size
        reach = _MARGIN * heads[:, 1]
        left, right = (heads[:, 0] - reach).min(), (heads[:, 0] + reach).max()
        state = np.array([1.0, 0, 0, 1, 1, 1])  # zoom, shift across and down, and gains
        self._states: Array = np.tile(state, (len(times), 1))
        for change in changes:
            rng, after = Random(change.seed), state.copy()
            if change.kind == "light":
                after[3:] = rng.choice(_CASTS)
            else:
                if change.kind == "zoom":
                    after[0] = max(min(size[0] / (right - left), 1.5), 1) if state[0] <= 1 else 0.95
                room = size[0] / 2 - after[0] * np.abs(np.array([left, right]) - size[0] / 2)
                after[1] = -room[0] if state[1] > 0 or rng.random() < 0.5 else room[1]
                after[2] = rng.uniform(-0.06, 0.06) * size[1]
            share = ramp(change.at - 1e-6, change.until, times)
            self._states = self._states + share[:, None] * (after - state)
            state = after

    def apply(self, index: int, planes: Array) -> Array:
        """To one frame in YUV 4:2:0."""
        zoom, across, down, *gains = self._states[index]
        if np.allclose(self._states[index], (1, 0, 0, 1, 1, 1)):
            return planes
        matrix = cv2.getRotationMatrix2D((self._size[0] / 2, self._size[1] / 2), 0, zoom)
        matrix = matrix + np.array([[0, 0, across], [0, 0, down]])
        rgb = cv2.cvtColor(planes, cv2.COLOR_YUV2RGB_I420)
        rgb = cv2.warpAffine(rgb, matrix, self._size, borderMode=cv2.BORDER_REPLICATE)
        return cv2.cvtColor(cv2.transform(rgb, np.diag(gains)), cv2.COLOR_RGB2YUV_I420)
