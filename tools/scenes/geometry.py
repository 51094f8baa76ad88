"""Vector helpers. All of them work on any number of leading axes, usually time."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

X, Y, Z = np.eye(3)
TABLE_HEIGHT = 0.74


def vector(*values: float) -> Array:
    return np.array(values, float)


def length(vectors: Array) -> Array:
    return np.asarray(np.sqrt((vectors * vectors).sum(-1)))


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (length(vectors)[..., None] + 1e-12))


def dot(a: Array, b: Array) -> Array:
    """The dot product, keeping a last axis of one so that it scales vectors."""
    return np.asarray((a * b).sum(-1, keepdims=True))


def cross(a: Array, b: Array) -> Array:
    """The same as numpy's, which is ten times slower on short arrays."""
    ahead, behind = [1, 2, 0], [2, 0, 1]
    return np.asarray(a[..., ahead] * b[..., behind] - a[..., behind] * b[..., ahead])


def ramp(start: float, end: float, x: Array | float) -> Array:
    """Goes smoothly from 0 at `start` to 1 at `end`, which may be the smaller."""
    share = np.clip((x - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def mix(a: Array, b: Array, share: Array) -> Array:
    """Blends rows of `a` towards rows of `b`, with one share for each row."""
    return np.asarray(a + (b - a) * share[..., None])


def turn(axis: Array, degrees: Array | float) -> Array:
    """Rotation matrices about one axis."""
    x, y, z = unit(axis)
    skew = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    angle = np.radians(degrees)[..., None, None]
    return np.asarray(np.eye(3) + np.sin(angle) * skew + (1 - np.cos(angle)) * (skew @ skew))


def euler(angles: Array) -> Array:
    """Rotations from yaw (to the person's left), pitch (down) and roll."""
    return np.asarray(turn(Y, angles[..., 0]) @ turn(X, angles[..., 1]) @ turn(Z, angles[..., 2]))


def axes(first: Array, second: Array) -> Array:
    """Rotations whose first column is along `first` and whose second leans to `second`."""
    first = unit(first)
    second = unit(second - first * dot(first, second))
    return np.stack([first, second, cross(first, second)], -1)


def rotate(rotation: Array, vectors: Array) -> Array:
    return np.asarray((rotation @ vectors[..., None])[..., 0])


def placement(rotation: Array, pivot: Array, to: Array) -> Array:
    """4x4 transforms that rotate about `pivot` and carry it `to` a new place."""
    shift = to - rotate(rotation, pivot)
    matrix = np.zeros((*shift.shape[:-1], 4, 4))
    matrix[..., :3, :3], matrix[..., :3, 3], matrix[..., 3, 3] = rotation, shift, 1
    return matrix


def carry(transform: Array, points: Array) -> Array:
    return np.asarray(rotate(transform[..., :3, :3], points) + transform[..., :3, 3])


def vertex_normals(points: Array, triangles: Array) -> Array:
    a, b, c = (points[triangles[:, corner]] for corner in range(3))
    facets = cross(b - a, c - a)
    corners = triangles.T.ravel()
    sums = [np.bincount(corners, np.tile(facets[:, i], 3), len(points)) for i in range(3)]
    return unit(np.stack(sums, 1) * 1e6)


def split_quads(quads: Array) -> Array:
    return np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]])


def grid_triangles(rows: int, columns: int) -> Array:
    index = np.arange(rows * columns).reshape(rows, columns)
    corners = [index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]]
    return split_quads(np.stack(corners, -1).reshape(-1, 4))
