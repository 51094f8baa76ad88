"""What a signal's model is shown of a face: a sharp look, and steady crops of every frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from referee.video.frame import Frame, Image
from referee.vision.face import Face
from referee.vision.region import Points, Region, distance

LOOK_PIXELS = 48
PULL = 0.3  # of the way to the landmarks at each look; they jitter, and optical flow drifts
ASTRAY = 0.3  # of a crop's width from the landmarks, past which the flow has lost the face
REPEATED = 0.1  # grey levels; a camera's noise alone changes a face by more, even compressed

_HEAD_PIXELS = 48
_HEAD_POINTS = np.array([[[x, y]] for x in (17, 24, 31) for y in (20, 30)], np.float32)


@dataclass(frozen=True)
class Framing:
    look: Callable[[Face], Region]
    steady: Callable[[Face], Region]
    pixels: int  # of a steady crop
    # The part of the head that is followed, in crop widths. The signal must leave it be.
    head_span: float
    head_above: float

    def cut_look(self, frame: Frame, face: Face) -> Image:
        return self.look(face).cut(frame, LOOK_PIXELS)


def is_repeat(earlier: Frame, frame: Frame, face: Face) -> bool:
    """Whether the picture has stuck at this face, so that it says nothing of the time since."""
    left, top = (face.centre - face.width * 0.8).clip(0).astype(int)
    side = round(face.width * 1.6)
    before, now = (each.y[top : top + side, left : left + side] for each in (earlier, frame))
    return not now.size or cv2.norm(before, now, cv2.NORM_L1) < REPEATED * now.size


class SteadyCrops:
    """Holds one part of a face still from frame to frame, so that only the signal moves."""

    def __init__(self, framing: Framing) -> None:
        self._framing = framing
        self._latest: tuple[Frame, Region] | None = None

    def extend(self, frames: Sequence[Frame], face: Face) -> list[Image]:
        """A crop of each of these new frames. `face` is from the last of them."""
        marked, pixels = self._framing.steady(face), self._framing.pixels
        before, start = self._latest or (None, marked)
        centres = self._followed([before, *frames] if before else frames, start)[-len(frames) :]
        if before is None or distance(centres[-1], marked.centre) > ASTRAY * marked.size:
            start, centres = marked, centres + marked.centre - centres[-1]
        crops = []
        for count, (frame, centre) in enumerate(zip(frames, centres, strict=True), 1):
            pull = PULL * count / len(frames)
            region = Region.at(
                centre + pull * (marked.centre - centres[-1]),
                start.size + pull * (marked.size - start.size),
                start.angle + pull * (marked.angle - start.angle),
            )
            crops.append(frame.cut(region.matrix(pixels), (pixels, pixels)))
        self._latest = frames[-1], region
        return crops

    def _followed(self, frames: Sequence[Frame], start: Region) -> Points:
        """(n, 2): the middle of the crop in each frame, given its place in the first."""
        framing, size = self._framing, (_HEAD_PIXELS, _HEAD_PIXELS)
        head = Region(
            start.x, start.y - framing.head_above * start.size, framing.head_span * start.size
        )
        matrix = head.matrix(_HEAD_PIXELS)
        shifts = [np.zeros(2)]
        for before, after in pairwise(frame.cut(matrix, size, grey=True) for frame in frames):
            points = _HEAD_POINTS + shifts[-1].astype(np.float32)
            moved = cv2.calcOpticalFlowPyrLK(  # type: ignore[call-overload]
                before, after, points, None, winSize=(15, 15), maxLevel=1
            )[0]
            step = np.sort(moved - points, axis=0)[2:4, 0].mean(axis=0)  # a quick median of six
            shifts.append(shifts[-1] + step)
        return np.asarray(start.centre + np.array(shifts) * head.size / _HEAD_PIXELS)
