"""Paints spoons, and things that are not spoons, as a webcam would see them on a table."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes.geometry import Array
from tools.training.spoons.surfaces import any_colour, clouds, surface, wood_colour

SIZE = 160  # pixels of a finished picture
SHORTEST, LONGEST = 28, 92  # a spoon's length in those pixels, before foreshortening
_POLISHED = 0.55  # a gleam past which steel is a mirror
_FAINTEST = 22  # levels by which a thing must differ from the table
_FINE = 2  # painted this many times as large
_CANVAS = SIZE * _FINE
_ROUND = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_DISC = np.column_stack([np.cos(_ROUND), np.sin(_ROUND)])


@dataclass(frozen=True)
class Painted:
    rgb: Array
    # (n, 6): X and Y of the bowl, X and Y from it to the handle's end, how much is in view, and
    # whether it is a spoon or just a small thing that could be taken
    spoons: Array


class _Table:
    def __init__(self, rng: Generator, frames: Sequence[Array]) -> None:
        self.rng = rng
        self.pixels = surface(rng, _CANVAS, frames)
        self.squash = rng.uniform(0.25, 0.65) if rng.random() < 0.45 else rng.uniform(0.65, 1)
        self.length = _FINE * SHORTEST * (LONGEST / SHORTEST) ** rng.random() ** 0.6
        self.owner = np.zeros((_CANVAS, _CANVAS), np.uint8)  # which spoon shows at each pixel
        self._shadow = rng.normal((0, 0.015), 0.018) * self.length, rng.uniform(-0.1, 0.5)
        self._room = _room(rng, self.pixels.mean((0, 1)))
        self._gleams = clouds(rng, _CANVAS, _CANVAS / self.length * rng.uniform(4, 14))

    def place(self, squash: float | None = None) -> Array:
        """A 2x3 matrix from a thing's own plane, in spoon lengths, to the canvas."""
        angle, size = self.rng.uniform(0, 2 * np.pi), self.length * self.rng.uniform(0.9, 1.1)
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        flat = size * turn * [[1], [squash or self.squash]]
        return np.column_stack([flat, self.rng.uniform(0.03, 0.97, 2) * _CANVAS])

    def paint(
        self, outlines: list[Array], colour: Array, gleam: float, owner: int = 0, rim: float = 0
    ) -> None:
        points = np.vstack(outlines)
        low = np.clip(points.min(0) - 12, 0, _CANVAS - 2).astype(int)
        high = np.clip(points.max(0) + 12, low + 2, _CANVAS).astype(int)
        window = np.s_[low[1] : high[1], low[0] : high[0]]
        patch = self.pixels[window]
        mask = np.zeros(patch.shape[:2], np.uint8)
        for outline in outlines:
            cv2.fillPoly(mask, [((outline - low) * 16).astype(np.int32)], (255,), cv2.LINE_8, 4)
        cover = mask.astype(np.float32) / 255
        offset, darkness = self._shadow
        shifted = cv2.warpAffine(cover, np.column_stack([np.eye(2), offset]), cover.shape[::-1])
        patch *= 1 - max(darkness, 0) * cv2.GaussianBlur(shifted, (0, 0), 1.6)[..., None]
        soft = cv2.GaussianBlur(cover, (0, 0), 0.018 * self.length)
        relief = np.gradient(soft, axis=0) * self.length * self.rng.normal(0, 0.02)
        light = 1 + gleam * np.tanh(1.5 * self._gleams[window]) + rim * (1 - soft) + relief
        lit = colour * light[..., None]
        if gleam > _POLISHED:
            lit = self._mirrored(cover) * (1 - 0.4 * self.rng.random() * (1 - soft[..., None]))
        patch += cover[..., None] * (lit.clip(0, 255) - patch)
        self.owner[window][mask > 0] = owner

    def _mirrored(self, cover: Array) -> Array:
        """The room, as a surface that curves away at its edges shows it."""
        rng = self.rng
        height = cv2.GaussianBlur(cover, (0, 0), rng.uniform(0.03, 0.07) * self.length)
        bend = rng.choice((-1, 1)) * rng.uniform(1, 3.5) * self.length
        down, across = np.gradient(height * bend)
        rows, columns = np.indices(cover.shape) * (rng.uniform(0, 25) / self.length)
        where = (across + columns + 32).astype(np.float32), (down + rows + 32).astype(np.float32)
        return cv2.remap(self._room, *where, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)

    def material(self) -> tuple[Array, float]:
        """A colour, and how much it gleams."""
        rng, kind = self.rng, self.rng.random()
        if kind < 0.6:
            steel = rng.uniform(85, 210) * rng.uniform(0.95, 1.05, 3) * [1, 0.98, 0.94]
            mirrored = rng.uniform(0, 0.3) * (self.pixels.mean((0, 1)) - steel)
            return steel + mirrored, rng.uniform(0.1, 1.3)
        if kind < 0.75:
            return wood_colour(rng), rng.uniform(0, 0.1)
        return (any_colour(rng) if kind < 0.88 else np.full(3, 240.0)), rng.uniform(0, 0.12)


