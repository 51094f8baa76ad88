"""How likely it is, frame by frame, that a finger is on the nose, from how things have moved."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.games.gesture.crop_features import CropFeatures
from referee.games.gesture.holds import Onset
from referee.games.gesture.steady_crops import Framing, SteadyCrops, crossing, gap_at, paces
from referee.games.pig.nose_cover import Cover
from referee.video.frame import Frame
from referee.vision.arrays import Floats
from referee.vision.face import Face, Mark
from referee.vision.models import models
from referee.vision.region import Region

CROP_MODEL, MOTION_MODEL = "nose_crop.onnx", "nose_motion.onnx"
SPAN, BELOW_TIP = 1.15, 0.08  # face widths
WEIGHED = 0.8  # seconds that are weighed together
HINDSIGHT = 0.12  # seconds after a landing before it is dated

# These are in log odds of a touch.
BEFORE, LANDED = -3.0, 0.0  # a landing rises from under the first to over the second
STEEP = 2.0  # either side of a rise's middle

BASE_ERROR = 0.012  # seconds
ERROR_PER_GAP = 0.25  # of the time between frames
ERROR_PER_SLOWNESS = 0.4  # of the time that the steep part took
LOST_FRAMES = 0.08  # a longer gap between frames could hide anything


def nose_region(face: Face) -> Region:
    down = np.array([-math.sin(face.roll), math.cos(face.roll)])
    centre = face[Mark.NOSE_TIP] + BELOW_TIP * face.width * down
    return Region.at(centre, SPAN * face.width, face.roll)


NOSE = Framing(nose_region, 40, 1.12, 0.43)  # held by the brow and eyes, which a hand leaves be


@dataclass(frozen=True)
class Movement:
    cover: Cover  # now
    onset: Onset | None  # of a finger that has lately been seen to land


class NoseMotion:
    def __init__(self) -> None:
        self._crops = SteadyCrops(NOSE)
        self._features = CropFeatures(CROP_MODEL, WEIGHED)

    def see(self, frames: Sequence[Frame], face: Face) -> Movement | None:
        """Weighs those of the frames that are new, if any. `face` is from the last of them."""
        if not (cuts := self._crops.extend(frames, face)):
            return None
        times, seen = self._features.extend(cuts)
        inputs = np.column_stack([seen, paces(times)]).T[None, :, None]
        covered, touched = models().classifier(MOTION_MODEL).run(inputs).reshape(2, -1)
        return Movement(Cover(float(covered[-1]), float(touched[-1])), landing(times, touched))


def landing(times: Floats, touched: Floats) -> Onset | None:
    """When the log odds of a touch rose, if they did so long enough ago to be sure."""
    lowest, held = int(touched.argmin()), float(touched[-3:].mean())
    if touched[lowest] > BEFORE or held < LANDED or lowest == len(times) - 1:
        return None
    times, touched = times[lowest:], np.maximum.accumulate(touched[lowest:])
    # A sure score crosses even odds as the finger lands. A faint one is cut short.
    middle = min(held - STEEP, 0)
    before, at, after = (crossing(times, touched, middle + by) for by in (-STEEP, 0, STEEP - 0.5))
    if times[-1] - at < HINDSIGHT:
        return None
    gap = gap_at(times, at)
    error = BASE_ERROR + ERROR_PER_SLOWNESS * (after - before)
    return Onset(at, error + (gap if gap > LOST_FRAMES else ERROR_PER_GAP * gap))
