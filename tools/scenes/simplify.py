"""Thins a mesh by merging vertices into neighbours.

The vertices that stay do not move, so their skin weights and morphs stay valid. The usual
libraries move them, and cannot be told that a lip matters more than a shoulder.
"""

import heapq

import numpy as np

from tools.scenes.geometry import Array, cross, unit

# A small price on edge length keeps flat regions from turning into slivers that bend badly.
LENGTH_PRICE = 0.004
# A merge may tip a triangle by about 70 degrees at most; more would fold the surface.
LEAST_ALIGNMENT = 0.35


def _facing(points: Array, triangles: Array) -> Array:
    corners = points[triangles]
    return unit(cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) * 1e6)


def _quadrics(points: Array, triangles: Array) -> Array:
    normals = _facing(points, triangles)
    planes = np.column_stack([normals, -(normals * points[triangles[:, 0]]).sum(1)])
    quadrics = np.zeros((len(points), 4, 4))
    for corner in triangles.T:
        np.add.at(quadrics, corner, planes[:, :, None] * planes[:, None, :])
    return quadrics


def simplify(points: Array, triangles: Array, importance: Array, goal: int) -> Array:
    """About `goal` triangles over the same vertex numbers, fewest where importance is low."""
    triangles = triangles.copy()
    facing = _facing(points, triangles)
    quadrics = _quadrics(points, triangles)
    homogeneous = np.column_stack([points, np.ones(len(points))])
    around: list[set[int]] = [set() for _ in points]
    for face, corners in enumerate(triangles.tolist()):
        for vertex in corners:
            around[vertex].add(face)

    def neighbours(vertex: int) -> set[int]:
        return set(triangles[list(around[vertex])].ravel().tolist()) - {vertex}

    def price(gone: int, kept: int) -> float:
        error = homogeneous[kept] @ quadrics[gone] @ homogeneous[kept]
        step = points[gone] - points[kept]
        return float(importance[gone] * (error + LENGTH_PRICE * len(around[gone]) * (step @ step)))

    queue = [(price(a, b), a, b) for a in range(len(points)) for b in sorted(neighbours(a))]
    heapq.heapify(queue)
    alive = set(range(len(triangles)))
    while queue and len(alive) > goal:
        quoted, gone, kept = heapq.heappop(queue)
        shared = around[gone] & around[kept]
        on_rim = len(around[gone]) != len(neighbours(gone))
        if not shared or (on_rim and len(shared) != 1):
            continue
        if (now := price(gone, kept)) > quoted:
            heapq.heappush(queue, (now, gone, kept))
            continue
        moved = sorted(around[gone] - shared)
        after = np.where(triangles[moved] == gone, kept, triangles[moved])
        if not moved or (_facing(points, after) * facing[moved]).sum(1).min() < LEAST_ALIGNMENT:
            continue
        new_neighbours = neighbours(gone) - neighbours(kept) - {kept}
        for face in shared:
            for vertex in triangles[face]:
                around[vertex].discard(face)
        alive -= shared
        triangles[moved] = after
        around[kept].update(moved)
        around[gone].clear()
        quadrics[kept] += quadrics[gone]
        for other in sorted(new_neighbours):
            heapq.heappush(queue, (price(kept, other), kept, other))
            heapq.heappush(queue, (price(other, kept), other, kept))
    return triangles[sorted(alive)]
