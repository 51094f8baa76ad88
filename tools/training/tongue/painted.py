"""Clips made from photos of real faces, whose mouths are opened and painted step by step."""

import copy
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from referee.vision.face import Face, Mark
from tools.scenes.geometry import Array, ramp
from tools.scenes.timing import wander
from tools.training import heads
from tools.training.gesture.clips import BEGINS, SECONDS, Clip, moments, spell, swaying
from tools.training.gesture.labels import MAYBE_SHOWN
from tools.training.gesture.stock import Stock
from tools.training.heads import Head
from tools.training.tongue.grafts import graft
from tools.training.tongue.mouths import CLOSED, MouthCanvas
from tools.training.tongue.stills import dress
from tools.training.tongue.tongues import stick_out

_CANVAS = 72  # pixels round the mouth that are painted
_STEPS = 6  # paintings along a movement, which are blended in between
_APPEARS = 0.5  # of the way through which a tongue reaches the lip

Movement = Callable[[MouthCanvas, float], None]  # paints a share of itself


def painted_clip(seed: int, stock: Stock) -> Clip:
    rng, noise = Random(f"painted {seed}"), np.random.default_rng(seed)
    times, photo = moments(rng), rng.choice(stock.plain)
    has_tongue = photo.is_paintable and rng.random() < 0.42
    shares, head, hidden = _shares(times, has_tongue, rng), photo.head, photo.label.hidden
    shown = shares - _APPEARS - 0.05 if has_tongue else np.full(len(times), -1.0)
    if rng.random() < 0.4 or not photo.is_paintable:
        # A real grin, shout or tongue fades in. Nothing moves as it should, but it looks right.
        donor = rng.choice(stock.signals if has_tongue else stock.plain)
        steps = [head.rgb.astype("f4"), graft(head, donor.head, noise).astype("f4")]
        shown[np.abs(shown) < 0.3], hidden = MAYBE_SHOWN, max(hidden, donor.label.hidden)
    else:
        steps = _painted_steps(head, _tongue if has_tongue else _other_movement, rng)
    paintings = []
    for place in shares * (len(steps) - 1):
        n = min(int(place), len(steps) - 2)
        paintings.append(cv2.addWeighted(steps[n], 1 + n - place, steps[n + 1], place - n, 0))
    labels = np.column_stack([shown, np.full(len(times), hidden)])
    return swaying(times, paintings, labels, head.face[Mark.UPPER_LIP], rng)


def _painted_steps(
    head: Head, plan: Callable[[MouthCanvas, Random], Movement], rng: Random
) -> list[Array]:
    left, top = np.clip(head.face[Mark.UPPER_LIP] - [36, 28], 0, heads.PIXELS - _CANVAS).astype(int)
    part = np.s_[top : top + _CANVAS, left : left + _CANVAS]
    face, noise = Face(head.face.points[:, :2] - [left, top], 0), rng.randrange(10**9)
    canvas = MouthCanvas(
        head.rgb[part].astype("f4"), face, heads.FACE_WIDTH, np.random.default_rng(noise)
    )
    dress(canvas)
    movement, steps = plan(canvas, rng), []
    for share in np.linspace(0, 1, _STEPS + 1):
        step = copy.deepcopy(canvas)  # and so its chance too, which paints each step alike
        if share:
            movement(step, float(share))
        steps.append(head.rgb.astype("f4"))
        steps[-1][part] = step.rgb
    return steps


def _shares(times: Array, has_tongue: bool, rng: Random) -> Array:
    """How far through its movement the mouth is at each time."""
    at, until = spell(rng)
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
