"""Paints a figure's vertices.

Each vertex gets eleven numbers: red, green, blue and gloss; for the head's shader, texture U and
V, depth into the hair, and beard; for the other shader, a height for stripes, depth into the
shirt, and trousers.
"""

import cv2
import numpy as np

from tools.scenes.geometry import Array, length, mix, ramp, vector
from tools.scenes.people import Look
from tools.scenes.template import template

_SPAN = 0.4  # metres of head that the texture covers, round and up
_HEAD_RADIUS = 0.085
# The hairline's height above the eyes, by depth behind them: nape, over the ear, temple, brow.
_HAIRLINE_DEPTHS = (-0.15, -0.118, -0.094, -0.068, -0.054, -0.036, -0.012, 0.012)
_HAIRLINE_HEIGHTS = vector(-0.08, -0.055, 0.014, 0.017, -0.014, 0.022, 0.052, 0.062)


def hairline(look: Look) -> Array:
    """How far each vertex of the template is inside the hair; negative outside."""
    x, y, z = template().face.T
    if look.hairstyle == "bald":
        return np.full(len(y), -0.1)
    line = np.interp(z, _HAIRLINE_DEPTHS, _HAIRLINE_HEIGHTS)
    swept = look.fringe + 0.12 * x * np.sign(look.features[0])
    return np.asarray(np.maximum(y - line + swept * ramp(-0.036, -0.012, z), -0.1))


def _beard(face: Array, lips: Array) -> Array:
    x, y, z = face.T
    top = np.interp(abs(x), (0, 0.02, 0.04, 0.068), (-0.05, -0.052, -0.058, -0.02))
    jaw = ramp(0.004, -0.006, y - top) * ramp(-0.132, -0.118, y) * ramp(-0.07, -0.052, z)
    return np.asarray(jaw * ramp(0.5, 0.05, lips))


def _unwrap(points: Array) -> Array:
    around = np.arctan2(points[:, 0], points[:, 2]) * _HEAD_RADIUS
    return np.column_stack([around, points[:, 1]]) / _SPAN + 0.5


def skin(look: Look, used: Array, heights: Array) -> Array:
    body = template()
    face, lips, mouth = body.face[used], body.lips[used], body.mouth[used]
    folded = np.column_stack([abs(face[:, 0]), face[:, 1:]])
    base = vector(*look.skin)
    blush = ramp(0.036, 0, length(folded - [0.044, -0.036, 0.008]))
    colour = mix(base, base * [1.0, 0.9, 0.9], blush)
    colour = mix(colour, base * [0.86, 0.8, 0.8], 0.7 * body.eyelids[used])
    colour = mix(colour, 0.5 * base + [112, 92, 88], 0.8 * body.nails[used])
    colour = mix(colour, vector(*look.lips), lips)
    colour = mix(colour, vector(70, 24, 28), mouth * (1 - lips))
    lashes = ramp(0.0178, 0.0156, length(folded - body.eye_offset))
    colour = mix(
        colour, vector(30, 22, 20), lashes * (0.45 + 0.45 * ramp(-0.003, 0.002, face[:, 1]))
    )
    cloth = np.minimum(
        body.collar[used], (0.16 if look.long_sleeves else -0.06) - body.sleeve[used]
    )
    colour *= (1 - 0.24 * body.hollows[used])[:, None]
    teeth = body.teeth[used]
    colour[teeth] = vector(226, 218, 200) * (0.25 + 0.75 * ramp(-0.012, 0.026, face[teeth, 2:]))
    gloss = (0.07 + 0.05 * look.darkness + 0.08 * lips) * (1 - mouth)
    beard = look.beard * _beard(face, np.maximum(lips, mouth))
    uv = _unwrap(face + vector(0, 0, 0.07))
    head = np.column_stack([uv, hairline(look)[used], beard])
    trunk = body.sleeve[used] < -0.24
    stripes = heights * look.stripes
    trousers = trunk * ramp(0.58, 0.54, heights)
    return np.column_stack([colour / 255, gloss, head, stripes, cloth, trousers])


def flat(colours: Array, count: int, gloss: float) -> Array:
    paint = np.tile(vector(0, 0, 0, gloss, 0, 0, -1, 0, 0, -1, 0), (count, 1))
    paint[:, :3] = colours / 255
    return paint


def strands(look: Look, points: Array) -> Array:
    paint = flat(vector(*look.hair), len(points), 0.05)
    paint[:, 4:6], paint[:, 6] = _unwrap(points), 1
    return paint


def head_texture(size: int = 512) -> Array:
    """Shared by all heads. Channels: skin mottle, hair strands, eyebrows, stubble."""
    rng = np.random.default_rng(0)

    def noise(columns: int, rows: int) -> Array:
        return cv2.resize(rng.random((rows, columns)), (size, size), interpolation=cv2.INTER_CUBIC)

    place = (np.arange(size) / size - 0.5) * _SPAN
    x, y = abs(place)[None, :], place[:, None]
    arch = 0.021 - np.where(x > 0.036, 15, 6) * (x - 0.036) ** 2
    width = 0.0075 * (1 - 0.5 * ramp(0.034, 0.06, x))
    brow = np.clip(1 - abs(y - arch) / width, 0, 1) * ramp(0.006, 0.014, x) * ramp(0.064, 0.052, x)
    mottle = 0.6 * noise(40, 40) + 0.4 * noise(200, 200)
    hair = 0.6 * noise(220, 14) + 0.4 * noise(50, 8)
    channels = [mottle, hair, brow * (0.8 + 0.3 * noise(300, 200)), noise(330, 200)]
    return np.asarray(np.clip(np.dstack(channels), 0, 1) * 255, np.uint8)