def _room(rng: Generator, table: Array) -> Array:
    """What steel reflects: dark people and corners, walls, the table itself, and lamps."""
    tones = np.array([np.full(3, rng.uniform(10, 70)), 0.8 * table, table, any_colour(rng)])
    tones[3] += 0.7 * (rng.uniform(90, 200) - tones[3])
    tones = np.vstack([tones[0], rng.permutation(tones[1:]), np.full(3, rng.uniform(200, 280))])
    levels = 2 + rng.normal(0, 0.8) + rng.uniform(0.6, 1.8) * clouds(rng, 64, rng.uniform(2, 7))
    room = tones[levels.round().clip(0, 4).astype(int)].astype(np.float32)
    return np.asarray(cv2.GaussianBlur(room, (0, 0), rng.uniform(0.5, 2.5)))


def _placed(matrix: Array, points: Array) -> Array:
    return np.asarray(points @ matrix[:, :2].T + matrix[:, 2])


def _bar(start: float, end: float, widths: Sequence[float] | Array) -> Array:
    along = np.linspace(start, end, len(widths))
    side = np.column_stack([along, np.array(widths) / 2])
    return np.vstack([side, side[::-1] * [1, -1]])


def _spoon(table: _Table, number: int, colour: Array, gleam: float) -> list[float]:
    rng, matrix = table.rng, table.place()
    half = rng.uniform(0.12, 0.2)
    bowl = _DISC * [half, half * rng.uniform(0.55, 0.9)]
    bowl[:, 1] *= 1 + rng.uniform(-0.1, 0.25) * _DISC[:, 0]
    neck, end = rng.uniform(0.028, 0.06), rng.uniform(0.045, 0.11)
    widths = [1.6 * neck, neck, *np.linspace(neck, end, 5), 0.7 * end]
    if rng.random() < 0.25:  # an old pattern, whose handle ends almost like a bowl
        widths[-3:] = end * rng.uniform(1, 1.3), end * rng.uniform(1.2, 1.6), end
    handle = _placed(matrix, _bar(0.8 * half, 1 - half, widths))
    arch = np.sin(np.linspace(0, np.pi * rng.uniform(0.5, 1), len(widths)))
    # A handle arches off the table and a bowl has depth, which show from a low camera.
    upright = table.length * np.sqrt(1 - table.squash**2)
    handle[:, 1] -= np.concatenate([arch, arch[::-1]]) * upright * rng.uniform(0, 0.06)
    rim = _placed(matrix, bowl)
    belly = _placed(matrix, 0.8 * bowl) + np.array([0, upright * rng.uniform(0, 0.035)])
    table.paint([rim, belly, handle], colour, gleam, number, rng.normal(0, 0.15 + min(gleam, 0.6)))
    if rng.random() < 0.4 and gleam <= _POLISHED:
        hollow = _placed(matrix, bowl * rng.uniform(0.5, 0.85))
        table.paint([hollow], colour * rng.uniform(0.85 - gleam, 1.15), gleam, number)
    elif rng.random() < 0.12:
        grip = _placed(matrix, _bar(0.35, 1 - half, [end, 1.1 * end, end]))
        table.paint([grip], any_colour(rng), 0.05, number)
    return [*matrix[:, 2], *(matrix[:, 0] * (1 - half))]


