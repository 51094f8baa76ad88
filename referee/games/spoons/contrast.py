"""What the spoon network is shown, in training and in play."""

import cv2
import numpy as np

from referee.video.frame import Image

STRIDE = 4  # pixels to each cell of the network's output
HANDLE_UNIT = 32.0  # pixels; the network gives a handle in these
_SURROUND = 41  # pixels
_LOG = np.log(np.arange(256, dtype=np.float32) + 16)  # the 16 keeps noise in the dark quiet


def local_contrast(rgb: Image) -> Image:
    """(3, height, width) floats: each pixel against its surroundings, whatever the light."""
    logs = cv2.LUT(rgb, _LOG)
    contrast = cv2.addWeighted(logs, 4, cv2.blur(logs, (_SURROUND, _SURROUND)), -4, 0)
    return np.stack(cv2.split(contrast))
