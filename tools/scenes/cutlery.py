"""A spoon's mesh, lit for metal, plastic or wood, and the shadows that fall on the table."""

from random import Random

import numpy as np

from tools.scenes.geometry import (
    TABLE_HEIGHT,
    Array,
    Y,
    carry,
    dot,
    grid_triangles,
    ramp,
    rotate,
    unit,
    vector,
    vertex_normals,
)
from tools.scenes.lighting import Light

_PLASTICS = (
    (240, 240, 236),
    (240, 240, 236),
    (220, 60, 60),
    (60, 130, 220),
    (240, 200, 50),
    (90, 190, 110),
    (40, 40, 44),
)
_WOODS = ((214, 180, 130), (190, 144, 92), (120, 80, 48))
_LENGTHS = {"metal": (0.14, 0.2), "plastic": (0.14, 0.18), "wood": (0.18, 0.25)}
MATERIALS = tuple(_LENGTHS)


def spoons(material: str, rng: Random) -> "Ware":
    """Each lies along X, with the middle of its bowl at the origin."""
    length = rng.uniform(*_LENGTHS[material])
    half = length * rng.uniform(0.14, 0.18)
    handle = length - half
    across = half * rng.uniform(0.6, 0.75)
    neck = rng.uniform(0.003, 0.004) * (1.6 if material == "wood" else 1)
    bowl, shaft = -np.cos(np.linspace(0.12, 2.85, 8)), np.linspace(0.08, 1, 7)
    swell = np.sqrt(1 - bowl**2)
    x = np.concatenate([half * bowl, half + (handle - half) * shaft])
    widths = np.concatenate([across * swell, neck * (1 + rng.uniform(0.4, 1.2) * shaft**2)])
    arch = 0.009 + (material != "wood") * 0.007 * np.sin(2.8 * shaft) - 0.005 * shaft
    heights = np.concatenate([np.full(8, 0.01), arch])
    dips = np.concatenate([0.008 * swell, np.full(7, -0.6 * neck)])
    side = np.linspace(-1, 1, 5)
    y = heights[:, None] - np.outer(dips, 1 - side**2)
    grid = np.stack([x[:, None] + 0 * side, y, np.outer(widths, side)], -1)
    palette = {"metal": ((205, 205, 205),), "plastic": _PLASTICS, "wood": _WOODS}[material]
    colours = rng.choices(palette, k=13)
    is_mixed = material == "plastic" and rng.random() < 0.4
    mesh = grid.reshape(-1, 3), grid_triangles(*grid.shape[:2])
    own = np.array(colours if is_mixed else colours[:1] * 13)
    return Ware(material, material, *mesh, own, handle)


class Ware:
    """A set of like things. `handle` is how far along X one can be held."""

    def __init__(
        self, name: str, finish: str, points: Array, triangles: Array, colours: Array, handle: float
    ) -> None:
        self.name, self.material, self.handle = name, finish, handle
        self._points, self._colours = points, colours / 255
        normals = vertex_normals(points, triangles)
        self._normals = normals * np.where(normals[:, 1:2] < 0, -1, 1)
        self._corners = np.concatenate([triangles, triangles[:, ::-1]]).ravel()

    def triangles(self, number: int, pose: Array, light: Light, eye: Array) -> Array:
        """Rows of X, Y, Z and RGBA for that spoon at a 4x4 pose, after those of its shadow."""
        points, normals = carry(pose, self._points), rotate(pose[:3, :3], self._normals)
        view = unit(eye - points)
        lamp = np.maximum(dot(normals, light.direction), 0)
        brightness = (0.9 * light.fill + light.key * lamp) ** (1 / 2.2)
        glint = np.maximum(dot(normals, unit(view + light.direction)), 0) ** 24
        colour = self._colours[number] * brightness
        if self.material == "metal":  # It mirrors a bright ceiling, dim walls and dark people.
            x, y, _ = (2 * dot(normals, view) * normals - view).T
            room = 0.4 + 0.7 * ramp(0.15, 0.8, y) + 0.22 * np.sin(7 * x + 9 * y)
            colour = colour * room[:, None]
        gloss = {"metal": 0.7, "plastic": 0.15, "wood": 0.0}[self.material]
        lit = np.column_stack([points, colour + gloss * glint * np.sqrt(light.key), 1 + 0 * lamp])
        height = float(points[:, 1].mean()) - TABLE_HEIGHT
        shadow = np.zeros_like(lit)
        shadow[:, :3] = _cast(points, light, 0.0012)
        shadow[:, 6] = 0.3 * ramp(0.08, 0.01, height)
        return (
            np.vstack([shadow[self._corners], lit[self._corners]])
            if -0.01 < height < 0.08
            else lit[self._corners]
        )


def _cast(points: Array, light: Light, above: float) -> Array:
    """Where points' shadows fall, a hair above the table. Ceilings throw light down too."""
    way = light.direction + Y
    return np.asarray(points - (points[:, 1:2] - TABLE_HEIGHT - above) * way / way[1])


def arm_shadow(elbow: Array, wrist: Array, light: Light, layer: int) -> Array:
    """A soft shadow under a forearm, as rows of X, Y, Z and RGBA."""
    near, far = _cast(np.array([elbow, wrist]), light, 0.00005 + 0.00001 * layer)
    angle = np.linspace(0, 2 * np.pi, 13)[:, None]
    along = unit(far - near)
    rim = (
        (near + far) / 2
        + 0.75 * (far - near) * np.cos(angle)
        + 0.07 * np.sin(angle) * vector(along[2], 0, -along[0])
    )
    rows = np.zeros((12, 3, 7))
    rows[:, 0, :3], rows[:, 1, :3], rows[:, 2, :3], rows[:, 0, 6] = (
        (near + far) / 2,
        rim[:-1],
        rim[1:],
        0.25,
    )
    return rows.reshape(-1, 7)
