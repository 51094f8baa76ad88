"""Labelled crops of mouths: rendered tongues, and painted ones on real and rendered faces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from referee.games.tongue.mouth import PIXELS, SPAN, mouth_region
from referee.video.frame import Image
from referee.vision.arrays import Floats
from referee.vision.face import Face, Mark
from referee.vision.region import MAX_GAIN, WELL_LIT, Region, transform
from tools.scenes.portraits import Portrait
from tools.training import heads
from tools.training.camera import film, relight, with_grain
from tools.training.heads import Head
from tools.training.props import heading
from tools.training.tongue.mouths import CLOSED, LUMA, MouthCanvas
from tools.training.tongue.stock import Stock
from tools.training.tongue.tongues import stick_out

UNKNOWN = -1.0  # a label that training leaves out
MASK_PIXELS = 12
SHOTS = 3  # crops of each painting, which costs more than a crop does

_UNIT = 72  # pixels to a face width while painting
_CANVAS = 72
_SHOT = round(_UNIT * SPAN)
_WIDE_OPEN = 0.13  # face widths between the lips

_GRID = np.dstack(np.meshgrid(*[np.arange(_SHOT, dtype=np.float32)] * 2))

T = TypeVar("T")


@dataclass(frozen=True)
class Labels:
    tongue: float
    covered: float = 0.0
    hanging: float = 0.0  # the tongue reaches past the lips, where a quiet one stays between them


@dataclass(frozen=True)
class Example:
    crop: Image  # (PIXELS, PIXELS, 3)
    labels: Labels
    masks: Floats  # (3, MASK_PIXELS, MASK_PIXELS): tongue, lips and cover, a help in learning


def examples(stock: Stock, rng: Generator) -> list[Example]:
    """A few shots of one random mouth."""
    share = rng.random()
    is_painted = share > 0.4
    if not is_painted:
        pool = stock.tongues if share < 0.24 else stock.bare if share < 0.37 else stock.hands
        still = _pick(pool, rng)
        canvas, labels = _canvas(still.head, rng), rendered_labels(still.truth)
    else:
        is_real = share < 0.88
        head = _pick(stock.real, rng) if is_real else _pick(stock.bare, rng).head
        canvas = _canvas(head, rng)
        dress(canvas, is_real)
        labels = _paint_mouth(canvas, _turn(head.face))
    if labels.covered == 0 and rng.random() < 0.2:
        labels = _put_something_near(canvas, labels)
    tongue = canvas.tongue * (1 - canvas.cover)
    masks = np.dstack([tongue, canvas.lips() * (1 - tongue - canvas.cover), canvas.cover])
    if not is_painted:
        masks[..., int(labels.tongue == 0) :] = UNKNOWN
    return [_shoot(canvas, labels, masks.astype("f4")) for _ in range(SHOTS)]


def rendered_labels(truth: Portrait) -> Labels:
    if truth.kind in ("nose", "finger on lips"):  # the hand may or may not hide the lips
        return Labels(0, UNKNOWN)
    if truth.mouth_covered:
        return Labels(0, 1)
    if truth.kind in ("scratch cheek", "rub eye", "hand on chin"):
        return Labels(0, UNKNOWN)
    return Labels(_between(truth.tongue_mm, -2, 9), 0, _between(truth.tongue_mm, 14, 21))


def _between(value: float, surely_not: float, surely: float) -> float:
    return 1 if value > surely else 0 if value < surely_not else UNKNOWN


def _pick(pool: Sequence[T], rng: Generator) -> T:
    return pool[rng.integers(len(pool))]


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


def dress(canvas: MouthCanvas, is_real: bool) -> None:
    rng = canvas.rng
    if is_real and rng.random() < 0.6:
        canvas.surroundings()
    if rng.random() < 0.35:
        canvas.lipstick()
    elif rng.random() < 0.3:
        canvas.pale_lips()
    if rng.random() < 0.3:
        canvas.flushed_chin()
    if rng.random() < 0.35:
        canvas.lit_from_above()
    if rng.random() < 0.3:
        canvas.wrinkles()
    if is_real and rng.random() < 0.15:
        canvas.beard()


def _paint_mouth(canvas: MouthCanvas, turn: float) -> Labels:
    rng = canvas.rng
    if rng.random() < (0.45 if canvas.gape < CLOSED else 0.3):
        return Labels(1, 0, _paint_tongue(canvas, turn))
    is_grin = canvas.gape > CLOSED
    is_opened = rng.random() < (0.5 if is_grin else 0.7) and canvas.gape < _WIDE_OPEN
    if is_opened:
        gape = rng.uniform(0.02, 0.1) if rng.random() < 0.4 else rng.uniform(0.08, 0.26)
        has_tongue = gape > 0.04 and rng.random() < 0.8
        canvas.open(gape, teeth=rng.random() < 0.6, inner_tongue=has_tongue)
    if rng.random() < 0.6:
        least, most = (0.6, 1.55) if is_opened else (0.2, 1) if is_grin else (0.4, 1.4)
        canvas.reshape_lower_lip(rng.uniform(least, most))
    return Labels(0)


def _paint_tongue(canvas: MouthCanvas, turn: float) -> float:
    """A quiet one between the lips, one to the side, a plain one, or one from a wide mouth.

    Returns the label for whether it hangs.
    """
    rng, is_closed = canvas.rng, canvas.gape < CLOSED
    shares = (0.27, 0.3, 0.25, 0.18) if is_closed else (0, 0.55, 0.25, 0.2)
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
    return _between(past_lip - lip, 0.005, 0.04)


def _put_something_near(canvas: MouthCanvas, labels: Labels) -> Labels:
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
        return labels
    tongue = 0 if labels.tongue == 0 or hidden > 0.97 else UNKNOWN
    return Labels(tongue, 1 if hidden > 0.4 else UNKNOWN, tongue)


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


def _shoot(canvas: MouthCanvas, labels: Labels, masks: Floats) -> Example:
    """The crop that the product would take, with the slips that its landmarks make."""
    rng = canvas.rng
    slip = 0.035 if rng.random() < 0.8 else 0.07
    x, y = (_CANVAS - 1) / 2 + rng.normal(0, slip * _UNIT, 2)
    region = Region(x, y, _SHOT * math.exp(rng.normal(-0.01, 0.12)), rng.normal(0, 0.11))
    matrix = replace(region, mirrored=rng.random() < 0.5).matrix(_SHOT)
    places = _pull_a_face(canvas, cv2.transform(_GRID, matrix), labels)
    columns, rows = cv2.split(places)
    rgb, masks = (
        cv2.remap(layer, columns, rows, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
        for layer in (canvas.rgb, masks)
    )
    masks = cv2.resize(masks, (MASK_PIXELS, MASK_PIXELS), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.3:  # harsh or flat light
        mean = float(rgb.mean()) + 1
        rgb = mean * (rgb.clip(0) / mean) ** rng.uniform(0.6, 1.6)
    rgb = relight(rgb, rng)
    if rng.random() < 0.04:  # a coloured lamp, or no colour at all
        grey = (rgb @ LUMA)[..., None]
        rgb = (grey + (rgb - grey) * rng.uniform(0, 0.5)) * rng.uniform(0.7, 1.1, 3).astype("f4")
    # Most shots are a third sharper than `film` would make them, or small tongues would be lost.
    shot = film(rgb, _UNIT * (1 if rng.random() < 0.25 else 0.7), PIXELS, rng)
    if rng.random() < 0.15:
        shot = with_grain(shot, rng)
    gain = np.clip(WELL_LIT / max(int(shot[..., 0].max()), 1), 1, MAX_GAIN)
    return Example(cv2.convertScaleAbs(shot, alpha=float(gain)), labels, masks.transpose(2, 0, 1))


def _pull_a_face(canvas: MouthCanvas, places: Floats, labels: Labels) -> Floats:
    """Bends where a shot is taken from, for pouts, smirks and full or thin lips."""
    rng = canvas.rng
    if rng.random() < 0.2:
        return places
    offset = places - np.array([canvas.middle, canvas.upper_inner[canvas.middle] + 1], "f4")
    nearness = np.exp(-((offset / np.array([0.3, 0.17], "f4") / _UNIT) ** 2).sum(axis=2))
    thinnest = 0.5 if labels.tongue == 0 else 0.15  # a tongue is not squashed out of sight
    stretch = np.array([rng.uniform(-0.25, 0.5), rng.uniform(-0.42, thinnest)], "f4")
    moved = offset * stretch + rng.normal(0, (0.02 * _UNIT, 0.008 * _UNIT)).astype("f4")
    sideways = offset[..., 0] / canvas.half_width
    moved[..., 0] += offset[..., 1] * rng.normal(0, 0.2)  # the jaw swung to one side
    moved[..., 1] += _UNIT * (rng.normal(0, 0.02) * sideways + rng.normal(0, 0.025) * sideways**2)
    return np.asarray(places + nearness[..., None] * moved, np.float32)
