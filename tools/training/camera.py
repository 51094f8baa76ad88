"""What a dim room and a cheap camera do to a picture of a face."""

import cv2
import numpy as np
from numpy.random import Generator

from referee.video.frame import Image
from referee.vision.arrays import Floats
from referee.vision.region import brightened


def relight(image: Floats, rng: Generator) -> Floats:
    """Uneven light: a slope across the face, and sometimes the soft edge of a shadow."""
    size = image.shape[0]
    light = cv2.resize(rng.normal(0, rng.uniform(0, 0.3), (3, 3)).astype("f4"), (size, size))
    if rng.random() < 0.25:
        blotches = cv2.resize(
            rng.normal(0, 1, (3, 3)).astype("f4"), (size, size), interpolation=cv2.INTER_CUBIC
        )
        light = light - rng.uniform(0.1, 0.6) * np.clip(blotches * rng.uniform(1, 5), 0, 1)
    tint = np.exp(rng.normal(0, 0.08, 3)).astype("f4")
    return np.asarray(image * np.exp(light)[..., None] * tint, np.float32)


def _with_grain(crop: Image, rng: Generator) -> Image:
    """The coarse, coloured noise of a small dark face once it has been brightened."""
    size = len(crop)
    cells, edge = int(rng.integers(size // 3, size)), size // 4
    grain = rng.normal(0, 1, (cells, cells, 1)) + rng.normal(0, 0.6, (cells, cells, 3))
    strength = rng.uniform(0.02, 0.09) * float(crop[edge:-edge, edge:-edge].mean())
    noisy = crop + strength * cv2.resize(grain.astype("f4"), (size, size))
    return np.asarray(np.clip(noisy, 0, 255), np.uint8)


def film(image: Floats, face_width: float, size: int, rng: Generator) -> Image:
    """A square RGB picture, whose face is `face_width` pixels wide, as a webcam would give it.

    The face is shrunk to as little as 26 px, then the result is scaled to `size`.
    """
    if rng.random() < 0.35:  # many a photo is poor enough already
        return brightened(cv2.resize(image.clip(0, 255).astype(np.uint8), (size, size)))
    image = relight(image, rng)
    filmed_width = np.exp(rng.uniform(np.log(26), np.log(90)))
    pixels = round(image.shape[0] * min(1.0, filmed_width / face_width))
    small = cv2.resize(image, (pixels, pixels), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.4:
        small = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.3, 1.0), sigmaY=rng.uniform(0.3, 1.0))
    grey = small.mean(axis=2, keepdims=True)
    small = grey + (small - grey) * rng.uniform(0.5, 1.4)
    middle = float(grey[pixels // 4 : -pixels // 4, pixels // 4 : -pixels // 4].mean()) + 1
    exposure = min(rng.uniform(28, 185 if rng.random() < 0.9 else 260) / middle, 2.0)
    small = 255 * (np.clip(small * exposure, 0, 255) / 255) ** rng.uniform(0.8, 1.2)
    small += rng.standard_normal((pixels, pixels, 1), dtype=np.float32) * rng.uniform(0, 2) ** 2
    shot = np.clip(small, 0, 255).astype(np.uint8)
    if rng.random() < 0.7:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(rng.choice([20, 55]), 95))]
        packed = cv2.imencode(".jpg", shot[..., ::-1], quality)[1]
        shot = cv2.imdecode(packed, cv2.IMREAD_COLOR_RGB)
    crop = np.asarray(cv2.resize(shot, (size, size), interpolation=cv2.INTER_LINEAR))
    return brightened(_with_grain(crop, rng) if rng.random() < 0.15 else crop)
