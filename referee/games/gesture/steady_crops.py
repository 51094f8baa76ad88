"""One part of a face, cut from every frame and held steady, so that only the signal moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from referee.video.frame import Frame, Image
from referee.video.recent import thinned
from referee.vision.arrays import Floats
from referee.vision.face import Face
from referee.vision.region import Points, Region, distance

FEATURES = 48  # in the summary that a network makes of a crop
PULL = 0.3  # of the way to the landmarks at each look; they jitter, and optical flow drifts
ASTRAY = 0.3  # of a crop's width from the landmarks, past which the flow has lost the face

_HEAD_PIXELS = 48
_HEAD_POINTS = np.array([[[x, y]] for x in (17, 24, 31) for y in (20, 30)], np.float32)
# To brightness, redness and blueness, with the colours boosted: a tongue is mostly redder.
_OPPONENTS = np.array([[0.3, 0.59, 0.11], [1.5, -1.26, -0.24], [-0.5, -1.0, 1.5]], np.float32)
_LIMIT = 4.0  # on the network's input, in standard deviations


@dataclass(frozen=True)
class Framing:
    """What is cut, and the part of the head above it that is followed, in crop widths."""

    region: Callable[[Face], Region]
    pixels: int
    head_span: float
    head_above: float


@dataclass(frozen=True)
class Cut:
    time: float
    rgb: Image  # (pixels, pixels, 3)


class SteadyCrops:
    def __init__(self, framing: Framing) -> None:
        self._framing = framing
        self._latest: tuple[Frame, Region] | None = None

    def extend(self, frames: Sequence[Frame], face: Face) -> list[Cut]:
        """Cuts from those of the frames that are new. `face` is from the last of them."""
        marked, pixels = self._framing.region(face), self._framing.pixels
        before, start = self._latest or (None, marked)
        frames = list(thinned((f for f in frames if not before or f.time > before.time), before))
        if not frames:
            return []
        centres = _followed([before, *frames] if before else frames, start, self._framing)
        centres = centres[-len(frames) :]
        if before is None or distance(centres[-1], marked.centre) > ASTRAY * marked.size:
            start, centres = marked, centres + marked.centre - centres[-1]
        cuts = []
        for count, (frame, centre) in enumerate(zip(frames, centres, strict=True), 1):
            pull = PULL * count / len(frames)
            region = Region.at(
                centre + pull * (marked.centre - centres[-1]),
                start.size + pull * (marked.size - start.size),
                start.angle + pull * (marked.angle - start.angle),
            )
            cuts.append(Cut(frame.time, frame.cut(region.matrix(pixels), (pixels, pixels))))
        self._latest = frames[-1], region
        return cuts


def planes(crops: Image, earlier: Image) -> Floats:
    """(n, 6, pixels, pixels): each crop and its change since the earlier one, in any light."""
    pixels = crops.shape[1]
    now, change = (
        np.asarray(_OPPONENTS @ each.reshape(len(crops), -1, 3).transpose(0, 2, 1))
        for each in (crops.astype(np.float32), crops.astype(np.float32) - earlier)
    )
    both = np.concatenate([now, 2 * change], axis=1).reshape(-1, 6, pixels, pixels)
    # It goes by the middle, or a bright wall would flatten a dark face.
    middle = both[..., pixels // 4 : -pixels // 4, pixels // 4 : -pixels // 4]
    level, spread = middle[:, 0].mean(axis=(1, 2)), middle[:, 0].std(axis=(1, 2))
    both -= middle.mean(axis=(2, 3), keepdims=True)
    both /= (0.6 * spread + 0.1 * level + 2)[:, None, None, None]
    return np.asarray(both.clip(-_LIMIT, _LIMIT))


def paces(times: Floats) -> Floats:
    """How long before each frame the last one was, as a network is told it."""
    steps = np.diff(times, prepend=times[0] - 1 / 30)
    return np.asarray(np.log(30 * steps).clip(-1, 2))


def crossing(times: Floats, values: Floats, level: float) -> float:
    """When the values last rose through that level."""
    below = np.flatnonzero(values[:-1] < level)
    if not len(below):
        return float(times[0])
    index = below[-1]
    share = (level - values[index]) / max(values[index + 1] - values[index], 1e-6)
    return float(times[index] + min(share, 1) * (times[index + 1] - times[index]))


def gap_at(times: Floats, at: float) -> float:
    """The time between the two frames either side of that moment."""
    return float(np.diff(times)[np.clip(np.searchsorted(times, at) - 1, 0, len(times) - 2)])


def head_shift(start: Frame, end: Frame, head: Region, points: Floats) -> Points:
    """How far the head moved between two frames, by the flow at those points of its region."""
    matrix, size = head.matrix(_HEAD_PIXELS), (_HEAD_PIXELS, _HEAD_PIXELS)
    pictures = start.cut(matrix, size, grey=True), end.cut(matrix, size, grey=True)
    moved = cv2.calcOpticalFlowPyrLK(  # type: ignore[call-overload]
        *pictures, points, None, winSize=(15, 15), maxLevel=1
    )[0]
    shift = np.sort(moved - points, axis=0)[2:4, 0].mean(axis=0)  # a quick median of six
    return np.asarray(shift * head.size / _HEAD_PIXELS)


def _followed(frames: Sequence[Frame], start: Region, framing: Framing) -> Points:
    """(n, 2): the middle of the crop in each frame, given its place in the first."""
    centres = [start.centre]
    for before, after in pairwise(frames):
        x, y = centres[-1]
        head = Region(x, y - framing.head_above * start.size, framing.head_span * start.size)
        centres.append(centres[-1] + head_shift(before, after, head, _HEAD_POINTS))
    return np.array(centres)
