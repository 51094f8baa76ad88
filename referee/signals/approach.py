"""Following a hand backwards through the kept frames, to date when it reached the nose."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.rules.holds import Onset
from referee.video.frame import Frame
from referee.vision.faces import Face
from referee.vision.graphs import Floats
from referee.vision.region import Points, Region, transform

LOOK_BACK = 1.5  # seconds

# Distances are in face widths, and speeds in face widths a second.
CONTACT = 0.025  # about 4 mm short of where the hand comes to rest
APPROACH = 0.12  # a hand that was never this far away made no movement that we can date
FAR_ENOUGH = 0.4
AT_REST = 0.45  # a held finger drifts more slowly than this as the head turns

BASE_ERROR = 0.012  # seconds
ERROR_PER_GAP = 0.3  # of the time between the frames either side
ERROR_PER_CREEP = 0.25  # of the time that the last of the approach took: a slow one has no edge

_FACE_PIXELS, _SPAN = 56, 3.2
_BROW_AND_EYES = [33, 133, 362, 263, 168, 9, 105, 334, 151, 8, 70, 300]
_FLOW = {"winSize": (13, 13), "maxLevel": 2, "criteria": (3, 12, 0.03)}


@dataclass(frozen=True)
class Path:
    """Where a hand was, relative to the head, newest first."""

    times: Floats  # (n,)
    places: Points  # (n, 2) in face widths, from where it is now

    @property
    def is_moving(self) -> bool:
        back = min(int(np.searchsorted(-self.times, 0.05 - self.times[0])), len(self.times) - 1)
        return bool(
            np.linalg.norm(self.places[back]) > AT_REST * (self.times[0] - self.times[back])
        )


def follow_back(frames: Sequence[Frame], face: Face, hand: Points) -> Path:
    """The path of these points on a hand, which with the face are from the last frame."""
    pixels = round(_FACE_PIXELS * _SPAN)
    x, y = face.centre
    matrix = Region(x, y + 0.5 * face.width, _SPAN * face.width).matrix(pixels)
    points = np.vstack([hand, face.points[_BROW_AND_EYES, :2]])
    points = transform(cv2.invertAffineTransform(matrix), points).astype(np.float32)
    is_hand = np.arange(len(points)) < len(hand)
    later = frames[-1].cut(matrix, (pixels, pixels), grey=True)
    times, places = [frames[-1].time], [np.zeros(2)]
    guess = np.zeros_like(points)
    for frame in reversed(frames[:-1]):
        if times[-1] - frame.time < 0.02:
            continue  # past 30 frames a second, more frames only cost time
        earlier = frame.cut(matrix, (pixels, pixels), grey=True)
        moved = (
            cv2.calcOpticalFlowPyrLK(  # type: ignore[call-overload]
                later, earlier, points, points + guess, flags=cv2.OPTFLOW_USE_INITIAL_FLOW, **_FLOW
            )[0]
            - points
        )
        hand_step, head_step = np.median(moved[is_hand], axis=0), np.median(moved[~is_hand], axis=0)
        guess = np.where(is_hand[:, None], hand_step, head_step)
        # A point that has slipped off the hand on to the background is carried along with it.
        agrees = np.linalg.norm(moved - guess, axis=1) < 1 + 0.4 * np.linalg.norm(guess, axis=1)
        points = points + np.where(agrees[:, None], moved, guess)
        later = earlier
        times.append(frame.time)
        places.append(places[-1] + (hand_step - head_step) / _FACE_PIXELS)
        if np.linalg.norm(places[-1]) > FAR_ENOUGH:
            break
    return Path(np.array(times), np.array(places))


def arrival(path: Path) -> Onset | None:
    """When the hand got to where it stopped, or None if it was not seen to travel."""
    times, places = path.times[::-1], path.places[::-1]
    outside = np.flatnonzero(np.linalg.norm(places, axis=1) > APPROACH)
    if not len(outside):
        return None
    speeds = np.linalg.norm(np.diff(places, axis=0), axis=1) / np.diff(times)
    if speeds[max(outside[-1] - 1, 0) : outside[-1] + 1].max() < AT_REST:
        return None  # it drifted there
    # Two slow steps running, since a video may repeat a frame.
    slow = np.append(speeds < AT_REST, True)
    stops = np.flatnonzero(slow & np.append(slow[1:], True))
    stop = min(int(stops[stops > outside[-1]][0]) + 1, len(times) - 1)
    gaps = np.linalg.norm(places[: stop + 1] - places[stop], axis=1)
    if gaps.max() <= APPROACH * 0.75:
        return None
    at, frame_gap = _crossing(times, gaps, CONTACT)
    creep = at - _crossing(times, gaps, APPROACH * 0.75)[0]
    return Onset(
        at,
        BASE_ERROR
        + ERROR_PER_GAP * frame_gap
        + ERROR_PER_CREEP * creep
        + max(frame_gap - 0.07, 0) * 0.7,
    )


def _crossing(times: Floats, gaps: Floats, level: float) -> tuple[float, float]:
    """When the gap last fell through that level, and the time between the frames round it.

    A hand that brakes steadily has a gap whose square root falls in a straight line.
    """
    last = int(np.flatnonzero(gaps > level)[-1])
    roots, step = np.sqrt(gaps), float(times[last + 1] - times[last])
    slope = (roots[last] - roots[last + 1]) / step
    if last > 0:  # it may have stopped between the frames, so the step before can be truer
        slope = max(slope, (roots[last - 1] - roots[last]) / (times[last] - times[last - 1]))
    return float(times[last] + (roots[last] - np.sqrt(level)) / slope), step
