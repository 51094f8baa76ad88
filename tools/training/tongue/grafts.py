"""Putting one person's real mouth on another's face, so that a few real tongues go a long way."""

import cv2
import numpy as np
from numpy.random import Generator

from referee.games.tongue.gesture import mouth_region
from referee.video.frame import Image
from tools.training import heads
from tools.training.heads import Head

_ROWS, _COLUMNS = np.mgrid[: heads.PIXELS, : heads.PIXELS].astype("f4") / heads.FACE_WIDTH


def graft(head: Head, donor: Head, rng: Generator) -> Image:
    """The head's picture with the donor's mouth, turned the same way and in the head's colours."""
    centre, (from_x, from_y) = mouth_region(head.face).centre, mouth_region(donor.face).centre
    across, down = np.exp(rng.normal(0, 0.08, 2))
    across *= 1 if head.face.turn * donor.face.turn > 0 else -1
    lean = rng.normal(0, 0.1)
    matrix = np.array([[across, lean, 0], [0, down, 0]])
    matrix[:, 2] = centre - matrix[:, :2] @ (from_x, from_y)
    mouth = cv2.warpAffine(donor.rgb, matrix, head.rgb.shape[:2], borderMode=cv2.BORDER_REPLICATE)

    x, y = centre / heads.FACE_WIDTH
    away = np.hypot((_COLUMNS - x) / rng.uniform(0.25, 0.33), (_ROWS - y - 0.06) / 0.29)
    skin = (abs(away - 1) < 0.15) & (y > _ROWS)
    gain = (np.median(head.rgb[skin], axis=0) + 5) / (np.median(mouth[skin], axis=0) + 5)
    share = ((1 - away) / 0.25 + 0.5).clip(0, 1)[..., None]
    blend = head.rgb + share * (mouth * gain ** rng.uniform(0.7, 1) - head.rgb)
    return np.asarray(blend.clip(0, 255), np.uint8)
