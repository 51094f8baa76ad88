"""Paints the wall and the table, once for a scene, as flat pictures seen in perspective."""

from random import Random

import cv2
import numpy as np

from tools.scenes.geometry import TABLE_HEIGHT, Array, X, Y, Z, carry, ramp, vector
from tools.scenes.lighting import Light
from tools.scenes.people import Colour
from tools.scenes.stage import Stage

_WALLS = ((214, 204, 184), (186, 200, 196), (222, 210, 198), (180, 190, 206), (204, 206, 180))
_WOODS = ((164, 118, 76), (128, 84, 54), (196, 160, 112), (146, 100, 66))
_ACCENTS = ((150, 68, 62), (62, 96, 130), (196, 160, 76), (78, 116, 88), (222, 214, 196))
_CLOTHS = (*_ACCENTS, (228, 226, 220), (52, 60, 84), (140, 170, 190))
_TRIM, _DARK_WOOD = (236, 232, 224), (92, 66, 48)
_WALL_TOP, _WALL_BOTTOM = 4.5, -2.0


class _Wall:
    """A canvas measured in metres, with X from the middle and Y from the floor."""

    def __init__(self, half_width: float, scale: float, rng: Random) -> None:
        self.half_width, self.scale, self.rng = half_width, scale, rng
        shape = (int((_WALL_TOP - _WALL_BOTTOM) * scale), int(2 * half_width * scale))
        self.pixels = np.full((*shape, 3), rng.choice(_WALLS), np.uint8)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return round((x + self.half_width) * self.scale), round((_WALL_TOP - y) * self.scale)

    def _patch(self, left: float, bottom: float, right: float, top: float) -> Array:
        (x0, y0), (x1, y1) = self._at(left, top), self._at(right, bottom)
        return self.pixels[y0:y1, max(x0, 0) : max(x1, 0)]

    def box(self, left: float, bottom: float, right: float, top: float, colour: Colour) -> None:
        self._patch(left, bottom, right, top)[:] = colour

    def oval(
        self, x: float, y: float, size: tuple[float, float], tilt: float, colour: Colour
    ) -> None:
        radii = round(size[0] * self.scale), round(size[1] * self.scale)
        cv2.ellipse(self.pixels, self._at(x, y), radii, tilt, 0, 360, colour, -1, cv2.LINE_AA)

    def frame(self, x: float, bottom: float, picture: Array, height: float, trim: Colour) -> None:
        half, top = height * picture.shape[1] / picture.shape[0] / 2, bottom + height
        shadow = self._patch(x - half - 0.025, bottom - 0.05, x + half + 0.045, top + 0.02)
        shadow[:] = shadow * 0.84
        self.box(x - half - 0.03, bottom - 0.03, x + half + 0.03, top + 0.03, trim)
        if (inside := self._patch(x - half, bottom, x + half, top)).size:
            inside[:] = cv2.resize(picture, inside.shape[:2][::-1], interpolation=cv2.INTER_AREA)

    def panelling(self) -> None:
        far = self.half_width
        self.box(-far, 0, far, 0.82, tuple(0.8 * self.pixels[0, 0]))
        for x in np.arange(-far, far, 0.3):
            self.box(x, 0, x + 0.012, 0.82, tuple(0.7 * self.pixels[0, 0]))
        self.box(-far, 0.82, far, 0.86, _TRIM)
        self.box(-far, 0, far, 0.1, _TRIM)
        self.box(-far, _WALL_BOTTOM, far, 0, (112, 88, 68))

    def landscape(self, glare: float) -> Array:
        down, across = np.meshgrid(np.linspace(0, 1, 330), np.linspace(0, 1, 440), indexing="ij")
        picture = vector(126, 170, 214) + down[..., None] * vector(130, 80, 30)
        for horizon, colour in (
            (0.55, (128, 152, 160)),
            (0.68, (110, 146, 96)),
            (0.82, (72, 112, 70)),
        ):
            hills = horizon + 0.06 * np.sin(
                across * self.rng.uniform(4, 9) + self.rng.uniform(0, 6)
            )
            picture[down > hills] = colour
        return np.asarray(picture + (255 - picture) * glare, np.uint8)

    def window(self, x: float, glare: float) -> None:
        self.frame(x, 1.0, self.landscape(glare)[:, 66:374], 1.05, _TRIM)
        self.box(x - 0.018, 1.0, x + 0.018, 2.05, _TRIM)
        self.box(x - 0.5, 1.6, x + 0.5, 1.63, _TRIM)
        cloth = vector(*self.rng.choice(_ACCENTS))
        for offset in np.arange(0.44, 0.66, 0.01):
            fold = tuple(cloth * (0.9 + 0.12 * np.sin(offset * 85)))
            for edge in (x - offset - 0.01, x + offset):
                self.box(edge, 0.7, edge + 0.011, 2.15, fold)

    def shelves(self, x: float) -> None:
        rng = self.rng
        for y in (1.32, 1.7):
            self.box(x - 0.45, y - 0.03, x + 0.45, y, _DARK_WOOD)
            left = x - 0.42
            while left < x + 0.12:
                right, top = left + rng.uniform(0.02, 0.045), y + rng.uniform(0.16, 0.24)
                self.box(left, y, right - 0.004, top, rng.choice(_ACCENTS))
                self.box(left, top - 0.05, right - 0.004, top - 0.04, _TRIM)
                left = right
        for _ in range(16):
            lean = rng.uniform(-1.1, 1.1)
            leaf = x + 0.31 + 0.08 * np.sin(lean), 1.41 + 0.09 * np.cos(lean)
            self.oval(*leaf, (0.012, 0.06), np.degrees(lean), (60, rng.randint(100, 146), 66))
        self.box(x + 0.265, 1.32, x + 0.355, 1.42, (176, 104, 72))


