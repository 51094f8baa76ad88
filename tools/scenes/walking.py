"""Where someone is in each frame, as they get up, go round behind the others and sit down."""

import numpy as np

from tools.scenes.geometry import Array, Y, carry, length, placement, ramp, turn, vector
from tools.scenes.script import Part
from tools.scenes.stage import Stage

STANDING = 0.4  # how much higher the shoulders are than when seated
_BEHIND = 0.5  # from a chair to where people walk
_RISE = 0.7  # seconds
_SIDEWAYS = 75.0


def whereabouts(stage: Stage, seat: int, part: Part, times: Array) -> tuple[Array, Array]:
    """Their place in each frame, (frames, 4, 4), and whether they are on their feet."""
    chairs = stage.places
    lane = carry(chairs, vector(0, 0, -_BEHIND))
    beside = float(length(stage.lens.position - lane[0])) * stage.lens.width / 2 / stage.lens.focal
    doors = [vector(side * (beside + 0.6), 0, lane[0, 2]) for side in (-1, 1)]
    lane = np.vstack([doors[0], lane, doors[1]])
    facing = np.degrees(np.arctan2(chairs[:, 0, 2], chairs[:, 2, 2]))
    stops = np.arange(len(lane))

    along, risen, heading = (np.full(len(times), start) for start in (float(seat), 0.0, 0.0))
    here = seat
    for walk in part.walks:
        there = walk.chair or (0 if here <= len(chairs) / 2 else len(chairs) + 1)
        if walk.until == walk.at:
            along[times >= walk.at] = there
        else:
            along += (there - here) * ramp(walk.at + _RISE / 2, walk.until - _RISE / 2, times)
            going = ramp(walk.at, walk.at + _RISE, times)
            going = going * ramp(walk.until, walk.until - _RISE, times)
            risen, heading = risen + going, heading + np.sign(there - here) * _SIDEWAYS * going
        here = there

    def at(values: Array) -> Array:
        return np.column_stack([np.interp(along, stops, column) for column in values.T])

    seated = at(np.vstack([doors[0], chairs[:, :3, 3], doors[1]]))
    position = seated + (at(lane) - seated) * risen[:, None]
    position[:, 1] += risen * (STANDING - 0.25 * part.look.ages[0] + 0.012 * np.sin(11 * times))
    yaw = np.interp(along, stops[1:-1], facing) + heading
    return placement(turn(Y, yaw), np.zeros(3), position), risen > 0.5
