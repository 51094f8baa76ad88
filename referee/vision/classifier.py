"""The project's own small networks, run through OpenCV."""

from pathlib import Path

import cv2
import numpy as np

from referee.errors import RefereeError
from referee.video.frame import Image
from referee.vision.graphs import Floats, sigmoid

_PACKAGE = Path(__file__).parent.parent
_FOLDERS = (_PACKAGE / "models", _PACKAGE.parent / "models")  # in a wheel, and in a checkout


def model_path(name: str) -> Path:
    for folder in _FOLDERS:
        if (folder / name).is_file():
            return folder / name
    raise RefereeError(f"The model {name} is missing. Install Referee again.")


def standardise(crops: Image) -> Floats:
    """(n, height, width, 3) RGB to a network's input, free of the light's level and colour."""
    planes = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), dtype=np.float32)
    planes -= planes.mean(axis=(2, 3), keepdims=True)
    planes /= planes.std(axis=(1, 2, 3), keepdims=True) + 2  # the 2 keeps a blank crop blank
    return planes


class Classifier:
    def __init__(self, name: str) -> None:
        # OpenCV cannot open a path with non-ASCII letters on Windows, so we read the bytes.
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(model_path(name), np.uint8))

    def scores(self, crop: Image) -> Floats:
        """Each of the network's outputs, from 0 to 1."""
        return sigmoid(self.log_odds(crop))

    def log_odds(self, crop: Image) -> Floats:
        self._net.setInput(standardise(crop[None]))
        return np.array(self._net.forward()[0])
