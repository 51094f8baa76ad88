"""How likely it is, frame by frame, that a tongue is out, from how the mouth has moved."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.games.gesture.crop_features import CropFeatures
from referee.games.gesture.steady_crops import Cut, Framing, paces
from referee.games.tongue.mouth import mouth_region
from referee.vision.arrays import Floats
from referee.vision.models import models

CROP_MODEL, MOTION_MODEL = "tongue_crop.onnx", "tongue_motion.onnx"
MOUTH = Framing(mouth_region, 32, 1.65, 0.7)  # held by the eyes and nose, which a tongue leaves be
SPAN = 1.25  # seconds that are weighed together
SETTLED = 0.3  # seconds; an older frame has been judged with hindsight
AT_REST = -1.0  # log-odds under which a settled frame shows the resting mouth
LOOKS_AT_REST = -3.0  # and the same for a still picture
FIRST_FRAMES, REST_FRAMES = 10, 60


@dataclass(frozen=True)
class Odds:
    """The log-odds of a tongue in each of the latest frames, oldest first."""

    times: Floats
    log_odds: Floats


class MouthMotion:
    def __init__(self) -> None:
        self._features = CropFeatures(CROP_MODEL, SPAN, longest_gap=SETTLED)
        self._resting: deque[Floats] = deque(maxlen=REST_FRAMES)
        self._rested_until = -np.inf

    def see(self, cuts: Sequence[Cut], look: float) -> Odds:
        """There must be at least one. `look` is the log-odds that a still picture gets now."""
        times, seen = self._features.extend(cuts)
        odds = Odds(times, self._weigh(times, seen))
        settled = (times > self._rested_until) & (times < times[-1] - SETTLED)
        # Until its rest is known, an unusual mouth may score high for ever.
        is_vouched_for = look < LOOKS_AT_REST and len(self._resting) < FIRST_FRAMES
        self._resting.extend(seen[settled & (is_vouched_for | (odds.log_odds < AT_REST))])
        self._rested_until = times[-1] - SETTLED
        return odds

    def _weigh(self, times: Floats, seen: Floats) -> Floats:
        has_rest = np.full(len(times), bool(self._resting))
        from_rest = seen - np.mean(self._resting, axis=0) if self._resting else 0 * seen
        frames = np.column_stack([seen, from_rest, has_rest, paces(times)]).T
        return models().classifier(MOTION_MODEL).run(frames[None, :, None]).ravel()
