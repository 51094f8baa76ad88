"""Drawing what gets in front of a face: fingers, hands, cards, cups, glasses and moustaches."""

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

    def glasses(self) -> None:
        rng, face = self.rng, self.face
        frame, lenses = np.zeros((2, *self.cover.shape), np.uint8)
        bridge = face[Mark.BETWEEN_EYES] + (0, rng.uniform(0, 0.08) * self.unit)
        thickness, height = int(rng.integers(1, 3)), rng.uniform(0.09, 0.17) * self.unit
        for eye in (Mark.LEFT_EYE, Mark.RIGHT_EYE):
            reach = face[eye][0] - bridge[0]
            centre = (int(bridge[0] + 0.7 * reach), int(bridge[1] + 0.04 * self.unit))
            axes = (int(abs(0.58 * reach)) + 1, int(height))
            cv2.ellipse(lenses, centre, axes, 0, 0, 360, (255,), -1)
            cv2.ellipse(frame, centre, axes, 0, 0, 360, (255,), thickness, cv2.LINE_AA)
        x, y = bridge.astype(int).tolist()
        cv2.line(frame, (x - 3, y), (x + 3, y), (255,), thickness, cv2.LINE_AA)
        self._paint(lenses / np.float32(255) * rng.uniform(0, 0.25), self._any_colour())
        self._paint(frame / np.float32(255), self._any_colour() * rng.uniform(0, 1) ** 2)

    def moustache(self) -> None:
        rng, face = self.rng, self.face
        middle = (face[Mark.NOSE_BASE] + 2 * face[Mark.UPPER_LIP]) / 3
        colour = np.array([1, 0.85, 0.7], "f4") * rng.choice([20, 40, 80, 170])
        bristles = rng.uniform(0.5, 1, self.cover.shape).astype("f4") * rng.uniform(0.6, 1)
        for corner in (Mark.LEFT_MOUTH, Mark.RIGHT_MOUTH):
            alpha = self._capsule(middle, face[corner] - (0, 0.03 * self.unit), 0.04)[0]
            self._paint(cv2.GaussianBlur(alpha, (0, 0), 0.8) * bristles, colour)

    def beard(self) -> None:
        rng, face = self.rng, self.face
        colour = np.array([1, 0.85, 0.75], "f4") * rng.choice([20, 40, 70, 150])
        bristles = rng.uniform(0.6, 1, self.cover.shape).astype("f4") * rng.uniform(0.5, 1)
        chin = face[Mark.CHIN] - (0, 0.06 * self.unit)
        for corner, cheek in (
            (Mark.LEFT_MOUTH, Mark.LEFT_CHEEK),
            (Mark.RIGHT_MOUTH, Mark.RIGHT_CHEEK),
        ):
            share = rng.uniform(0.15, 0.6)
            top = (1 - share) * face[corner] + share * face[cheek]
            alpha = self._capsule(chin, top, rng.uniform(0.05, 0.11))[0]
            self._paint(cv2.GaussianBlur(alpha, (0, 0), 1.2) * bristles, colour)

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
