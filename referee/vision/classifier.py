"""The project's own small networks, run through OpenCV."""

import cv2
import numpy as np

from referee.base.bundled import model_path
from referee.base.libraries import loading_model
from referee.video.frame import Image
from referee.vision.arrays import Floats

_LIMIT = 4.0  # on a network's input, in standard deviations


def standardise(crops: Image) -> Floats:
    """(n, size, size, 3) RGB to a network's input, free of the light's level and colour.

    It goes by the middle of each crop, or a bright wall would flatten a dark face.
    """
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), dtype=np.float32)
    edge = planes.shape[-1] * 3 // 10
    middle = planes[..., edge:-edge, edge:-edge]
    planes -= middle.mean(axis=(2, 3), keepdims=True)
    planes /= 1.3 * middle.std(axis=(1, 2, 3), keepdims=True) + 3  # the 3 keeps a blank crop blank
    return np.asarray(_LIMIT * np.tanh(planes / _LIMIT))


class Classifier:
    def __init__(self, name: str) -> None:
        # OpenCV cannot open a path with non-ASCII letters on Windows, so we read the bytes.
        with loading_model(model_path(name), cv2.error) as data:
            self._net = cv2.dnn.readNetFromONNX(np.frombuffer(data, np.uint8))

    def run(self, values: Floats) -> Floats:
        self._net.setInput(np.ascontiguousarray(values, np.float32))
        return np.array(self._net.forward())
