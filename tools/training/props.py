"""Drawing what gets in front of a face: fingers, hands, cards, cups and face paint."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from referee.vision.arrays import Floats
from referee.vision.face import Face, Mark
from referee.vision.region import Points


def heading(angle: float) -> Points:
    """A unit step: 0 is straight down the picture, and positive turns to the right."""
    return np.array([math.sin(angle), math.cos(angle)])


class Canvas:
    """A picture of a face to draw on. Lengths are in face widths and places in pixels."""

    def __init__(self, rgb: Floats, face: Face, face_width: float, rng: Generator) -> None:
        self.rgb = rgb
        self.face = face
        self.unit = face_width
        self.rng = rng
        size = rgb.shape[0]
        self.cover = np.zeros((size, size), np.float32)  # 1 where something hides the face
        self._x, self._y = np.meshgrid(*[np.arange(size, dtype=np.float32)] * 2)
        self._light = (heading(rng.normal(math.pi, 1.0)) * rng.uniform(0, 0.35)).tolist()
        self._rim = rng.uniform(0.05, 0.45)
        x, y = np.clip(face[Mark.NOSE_BRIDGE], 8, size - 9).astype(int)
        skin = np.median(rgb[y - 2 : y + 9, x - 8 : x + 9].reshape(-1, 3), axis=0)
        self._skin = (skin * np.exp(rng.normal(0.02, 0.16) + rng.normal(0, 0.035, 3))).astype("f4")

    def pointing_hand(self, tip: Points, angle: float) -> None:
        """An index finger that ends at `tip`, on a fist that lies in the direction `angle`."""
        rng, unit = self.rng, self.unit
        radius, length = rng.uniform(0.045, 0.085), rng.uniform(0.3, 0.75) * unit
        bend, side = rng.normal(0, 0.3), rng.choice([-1, 1])
        end = tip + heading(angle) * radius * unit
        middle = end + heading(angle) * length / 2
        knuckle = middle + heading(angle + bend) * length / 2
        across = heading(angle + bend + side * math.pi / 2) * unit
        along = heading(angle + bend) * unit
        limbs = [(knuckle + 0.15 * across + 0.15 * along, knuckle + 0.2 * across + along, 0.24)]
        for finger in (3, 2, 1):
            root = knuckle + finger * 0.12 * across + finger * 0.03 * along
            limbs.append((root, root - along * rng.uniform(0.02, 0.22), radius * 1.1))
        thumb = knuckle - 0.1 * across + 0.3 * along
        limbs.append(
            (thumb, thumb + heading(angle + rng.normal(math.pi, 0.5)) * 0.25 * unit, radius)
        )
        self._flesh([*limbs, (knuckle, middle, radius * 1.15), (middle, end, radius)])
        if rng.random() < 0.6:
            nail = self._skin * rng.uniform(1, 1.3) if rng.random() < 0.85 else self._any_colour()
            alpha = self._capsule(end, end + heading(angle) * 0.04 * unit, radius * 0.65)[0]
            self._paint(alpha * rng.uniform(0.4, 1), nail)

    def open_hand(self, tips: Points, angle: float) -> None:
        """Four fingers side by side, ending about at `tips`."""
        rng, unit = self.rng, self.unit
        along, across = heading(angle) * unit, heading(angle + math.pi / 2) * unit
        spread, radius = rng.uniform(0.09, 0.2), rng.uniform(0.055, 0.08)
        palm = tips + along * rng.uniform(0.3, 0.65)
        limbs = [(palm + 0.15 * along, palm + along, 0.28)]
        for finger in (-1.5, 1.5, -0.5, 0.5):
            end = tips + finger * spread * across + (0.06 * abs(finger) + radius) * along
            limbs.append((palm + finger * 0.13 * across, end, radius))
        self._flesh(limbs)

    def cards(self, top: Points, angle: float) -> None:
        """A fan of cards, or with one card a cup or a phone, whose top edge is at `top`."""
        rng, unit = self.rng, self.unit
        colour = (
            self._any_colour() if rng.random() < 0.7 else np.full(3, rng.uniform(170, 250), "f4")
        )
        size = self.rgb.shape[0]
        weave = rng.normal(0, rng.uniform(0, 0.25), (int(rng.integers(3, 24)),) * 2).astype("f4")
        pattern = (1 + cv2.resize(weave, (size, size)))[..., None] * colour
        count = int(rng.choice([1, 4]))
        pivot = top + heading(angle) * 0.6 * unit
        for card in range(count):
            turn = angle + (card - (count - 1) / 2) * 0.25
            up, across = -heading(turn) * 0.6 * unit, heading(turn + math.pi / 2) * 0.22 * unit
            outline = pivot + np.array([across - up, across + up, up - across, -across - up])
            alpha = np.zeros((size, size), np.uint8)
            cv2.fillConvexPoly(alpha, outline.astype(np.int32), (255,), cv2.LINE_AA)
            self._paint(alpha / np.float32(255), pattern * rng.uniform(0.85, 1.1))
            self.cover = np.maximum(self.cover, alpha / np.float32(255))

    def face_paint(self) -> None:
        """A clown's nose, stripes or spots."""
        rng, nose = self.rng, self.face[Mark.NOSE_TIP]
        red = np.array([1, rng.uniform(0.1, 0.5), rng.uniform(0.1, 0.5)], "f4") * rng.uniform(
            90, 240
        )
        if rng.random() < 0.6:
            colour = red if rng.random() < 0.6 else self._any_colour() * rng.random()
            alpha, shade = self._capsule(nose, nose, rng.uniform(0.06, 0.15))
            self._paint(alpha * rng.uniform(0.6, 1), shade[..., None] * colour)
        colour = red if rng.random() < 0.3 else self._any_colour()
        for _ in range(rng.integers(0, 6)):
            start = nose + rng.normal(0, 0.3 * self.unit, 2)
            end = start + rng.normal(0, 0.12 * self.unit, 2)
            self._paint(0.8 * self._capsule(start, end, rng.uniform(0.01, 0.04))[0], colour)

    def _flesh(self, limbs: list[tuple[Points, Points, float]]) -> None:
        """Rounded limbs, far to near, with the shadow that they cast on the face."""
        shapes = [self._capsule(*limb) for limb in limbs]
        outline = np.max([alpha for alpha, _ in shapes], axis=0)
        shift = np.column_stack([np.eye(2), self.rng.normal(0, 0.05 * self.unit, 2)])
        shadow = cv2.warpAffine(outline, shift, outline.shape)
        shadow = cv2.GaussianBlur(shadow, (0, 0), self.rng.uniform(0.7, 3))
        self.rgb *= (1 - self.rng.uniform(0, 0.5) * shadow)[..., None]
        mottle = self.rng.normal(1, 0.05, (10, 10)).astype("f4")
        mottle = cv2.resize(mottle, outline.shape)
        for alpha, shade in shapes:
            self._paint(alpha, (shade * mottle)[..., None] * self._skin)
        self.cover = np.maximum(self.cover, outline)

    def _capsule(self, start: Points, end: Points, radius: float) -> tuple[Floats, Floats]:
        """How much of each pixel a rounded stick covers, and how brightly it is lit there."""
        (x, y), (run, rise) = start.tolist(), (end - start).tolist()
        dx, dy, reach = self._x - x, self._y - y, float(radius * self.unit)
        along = np.clip((dx * run + dy * rise) / (run**2 + rise**2 + 1e-6), 0, 1)
        dx, dy = (dx - along * run) / reach, (dy - along * rise) / reach
        out = np.sqrt(dx * dx + dy * dy)
        shade = (
            1.05 - self._rim * np.minimum(out, 1) ** 3 + self._light[0] * dx + self._light[1] * dy
        )
        return np.clip((1 - out) * reach + 0.5, 0, 1), shade

    def _paint(self, alpha: Floats, colour: Floats) -> None:
        self.rgb += alpha[..., None] * (colour - self.rgb)

    def _any_colour(self) -> Floats:
        return self.rng.uniform(10, 240, 3).astype("f4")
