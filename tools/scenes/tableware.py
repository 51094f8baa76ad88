"""Things on a table that are not spoons: what a family takes in their place, and clutter."""

from collections.abc import Callable
from random import Random

import numpy as np

from tools.scenes.cutlery import Ware
from tools.scenes.geometry import Array, grid_triangles

TOKENS = ("cork", "sweet")  # which no model is trained on
TRAINING_TOKENS = ("block", "ball", "lid", "crayon")
CLUTTER = ("fork", "knife", "cup", "phone", "plate", "fork", "knife", "card")
_STEEL, _CORK = (205, 205, 205), (196, 156, 106)
_BRIGHT = ((220, 50, 50), (60, 120, 220), (240, 200, 50), (70, 180, 90), (160, 70, 190))

Mesh = tuple[Array, Array]  # points and triangles


def _rod(along: list[float], radii: list[float], flat: float = 1.0, sides: int = 8) -> Mesh:
    """Turned about X, closed at both ends, and lying on the table."""
    x, reach = np.array([along[0], *along, along[-1]]), np.array([1e-4, *radii, 1e-4])
    angle = np.linspace(0, 2 * np.pi, sides + 1) + np.pi / sides
    y, z = flat * np.outer(reach, np.cos(angle)), np.outer(reach, np.sin(angle))
    grid = np.stack([x[:, None] + 0 * y, y - y.min(), z], -1)
    return grid.reshape(-1, 3), grid_triangles(*grid.shape[:2])


def _upright(heights: list[float], radii: list[float]) -> Mesh:
    points, triangles = _rod(heights, radii, sides=16)
    return (points - [0, points[:, 1].max() / 2, 0])[:, [1, 0, 2]], triangles[:, ::-1]


def _joined(*meshes: Mesh) -> Mesh:
    starts = np.cumsum([0, *(len(points) for points, _ in meshes)])
    triangles = [own + start for (_, own), start in zip(meshes, starts, strict=False)]
    return np.vstack([points for points, _ in meshes]), np.vstack(triangles)


def _fork() -> Mesh:
    prong, faces = _rod([-0.04, 0], [0.001, 0.0025], 0.6, 4)
    prongs = ((prong + np.array([0, 0.002, z]), faces) for z in np.linspace(-0.01, 0.01, 4))
    return _joined(_rod([0, 0.015, 0.03, 0.14], [0.013, 0.012, 0.004, 0.008], 0.25), *prongs)


def _mesh(kind: str, size: float) -> Mesh:
    half, arc = size / 2, np.linspace(0.3, np.pi - 0.3, 6)
    wrapper = [0.2, 0.05, 0.2, 0.25, 0.2, 0.05, 0.2]
    makers: dict[str, Callable[[], Mesh]] = {
        "cork": lambda: _rod([-0.023, 0.023], [0.012, 0.012]),
        "sweet": lambda: _rod(list(np.linspace(-0.032, 0.032, 7)), [0.055 * r for r in wrapper]),
        "block": lambda: _rod([-half, half], [0.45 * size] * 2, sides=4),
        "ball": lambda: _rod(list(-half * np.cos(arc)), list(0.8 * half * np.sin(arc))),
        "lid": lambda: _upright([0, 0.3 * size], [half, half]),
        "crayon": lambda: _rod([-size, 0.7 * size, size], [0.007, 0.007, 0.002]),
        "fork": _fork,
        "knife": lambda: _rod([-0.1, -0.08, 0, 0.01, 0.11], [0.003, 0.01, 0.01, 0.006, 0.008], 0.2),
        "cup": lambda: _upright([0, 0.09], [0.03, 0.04]),
        "plate": lambda: _upright([0, 0.012], [0.06, 0.09]),
        "phone": lambda: _rod([-0.075, 0.075], [0.05, 0.05], 0.12, 4),
        "card": lambda: _rod([-0.044, 0.044], [0.044, 0.044], 0.02, 4),
    }
    return makers[kind]()


def ware(kind: str, rng: Random) -> Ware:
    """A set of thirteen, which may be of mixed colours."""
    colours = [tuple(rng.randint(25, 245) for _ in range(3)) for _ in range(13)]
    if kind == "sweet":
        colours = list(rng.choices(_BRIGHT, k=13))
    if rng.random() < 0.6:
        colours = colours[:1] * 13
    usual = {"cork": _CORK, "fork": _STEEL, "knife": _STEEL, "phone": (30, 30, 34)}
    colours = [usual[kind]] * 13 if kind in usual else colours
    finish = "metal" if kind in ("fork", "knife") else "wood" if kind == "cork" else "plastic"
    return Ware(kind, finish, *_mesh(kind, rng.uniform(0.028, 0.055)), np.array(colours), 0.012)
