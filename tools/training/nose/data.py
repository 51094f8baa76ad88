"""Labelled crops of noses: rendered hands on rendered faces, and drawn ones on any face."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from referee.games.pig.nose_cover import PIXELS, SPAN
from referee.video.frame import Image
from referee.vision.arrays import Floats
from referee.vision.face import Face, Mark
from referee.vision.models import models
from referee.vision.region import Points, Region, transform
from tools.scenes.gestures import LOW_TOUCHES
from tools.scenes.portraits import COVERS, EXPRESSIONS, TOUCHES
from tools.training import heads
from tools.training.camera import film, relight, with_grain
from tools.training.heads import Head
from tools.training.props import Canvas, heading
from tools.training.rendered import rendered_head

UNKNOWN = -1.0  # a label that training leaves out
MASK_PIXELS = 12
_DRAWN_PIXELS = 64
_UNIT = _DRAWN_PIXELS / SPAN
_TURNS_PER_PHOTO = 14
_TURNED_FROM = 4500  # heads; the next are in three-quarter view, where a touch is hardest
_LOW_FROM = 6300  # and the rest have a hand in front of the mouth
_EVEN_MIX = 3000  # heads; past that there are bare ones enough, and decoys are scarce

_BARE_KINDS = (*EXPRESSIONS, "tongue")
_DECOY_KINDS = (*COVERS, *(kind for kind in TOUCHES if kind != "nose"))


@dataclass(frozen=True)
class Example:
    crop: Image  # (PIXELS, PIXELS, 3)
    labels: tuple[float, float]  # covered, touched
    mask: Floats  # (MASK_PIXELS, MASK_PIXELS): what is hidden, a help in learning


@dataclass(frozen=True)
class Stock:
    """The heads that examples are made from."""

    real: list[Head]
    bare: list[Head]
    touched: list[Head]
    decoys: list[tuple[Head, str]]


def gather(photos: Path, rendered: int, rng: Generator) -> Stock:
    found = [heads.find_head(models().faces, frame) for frame in heads.licensed_photos(photos)]
    real = [head for head in found if head]
    real += [heads.turned(head, rng) for head in real for _ in range(_TURNS_PER_PHOTO)]
    stock = Stock(real, [], [], [])
    for seed in range(rendered):
        kind, turned = _subject(seed)
        if (still := rendered_head(seed, kind, turned)) is None:
            continue
        if kind == "nose" or kind in LOW_TOUCHES:
            stock.touched.append(still.head)
        elif kind in _BARE_KINDS:
            stock.bare.append(still.head)
        else:
            stock.decoys.append((still.head, kind))
    return stock


def _subject(seed: int) -> tuple[str, bool]:
    """The kind of portrait, and whether the head is turned."""
    if seed >= _LOW_FROM:
        return (*LOW_TOUCHES, "fist at mouth")[seed % 4], seed % 3 == 0
    kinds = (("nose",), _BARE_KINDS, _DECOY_KINDS, ("nose",), _BARE_KINDS)[seed % 5]
    if _EVEN_MIX <= seed < _TURNED_FROM and kinds is _BARE_KINDS:
        kinds = _DECOY_KINDS
    return kinds[seed // 5 % len(kinds)], seed >= _TURNED_FROM


def example(stock: Stock, rng: Generator) -> Example:
    share = rng.random()
    if share < 0.28:
        canvas = _frame(stock.touched[rng.integers(len(stock.touched))], rng)
        return _finish(canvas, (1, 1), has_mask=False)
    if share < 0.4:
        head, kind = stock.decoys[rng.integers(len(stock.decoys))]
        covered = 0 if kind == "hand on chin" else UNKNOWN
        return _finish(_frame(head, rng), (covered, 0), has_mask=False)
    is_real = share < 0.8
    pool = stock.real if is_real else stock.bare
    canvas = _frame(pool[rng.integers(len(pool))], rng)
    if is_real and rng.random() < 0.25:
        canvas.glasses()
    if is_real and rng.random() < 0.25:
        canvas.moustache()
        if rng.random() < 0.6:
            canvas.beard()
    touched = draw_something(canvas, rng) if rng.random() < (0.7 if is_real else 0.4) else 0
    return _finish(canvas, (1 if touched == 1 else nose_cover(canvas, touched), touched), True)


def _frame(head: Head, rng: Generator) -> Canvas:
    """The crop that the product would take, with the slips that its landmarks make."""
    x, y = head.face[Mark.NOSE_TIP] + rng.normal(
        0, rng.choice([0.03, 0.03, 0.07]) * heads.FACE_WIDTH, 2
    )
    size = SPAN * heads.FACE_WIDTH * math.exp(rng.normal(0, 0.1))
    region = Region(x, y, size, rng.normal(0, 0.08), mirrored=rng.random() < 0.5)
    matrix = cv2.invertAffineTransform(region.matrix(_DRAWN_PIXELS))
    shape = (_DRAWN_PIXELS, _DRAWN_PIXELS)
    rgb = cv2.warpAffine(head.rgb, matrix, shape, borderMode=cv2.BORDER_REFLECT).astype("f4")
    face = Face(transform(matrix, head.face.points[:, :2]), head.face.presence)
    return Canvas(rgb, face, heads.FACE_WIDTH * _DRAWN_PIXELS / size, rng)


def _nose_outline(canvas: Canvas) -> Points:
    """The nose with its sides, down to a little below the tip."""
    face = canvas.face
    left, right = face[Mark.LEFT_NOSTRIL], face[Mark.RIGHT_NOSTRIL]
    tip, bridge = face[Mark.NOSE_TIP], face[Mark.NOSE_BRIDGE]
    corners = [left, right, tip + np.array([0, 0.035 * canvas.unit]), bridge]
    corners += [(0.7 * side + 0.3 * bridge - (0, 0.06 * canvas.unit)) for side in (left, right)]
    return cv2.convexHull(np.array(corners, np.float32))


def draw_something(canvas: Canvas, rng: Generator) -> float:
    """Draws a hand or a thing, and returns the label for a touch."""
    unit, nose, outline = canvas.unit, canvas.face[Mark.NOSE_TIP], _nose_outline(canvas)
    share = rng.random()
    if share < 0.33:
        weights = rng.dirichlet(np.full(len(outline), 0.4))
        tip = weights @ outline[:, 0] + rng.normal(0, 0.02 * unit, 2)
        tip = nose + (tip - nose) * (1.15 if rng.random() < 0.6 else 0.3)
    elif rng.random() < 0.35:  # past the nose, on the way to an eye or the brow
        tip = nose + heading(rng.normal(math.pi, 0.7)) * rng.uniform(0.25, 0.65) * unit
    else:
        tip = nose + heading(rng.normal(0, 1.3)) * rng.uniform(0.1, 0.55) * unit
    sideways = float(tip[0] - nose[0]) / unit
    angle = float(np.clip(rng.normal(2.5 * np.clip(sideways, -0.25, 0.25), 0.6), -1.7, 1.7))
    outside = -cv2.pointPolygonTest(outline, tip.tolist(), measureDist=True) / unit
    if share >= 0.33 and rng.random() < 0.4:
        angle = rng.normal(0, 0.5)
    if share < 0.72:
        canvas.pointing_hand(tip, angle)
        return 1 if outside < 0.04 else UNKNOWN if outside < 0.085 else 0
    if share < 0.86:
        canvas.open_hand(tip, angle)
        return UNKNOWN if outside < 0.08 else 0
    top = nose + rng.normal((0, 0.1 * unit), 0.22 * unit)
    canvas.cards(top, rng.normal(0, 0.5))
    if rng.random() < 0.5:  # the hand that holds it
        canvas.open_hand(top + rng.normal((0, 0.2 * unit), 0.08 * unit), rng.normal(0, 1))
    return 0


def nose_cover(canvas: Canvas, touched: float) -> float:
    zone = np.zeros(canvas.cover.shape, np.uint8)
    cv2.fillConvexPoly(zone, np.round(_nose_outline(canvas)).astype(np.int32), (1,))
    hidden = float(canvas.cover[zone > 0].mean())
    return 1 if hidden > 0.08 else UNKNOWN if hidden > 0.005 or touched else 0


def _finish(canvas: Canvas, labels: tuple[float, float], has_mask: bool) -> Example:
    crop = film(relight(canvas.rgb, canvas.rng), _UNIT, PIXELS, canvas.rng)
    if canvas.rng.random() < 0.3:
        crop = with_grain(crop, canvas.rng)
    mask = cv2.resize(canvas.cover, (MASK_PIXELS, MASK_PIXELS), interpolation=cv2.INTER_AREA)
    return Example(crop, labels, mask if has_mask else np.full_like(mask, UNKNOWN))
