"""A tongue that slides out along a path above the lower lip, so that it cannot cut through it."""

import functools
from dataclasses import dataclass

import numpy as np

from tools.scenes.geometry import Array, cross, grid_triangles, ramp, unit
from tools.scenes.people import Look

RETRACTED = -0.024  # where the tip rests, behind the crest of the lower lip
_ROOT = -0.05
_LIP_RADIUS = 0.013  # no lip is rounder than this, so a bend of this radius clears them all
_TIP_LENGTH = 0.016


@dataclass(frozen=True)
class TongueShape:
    thickness: float = 0.009
    droop: float = 50.0  # how far it bends down once it is over the lip
    sideways: float = 0.0  # sideways travel for each metre out


class Tongue:
    def __init__(self, look: Look, fine: bool) -> None:
        self._rings, self._sides = (18, 17) if fine else (9, 9)
        self._width = look.tongue_width
        self._from_tip = np.linspace(0, 1, self._rings)[:, None] ** 2.2
        angle = np.linspace(-np.pi / 2, 1.5 * np.pi, self._sides)
        self._across, self._up = -np.cos(angle), np.sin(angle)
        self._groove = np.exp(-((self._across / 0.3) ** 2)) * (self._up > 0)
        self.triangles = grid_triangles(self._rings, self._sides)[:, ::-1]
        self.count = self._rings * self._sides
        coating = ramp(0.03, 0.4, self._from_tip) * np.maximum(self._up, 0) ** 2
        mottle = np.random.default_rng(int(look.tongue[1] * 1000)).normal(1, 0.025, coating.shape)
        colours = np.array(look.tongue) + coating[..., None] * [4, 24, 20]
        self.colours = (colours * (mottle - 0.1 * self._groove)[..., None]).reshape(-1, 3)
        self.pose = functools.lru_cache(maxsize=1)(self._pose)  # It is mostly at rest.

    def _pose(self, out: float, shape: TongueShape) -> Array:
        """Positions from the lower lip's crest, normals and shade, with the tip `out` past it."""
        behind_tip = self._from_tip * (out - _ROOT)
        along = out - behind_tip
        fullness = np.sqrt(1 - (1 - np.clip(behind_tip / _TIP_LENGTH, 0.001, 1)) ** 2)
        half = shape.thickness / 2
        radius = _LIP_RADIUS + half
        bend = np.clip(along / radius, 0, np.radians(shape.droop))
        straight = along - bend * radius
        # The tip lies low in the mouth and rises to clear the lip.
        sunk = 0.005 * ramp(-0.008, RETRACTED, out)
        y = half - sunk - radius * (1 - np.cos(bend)) - straight * np.sin(bend)
        z = radius * np.sin(bend) + straight * np.cos(bend)
        lift = half * (fullness * (self._up - 0.25 * self._groove) - 0.5 * (1 - fullness))
        x = self._width / 2 * fullness * self._across + shape.sideways * np.maximum(along, 0)
        points = np.stack([x, y + lift * np.cos(bend), z + lift * np.sin(bend)], -1)
        normals = unit(cross(np.gradient(points, axis=1), np.gradient(points, axis=0)) * 1e6)
        shade = np.broadcast_to(0.3 + 0.7 * ramp(-0.035, 0.004, along), x.shape)
        return np.dstack([points, normals, shade]).reshape(-1, 7)
