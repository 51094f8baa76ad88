"""Following a mouth backwards through the kept frames, to date when the tongue came out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from referee.games.gesture.holds import Onset
from referee.games.gesture.steady_crops import crossing, head_shift
from referee.games.tongue.mouth import PIXELS, look_at_mouth, mouth_region
from referee.video.frame import Frame, Image
from referee.video.recent import thinned
from referee.vision.arrays import Floats
from referee.vision.face import Face, Mark
from referee.vision.region import Region

LOOK_BACK = 1.3  # seconds
SURE = 5.0  # log-odds, a level of 0.993; past this, a tongue that comes out further is no news
MIN_RISE = 1.5  # log-odds; a smaller change cannot be told from noise
STILL_IN = 0.35  # of the rise from the resting mouth
IN_FOR = 0.2  # seconds with the tongue in, to be sure that the rise has been passed
BEFORE, AFTER = 0.11, 0.12  # seconds either side of its fastest moment that a tongue moves for
PIXEL_SHARE = 0.6  # the pixels date a tongue more steadily than the score does
SETTING_OUT = 0.2  # of the change in the pixels; a long tongue is past the lip this early

BASE_ERROR = 0.008  # seconds
ERROR_PER_GAP = 0.2  # of the time between frames
ERROR_PER_SPREAD = 0.35  # of the time that the middle half of the change took
ERROR_PER_DISPUTE = 0.25  # of the time between the two datings
ERROR_PER_DOUBT = 0.008  # seconds for each of the log-odds by which the rise is under CLEAR_RISE
CLEAR_RISE = 6.0
ERROR_PER_PIXEL = 0.001  # seconds for each by which the face is narrower than CLEAR_FACE
CLEAR_FACE = 60

_ROWS, _COLUMNS = np.mgrid[:PIXELS, :PIXELS][..., None] / PIXELS - 0.5
_LIPS = np.exp(-(_ROWS**2 + _COLUMNS**2) / (2 * 0.15**2))
_ABOVE_LIPS = (1 - _LIPS) * np.exp(-(_COLUMNS**2) / (2 * 0.3**2)) * (_ROWS < 0)
_COLOUR_WEIGHTS = (1, 3, 3)  # Y, Cr, Cb: a tongue is redder, where open lips are only darker
_HEAD_SPAN = 1.2  # face widths: the eyes and nose, which a tongue does not move
_HEAD_POINTS = np.array([[[x, y]] for x in (16, 24, 32) for y in (18, 28)], np.float32)


@dataclass(frozen=True)
class Rise:
    """A mouth frame by frame, from the tongue plainly in until now."""

    times: Floats  # (n,), oldest first
    log_odds: Floats
    crops: Sequence[Image]
    face_width: float


def follow_back(frames: Sequence[Frame], face: Face, rest: float) -> Rise | None:
    """None if the tongue was out all along, or came out while the mouth was hidden.

    `face` is from the last frame, and `rest` is the log-odds that this mouth gets at rest.
    """
    times: list[float] = []
    log_odds: list[float] = []
    crops: list[Image] = []
    last_out = frames[-1].time
    for frame, region in _mouth_regions(frames, face):
        mouth = look_at_mouth(frame, region, quick=True)
        if mouth.is_hidden:
            break
        times.insert(0, frame.time)
        log_odds.insert(0, min(mouth.evidence, SURE))
        crops.insert(0, frame.cut(region.matrix(PIXELS), (PIXELS, PIXELS)))
        if log_odds[0] > rest + STILL_IN * (max(log_odds) - rest):
            last_out = frame.time
        elif last_out - frame.time >= IN_FOR and times[1] < last_out:
            break
    if sum(time < last_out for time in times) < 2:
        return None
    return Rise(np.array(times), np.array(log_odds), crops, face.width)


def emergence(rise: Rise) -> Onset | None:
    """When the tongue came out, or None if the score hardly rose."""
    changes = _changes(rise.crops)
    distances = np.linalg.norm(changes, axis=1)
    pace = _pace(-distances) / (distances.max() + 1e-6) + _pace(rise.log_odds) / CLEAR_RISE
    fastest = rise.times[1 + np.argmax(pace[1:])]
    first = max(int(np.searchsorted(rise.times, fastest - BEFORE)) - 1, 0)
    last = min(int(np.searchsorted(rise.times, fastest + AFTER)), len(rise.times) - 1)
    moving = slice(first, last + 1)
    times, log_odds = rise.times[moving], rise.log_odds[moving]
    start = np.median(rise.log_odds[:3])
    low = np.median(rise.log_odds[max(first - 1, 0) : first + 2])
    high = np.median(rise.log_odds[last - 1 :])
    if high - low < MIN_RISE:
        return None

    whole = changes[last] - changes[first]
    progress = (changes[moving] - changes[first]) @ whole / (whole @ whole + 1e-6)
    by_pixels = crossing(times, progress, 0.5)
    by_score = crossing(times, log_odds, (low + high) / 2)
    gap = float(np.diff(times).max())
    at = PIXEL_SHARE * by_pixels + (1 - PIXEL_SHARE) * by_score
    error = (
        BASE_ERROR
        + ERROR_PER_GAP * gap
        + 0.8 * max(gap - 0.07, 0)  # frames were lost, and it may have come at any time between
        + ERROR_PER_SPREAD * (crossing(times, progress, 0.75) - crossing(times, progress, 0.25))
        + ERROR_PER_DISPUTE * abs(by_pixels - by_score)
        + ERROR_PER_DOUBT * max(CLEAR_RISE - float(high - low), 0)
        + ERROR_PER_PIXEL * max(CLEAR_FACE - rise.face_width, 0)
    )
    earliest = min(at - error, crossing(times, progress, SETTING_OUT) - BASE_ERROR)
    if low > max(start + MIN_RISE, 0):  # it may have been peeping out before this
        earliest = min(earliest, crossing(rise.times, rise.log_odds, (start + low) / 2))
    return Onset.between(earliest, at + error)


def _changes(crops: Sequence[Image]) -> Floats:
    """(n, values): how the lips in each crop differ from the last, less any slip or flicker."""
    colours = [cv2.cvtColor(crop, cv2.COLOR_RGB2YCrCb).astype(np.float32) for crop in crops]
    pictures = np.array([cv2.GaussianBlur(colour, (0, 0), 0.9) for colour in colours])
    pictures = (pictures - pictures.mean(axis=(1, 2), keepdims=True)) * _COLOUR_WEIGHTS
    changes = pictures - pictures[-1]
    slips = np.array([*np.gradient(pictures[-1], axis=(0, 1)), pictures[-1]])
    amounts = np.linalg.lstsq(
        (slips * _ABOVE_LIPS).reshape(len(slips), -1).T,
        (changes * _ABOVE_LIPS).reshape(len(crops), -1).T,
        rcond=None,
    )[0]
    changes -= np.tensordot(amounts.T, slips, 1)
    return np.asarray((changes * _LIPS).reshape(len(crops), -1))


def _pace(values: Floats) -> Floats:
    """How much higher each value and the next two are than the three before."""
    padded = np.pad(values, (3, 2), mode="edge")
    return np.convolve(padded, np.array([1, 1, 1, -1, -1, -1]) / 3, mode="valid")


def _mouth_regions(frames: Sequence[Frame], face: Face) -> Iterator[tuple[Frame, Region]]:
    """Where the mouth is in each frame, newest first."""
    mouth = mouth_region(face)
    head = Region.at(face[Mark.BETWEEN_EYES], _HEAD_SPAN * face.width)
    yield frames[-1], mouth
    for later, frame in pairwise(thinned(reversed(frames))):
        x, y = head_shift(later, frame, head, _HEAD_POINTS)
        head, mouth = (replace(area, x=area.x + x, y=area.y + y) for area in (head, mouth))
        yield frame, mouth
