"""Clips made from photos of real faces, whose mouths are opened and painted step by step."""

import copy
from collections.abc import Callable, Sequence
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
from tools.training.tongue.data import dress
from tools.training.tongue.mouths import CLOSED, MouthCanvas
from tools.training.tongue.tongues import stick_out
from tools.training.tongue_motion.clip import BEGINS, SECONDS, moments, tongue_spell

_CANVAS = 72  # pixels round the mouth that are painted
_STEPS = 6  # paintings along a movement, which are blended in between
_APPEARS = 0.5  # of the way through which a tongue reaches the lip

Movement = Callable[[MouthCanvas, float], None]  # paints a share of itself


def painted_clip(seed: int, real: Sequence[Head]) -> Clip:
    rng, noise = Random(f"painted {seed}"), np.random.default_rng(seed)
    times, head = moments(rng), rng.choice(real)
    if rng.random() < 0.7:
        head = heads.turned(head, noise, rng.choice((0.4, 0.6, 0.9)))
    mouth = head.face[Mark.UPPER_LIP]
    left, top = np.clip(mouth - [36, 28], 0, heads.PIXELS - _CANVAS).astype(int)
    part = np.s_[top : top + _CANVAS, left : left + _CANVAS]
    face = Face(head.face.points[:, :2] - [left, top], head.face.presence)
    canvas = MouthCanvas(head.rgb[part].astype("f4"), face, heads.FACE_WIDTH, noise)
    dress(canvas, is_real=True)

    has_tongue = rng.random() < 0.42
    movement = (_tongue if has_tongue else _other_movement)(canvas, rng)
    shares = _shares(times, has_tongue, rng)
    steps = []
    for share in np.linspace(0, 1, _STEPS + 1):
        step = copy.deepcopy(canvas)  # and so its chance too, which paints each step alike
        if share:
            movement(step, float(share))
        whole = head.rgb.astype("f4")
        whole[part] = step.rgb
        steps.append(whole)
    light = relight(np.ones_like(steps[0]), noise)
    dimness = rng.choice((1, 1, rng.uniform(0.3, 1)))
    pictures = []
    for share, places in zip(shares, sways(times, mouth, rng), strict=True):
        step_number = min(int(share * _STEPS), _STEPS - 1)
        onward = share * _STEPS - step_number
        blend = cv2.addWeighted(steps[step_number], 1 - onward, steps[step_number + 1], onward, 0)
        columns, rows = cv2.split(places)
        moved = cv2.remap(blend, columns, rows, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
        pictures.append(cv2.convertScaleAbs(cv2.multiply(moved, light), alpha=dimness))
    tongue = has_tongue * expit((shares - _APPEARS - 0.05) / 0.04)
    faces = np.full((len(times), 2), SIDE / 2)
    return Clip(times, pictures, faces, tongue, 1.2 / dimness)


def _shares(times: Array, has_tongue: bool, rng: Random) -> Array:
    """How far through its movement the mouth is at each time."""
    at, until = tongue_spell(rng)
    half = rng.uniform(0.05, 0.22)
    shares = ramp(at - half, at + half, times) * ramp(until + 2 * half + 0.1, until + 0.1, times)
    if has_tongue or rng.random() < 0.5:
        return np.asarray(shares)
    talking = 0.45 + 0.8 * wander(times, rng, rng.uniform(1.5, 4))
    begins = rng.choice((0, BEGINS + rng.uniform(0, SECONDS / 2)))
    return np.asarray(talking.clip(0, 1) * ramp(begins - 0.1, begins, times))


def _tongue(canvas: MouthCanvas, rng: Random) -> Movement:
    is_closed, has_teeth = canvas.gape < CLOSED, rng.random() < 0.3
    gape = rng.uniform(0.05, 0.11) if rng.random() < 0.75 else rng.uniform(0.1, 0.24)
    lip = float((canvas.lower_outer - canvas.lower_inner)[canvas.middle]) / canvas.unit
    is_quiet = is_closed and rng.random() < 0.3
    length = max(lip * rng.uniform(0.7, 1.4), 0.05) if is_quiet else lip + rng.uniform(0.03, 0.22)
    angle = rng.gauss(0, 0.25) if is_quiet or rng.random() < 0.85 else rng.uniform(-1.5, 1.5)

    def paint(step: MouthCanvas, share: float) -> None:
        if is_closed:
            step.open(gape * min(share / _APPEARS, 1), has_teeth, inner_tongue=False)
        if share > _APPEARS:
            stick_out(step, length * (share - _APPEARS) / (1 - _APPEARS), angle)

    return paint


def _other_movement(canvas: MouthCanvas, rng: Random) -> Movement:
    """Opening, pouting or rolling in a lip."""
    gape = rng.choice((0, rng.uniform(0.02, 0.1), rng.uniform(0.02, 0.1), rng.uniform(0.08, 0.25)))
    gape *= 1 if canvas.gape < CLOSED else 0.6
    has_teeth, has_tongue = rng.random() < 0.6, gape > 0.04 and rng.random() < 0.8
    lip = rng.uniform(-0.5, 0.55)

    def paint(step: MouthCanvas, share: float) -> None:
        if gape:
            step.open(gape * share, has_teeth, has_tongue)
        step.reshape_lower_lip(1 + lip * share)

    return paint
