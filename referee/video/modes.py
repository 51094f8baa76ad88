"""Getting a webcam's best picture, by measuring what it really gives."""

from contextlib import suppress
from itertools import pairwise
from statistics import median
from time import perf_counter
from typing import NamedTuple

import cv2

from referee.video import devices

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
SIZES = ((1920, 1080), (1280, 720), (960, 540), (640, 480))
FAST_ENOUGH = 22.0  # frames a second; cameras give 24 or more, or else 20 or fewer
TRIAL = 0.7  # seconds for each size
_AS_FAST = 0.8  # of the best rate. In a dim room every size is slow, and the largest is best.
_SETTLING = 4  # frames; Windows keeps three waiting, which come in a rush
_FEWEST_FRAMES = 4
_GRAB_TRIES = 3  # some cameras miss a picture or two as they wake


class Mode(NamedTuple):
    size: tuple[int, int]  # as asked for; a camera gives the nearest that it has
    rate: float
    has_own_times: bool


def best_mode(capture: cv2.VideoCapture) -> Mode | None:
    """The largest size that is fast enough, left switched on. None if no picture comes."""
    tried: list[Mode] = []
    for size in SIZES:
        ask_for(capture, size)
        if mode := _measured(capture, size):
            if mode.rate >= FAST_ENOUGH:
                return mode
            tried.append(mode)
    fastest = max((mode.rate for mode in tried), default=0)
    best = next((mode for mode in tried if mode.rate >= _AS_FAST * fastest), None)
    if best:
        ask_for(capture, best.size)
    return best


def ask_for(capture: cv2.VideoCapture, size: tuple[int, int]) -> None:
    # Raw 1080p does not fit through USB 2 at more than 6 frames a second. Windows picks the format
    # itself, and takes this setting to mean the one that it is to hand over.
    if devices.SYSTEM == "linux":
        capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    capture.set(cv2.CAP_PROP_FPS, 30)


def grab(capture: cv2.VideoCapture) -> bool:
    with suppress(cv2.error):
        return any(capture.grab() for _ in range(_GRAB_TRIES))
    return False


def own_time(capture: cv2.VideoCapture) -> float:
    """Of the picture just grabbed, in seconds. A Mac always says 0."""
    return capture.get(cv2.CAP_PROP_POS_MSEC) / 1000


def _measured(capture: cv2.VideoCapture, size: tuple[int, int]) -> Mode | None:
    if not all(grab(capture) for _ in range(_SETTLING)):
        return None
    arrivals, stamps = [perf_counter()], [own_time(capture)]
    while len(arrivals) < _FEWEST_FRAMES or arrivals[-1] - arrivals[0] < TRIAL:
        if not grab(capture):
            return None
        arrivals.append(perf_counter())
        stamps.append(own_time(capture))
    seconds, steps = arrivals[-1] - arrivals[0], [b - a for a, b in pairwise(stamps)]
    if min(steps) > 0 and abs(sum(steps) - seconds) < seconds / 3:
        return Mode(size, 1 / median(steps), True)
    return Mode(size, len(steps) / seconds, False)
