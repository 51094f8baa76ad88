"""Small rigid meshes that ride on one bone: eyes, hair, glasses, cards, a cup and a magazine."""

from dataclasses import dataclass

import numpy as np

from tools.scenes.geometry import Array, cross, grid_triangles, ramp, unit, vector
from tools.scenes.people import Colour, Look

CARD_WIDTH, CARD_HEIGHT = 0.06, 0.088
CUP_RADIUS, CUP_HEIGHT = 0.033, 0.1
MAGAZINE_WIDTH, MAGAZINE_HEIGHT = 0.4, 0.38
FAN = ("card1", "card2", "card3", "card4")
PROPS = ("eye.L", "eye.R", *FAN, "passed card", "cup", "magazine")


@dataclass(frozen=True)
class Piece:
    bone: str
    points: Array
    triangles: Array
    colours: Array  # sRGB, one for all points or one each
    gloss: float = 0.03
    is_hair: bool = False


def _surface(bone: str, grid: Array, colours: Array | Colour, gloss: float = 0.03) -> Piece:
    triangles = grid_triangles(*grid.shape[:2])
    return Piece(bone, grid.reshape(-1, 3), triangles, np.array(colours, float), gloss)


def _lathe(radii: Array, heights: Array, sides: int) -> Array:
    """A grid of rings about Y, which faces outwards where the heights fall."""
    angle = np.linspace(0, 2 * np.pi, sides + 1)
    x, z = np.outer(radii, np.sin(angle)), np.outer(radii, np.cos(angle))
    return np.stack([x, np.broadcast_to(heights[:, None], x.shape), z], -1)


def eye(bone: str, centre: Array, radius: float, iris: Colour) -> Piece:
    polar = np.radians([0.5, 9, 11, 21, 25, 28, 55, 100])
    dark, white = vector(8, 6, 6), vector(214, 206, 200)
    rings = [dark, dark, vector(*iris), vector(*iris), vector(*iris) / 2, white, white, white * 0.7]
    grid = _lathe(np.sin(polar), np.cos(polar), 9)[..., [0, 2, 1]] * [1, -1, 1]
    return _surface(bone, centre + radius * grid, np.repeat(rings, 10, 0), gloss=0.1)


def _tube(path: Array, radius: float, colour: Colour) -> Piece:
    along = unit(np.gradient(path, axis=0))
    side = unit(cross(along, vector(0, 0.8, 1)))
    angle = np.linspace(0, 2 * np.pi, 4)[:, None]
    ring = side[:, None] * np.cos(angle) - cross(along, side)[:, None] * np.sin(angle)
    return _surface("head", path[:, None] + radius * ring, colour, gloss=0.2)


def glasses(left_eye: Array, half_width: float, colour: Colour) -> list[Piece]:
    angle = np.linspace(0, 2 * np.pi, 13)
    square = np.stack([np.cos(angle), np.sin(angle), 0 * angle], 1)
    square = np.sign(square) * abs(square) ** 0.7
    centre, radius = left_eye + vector(0.002, -0.001, 0.028), left_eye[0] - 0.006
    hinge = centre + vector(radius, 0.006, 0)
    ear = vector(half_width + 0.004, centre[1] + 0.002, centre[2] - 0.1)
    paths = [
        centre + square * [radius, 0.017, 0],
        np.array([hinge, [ear[0], hinge[1], hinge[2] - 0.035], ear]),
        np.array([centre + vector(-radius, 0.005, 0), centre + vector(-centre[0], 0.008, 0.003)]),
    ]
    return [_tube(path * [side, 1, 1], 0.0024, colour) for path in paths for side in (1, -1)]


def hair(look: Look, skull: Array, radii: Array) -> list[Piece]:
    """Whatever of a hairstyle is more than a thicker scalp."""
    if look.hairstyle == "bun":
        polar = np.linspace(0.05, np.pi - 0.05, 7)
        grid = 0.042 * _lathe(np.sin(polar), np.cos(polar), 10) + skull + radii * [0, 1.05, -0.55]
    elif look.hairstyle in ("bob", "long"):
        drop = 0.115 if look.hairstyle == "bob" else 0.2
        polar = np.linspace(0.05, np.pi / 2, 6)
        fall = np.linspace(0.25, 1, 4)[:, None]
        ring = np.vstack([np.sin(polar)[:, None], 1.04 - 0.12 * fall**3])
        height = np.vstack([np.cos(polar)[:, None] * (radii[1] + 0.014), -drop * fall])
        parting = np.radians(8 + 54 * ramp(radii[1], 0.01, height))
        angle = parting + (2 * np.pi - 2 * parting) * np.linspace(0, 1, 15)
        x, z = ring * np.sin(angle) * (radii[0] + 0.018), ring * np.cos(angle) * (radii[2] + 0.012)
        grid = skull + np.stack([x, height + 0 * x, z], -1)
    else:
        return []
    points, triangles = grid.reshape(-1, 3), grid_triangles(*grid.shape[:2])
    colour = vector(*look.hair)
    outside = Piece("head", points, triangles, colour, is_hair=True)
    lining = skull + (points - skull) * 0.98
    return [outside, Piece("head", lining, triangles[:, ::-1], colour * 0.55, gloss=0)]


def _panel(bone: str, box: tuple[float, ...], depth: float, colour: Colour) -> Piece:
    """A rectangle (left, bottom, right, top) that faces the way its depth lies along Z."""
    left, bottom, right, top = box
    grid = np.array([[(x, y, depth) for y in (bottom, top)] for x in (left, right)])
    return _surface(bone, grid if depth > 0 else grid[::-1], colour)


def card(bone: str, back: Colour) -> list[Piece]:
    """Stands on its origin with its back towards +Z."""
    half, paper = CARD_WIDTH / 2, (240, 238, 232)
    outline = (-half, 0, half, CARD_HEIGHT)
    return [
        _panel(bone, outline, 0.0001, paper),
        _panel(bone, (0.004 - half, 0.004, half - 0.004, CARD_HEIGHT - 0.004), 0.0005, back),
        _panel(bone, outline, -0.0001, paper),
        _panel(bone, (-0.008, 0.034, 0.008, 0.054), -0.0005, (190, 30, 40)),
    ]


def cup(colour: Colour) -> Piece:
    radii = CUP_RADIUS * vector(0.02, 0.85, 0.92, 1.05, 1.05, 0.88, 0.86, 0.02)
    heights = CUP_HEIGHT * vector(0.2, 0.2, 0.5, 0.5, 0.48, -0.48, -0.5, -0.5)
    return _surface("cup", _lathe(radii, heights, 12), colour, gloss=0.2)


def magazine(colour: Colour) -> list[Piece]:
    """Centred on its origin, with its cover towards +Z."""
    x, y = MAGAZINE_WIDTH / 2, MAGAZINE_HEIGHT / 2
    lines = [(0.02, 0.04 - 0.04 * row, x - 0.03, 0.052 - 0.04 * row) for row in range(5)]
    return [
        _panel("magazine", (-x, -y, x, y), 0.001, (226, 222, 210)),
        _panel("magazine", (-x, -y, x, y), -0.001, (226, 222, 210)),
        _panel("magazine", (0.02 - x, y - 0.09, x - 0.02, y - 0.02), 0.002, colour),
        _panel("magazine", (0.02 - x, 0.03 - y, -0.01, 0.06), 0.002, (96, 134, 150)),
        *(_panel("magazine", line, 0.002, (70, 70, 74)) for line in lines),
    ]
