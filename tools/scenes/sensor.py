"""What a webcam does to a clean picture: softness, motion blur and noise."""

import cv2
import numpy as np

from tools.scenes.geometry import Array

_NOISE_MARGIN = 256  # each frame's noise is a window, at a random place, on one larger sheet


def smear(frame: Array, centre: Array, radius: float, travel: Array) -> None:
    """Blurs a disc along `travel`, equally both ways, so that nothing seems early or late."""
    distance = float(np.hypot(*travel))
    if distance < 1.5:
        return
    reach = int(radius + distance)
    left, top = np.maximum(centre.astype(int) - reach, 0)
    patch = frame[top : max(int(centre[1]) + reach, 0), left : max(int(centre[0]) + reach, 0)]
    if not patch.size:
        return
    half = int(distance / 2) + 1
    kernel = np.zeros((2 * half + 1, 2 * half + 1), np.float32)
    steps = np.outer(np.linspace(-0.5, 0.5, 2 * min(half, 4) + 1), travel).round().astype(int)
    np.add.at(kernel, (half + steps[:, 1], half + steps[:, 0]), 1 / len(steps))
    rows, columns = np.ogrid[: patch.shape[0], : patch.shape[1]]
    away = np.hypot(columns + left - centre[0], rows + top - centre[1])
    share = np.clip((reach - away) / (0.3 * reach), 0, 1).astype(np.float32)
    patch[:] = cv2.blendLinear(cv2.filter2D(patch, -1, kernel), patch, share, 1 - share)


class Sensor:
    """Takes the still room once, then only the band of rows that moves."""

    def __init__(self, room: Array, noise: float, softness: float, seed: int) -> None:
        self._rng, self._softness = np.random.default_rng(seed), softness
        self._planes = self._develop(cv2.cvtColor(room, cv2.COLOR_RGB2RGBA))
        rows, columns = self._planes.shape
        grain: Array = self._rng.standard_normal(
            (rows + _NOISE_MARGIN, columns + _NOISE_MARGIN), np.float32
        )
        grain = np.asarray(cv2.GaussianBlur(grain, (3, 3), 0.6), np.float32)
        grain *= noise / grain.std()
        grain[len(room) + _NOISE_MARGIN :] /= 2  # Webcams smooth their colour planes.
        # Two unsigned sheets, as OpenCV adds those many times faster than one signed.
        self._up, self._down = ((sign * grain).round().clip(0).astype(np.uint8) for sign in (1, -1))

    def _develop(self, picture: Array) -> Array:
        planes = cv2.cvtColor(picture, cv2.COLOR_RGBA2YUV_I420)
        if self._softness:
            luma = planes[: len(picture)]
            luma[:] = cv2.GaussianBlur(luma, (3, 3), self._softness)
        return planes

    def capture(self, band: Array, top: int) -> Array:
        """An RGBA band in, at an even row and of even height; a whole YUV 4:2:0 frame out."""
        (luma, chroma), (new_luma, new_chroma) = _split(self._planes), _split(self._develop(band))
        luma[top : top + len(band)] = new_luma
        chroma[:, top // 2 : (top + len(band)) // 2] = new_chroma
        row, column = self._rng.integers(_NOISE_MARGIN, size=2)
        window = np.s_[row : row + len(self._planes), column : column + band.shape[1]]
        return cv2.subtract(cv2.add(self._planes, self._up[window]), self._down[window])


def _split(planes: Array) -> tuple[Array, Array]:
    height = len(planes) * 2 // 3
    return planes[:height], planes[height:].reshape(2, height // 2, -1)
