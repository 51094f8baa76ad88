"""Seats the players in a horseshoe and puts the camera where it sees them all."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from tools.scenes.geometry import TABLE_HEIGHT, Array, Y, placement, turn, vector
from tools.scenes.lens import Lens

SMALLEST_FACE = 31.5  # pixels; a little over the referee's 30, as people lean back
MOST_AT_720P = 7
MOST_ROUND_ONE_PILE = 8  # more cannot all reach it, so the spoons lie in a row
EDGE_GAP = 0.2  # from a player's shoulders to the table
HEAD_HEIGHT = 1.15


@dataclass(frozen=True)
class Stage:
    lens: Lens
    places: Array  # (players, 4, 4), from each player's frame to the room's
    table: Array  # (points, 3), its outline, anticlockwise from above
    wall_z: float
    middle: Array | None = None  # where the spoons go

    def face_px(self, widths: Array) -> Array:
        faces = self.places @ vector(0, HEAD_HEIGHT, 0.1, 1)
        return np.asarray(widths * self.lens.focal / self.lens.project(faces[:, :3])[:, 2])


def _arrange(players: int, step: float, arc: float, fov: float, slack: float, high: float) -> Stage:
    """The middle seat is at the origin. `arc` is the angle from it to an end seat."""
    angles = np.radians(np.linspace(-arc, arc, players))
    radius = step / (angles[1] - angles[0])

    def on_arc(angle: Array, inset: float, height: float) -> Array:
        reach = radius - inset
        x, z = reach * np.sin(angle), radius - reach * np.cos(angle)
        return np.column_stack([x, np.full(len(angle), height), z])

    seats = on_arc(angles, 0, 0)
    places = placement(turn(Y, -0.92 * np.degrees(angles)), np.zeros(3), seats)
    width, height = (1280, 720) if players <= MOST_AT_720P else (1920, 1080)
    half_view = np.tan(np.radians(fov / 2))
    back = seats[-1, 2] + 0.1 + slack * (seats[-1, 0] + 0.34) / half_view
    tilt = float(np.degrees(np.arctan2(high - 1.04, back - seats[-1, 2] / 2)))
    lens = Lens(width, height, width / 2 / half_view, vector(0, high, back), tilt)

    beyond = angles[-1] + 0.45 / radius
    far_edge = on_arc(np.linspace(beyond, -beyond, 40), EDGE_GAP, TABLE_HEIGHT)
    corner = vector(far_edge[0, 0] + 0.15, TABLE_HEIGHT, back - 0.3)
    table = np.vstack([corner, far_edge, corner * [-1, 1, 1]])
    return Stage(lens, places, table, wall_z=-1.25)


def set_stage(face_widths: Array, rng: Random, showpiece: bool) -> Stage:
    players = len(face_widths)
    step = float(np.interp(players, (3, 13), (0.66, 0.56))) * rng.uniform(0.95, 1.08)
    arc = float(np.interp(players, (3, 7, 13), (26, 50, 64))) * rng.uniform(0.88, 1.08)
    fov, high = rng.uniform(55, 82), rng.uniform(0.98, 1.55)
    slack = rng.uniform(1, 1.45 if players < 6 else 1.12)
    if showpiece:
        step, arc, fov, high, slack = 0.58, 9.0 * players, 58, 1.36, 1.0
    # Do as a host would when told that faces are too small: zoom in and sit closer.
    while True:
        stage = _arrange(players, step, arc, fov, slack, high)
        if stage.face_px(face_widths).min() >= SMALLEST_FACE:
            return stage
        step, fov, slack = step - 0.006, max(fov - 1.5, 48), max(slack - 0.03, 1)


def set_spoons_stage(face_widths: Array, rng: Random, showpiece: bool) -> Stage:
    """A tighter horseshoe, so that all can reach the middle, and a camera that looks down on it."""
    players = len(face_widths)
    step = float(np.interp(players, (3, 5, 8, 13), (0.66, 0.54, 0.47, 0.43))) * rng.uniform(
        0.96, 1.06
    )
    arc = float(np.interp(players, (3, 5, 8), (50, 70, 84))) * rng.uniform(0.92, 1.04)
    fov, slack, elevation = rng.uniform(58, 80), rng.uniform(0.95, 1.2), rng.uniform(20, 36)
    off_centre = vector(rng.uniform(-0.05, 0.05), 0, rng.uniform(-0.04, 0.04))
    if showpiece:
        step, arc, fov, slack, elevation = 0.54, 72, 56, 1.0, 27
    while True:
        stage = _arrange(players, step, arc, fov, slack, 1.0)
        radius = step / np.radians(2 * arc / (players - 1))
        across = 0.95 * radius if players <= MOST_ROUND_ONE_PILE else min(0.85 * radius, 1.15)
        middle = vector(0, TABLE_HEIGHT, across) + off_centre
        back = max(stage.lens.position[2], middle[2] + 1.15)
        position = vector(
            0, TABLE_HEIGHT + (back - middle[2]) * np.tan(np.radians(elevation)), back
        )
        highest = np.degrees(np.arctan2(position[1] - 1.35, back))
        lens = replace(stage.lens, position=position, tilt=(highest + elevation) / 2)
        table = stage.table.copy()
        table[[0, -1], 2] = back - 0.3
        stage = replace(stage, lens=lens, table=table, middle=middle)
        if stage.face_px(face_widths).min() >= SMALLEST_FACE:
            return stage
        step, fov, slack = step - 0.004, max(fov - 1.5, 48), max(slack - 0.03, 1)
