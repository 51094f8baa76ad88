"""A pinhole camera that looks along -Z, tilted up or down."""

from dataclasses import dataclass

import numpy as np

from tools.scenes.geometry import Array, X, turn

_NEAR, _FAR = 0.25, 14.0


@dataclass(frozen=True)
class Lens:
    width: int
    height: int
    focal: float  # pixels
    position: Array
    tilt: float  # downwards

    def matrix(self) -> Array:
        """3x4, from the room to pixels times depth."""
        rotation = turn(X, self.tilt)
        inner = [[self.focal, 0, -self.width / 2], [0, -self.focal, -self.height / 2], [0, 0, -1]]
        return np.asarray(inner @ np.column_stack([rotation, -rotation @ self.position]))

    def project(self, points: Array) -> Array:
        """Column, row and depth."""
        matrix = self.matrix()
        seen = points @ matrix[:, :3].T + matrix[:, 3]
        seen[..., :2] /= seen[..., 2:]
        return np.asarray(seen)

    def depths(self, buffer: Array) -> Array:
        """Metres, from the values in OpenGL's depth buffer."""
        return np.asarray(_FAR * _NEAR / (_FAR - buffer * (_FAR - _NEAR)))

    def clip_matrix(self, top: int, bottom: int) -> Array:
        """For OpenGL, showing those rows only, upside down so that they are read back in order."""
        column, row, depth = self.matrix()
        z = depth * (_FAR + _NEAR) / (_FAR - _NEAR) - [0, 0, 0, 2 * _FAR * _NEAR / (_FAR - _NEAR)]
        y = (2 * row - (top + bottom) * depth) / (bottom - top)
        return np.array([2 * column / self.width - depth, y, z, depth])
