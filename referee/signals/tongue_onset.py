"""Following a mouth backwards through the kept frames, to date when the tongue came out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.rules.holds import Onset
from referee.signals.tongue_mouth import look_at_mouth, mouth_region
from referee.video.frame import Frame
from referee.vision.faces import Face, Mark
from referee.vision.graphs import Floats
from referee.vision.region import Region

LOOK_BACK = 1.2  # seconds
SURE = 4.0  # log-odds; past this, a tongue that comes out further is no news
MIN_RISE = 1.5  # log-odds; a smaller change cannot be told from noise
STILL_IN = 0.3  # of the rise from the resting mouth
IN_FOR = 0.12  # seconds with the tongue in, to be sure that the rise has been passed
HIDDEN = 0.6  # probability of a covered mouth

BASE_ERROR = 0.012  # seconds
ERROR_PER_GAP = 0.25  # of the time between frames
ERROR_PER_BLUR = 0.25  # of the time for which the tongue was neither in nor out

_HEAD_PIXELS, _HEAD_SPAN = 48, 1.2  # the eyes and nose, which a tongue does not move
_HEAD_POINTS = np.array([[[x, y]] for x in (16, 24, 32) for y in (18, 28)], np.float32)


@dataclass(frozen=True)
class Rise:
    """The log-odds of a tongue, frame by frame, from plainly in until now."""

    times: Floats  # (n,), oldest first
    log_odds: Floats


def follow_back(frames: Sequence[Frame], face: Face, rest: float) -> Rise | None:
    """None if the tongue was out all along, or came out while the mouth was hidden.

    `face` is from the last frame, and `rest` is the log-odds that this mouth gets at rest.
    """
    times: list[float] = []
    log_odds: list[float] = []
    last_out = frames[-1].time
    for frame, region in _mouth_regions(frames, face):
        mouth = look_at_mouth(frame, region)
        if mouth.covered > HIDDEN:
            return None
        times.append(frame.time)
        log_odds.append(min(mouth.tongue, SURE))
        if log_odds[-1] > rest + STILL_IN * (max(log_odds) - rest):
            last_out = frame.time
        elif last_out - frame.time >= IN_FOR and times[-2] < last_out:
            return Rise(np.array(times[::-1]), np.array(log_odds[::-1]))
    return None


def emergence(rise: Rise) -> Onset | None:
    """When the score was half way up, or None if it hardly rose."""
    times, log_odds = rise.times, rise.log_odds
    low = np.median(log_odds[times <= times[0] + IN_FOR])
    high = np.median(log_odds[-3:])
    if high - low < MIN_RISE:
        return None
    out = np.clip((log_odds - low) / (high - low), 0, 1)
    # The area under the rise dates it between frames, and one noisy frame barely moves it.
    at = times[-1] - np.trapz(out, times)
    blur = np.trapz(4 * out * (1 - out), times)
    after = int(np.clip(np.searchsorted(times, at), 1, len(times) - 1))
    gap = times[after] - times[after - 1]
    error = BASE_ERROR + ERROR_PER_GAP * gap + ERROR_PER_BLUR * blur + 0.5 * max(gap - 0.07, 0)
    return Onset(float(at), float(error))


def _mouth_regions(frames: Sequence[Frame], face: Face) -> Iterator[tuple[Frame, Region]]:
    """Where the mouth is in each frame, newest first."""
    mouth = mouth_region(face)
    head = Region.at(face[Mark.BETWEEN_EYES], _HEAD_SPAN * face.width)
    size = (_HEAD_PIXELS, _HEAD_PIXELS)
    later = frames[-1]
    yield later, mouth
    for frame in reversed(frames[:-1]):
        if later.time - frame.time < 0.02:
            continue  # past 30 frames a second, more frames only cost time
        matrix = head.matrix(_HEAD_PIXELS)
        pictures = later.cut(matrix, size, grey=True), frame.cut(matrix, size, grey=True)
        moved = cv2.calcOpticalFlowPyrLK(  # type: ignore[call-overload]
            *pictures, _HEAD_POINTS, None, winSize=(15, 15), maxLevel=1
        )[0]
        x, y = np.median(moved - _HEAD_POINTS, axis=0)[0] * head.size / _HEAD_PIXELS
        head, mouth = (replace(area, x=area.x + x, y=area.y + y) for area in (head, mouth))
        later = frame
        yield frame, mouth
