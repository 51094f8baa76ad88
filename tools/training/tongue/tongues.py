"""Painting a tongue that sticks out of a mouth."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from referee.vision.arrays import Floats
from tools.training.tongue.mouths import LUMA, MouthCanvas, step


@dataclass(frozen=True)
class _Shape:
    alpha: Floats  # how much of each pixel it covers
    along: Floats  # 0 at the root, 1 at the tip
    across: Floats  # -1 to 1 from side to side
    downward: Floats  # like `across`, but positive at the lower edge; 0 for a hanging tongue


def stick_out(canvas: MouthCanvas, past_lip: float, angle: float) -> None:
    """Paints a tongue whose tip would hang `past_lip` face widths below the top of the lower lip.

    `angle` swings it from straight down towards the picture's right, in radians.
    """
    shape = _shape(canvas, past_lip, angle)
    _cast_shadow(canvas, shape.alpha)
    canvas.paint(shape.alpha, _surface(canvas, shape))
    if abs(angle) < 0.9:
        _crease(canvas, shape.alpha)


def _shape(canvas: MouthCanvas, past_lip: float, angle: float) -> _Shape:
    rng, unit, middle = canvas.rng, canvas.unit, canvas.middle
    aside = math.sin(angle) ** 2
    half = (rng.uniform(0.05, 0.195) + 0.2 * past_lip * rng.random()) * unit
    # A short tongue as wide as the mouth would be a lower lip.
    half = min(half, min(0.5 + 3.5 * past_lip, 1.05) * canvas.half_width) * (1 - aside)
    half += rng.uniform(0.05, 0.105) * unit * aside  # from the side we see its thickness
    top, lip = float(canvas.teeth_end[middle]), float(canvas.lower_inner[middle])
    # In a wide mouth it may lie on the lower lip, with the dark of the throat above it.
    lowered = max(lip - top - 0.03 * unit, 0) * rng.uniform(0.3, 1) * (rng.random() < 0.55)
    top += lowered
    root_x = middle + rng.normal(0, 0.012 * unit) - math.sin(angle) * rng.uniform(0, 0.07) * unit
    root_y = top + aside * rng.uniform(0.3, 0.9) * half
    length = (lip - top + past_lip * unit) * (1 - aside) + rng.uniform(0.22, 0.44) * unit * aside
    dx, dy = canvas.x - root_x, canvas.y - root_y
    along = (dx * math.sin(angle) + dy * math.cos(angle)) / length
    sideways = dx * math.cos(angle) - dy * math.sin(angle)
    sideways -= rng.normal(0, 0.08) * length * along.clip(0, 1) ** 2

    tip = min(rng.uniform(0.8, 1.9) * half / length, 1.0)  # the share that is rounded off
    bluntness = rng.uniform(1.6, 2.8)
    narrowing = rng.uniform(-0.12, 0.3) * min(length / (0.2 * unit), 1)
    across = sideways / (half * (1 - narrowing * along.clip(0, 1)))
    ends = ((along - 1 + tip) / tip).clip(0) + (-along * length / half).clip(0)
    outward = (abs(across) ** bluntness + ends**bluntness) ** (1 / bluntness)
    outward += 0.025 * canvas.noise(10)
    alpha = step((1 - outward) * min(half, tip * length), rng.uniform(0.8, 1.8))
    under_lip = step(canvas.y - canvas.teeth_end - lowered, 1.3 + 0.4 * lowered)
    if abs(angle) > 0.9:  # it rides over the corner of the mouth, or the upper lip
        under_lip = np.maximum(under_lip, step(along - rng.uniform(0.1, 0.6), 0.3))
    return _Shape(alpha * under_lip, along, across, -across * math.sin(angle))


def _cast_shadow(canvas: MouthCanvas, alpha: Floats) -> None:
    rng, unit = canvas.rng, canvas.unit
    offset = rng.normal((0, 0.018 * unit), (0.018 * unit, 0.014 * unit))
    shadow = cv2.warpAffine(alpha, np.column_stack([np.eye(2), offset]), alpha.shape)
    shadow = cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.8, 2.5)) * rng.uniform(0, 0.6)
    contact = cv2.GaussianBlur(alpha, (0, 0), rng.uniform(0.8, 2)) * rng.uniform(0.2, 0.95) ** 1.5
    canvas.darken((shadow + contact) * step(canvas.y - canvas.upper_outer, 3))


def _surface(canvas: MouthCanvas, shape: _Shape) -> Floats:
    rng, unit = canvas.rng, canvas.unit
    height = cv2.GaussianBlur(shape.alpha, (0, 0), rng.uniform(1.5, 4))
    rim = (2 * (1 - height)).clip(0, 1)
    slope_y, slope_x = np.gradient(height)
    shade = 1.05 - rng.uniform(0, 0.35) * rim
    shade += slope_x * rng.normal(0, 0.9) + slope_y * rng.normal(0.3, 0.7)
    shade += (
        rng.normal(0, 0.1) * (shape.along.clip(0, 1) - 0.5) + rng.normal(0, 0.06) * shape.across
    )
    groove = np.exp(-(((shape.across - rng.normal(0, 0.08)) / rng.uniform(0.08, 0.35)) ** 2))
    # Seen from the side, the underside is darker.
    shade -= rng.uniform(0, 0.3) * step(shape.downward - 0.2, 0.8)
    groove *= step(rng.uniform(0.5, 1) - shape.along, 0.4)
    shade -= max(rng.uniform(-0.08, 0.25), 0) * groove
    shade += rng.uniform(0, 0.05) * canvas.noise(12) + rng.uniform(0, 0.035) * canvas.noise(40)
    # It comes out of the dark, the more so from a wide mouth.
    depth = (canvas.y - canvas.teeth_end).clip(0) / (
        unit * (0.012 + canvas.gape * rng.random() / 2)
    )
    in_mouth = step(0.8 - abs(canvas.across), 0.4) * step(0.7 - shape.along, 0.4)
    darkness = rng.uniform(0.1, 0.95) * min(canvas.gape / 0.13, 1)
    shade *= 1 - darkness * np.exp(-(depth**2)) * in_mouth

    flesh = canvas.flesh_colour()
    if rng.random() < 0.015:  # sweets
        flesh = flesh[rng.permutation(3)] * rng.uniform(0.6, 1, 3).astype("f4")
    coating = (1 - rim) * step(rng.uniform(0.5, 1.3) - shape.along, 0.7) * rng.uniform(0, 0.8) ** 2
    pale = np.array([1.15, 1.08, 1.03], "f4") * float(flesh @ LUMA)
    colour = flesh + coating[..., None] * (pale - flesh)
    colour *= 1 - (rim * rng.uniform(0, 0.22))[..., None] * np.array([0, 1, 0.9], "f4")
    wet = step(canvas.noise(int(rng.integers(10, 30))) - rng.uniform(1.2, 2.6), 0.8) * (1 - rim)
    shine = wet * rng.uniform(0, 0.55) * canvas.brightness
    return np.asarray(colour * shade.clip(0.05)[..., None] + shine[..., None], np.float32)


def _crease(canvas: MouthCanvas, alpha: Floats) -> None:
    """The dark line where the upper lip meets the tongue."""
    line = np.exp(-(((canvas.y - canvas.teeth_end) / canvas.rng.uniform(0.6, 1.3)) ** 2))
    canvas.darken(line * alpha.max(axis=0) * canvas.rng.uniform(0, 0.5))
