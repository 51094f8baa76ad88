"""Changing a real mouth: opening it, and colouring or rolling its lips."""

import cv2
import numpy as np
from numpy.random import Generator

from referee.vision.arrays import Floats
from referee.vision.face import Face, Mark
from tools.training.props import Canvas

# Landmarks from the left corner of the mouth to the right.
_UPPER_OUTER = [61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291]
_UPPER_INNER = [78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308]
_LOWER_INNER = [78, 95, 88, 178, 87, 14, 317, 402, 318, 324, 308]
_LOWER_OUTER = [61, 146, 91, 181, 84, 17, 314, 405, 321, 375, 291]

CLOSED = 0.03  # face widths between the lips
LUMA = np.array([0.3, 0.59, 0.11], np.float32)


def step(values: Floats, softness: float = 1.0) -> Floats:
    """0 where the values are negative and 1 where positive, with a soft edge."""
    return np.asarray(np.clip(values / softness + 0.5, 0, 1), np.float32)


class MouthCanvas(Canvas):
    """A canvas that knows the lips' edges, as a row for each column of the picture."""

    def __init__(self, rgb: Floats, face: Face, face_width: float, rng: Generator) -> None:
        super().__init__(rgb, face, face_width, rng)
        self.x, self.y, self.skin = self._x, self._y, self._skin
        self.upper_outer, self.upper_inner = self._edge(_UPPER_OUTER), self._edge(_UPPER_INNER)
        self.lower_inner = np.maximum(self._edge(_LOWER_INNER), self.upper_inner)
        self.lower_outer = np.maximum(self._edge(_LOWER_OUTER), self.lower_inner)
        left, right = float(face[Mark.LEFT_MOUTH][0]), float(face[Mark.RIGHT_MOUTH][0])
        self.middle = int(np.clip(face[Mark.UPPER_LIP_INNER][0], 8, len(rgb) - 9))
        self.half_width = max((right - left) / 2, 0.08 * face_width)
        self.across = (self.x[0] - (left + right) / 2) / self.half_width  # -1 to 1 at the corners
        self.teeth_end = self.upper_inner.copy()  # a tongue comes out from under this
        row = int(np.clip((self.lower_inner + self.lower_outer)[self.middle] / 2, 1, len(rgb) - 2))
        self.lip_colour = rgb[row - 1 : row + 2, self.middle - 3 : self.middle + 4].mean((0, 1))
        self.brightness = float(0.5 * self.skin @ LUMA + 0.5 * self.lip_colour @ LUMA)

    @property
    def gape(self) -> float:
        """Between the lips, in face widths."""
        return float((self.lower_inner - self.upper_inner)[self.middle]) / self.unit

    def paint(self, alpha: Floats, colour: Floats) -> None:
        self._paint(alpha, colour)

    def darken(self, amount: Floats) -> None:
        """A shadow on flesh keeps more of its red."""
        self.rgb *= 1 - np.clip(amount, 0, 0.95)[..., None] * np.array([0.9, 1.03, 1.03], "f4")

    def noise(self, cells: int) -> Floats:
        values = self.rng.standard_normal((cells, cells), dtype=np.float32)
        return np.asarray(cv2.resize(values, self.x.shape, interpolation=cv2.INTER_CUBIC))

    def lips(self) -> Floats:
        upper = step(self.y - self.upper_outer, 1.5) * step(self.upper_inner + 0.5 - self.y)
        lower = step(self.y - self.lower_inner + 0.5) * step(self.lower_outer - self.y, 1.5)
        return np.asarray(np.maximum(upper, lower) * step(1 - abs(self.across), 0.2))

    def flesh_colour(self) -> Floats:
        """A tongue's colour in this light. It may be just like the lips or the skin."""
        rng = self.rng
        green = rng.uniform(0.48, 0.8)
        pink = np.array([1, green, green + rng.uniform(-0.04, 0.13)], "f4")
        light = (self.skin / self.skin[0].clip(1) / np.array([1, 0.76, 0.66], "f4")).clip(0.5, 1.4)
        pink *= light ** rng.uniform(0.2, 1)
        level = self.brightness**0.75 * 135**0.25 * np.exp(rng.normal(0.04, 0.17))
        pink *= min(level / float(pink @ LUMA), 245)
        like, most = (self.lip_colour, 0.9) if rng.random() < 0.65 else (self.skin, 0.75)
        likeness = rng.uniform(0.3, most) if rng.random() < 0.45 else 0
        return np.asarray(pink + likeness * (like - pink), np.float32)

    def lipstick(self) -> None:
        rng = self.rng
        green = rng.uniform(0.15, 0.75)
        colour = np.array([1, green, green + rng.uniform(-0.05, 0.25)], "f4")
        colour *= np.clip(self.skin[0] * rng.uniform(0.55, 1.25), 60, 240)
        if rng.random() < 0.45:  # bare lips can be the colour of a tongue
            colour = self.flesh_colour()
        shading = (self.rgb @ LUMA / max(float(self.lip_colour @ LUMA), 10)).clip(0, 1.4)
        alpha = self.lips() * rng.uniform(0.5, 1)
        if rng.random() < 0.3:
            alpha *= step(self.y - self.lower_inner + 0.5)
        self.paint(alpha, shading[..., None] * colour)

    def pale_lips(self) -> None:
        shading = (self.rgb @ LUMA / max(float(self.lip_colour @ LUMA), 10)).clip(0, 1.1)
        self.paint(self.lips() * self.rng.uniform(0.3, 0.8), shading[..., None] * self.skin * 0.9)

    def reshape_lower_lip(self, scale: float) -> None:
        """Rolls it out, which shows its wet pink side, or with a `scale` under 1 rolls it in."""
        rng = self.rng
        height = (self.lower_outer - self.lower_inner).clip(0.5)
        growth = height * (scale - 1) * step(1 - abs(self.across), 0.6)
        depth = self.y - self.lower_inner
        fading = (1 - (depth - height - growth) / (0.25 * self.unit)).clip(0, 1)
        rows = self.y - growth * (depth / (height + growth)).clip(0, 1) * fading
        self._take_rows(rows)
        self.lower_outer = self.lower_outer + growth
        if scale > 1 and rng.random() < 0.7:
            lip = self.lips() * step(depth)
            wet = step(rng.uniform(0.4, 1.3) - depth / (height + growth), 0.6)
            wet *= step(rng.uniform(0.6, 1.2) - abs(self.across), 0.5) * rng.uniform(0.3, 0.9)
            self.paint(lip * wet, (1 + 0.05 * self.noise(20))[..., None] * self.flesh_colour())
            shadow = np.exp(-(((self.y - self.lower_outer - 2) / 2.5) ** 2) - self.across**2)
            self.darken(shadow * rng.uniform(0, 0.5))

    def open(self, gape: float, teeth: bool, inner_tongue: bool) -> None:
        """Drops the jaw by `gape` face widths, and paints the inside."""
        rng, unit = self.rng, self.unit
        arch = (1 - (self.across / rng.uniform(0.75, 1)) ** 2).clip(0) ** rng.uniform(0.45, 1)
        drop, lift = gape * unit * arch, gape * unit * arch * rng.uniform(0, 0.2)
        jaw = 0.75 * gape * unit * np.exp(-((self.across / 2.6) ** 2))
        is_grin = self.gape > CLOSED  # which keeps its own upper teeth
        seam = self.lower_inner - 0.5 if is_grin else (self.upper_inner + self.lower_inner) / 2
        lift *= not is_grin
        past_lip = ((self.y - seam - drop) / (0.25 * unit)).clip(0, 1)
        down = (drop + (jaw - drop) * past_lip) * (self.y > seam + drop / 2)
        up = lift * (1 - (seam - self.y) / (0.15 * unit)).clip(0, 1) * (self.y <= seam + drop / 2)
        self._take_rows(self.y - down + up)
        self.upper_outer, self.upper_inner = self.upper_outer - 0.6 * lift, self.upper_inner - lift
        self.lower_outer, self.lower_inner = self.lower_outer + drop, seam + drop
        self.teeth_end = seam - lift

        inside = step(self.y - self.teeth_end) * step(self.lower_inner - self.y)
        inside *= step(drop - 0.5)
        throat = np.array([1, 0.42, 0.42], "f4") * self.brightness * rng.uniform(0.08, 0.7)
        self.paint(inside, (1 + 0.15 * self.noise(10))[..., None] * throat)
        if inner_tongue:
            self._inner_tongue(inside, gape * unit)
        if rng.random() < 0.4:  # the wet inside of the lower lip, which is darker and redder
            lining = np.exp(-(((self.y - self.lower_inner) / rng.uniform(1.5, 4)) ** 2))
            self.darken(lining * step(drop - 0.5, 2) * rng.uniform(0.1, 0.45))
        if teeth and rng.random() < 0.5:
            height = min(rng.uniform(0.015, 0.045), 0.35 * gape) * unit
            self._teeth(inside * step(self.y - self.lower_inner + height * arch), 0.8)
        if teeth and not is_grin and rng.random() < 0.85:
            height = min(rng.uniform(0.015, 0.065), 0.7 * gape) * unit
            self.teeth_end = self.upper_inner + height * arch**0.5
            self._teeth(inside * step(self.teeth_end - self.y), 1)

    def _inner_tongue(self, inside: Floats, gape: float) -> None:
        """A tongue that lies behind the lower lip, which is no signal."""
        rng = self.rng
        height = gape * rng.uniform(0.4, 1.1)
        depth = (self.lower_inner[self.middle] - self.y) / height
        raised = 0 if rng.random() < 0.6 else 0.5  # its round tip shows, as in saying "l"
        hump = 1 - ((self.across - rng.normal(0, 0.12)) / rng.uniform(0.4, 1)) ** 2
        hump = hump - ((depth - raised) / (1 - raised)) ** 2
        shade = rng.uniform(0.6, 1.35) * (1 - rng.uniform(0, 0.5) * depth) + 0.04 * self.noise(14)
        shade *= 1 - rng.uniform(0.15, 0.6) * step(self.y - self.lower_inner + 1.8, 2)
        alpha = inside * step(hump, rng.uniform(0.2, 0.8))
        self.paint(alpha, shade[..., None] * self.flesh_colour())

    def _teeth(self, alpha: Floats, light: float) -> None:
        rng = self.rng
        gaps = 1 - rng.uniform(0, 0.25) * np.cos(self.across * rng.uniform(8, 11)) ** 8
        shade = gaps * (1 - rng.uniform(0.3, 0.9) * self.across**2).clip(0.1) * light
        level = min((0.6 * self.brightness + 60) * rng.uniform(0.85, 1.55), 245)
        enamel = np.array([1, rng.uniform(0.86, 0.97), rng.uniform(0.72, 0.92)], "f4") * level
        self.paint(alpha, shade[None, :, None] * enamel)

    def _take_rows(self, rows: Floats) -> None:
        rows = rows.astype("f4")
        self.rgb = cv2.remap(self.rgb, self.x, rows, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)

    def _edge(self, marks: list[int]) -> Floats:
        columns, rows = self.face.points[marks, :2].T
        edge = np.interp(self._x[0], np.maximum.accumulate(columns), rows)
        return np.asarray(edge, np.float32)