def _token(table: _Table, number: int, colour: Array, gleam: float, shape: Array) -> list[float]:
    rng, matrix = table.rng, table.place(max(table.squash, 0.6))
    table.paint([_placed(matrix, shape)], colour, min(gleam, 0.5), number, rng.normal(-0.1, 0.2))
    if rng.random() < 0.4:
        table.paint(
            [_placed(matrix, 0.5 * shape)], colour * rng.uniform(0.6, 1.4), gleam / 3, number
        )
    return [*matrix[:, 2], 0, 0]


def _token_shape(rng: Generator) -> Array:
    length = rng.uniform(0.07, 0.3)
    width = min(length, rng.uniform(0.045, 0.13))
    if rng.random() < 0.5:
        return np.asarray(
            _DISC * [length, width] * (1 + rng.uniform(0, 0.15) * rng.random((24, 1)))
        )
    return _bar(
        -length, length, 2 * width * (1 - rng.uniform(0, 0.9) * rng.random(rng.integers(3, 9)))
    )


def _fork(rng: Generator) -> list[Array]:
    head, neck = rng.uniform(0.11, 0.17), rng.uniform(0.03, 0.05)
    widths = [head, 0.8 * head, neck, neck, *np.linspace(neck, rng.uniform(0.05, 0.1), 7)]
    prongs = np.linspace(-0.42, 0.42, rng.choice((3, 4, 4))) * head
    prong = _bar(-rng.uniform(0.17, 0.25), 0.01, [0.008, 0.02, 0.022])
    return [_bar(0, 0.8, widths), *(prong + np.array([0, side]) for side in prongs)]


def _oddment(table: _Table) -> None:
    """A fork, a knife, a pen, a thread, a cup or plate, a phone or a card."""
    rng, matrix, kind = table.rng, table.place(), table.rng.integers(11)
    colour, gleam = table.material()

    def paint(outline: Array, colour: Array, gleam: float) -> None:
        table.paint([_placed(matrix, outline)], colour, gleam)

    width = rng.uniform(0.04, 0.12)
    if kind < 3:
        table.paint([_placed(matrix, part) for part in _fork(rng)], colour, gleam)
    elif kind < 5:
        blade = _bar(-0.6, 0, np.array([0.2, 0.8, 1, 1, 1]) * width * rng.uniform(1, 2.2))
        paint(blade + np.array([0, width / 4]), colour, gleam)
        grip = (colour, gleam) if rng.random() < 0.5 else (any_colour(rng), 0.05)
        paint(_bar(0, rng.uniform(0.4, 0.6), [0.6 * width, width, width]), *grip)
    elif kind == 5:
        paint(_bar(0, rng.uniform(0.8, 1.6), [0.7 * width] * 2), colour, gleam)
    elif kind == 6:
        thread = _bar(0, rng.uniform(1, 3), [rng.uniform(0.015, 0.04)] * 12)
        thread[:, 1] += 0.3 * np.sin(thread[:, 0] * rng.uniform(1, 4))
        paint(thread, colour, gleam)
    elif kind == 7:
        radius = rng.uniform(0.28, 0.9)
        paint(_DISC * radius, any_colour(rng), 0.05)
        paint(_DISC * radius * rng.uniform(0.6, 0.9), any_colour(rng), 0.1)
    elif kind == 8:
        paint(_bar(-0.45, 0.45, [0.44] * 2), np.full(3, rng.uniform(15, 70)), rng.uniform(0, 0.5))
    else:
        size = rng.uniform(0.45, 0.7)
        card = _bar(-size / 2, size / 2, [0.7 * size] * 2)
        paint(card, np.full(3, 235.0), 0.03)
        if rng.random() < 0.6:
            paint(0.87 * card, any_colour(rng), rng.uniform(0, 0.5))
        for _ in range(rng.integers(5)):  # pips
            paint(
                0.2 * card + rng.uniform(-0.25, 0.25, 2) * size,
                np.array([150.0, 20, 20]) * rng.random(),
                0,
            )