def _wall(stage: Stage, light: Light, rng: Random, portrait: Array | None) -> tuple[Array, Array]:
    """The picture, and the 4x3 matrix from its pixels to the room."""
    lens = stage.lens
    scale = 1.2 * lens.focal / (lens.position[2] - stage.wall_z)
    wall = _Wall(0.75 * lens.width / scale, scale, rng)
    wall.panelling()
    things = rng.sample(("window", "shelves", "picture"), 3)
    for slot in range(-4, 5):
        x, thing = 1.25 * slot + rng.uniform(-0.05, 0.05), things[slot % 3]
        if portrait is not None and slot == 0:
            wall.frame(x + 0.2, 1.42, portrait, 0.46, _DARK_WOOD)
        elif thing == "window" or (light.name == "back" and slot % 2):
            wall.window(x, 0.9 if light.name == "back" else 0.25)
        elif thing == "shelves":
            wall.shelves(x)
        else:
            wall.frame(x, 1.38, wall.landscape(0), 0.42, _DARK_WOOD)
    corner = vector(-wall.half_width, _WALL_TOP, stage.wall_z, 1)
    return wall.pixels, np.column_stack([[*X / scale, 0], [*-Y / scale, 0], corner])


def _cloth(name: str, size: tuple[int, int], scale: float, rng: Random) -> Array:
    rows, columns = np.mgrid[: size[1], : size[0]] / scale / rng.uniform(0.05, 0.11)
    across, down = columns % 1 < 0.5, rows % 1 < 0.5
    pattern = {"checked cloth": 0.5 * across + 0.5 * down, "striped cloth": 1.0 * across}
    ground, ink = (vector(*colour) for colour in rng.sample(_CLOTHS, 2))
    share = pattern.get(name, 0 * rows)[..., None] * rng.uniform(0.2, 0.55)
    return np.asarray(ground + (ink - ground) * share)


def _table(stage: Stage, rng: Random, surface: str) -> tuple[Array, Array]:
    scale, (low, high) = 220, (stage.table.min(0) - 0.1, stage.table.max(0) + 0.1)
    size = int((high[0] - low[0]) * scale), int((high[2] - low[2]) * scale)
    corner = vector(low[0], TABLE_HEIGHT, low[2], 1)
    to_room = np.column_stack([[*X / scale, 0], [*Z / scale, 0], corner])
    noise = np.random.default_rng(rng.randrange(10**9))
    grain = np.ones(size[::-1], np.float32)
    for stretch, fineness, strength in ((70, 2, 0.035), (200, 9, 0.04)):
        streaks = noise.standard_normal((size[1] // fineness, size[0] // stretch + 2), np.float32)
        grain += strength * cv2.resize(streaks, size, interpolation=cv2.INTER_CUBIC)
    if surface != "wood":
        cloth = _cloth(surface, size, scale, rng) * (0.6 + 0.4 * grain[..., None])
        return cloth.clip(0, 255).astype(np.uint8), to_room
    pixels = (grain[..., None] * np.array(rng.choice(_WOODS), "f4")).clip(0, 255).astype(np.uint8)
    return pixels, to_room


def table_mask(stage: Stage) -> Array:
    lens, fraction_bits = stage.lens, 4
    outline = (lens.project(stage.table)[:, :2] - 0.5) * 2**fraction_bits
    mask = np.zeros((lens.height, lens.width), np.uint8)
    return cv2.fillPoly(mask, [outline.astype(np.int32)], (255,), cv2.LINE_AA, fraction_bits)


def paint_room(
    stage: Stage, light: Light, rng: Random, portrait: Array | None, surface: str = "wood"
) -> Array:
    lens = stage.lens
    size = lens.width, lens.height
    wall, table = (
        cv2.warpPerspective(
            pixels,
            np.asarray(lens.matrix() @ to_room, float),
            size,
            borderMode=cv2.BORDER_REPLICATE,
        )
        for pixels, to_room in (_wall(stage, light, rng, portrait), _table(stage, rng, surface))
    )
    share = table_mask(stage).astype("f4") / 255
    room = cv2.blendLinear(table, cv2.GaussianBlur(wall, (0, 0), 0.9), share, 1 - share)
    # Lamp light falls off sideways, and each player shades the table in front of them.
    rows, columns = np.mgrid[0 : lens.height : 8, 0 : lens.width : 8]
    off_centre = np.hypot(
        columns / lens.width - 0.5 - 0.2 * light.direction[0], rows / lens.width - 0.2
    )
    brightness = 1.03 - 0.22 * ramp(0.1, 0.8, off_centre)
    for x, y, depth in lens.project(carry(stage.places, vector(0, TABLE_HEIGHT, 0.15))):
        near = np.hypot(columns - x, 1.6 * (rows - y)) * depth / lens.focal
        brightness *= 1 - 0.16 * ramp(0.45, 0.1, near)
    shading = cv2.resize(brightness.astype("f4"), size)[..., None] * light.wall.astype("f4")
    return np.asarray((room * shading).clip(0, 255), np.uint8)
