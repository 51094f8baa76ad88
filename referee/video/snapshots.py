"""Small JPEG pictures of a frame, which stay in memory."""

import cv2
import numpy as np

from referee.video.frame import Frame, Image

_QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 82)


def square(frame: Frame, x: float, y: float, side: float, pixels: int) -> bytes:
    """The square of this side round a point, scaled to `pixels`."""
    scale = side / pixels
    matrix = np.array([[scale, 0, x - side / 2], [0, scale, y - side / 2]])
    return _encoded(frame.cut(matrix, (pixels, pixels)))


def portrait(frame: Frame, x: float, y: float, width: float) -> bytes:
    """Of a face of that width, with room for its hair."""
    return square(frame, x, y - 0.12 * width, 2.25 * width, 240)


def whole(frame: Frame, widest: int) -> bytes:
    rgb = frame.rgb()
    if frame.width > widest:
        rgb = cv2.resize(rgb, (widest, round(frame.height * widest / frame.width)))
    return _encoded(rgb)


def _encoded(rgb: Image) -> bytes:
    return cv2.imencode(".jpg", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), _QUALITY)[1].tobytes()
