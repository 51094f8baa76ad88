"""Clips made from photos of real faces, over which a drawn hand or prop is moved."""

import copy
from random import Random

import cv2
import numpy as np

from referee.vision.face import Face, Mark
from tools.scenes.geometry import Array, ramp
from tools.scenes.timing import wander
from tools.training import heads
from tools.training.gesture.clips import Clip, moments, spell, swaying
from tools.training.gesture.labels import MAYBE_SHOWN, Label
from tools.training.gesture.stock import Stock
from tools.training.nose.stills import draw_something, nose_cover
from tools.training.props import Canvas, heading

_CONTACT, _NEAR = 0.035, 0.1  # face widths from where the thing comes to rest


def painted_clip(seed: int, stock: Stock) -> Clip:
    rng, photo = Random(f"painted nose {seed}"), Random(seed).choice(stock.plain)
    face, times = Face(photo.head.face.points[:, :2], 0), moments(rng)
    canvas = Canvas(
        photo.head.rgb.astype("f4"), face, heads.FACE_WIDTH, np.random.default_rng(seed)
    )
    if rng.random() < 0.1:
        canvas.face_paint()
    colour, through, cover, at_rest = _thing(canvas)
    to_go, shifts = _path(times, rng, photo.is_paintable)
    travel = np.gradient(shifts, times, axis=0) * rng.uniform(0.005, 0.033)
    paintings, labels = [], []
    for gap, shift, blur in zip(to_go, shifts, travel, strict=True):
        behind = cv2.multiply(_moved(through, shift, blur), canvas.rgb)
        paintings.append(cv2.add(_moved(colour, shift, blur), behind))
        canvas.cover = _moved(cover, shift, np.zeros(2))
        if at_rest > 0:  # a finger that is seen on its way is proof that it is not there yet
            labels.append(Label(_CONTACT**0.5 - max(gap, 0) ** 0.5, photo.label.hidden))
        else:
            shown = MAYBE_SHOWN if at_rest == MAYBE_SHOWN and gap < _NEAR else -1
            labels.append(Label(shown, max(nose_cover(canvas), photo.label.hidden)))
    return swaying(times, paintings, np.array(labels), face[Mark.UPPER_LIP], rng)


def _thing(canvas: Canvas) -> tuple[Array, Array, Array, float]:
    """Its own light, the light that it lets through, what it hides, and its label at rest.

    The same thing is drawn on black and on white, which tells the first two apart.
    """
    on_black, on_white = copy.deepcopy(canvas), copy.deepcopy(canvas)
    on_black.rgb[:], on_white.rgb[:] = 0, 1
    shown = draw_something(on_black, on_black.rng)
    draw_something(on_white, on_white.rng)
    return on_black.rgb, on_white.rgb - on_black.rgb, on_black.cover, shown


def _path(times: Array, rng: Random, comes: bool) -> tuple[Array, Array]:
    """How far the thing has to go in each frame, in face widths, and its shift in pixels."""
    (at, until), reach, cut = spell(rng), rng.uniform(0.2, 0.8), rng.choice((1, 0.85))
    come = ramp(0, 1, cut * np.minimum(1 + (times - at) / reach, 1)) / ramp(0, 1, cut)
    to_go = rng.uniform(1.3, 2.5) * (1 - comes * come * ramp(until + 0.5, until, times))
    ways = np.array([heading(angle) for angle in rng.gauss(0, 0.45) + rng.gauss(0, 0.2) * to_go])
    tremor = np.column_stack([wander(times, rng, 1) for _ in "xy"]) * rng.uniform(0, 0.012)
    return to_go, heads.FACE_WIDTH * (to_go[:, None] * ways + tremor)


def _moved(layer: Array, shift: Array, travel: Array) -> Array:
    matrix = np.column_stack([np.eye(2), shift])
    moved = cv2.warpAffine(layer, matrix, layer.shape[:2], borderMode=cv2.BORDER_REPLICATE)
    across, down = (2 * int(abs(each) / 2) + 1 for each in travel)
    return cv2.blur(moved, (across, down)) if across * down > 1 else moved
