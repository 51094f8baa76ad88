"""One mouth, cut from every frame and held steady, so that only the lips and tongue move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from referee.signals.tongue.mouth import mouth_region
from referee.video.frame import Frame, Image
from referee.vision.faces import Face
from referee.vision.graphs import Floats
from referee.vision.region import Points, Region, distance

PIXELS = 32
SHORTEST_STEP = 0.02  # seconds; past 30 frames a second, more frames only cost time
PULL = 0.3  # of the way to the landmarks at each look; they jitter, and optical flow drifts
ASTRAY = 0.3  # of a crop's width from the landmarks, past which the flow has lost the mouth

# The eyes and nose, which a tongue does not move. Lengths are in crop widths.
_HEAD_PIXELS, _HEAD_SPAN, _HEAD_ABOVE = 48, 1.65, 0.7
_HEAD_POINTS = np.array([[[x, y]] for x in (17, 24, 31) for y in (20, 30)], np.float32)
# To brightness, redness and blueness, with the colours boosted: a tongue is mostly redder.
_OPPONENTS = np.array([[0.3, 0.59, 0.11], [1.5, -1.26, -0.24], [-0.5, -1.0, 1.5]], np.float32)
_LIMIT = 4.0  # on the network's input, in standard deviations


@dataclass(frozen=True)
class Cut:
    time: float
    rgb: Image  # (PIXELS, PIXELS, 3)


class MouthTrail:
    def __init__(self) -> None:
        self._latest: tuple[Frame, Region] | None = None

    def extend(self, frames: Sequence[Frame], face: Face) -> list[Cut]:
        """Cuts from those of the frames that are new. `face` is from the last of them."""
        marked = mouth_region(face)
        before, start = self._latest or (None, marked)
        frames = list(_thinned(frames, before))
        if not frames:
            return []
        centres = _followed([before, *frames] if before else frames, start)[-len(frames) :]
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
            cuts.append(Cut(frame.time, frame.cut(region.matrix(PIXELS), (PIXELS, PIXELS))))
        self._latest = frames[-1], region
        return cuts


def planes(crops: Image, earlier: Image) -> Floats:
    """(n, 6, PIXELS, PIXELS): each crop and its change since the earlier one, in any light."""
    now, change = (
        np.asarray(_OPPONENTS @ each.reshape(len(crops), -1, 3).transpose(0, 2, 1))
        for each in (crops.astype(np.float32), crops.astype(np.float32) - earlier)
    )
    both = np.concatenate([now, 2 * change], axis=1).reshape(-1, 6, PIXELS, PIXELS)
    # It goes by the middle, or a bright wall would flatten a dark face.
    middle = both[..., PIXELS // 4 : -PIXELS // 4, PIXELS // 4 : -PIXELS // 4]
    level, spread = middle[:, 0].mean(axis=(1, 2)), middle[:, 0].std(axis=(1, 2))
    both -= middle.mean(axis=(2, 3), keepdims=True)
    both /= (0.6 * spread + 0.1 * level + 2)[:, None, None, None]
    return np.asarray(both.clip(-_LIMIT, _LIMIT))


def _thinned(frames: Sequence[Frame], before: Frame | None) -> Iterator[Frame]:
    for frame in frames:
        if before is None or frame.time - before.time >= SHORTEST_STEP:
            yield (before := frame)


def _followed(frames: Sequence[Frame], mouth: Region) -> Points:
    """(n, 2): the middle of the mouth in each frame, given its place in the first."""
    centres, size = [mouth.centre], (_HEAD_PIXELS, _HEAD_PIXELS)
    head = Region(0, 0, _HEAD_SPAN * mouth.size)
    for pair in pairwise(frames):
        x, y = centres[-1]
        matrix = replace(head, x=x, y=y - _HEAD_ABOVE * mouth.size).matrix(_HEAD_PIXELS)
        pictures = [frame.cut(matrix, size, grey=True) for frame in pair]
        moved = cv2.calcOpticalFlowPyrLK(  # type: ignore[call-overload]
            *pictures, _HEAD_POINTS, None, winSize=(15, 15), maxLevel=1
        )[0]
        shift = np.sort(moved - _HEAD_POINTS, axis=0)[2:4, 0].mean(axis=0)  # a quick median
        centres.append(centres[-1] + shift * head.size / _HEAD_PIXELS)
    return np.array(centres)
