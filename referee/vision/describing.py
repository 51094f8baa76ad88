"""Describes a person's head, hair and clothes, so that they can be known again."""

import cv2
import numpy as np

from referee.video.frame import Frame, Image
from referee.vision.appearance import Appearance
from referee.vision.arrays import Floats
from referee.vision.face import Face
from referee.vision.models import models
from referee.vision.region import Region, transform

MODEL = "likeness.onnx"
PIXELS = 48
HEAD_SPAN, HEAD_RISE = 1.8, 0.15  # face widths: across, and from the middle of the face
BLACK = 8.0  # added before a logarithm, since the darkest levels are mostly noise

# Middle, width and height in face widths, from the middle of the face.
_HAIR, _CLOTHES = (-0.82, 0.7, 0.3), (1.55, 1.7, 0.9)
# Bins of brightness, red against green, and blue against both: all as logarithms.
_BINS = [
    np.linspace(*ends, dtype="f4") for ends in ((-2.2, 0.9, 9), (-1.5, 1.5, 21), (-1.5, 1.5, 17))
]


def room_light(frame: Frame) -> Floats:
    """The picture's mean colour. Colours are taken against it, so a new lamp changes little."""
    y, u, v = (round(float(plane[::8, ::8].mean())) for plane in (frame.y, frame.u, frame.v))
    packed = np.array([[y, y], [y, y], [u, v]], np.uint8)
    return np.asarray(cv2.cvtColor(packed, cv2.COLOR_YUV2RGB_I420)[0, 0], np.float32)


def head_region(face: Face, span: float = HEAD_SPAN) -> Region:
    up = np.array([np.sin(face.roll), -np.cos(face.roll)])
    return Region.at(face.centre + HEAD_RISE * face.width * up, span * face.width, face.roll)


def describe(frame: Frame, face: Face, light: Floats) -> Appearance:
    crop = frame.cut(head_region(face).matrix(PIXELS), (PIXELS, PIXELS))
    levels = _against(crop, light).transpose(2, 0, 1)
    head = models().classifier(MODEL).run(levels[None])[0]
    hair, clothes = (
        _colours(_against(_patch(frame, face, *box, angle), light))
        for box, angle in ((_HAIR, face.roll), (_CLOTHES, 0.0))
    )
    return Appearance(head / np.linalg.norm(head), hair, clothes, (abs(face.turn), face.nod))


def _against(rgb: Image, light: Floats) -> Floats:
    return np.asarray(np.log((rgb + np.float32(BLACK)) / (light + BLACK)), np.float32)


def _patch(
    frame: Frame, face: Face, down: float, width: float, height: float, angle: float
) -> Image:
    across = 14
    size = across, round(across * height / width)
    middle = transform(Region.at(face.centre, face.width, angle).matrix(1), np.array([0, down]))
    matrix = Region.at(middle, width * face.width, angle).matrix(across)
    matrix[:, 2] += matrix[:, 1] * (size[0] - size[1]) / 2
    return frame.cut(matrix, size)


def _colours(levels: Floats) -> Floats:
    """The square root of a soft histogram: a hand or a card in the way spoils only its share."""
    red, green, blue = levels.reshape(-1, 3).T
    axes = (red + green + blue) / 3, red - green, blue - (red + green) / 2
    shares = []
    for values, bins in zip(axes, _BINS, strict=True):
        steps = (values.clip(bins[0], bins[-1])[:, None] - bins) / (bins[1] - bins[0])
        shares.append(np.exp(-(steps**2)) * (np.abs(steps) < 2.5))  # tiny floats are very slow
    pairs = (shares[0][:, :, None] * shares[1][:, None]).reshape(len(red), -1)
    counts = (pairs.T @ shares[2]).ravel()
    return np.asarray(np.sqrt(counts / counts.sum()), np.float32)
