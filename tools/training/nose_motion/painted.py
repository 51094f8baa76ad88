"""Clips made from photos of real faces, over which a drawn hand or prop is moved."""

import copy
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np
from scipy.special import expit

from referee.vision.face import Face, Mark
from tools.scenes.geometry import Array, ramp
from tools.scenes.timing import wander
from tools.training import heads
from tools.training.camera import relight
from tools.training.clips import SIDE, Clip, sways
from tools.training.heads import Head
from tools.training.nose.data import UNKNOWN, draw_something, nose_cover
from tools.training.nose_motion.clip import hand_spell, moments
from tools.training.props import Canvas, heading

_CONTACT, _EDGE = 0.035, 0.01  # face widths from where the finger comes to rest


def painted_clip(seed: int, real: Sequence[Head]) -> Clip:
    """Its labels are `covered` and `touched`."""
    rng, noise = Random(f"painted nose {seed}"), np.random.default_rng(seed)
    times, canvas = moments(rng), _dressed(rng.choice(real), rng, noise)
    colour, through, cover, is_touch = _thing(canvas)
    to_go, shifts = _path(times, rng)
    light, dimness = relight(np.ones_like(canvas.rgb), noise), rng.choice((1, rng.uniform(0.3, 1)))
    travel = np.gradient(shifts, times, axis=0) * rng.uniform(0.005, 0.033)
    touched = is_touch * expit((_CONTACT - to_go) / _EDGE)
    pictures, covered = [], []
    for n, places in enumerate(sways(times, canvas.face[Mark.UPPER_LIP], rng)):
        picture = cv2.add(
            _moved(colour, shifts[n], travel[n]),
            cv2.multiply(_moved(through, shifts[n], travel[n]), canvas.rgb),
        )
        across, down = cv2.split(places)
        swayed = cv2.remap(picture, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
        pictures.append(cv2.convertScaleAbs(cv2.multiply(swayed, light), alpha=dimness))
        canvas.cover = _moved(cover, shifts[n], np.zeros(2))
        covered.append(1 if touched[n] > 0.5 else nose_cover(canvas, is_touch and to_go[n] < 0.2))
    touched = np.where(touched < 0, np.where(to_go < 0.1, UNKNOWN, 0), touched)
    faces = np.full((len(times), 2), SIDE / 2)
    return Clip(times, pictures, faces, np.column_stack([covered, touched]), 1.2 / dimness)


def _dressed(head: Head, rng: Random, noise: np.random.Generator) -> Canvas:
    if rng.random() < 0.7:
        head = heads.turned(head, noise, rng.choice((0.4, 0.6, 0.9)))
    face = Face(head.face.points[:, :2], head.face.presence)
    canvas = Canvas(head.rgb.astype("f4"), face, heads.FACE_WIDTH, noise)
    if rng.random() < 0.25:
        canvas.glasses()
    if rng.random() < 0.25:
        canvas.moustache()
        if rng.random() < 0.6:
            canvas.beard()
    return canvas


def _thing(canvas: Canvas) -> tuple[Array, Array, Array, float]:
    """Its own light, the light that it lets through, what it hides, and the label for a touch.

    The same thing is drawn on black and on white, which tells the first two apart.
    """
    on_black, on_white = copy.deepcopy(canvas), copy.deepcopy(canvas)
    on_black.rgb[:], on_white.rgb[:] = 0, 1
    is_touch = draw_something(on_black, on_black.rng)
    draw_something(on_white, on_white.rng)
    return on_black.rgb, on_white.rgb - on_black.rgb, on_black.cover, is_touch


def _path(times: Array, rng: Random) -> tuple[Array, Array]:
    """How far the thing has to go in each frame, in face widths, and its shift in pixels."""
    (at, until), reach, cut = hand_spell(rng), rng.uniform(0.2, 0.8), rng.choice((1, 0.85))
    come = ramp(0, 1, cut * np.minimum(1 + (times - at) / reach, 1)) / ramp(0, 1, cut)
    to_go = rng.uniform(1.3, 2.5) * (1 - come * ramp(until + 0.5, until, times))
    ways = np.array([heading(angle) for angle in rng.gauss(0, 0.45) + rng.gauss(0, 0.2) * to_go])
    tremor = np.column_stack([wander(times, rng, 1) for _ in "xy"]) * rng.uniform(0, 0.012)
    return to_go, heads.FACE_WIDTH * (to_go[:, None] * ways + tremor)


def _moved(layer: Array, shift: Array, travel: Array) -> Array:
    matrix = np.column_stack([np.eye(2), shift])
    moved = cv2.warpAffine(layer, matrix, layer.shape[:2], borderMode=cv2.BORDER_REPLICATE)
    across, down = (2 * int(abs(each) / 2) + 1 for each in travel)
    return cv2.blur(moved, (across, down)) if across * down > 1 else moved
