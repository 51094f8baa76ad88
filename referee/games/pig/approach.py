"""Looking back through the kept frames, to date when a finger reached the nose.

The nose network says roughly when. Optical flow then gives the hand's speed in each frame, and
so the moment that it stopped. Neither needs hand landmarks, which fail in poor light.
Distances are in face widths, and speeds in face widths a second.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from referee.games.gesture.holds import Onset
from referee.games.pig.nose_cover import look_at_nose
from referee.video.frame import Frame
from referee.video.recent import thinned
from referee.vision.arrays import Floats
from referee.vision.face import Face, Mark
from referee.vision.region import Region

CONTACT = 0.025  # about 4 mm short of where the hand comes to rest
APPROACH = 0.09  # a shorter movement than this is too small to date by
AT_REST, STILL_MOVING = 0.15, 0.8
RISEN = 0.8  # of the network's rise from bare to touched
PLAINLY_TOUCHED = 3.5  # log odds; a rise beyond this is the head turning, not the finger
MIN_RISE = 3.0  # in log odds

# What makes up the error, in seconds. docs/accuracy.md gives how often it covers the truth.
BASE_ERROR = 0.013
PER_FRAME_GAP = 0.4
PER_CREEP = 0.2  # of the time that the last of the approach took: a slow one has no edge
PER_HEAD_SPEED = 0.02  # a turning head drags the hand with it
EARLIER_THAN_NETWORK, LATER_THAN_NETWORK = 0.04, 0.08  # how far the flow usually differs
ROUGH_ERROR = 0.09  # of the network alone
LOST_FRAMES = 0.08  # a longer gap between frames could hide anything

_PIXELS, _SPAN = 80, 2.0
_UNIT = _PIXELS / _SPAN
_EYES = np.s_[18:32, 28:52]
_ROUND_THE_NOSE = (
    cv2.ellipse(np.zeros((_PIXELS, _PIXELS), np.uint8), (40, 50), (28, 20), 0, 0, 360, (1,), -1) > 0
)


def date_touch(frames: Sequence[Frame], face: Face, guess: float, can_wait: bool) -> Onset | None:
    """The frames run from before the touch until the hand is at rest. `face` is in the last.

    `guess` stands in for the network's time, if the network sees no touch. With `can_wait`,
    a hand that is still moving gives None.
    """
    frames = list(thinned(reversed(frames)))[::-1]
    if len(frames) < 4:
        return None
    times = np.array([frame.time for frame in frames])
    flows = _backward_flows(frames, face)
    head_steps = np.median(flows[:, _EYES[0], _EYES[1]].reshape(len(flows), -1, 2), axis=1)
    rough = _when_network_rose(frames, times, face, head_steps) or guess
    if not times[0] < rough <= times[-1]:
        return None
    gaps = np.diff(times)
    near = (times[1:] > rough - 0.1) & (times[:-1] < rough + 0.05)
    frame_gap = float(gaps[near].max())
    error = PER_HEAD_SPEED * float((np.linalg.norm(head_steps, axis=1) / gaps)[near].mean())
    error += frame_gap if frame_gap > LOST_FRAMES else PER_FRAME_GAP * frame_gap

    velocities = (head_steps[:, None] - flows[:, _ROUND_THE_NOSE]) / gaps[:, None, None]
    speeds = _hand_speeds(times, velocities, rough)
    if can_wait and speeds[-2:].mean() > STILL_MOVING:
        return None
    to_go = _distance_to_go(times, speeds, rough)
    if to_go.max() <= APPROACH:
        return Onset(rough, ROUGH_ERROR + error)
    at = _crossing(times, to_go, CONTACT)
    creep = at - _crossing(times, to_go, APPROACH)
    error += BASE_ERROR + PER_CREEP * creep
    # If the two disagree, either may be wrong, so the interval stretches towards the network.
    excess = at - float(np.clip(at, rough - EARLIER_THAN_NETWORK, rough + LATER_THAN_NETWORK))
    return Onset(at - excess / 2, error + abs(excess) / 2)


def _backward_flows(frames: Sequence[Frame], face: Face) -> Floats:
    """(frames - 1, rows, columns, 2): where each pixel of a frame was in the one before."""
    centre = face[Mark.NOSE_TIP] + (0, 0.1 * face.width)
    matrix = Region.at(centre, _SPAN * face.width).matrix(_PIXELS)
    greys = [frame.cut(matrix, (_PIXELS, _PIXELS), grey=True) for frame in frames]
    gain = min(120 / (float(greys[-1][_ROUND_THE_NOSE].mean()) + 1), 4.0)
    greys = [cv2.convertScaleAbs(cv2.GaussianBlur(grey, (0, 0), 0.7), alpha=gain) for grey in greys]
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    flow.setFinestScale(0)
    flow.setGradientDescentIterations(8)
    no_guess = np.empty(0, np.float32)
    return (
        np.array([flow.calc(later, before, no_guess) for before, later in pairwise(greys)]) / _UNIT
    )


def _when_network_rose(
    frames: Sequence[Frame], times: Floats, face: Face, head_steps: Floats
) -> float | None:
    shifts = np.vstack([np.cumsum(head_steps[::-1], axis=0)[::-1], np.zeros(2)]) * face.width
    faces = [replace(face, points=face.points + np.append(shift, 0)) for shift in shifts]
    odds = np.array(
        [
            look_at_nose(frame, moved, quick=True).touched
            for frame, moved in zip(frames, faces, strict=True)
        ]
    )
    held, lowest = np.median(odds[-3:]), int(odds[:-2].argmin())
    if held - odds[lowest] < MIN_RISE:
        return None
    level = min(
        odds[lowest] + RISEN * (held - odds[lowest]), max(PLAINLY_TOUCHED, odds[lowest] + 1)
    )
    risen = lowest + int(np.argmax(odds[lowest:] > level))
    return float(np.interp(level, odds[risen - 1 : risen + 1], times[risen - 1 : risen + 1]))


def _hand_speeds(times: Floats, velocities: Floats, rough: float) -> Floats:
    """The speed in each step, along the approach, of the pixels that were moving at its end."""
    approaching = (times[1:] > rough - 0.13) & (times[:-1] < max(rough - 0.02, times[0] + 1e-6))
    moving = velocities[approaching].mean(axis=0) - velocities[-1]
    lengths = np.linalg.norm(moving, axis=1)
    direction = moving[lengths >= np.percentile(lengths, 75)].mean(axis=0)
    along = velocities @ (direction / (np.linalg.norm(direction) + 1e-9))
    last_step = max(int(np.searchsorted(times, rough)) - 1, 1)
    at_the_end = along[last_step - 1 : last_step + 1].mean(axis=0) - along[-1]
    return np.asarray(np.median(along[:, at_the_end >= np.percentile(at_the_end, 85)], axis=1))


def _distance_to_go(times: Floats, speeds: Floats, rough: float) -> Floats:
    """How far the hand still had to go in each frame, less the drift that it kept at rest."""
    after = times[:-1] >= rough
    drift = min(speeds[-2:].mean(), speeds[after].min(initial=np.inf) + 0.1)
    speeds = np.maximum(speeds - drift, 0)
    fastest = int(speeds[~after].argmax())
    if len(stops := np.flatnonzero(speeds[fastest:] <= AT_REST)):
        speeds[fastest + stops[0] + 1 :] = 0
    return np.append(np.cumsum((speeds * np.diff(times))[::-1])[::-1], 0)


def _crossing(times: Floats, to_go: Floats, level: float) -> float:
    """When the distance fell through that level.

    For a hand that brakes steadily, the square root of the distance falls in a straight line.
    """
    last = int(np.flatnonzero(to_go > level)[-1])
    slopes = -np.diff(np.sqrt(to_go)) / np.diff(times)
    # It may have stopped between the frames, in which case the step before is the truer.
    slope = slopes[max(last - 1, 0) : last + 1].max()
    return float(times[last] + (np.sqrt(to_go[last]) - np.sqrt(level)) / slope)
