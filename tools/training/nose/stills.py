"""Labelled crops of real noses, as they are or with a hand, a prop or paint drawn on."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from referee.games.gesture.crops import LOOK_PIXELS
from referee.games.pig.gesture import SPAN
from referee.vision.face import Face, Mark
from referee.vision.region import Points, Region, transform
from tools.training import heads
from tools.training.camera import film
from tools.training.gesture.labels import MAYBE_HIDDEN, MAYBE_SHOWN, Label, Still
from tools.training.gesture.stock import Stock, pick
from tools.training.heads import Head
from tools.training.props import Canvas, heading

_DRAWN_PIXELS = 64
_UNIT = _DRAWN_PIXELS / SPAN


def stills(stock: Stock, rng: Generator) -> list[Still]:
    share = rng.random()
    face = pick(
        stock.signals if share < 0.004 else stock.hidden if share < 0.02 else stock.plain, rng
    )
    canvas, label = _frame(face.head, rng), face.label
    if rng.random() < 0.08:
        canvas.face_paint()
    if share >= 0.02 and rng.random() < (0.7 if face.is_paintable else 0.3):
        label = Label(draw_something(canvas, rng), max(nose_cover(canvas), label.hidden))
    return [Still(film(canvas.rgb, _UNIT, LOOK_PIXELS, rng), label)]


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
    """Draws a hand or a thing, and returns the label for whether that shows a touch."""
    unit, nose, outline = canvas.unit, canvas.face[Mark.NOSE_TIP], _nose_outline(canvas)
    share = rng.random()
    if share < 0.4:
        weights = rng.dirichlet(np.full(len(outline), 0.4))
        tip = weights @ outline[:, 0] + rng.normal(0, 0.02 * unit, 2)
        tip = nose + (tip - nose) * (rng.uniform(1, 1.7) if rng.random() < 0.65 else 0.3)
        tip[1] += (rng.random() < 0.25) * rng.uniform(0, 0.06) * unit
    elif rng.random() < 0.35:  # past the nose, on the way to an eye or the brow
        tip = nose + heading(rng.normal(math.pi, 0.7)) * rng.uniform(0.25, 0.65) * unit
    else:
        tip = nose + heading(rng.normal(0, 1.3)) * rng.uniform(0.13, 0.55) * unit
    sideways = float(tip[0] - nose[0]) / unit
    angle = float(np.clip(rng.normal(2.5 * np.clip(sideways, -0.25, 0.25), 0.6), -1.7, 1.7))
    outside = -cv2.pointPolygonTest(outline, tip.tolist(), measureDist=True) / unit
    if share >= 0.4 and rng.random() < 0.4:
        angle = rng.normal(0, 0.5)
    if share < 0.72:
        canvas.pointing_hand(tip, angle)
        # A finger laid along the side of the nose counts, but not one on the lip below it.
        outside *= 1.5 if tip[1] > nose[1] + 0.08 * unit else 1
        return 1 if outside < 0.07 else MAYBE_SHOWN if outside < 0.13 else -1
    if share < 0.86:
        canvas.open_hand(tip, angle)
        return MAYBE_SHOWN if outside < 0.05 else -1
    top = nose + rng.normal((0, 0.1 * unit), 0.22 * unit)
    canvas.cards(top, rng.normal(0, 0.5))
    if rng.random() < 0.5:  # the hand that holds it
        canvas.open_hand(top + rng.normal((0, 0.2 * unit), 0.08 * unit), rng.normal(0, 1))
    return -1


def nose_cover(canvas: Canvas) -> float:
    zone = np.zeros(canvas.cover.shape, np.uint8)
    cv2.fillConvexPoly(zone, np.round(_nose_outline(canvas)).astype(np.int32), (1,))
    tip = np.round(canvas.face[Mark.NOSE_TIP]).astype(int).tolist()
    cv2.circle(zone, tip, round(0.17 * canvas.unit), (1,), -1)  # a touch may come from below
    hidden = float(canvas.cover[zone > 0].mean())
    return 1 if hidden > 0.08 else MAYBE_HIDDEN * (hidden > 0.005)
