"""Seats the players in a full circle, and stands cameras on the table so that all are seen."""

from dataclasses import dataclass
from random import Random

import numpy as np

from tools.scenes.geometry import TABLE_HEIGHT, Array, Y, carry, placement, turn, vector
from tools.scenes.lens import Lens
from tools.scenes.stage import EDGE_GAP, HEAD_HEIGHT, Stage

WIDTH, HEIGHT = 1280, 720
_SMALLEST_RADIUS = 0.78
_NEAREST = 0.3  # metres in front of the lens, for anything that is drawn
_WELL_IN = 0.2  # metres from a head to the edge of the picture


@dataclass(frozen=True)
class Standpoint:
    """Each camera has the room turned for it, as a lens always looks along -Z."""

    stage: Stage
    drawn: list[int]  # the chairs that may show in its picture


def set_ring(players: int, cameras: int, rng: Random) -> list[Standpoint]:
    radius = max(players * rng.uniform(0.56, 0.64) / (2 * np.pi), _SMALLEST_RADIUS)
    chairs = np.radians([360 * (n + rng.uniform(-0.06, 0.06)) / players for n in range(players)])
    stands = [
        (rng.uniform(0.25, 1), rng.uniform(0.85, 1.1), rng.uniform(68, 80)) for _ in range(cameras)
    ]
    # Do as a host would when told that someone is in no view: turn, stand back, then zoom out.
    for tries in np.arange(0, 60, 0.25):
        first, further, wider = rng.uniform(0, 2 * np.pi), 0.1 * tries, max(tries - 7, 0)
        aims = [first + 2 * np.pi * n / cameras + rng.uniform(-0.12, 0.12) for n in range(cameras)]
        rng.shuffle(aims)  # nobody gives their videos in order round the table
        views = [
            _standpoint(chairs - aim, radius, min(back + further, 1), high, fov + wider)
            for aim, (back, high, fov) in zip(aims, stands, strict=True)
        ]
        if np.any([_is_well_in(view.stage) for view in views], axis=0).all():
            return views
    raise AssertionError("No lens is wide enough for this ring.")


def _standpoint(angles: Array, radius: float, back: float, high: float, fov: float) -> Standpoint:
    """`back` is a share of the way from the middle to the table's near edge."""
    seats = radius * np.column_stack([np.sin(angles), 0 * angles, -np.cos(angles)])
    places = placement(turn(Y, -np.degrees(angles)), np.zeros(3), seats)
    position = vector(0, high, back * (radius - EDGE_GAP - 0.08))
    tilt = float(np.degrees(np.arctan2(high - 1.06, position[2] + radius)))
    lens = Lens(WIDTH, HEIGHT, WIDTH / 2 / np.tan(np.radians(fov / 2)), position, tilt)
    round_about, edge = np.linspace(np.pi, -np.pi, 60), radius - EDGE_GAP
    depths = np.minimum(-edge * np.cos(round_about), position[2] - _NEAREST)
    table = np.column_stack([edge * np.sin(round_about), np.full(60, TABLE_HEIGHT), depths])
    stage = Stage(lens, places, table, wall_z=-radius - 1.25)
    return Standpoint(stage, np.flatnonzero(_room_at_the_edge(stage) > -0.6).tolist())


def _is_well_in(stage: Stage) -> Array:
    return np.asarray(_room_at_the_edge(stage) > _WELL_IN)


def _room_at_the_edge(stage: Stage) -> Array:
    """Metres by which each head is inside the picture."""
    lens = stage.lens
    heads = carry(stage.places, vector(0, HEAD_HEIGHT, 0.1)) - lens.position
    return np.asarray(-heads[:, 2] * lens.width / 2 / lens.focal - np.abs(heads[:, 0]))
