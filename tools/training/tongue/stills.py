"""Labelled crops of real mouths: as they are, or with a tongue or an expression put on."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from referee.games.gesture.crops import LOOK_PIXELS
from referee.games.tongue.gesture import SPAN, mouth_region
from referee.video.frame import Image
from referee.vision.arrays import Floats
from referee.vision.face import Face, Mark
from referee.vision.region import Region, transform
from tools.training import heads
from tools.training.camera import film
from tools.training.gesture.labels import CLEAR, MAYBE_HIDDEN, MAYBE_SHOWN, SIGNAL, Label, Still
from tools.training.gesture.stock import Stock, pick
from tools.training.heads import Head
from tools.training.props import heading
from tools.training.tongue.grafts import graft
from tools.training.tongue.mouths import CLOSED, LUMA, MouthCanvas
from tools.training.tongue.tongues import stick_out

SHOTS = 2  # crops of each painting, which costs more than a crop does

_UNIT = heads.FACE_WIDTH
_CANVAS = 72
_SHOT = round(_UNIT * SPAN)
_WIDE_OPEN = 0.13  # face widths between the lips

_GRID = np.dstack(np.meshgrid(*[np.arange(_SHOT, dtype=np.float32)] * 2))


def stills(stock: Stock, rng: Generator) -> list[Still]:
    """A few shots of one random mouth."""
    share = rng.random()
    photo = pick(
        stock.signals if share < 0.03 else stock.hidden if share < 0.06 else stock.plain, rng
    )
    head, label = photo.head, photo.label
    # Mouths of both kinds are grafted, so that the seam says nothing.
    if 0.06 < share < 0.24 and photo.is_paintable:
        donor = pick(stock.signals if share < 0.17 else stock.plain, rng)
        head, label = Head(graft(head, donor.head, rng), head.face), donor.label
    canvas = _canvas(head, rng)
    if share > 0.24:
        dress(canvas)
    if share > 0.55 and photo.is_paintable:
        label = _paint_mouth(canvas, _turn(head.face))
    if rng.random() < 0.15:
        label = _put_something_near(canvas, label)
    return [Still(_shoot(canvas, label), label) for _ in range(SHOTS)]


def _turn(face: Face) -> float:
    """Like `Face.turn`, but from the flat picture, so that it holds for a warped photo too."""
    between_cheeks = (face[Mark.LEFT_CHEEK][0] + face[Mark.RIGHT_CHEEK][0]) / 2
    return float(np.clip((face[Mark.NOSE_TIP][0] - between_cheeks) / (0.6 * face.width), -0.8, 0.8))


def _canvas(head: Head, rng: Generator) -> MouthCanvas:
    region = Region.at(mouth_region(head.face).centre, heads.FACE_WIDTH * _CANVAS / _UNIT)
    matrix = cv2.invertAffineTransform(region.matrix(_CANVAS))
    rgb = cv2.warpAffine(head.rgb, matrix, (_CANVAS, _CANVAS), borderMode=cv2.BORDER_REFLECT)
    face = Face(transform(matrix, head.face.points[:, :2]), head.face.presence)
    return MouthCanvas(rgb.astype("f4"), face, _UNIT, rng)


def dress(canvas: MouthCanvas) -> None:
    share = canvas.rng.random()
    if share < 0.12:
        canvas.lipstick()
    elif share < 0.2:
        canvas.pale_lips()
    elif share < 0.24:
        canvas.face_paint()


def _paint_mouth(canvas: MouthCanvas, turn: float) -> Label:
    rng = canvas.rng
    if rng.random() < (0.7 if canvas.gape < CLOSED else 0.5):
        _paint_tongue(canvas, turn)
        return SIGNAL
    is_grin = canvas.gape > CLOSED
    is_opened = rng.random() < (0.5 if is_grin else 0.7) and canvas.gape < _WIDE_OPEN
    if is_opened:
        gape = rng.uniform(0.02, 0.1) if rng.random() < 0.4 else rng.uniform(0.08, 0.26)
        has_tongue = gape > 0.04 and rng.random() < 0.8
        canvas.open(gape, teeth=rng.random() < 0.6, inner_tongue=has_tongue)
    if rng.random() < 0.6:
        least, most = (0.6, 1.55) if is_opened else (0.2, 1) if is_grin else (0.4, 1.4)
        canvas.reshape_lower_lip(rng.uniform(least, most))
    return CLEAR


def _paint_tongue(canvas: MouthCanvas, turn: float) -> None:
    """A quiet one between the lips, one to the side, a plain one, or one from a wide mouth."""
    rng, is_closed = canvas.rng, canvas.gape < CLOSED
    shares = (0.24, 0.26, 0.22, 0.28) if is_closed else (0, 0.55, 0.25, 0.2)
    manner = rng.choice(["quiet", "aside", "plain", "wide"], p=shares)
    if is_closed:
        least, most = {"wide": (0.1, 0.26), "aside": (0.05, 0.14)}.get(manner, (0.05, 0.11))
        has_teeth = rng.random() < {"wide": 0.65, "aside": 0.4}.get(manner, 0.05)
        canvas.open(rng.uniform(least, most), has_teeth, inner_tongue=False)
    else:
        canvas.teeth_end += (canvas.lower_inner - canvas.upper_inner).clip(0, 7) * rng.random()
    if rng.random() < 0.5:
        canvas.reshape_lower_lip(rng.uniform(0.5, 1.1))
    lip = float((canvas.lower_outer - canvas.lower_inner)[canvas.middle]) / canvas.unit
    if manner == "quiet":
        past_lip = max(lip * rng.uniform(0.6, 1.4), 0.04)
    else:
        past_lip = lip + rng.uniform(0.02 if manner == "plain" and is_closed else 0.05, 0.22)
    aside = rng.choice([-1, 1]) * rng.uniform(0.7, 1.8) if manner == "aside" else 0
    stick_out(canvas, past_lip, float(np.clip(aside + rng.normal(0.9 * turn, 0.13), -1.9, 1.9)))


def _put_something_near(canvas: MouthCanvas, label: Label) -> Label:
    """A hand, cards or food, on the mouth or only beside it."""
    rng, unit = canvas.rng, canvas.unit
    lips = np.array([canvas.middle, canvas.lower_inner[canvas.middle]])
    place, share = lips + rng.normal((0, -0.02 * unit), 0.14 * unit), rng.random()
    if share < 0.25:
        canvas.pointing_hand(place, rng.normal(0, 0.8))
    elif share < 0.5:
        canvas.open_hand(place + rng.normal(0, 0.1 * unit, 2), rng.normal(0, 1))
    elif share < 0.88:
        canvas.cards(place - (0, rng.uniform(-0.1, 0.25) * unit), rng.normal(0, 0.5))
    else:
        _snack(canvas, lips)
    zone = (abs(canvas.x - lips[0]) < 0.11 * unit) & (abs(canvas.y - lips[1] - 2) < 0.06 * unit)
    hidden = float(canvas.cover[zone].mean()) if zone.any() else 1.0
    if hidden < 0.08:
        return label
    shown = -1 if label.shown < 0 or hidden > 0.97 else MAYBE_SHOWN
    return Label(shown, 1 if hidden > 0.4 else MAYBE_HIDDEN)


def _snack(canvas: MouthCanvas, lips: Floats) -> None:
    """A biscuit, a crisp or a slice of apple on its way in."""
    rng, unit = canvas.rng, canvas.unit
    radius, angle = rng.uniform(0.07, 0.17) * unit, rng.normal(0, 0.7)
    centre = lips + heading(angle) * radius * rng.uniform(0.2, 0.9)
    corners = [centre + heading(turn) * radius * rng.uniform(0.8, 1.4) for turn in range(6)]
    outline = np.zeros(canvas.cover.shape, np.uint8)
    cv2.fillPoly(outline, [np.array(corners, np.int32)], (255,), cv2.LINE_AA)
    colour = np.array([1, rng.uniform(0.7, 1.1), rng.uniform(0.15, 0.5)], "f4")
    shade = (1 + 0.12 * canvas.noise(20)) * rng.uniform(60, 230)
    canvas.paint(outline / np.float32(255), shade[..., None] * colour)
    canvas.cover = np.maximum(canvas.cover, outline / np.float32(255))
    canvas.pointing_hand(centre + heading(angle) * radius * 0.6, angle)


def _shoot(canvas: MouthCanvas, label: Label) -> Image:
    """The crop that the product would take, with the slips that its landmarks make."""
    rng = canvas.rng
    slip = 0.035 if rng.random() < 0.8 else 0.07
    x, y = (_CANVAS - 1) / 2 + rng.normal(0, slip * _UNIT, 2)
    region = Region(x, y, _SHOT * math.exp(rng.normal(-0.01, 0.12)), rng.normal(0, 0.11))
    matrix = replace(region, mirrored=rng.random() < 0.5).matrix(_SHOT)
    places = _pull_a_face(canvas, cv2.transform(_GRID, matrix), label)
    columns, rows = cv2.split(places)
    rgb = cv2.remap(canvas.rgb, columns, rows, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
    if rng.random() < 0.3:  # harsh or flat light
        mean = float(rgb.mean()) + 1
        rgb = mean * (rgb.clip(0) / mean) ** rng.uniform(0.6, 1.6)
    if rng.random() < 0.04:  # a coloured lamp, or no colour at all
        grey = (rgb @ LUMA)[..., None]
        rgb = (grey + (rgb - grey) * rng.uniform(0, 0.5)) * rng.uniform(0.7, 1.1, 3).astype("f4")
    # Most shots are a third sharper than `film` would make them, or small tongues would be lost.
    return film(rgb, _UNIT * (1 if rng.random() < 0.25 else 0.7), LOOK_PIXELS, rng)


def _pull_a_face(canvas: MouthCanvas, places: Floats, label: Label) -> Floats:
    """Bends where a shot is taken from, for pouts, smirks and full or thin lips."""
    rng = canvas.rng
    if rng.random() < 0.5:
        return places
    offset = places - np.array([canvas.middle, canvas.upper_inner[canvas.middle] + 1], "f4")
    nearness = np.exp(-((offset / np.array([0.3, 0.17], "f4") / _UNIT) ** 2).sum(axis=2))
    thinnest = 0.5 if label.shown < 0 else 0.15  # a tongue is not squashed out of sight
    stretch = np.array([rng.uniform(-0.25, 0.5), rng.uniform(-0.42, thinnest)], "f4")
    moved = offset * stretch + rng.normal(0, (0.02 * _UNIT, 0.008 * _UNIT)).astype("f4")
    sideways = offset[..., 0] / canvas.half_width
    moved[..., 0] += offset[..., 1] * rng.normal(0, 0.2)  # the jaw swung to one side
    moved[..., 1] += _UNIT * (rng.normal(0, 0.02) * sideways + rng.normal(0, 0.025) * sideways**2)
    return np.asarray(places + nearness[..., None] * moved, np.float32)