def _arm(table: _Table) -> None:
    rng = table.rng
    matrix, skin = table.place(rng.uniform(0.6, 1)), wood_colour(rng)
    matrix[:, :2] *= rng.uniform(0.7, 1.15)
    parts = [_DISC * [0.3, 0.24], _bar(-2, -0.1, [0.46, 0.42, 0.28])]
    for spread in (*np.linspace(-0.17, 0.17, 4), rng.choice((-0.3, 0.3))):
        finger = _bar(0.1, rng.uniform(0.35, 0.72) - abs(spread) / 2, [0.11, 0.1, 0.1, 0.06])
        finger[:, 1] += spread * (0.7 + finger[:, 0] * rng.uniform(0.5, 2))
        parts.append(finger)
    for part in parts[::-1]:
        table.paint([_placed(matrix, part)], skin * rng.uniform(0.93, 1.05), 0.05, 0, -0.35)
    if rng.random() < 0.5:
        table.paint([_placed(matrix, _bar(-2.5, -0.35, [0.55, 0.4]))], any_colour(rng), 0.08)


def _photograph(rng: Generator, canvas: Array) -> Array:
    picture = cv2.resize(canvas, (SIZE, SIZE), interpolation=cv2.INTER_AREA)
    picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.2, 0.85))
    light = rng.choice((1, rng.uniform(0.35, 1.15))) * rng.uniform((0.9, 0.85, 0.65), 1.05)
    picture = picture * light * (1 + 0.06 * clouds(rng, SIZE, 1.5))[..., None]
    picture += rng.uniform(0, 5) * rng.standard_normal((SIZE, SIZE, rng.choice((1, 3))))
    quality = cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(45, 98))
    _, saved = cv2.imencode(".jpg", picture.clip(0, 255).astype(np.uint8), quality)
    return cv2.imdecode(saved, cv2.IMREAD_COLOR)


def paint(seed: int, frames: Sequence[Array]) -> Painted:
    """`frames` are RGB pictures of play with no spoons."""
    rng = np.random.default_rng(seed)
    table = _Table(rng, frames)
    for _ in range(rng.integers(6)):
        _oddment(table)
    bare = table.pixels.copy()
    material, spoons, areas, kinds = table.material(), [], [], []
    spoons_share, shape = rng.choice((1, 1, 0.7, 0)), _token_shape(rng)
    for number in range(1, rng.integers(1, 4 + int(800 / table.length))):
        material = table.material() if rng.random() < 0.4 else material
        is_spoon = rng.random() < spoons_share
        thing = (
            _spoon(table, number, *material)
            if is_spoon
            else _token(table, number, *material, shape)
        )
        spoons.append(thing)
        kinds.append(is_spoon)
        areas.append(max(np.count_nonzero(table.owner == number), 1))
    for _ in range(rng.choice((0, 0, 1, 2))):
        _arm(table)
    labels = np.zeros((len(spoons), 6), np.float32)
    for index, (spoon, area) in enumerate(zip(spoons, areas, strict=True)):
        bowl_shows = table.owner[int(spoon[1]), int(spoon[0])] > 0
        in_view = np.count_nonzero(table.owner == index + 1) / area * (1 if bowl_shows else 0.5)
        own = table.owner == index + 1
        if own.any() and np.abs(table.pixels[own] - bare[own]).max(1).mean() < _FAINTEST:
            in_view = min(in_view, 0.35)  # nobody could be sure of it
        labels[index] = *(np.array(spoon) / _FINE), in_view, kinds[index]
    return Painted(_photograph(rng, table.pixels), labels)
