"""What the hand landmarks say of something at the nose: is it the player's own fingertip?"""

import math
from collections import deque

import numpy as np

from referee.games.pig.fingertip import Fingertip, nearest_fingertip
from referee.games.pig.reach import log_odds_at
from referee.video.frame import Frame
from referee.vision.face import Face

# A look at the hands costs as much as fifty at the nose, so it stands for this many seconds:
# in a touch, and under any other cover.
STANDS_IN_A_TOUCH, STANDS_OTHERWISE = 4.0, 0.45
# The landmarks' share of the say. On a small face they are rough, and often missing.
FACE_PIXELS, SHARES = (45, 90), (0.35, 0.6)
NEAREST, NO_FINGER = 0.05, 0.3  # gaps beyond which they say no more; a finger is often lost
OPEN_HAND = -2.0  # log-odds: a flat hand counts only if everything else is sure
COVERED = -2.0  # the model's least, against a fingertip that is on the nose: the hand may hide it
WORTH_A_LOOK = 0.05  # chance that the nose is not clear


class HandCheck:
    """For one person. It never makes a nose clear, as a missed hand proves nothing."""

    def __init__(self) -> None:
        # The nearer of the last two counts, as a finger that points away is often misplaced.
        self._tips: deque[Fingertip | None] = deque(maxlen=2)
        self._looked_at = -math.inf
        self._was_touch = False

    def __call__(self, log_odds: float, clear: float, frame: Frame, face: Face) -> float:
        if 1 - clear < WORTH_A_LOOK:
            self._looked_at, self._was_touch = -math.inf, False
            self._tips.clear()
            return log_odds
        is_touch = log_odds > 0
        is_agreed = is_touch and self._with_hand(log_odds, face) > 0
        stands = STANDS_IN_A_TOUCH if is_agreed else STANDS_OTHERWISE
        if frame.time - self._looked_at >= stands or (is_touch and not self._was_touch):
            self._tips.append(nearest_fingertip(frame, face))
            self._looked_at = frame.time
        self._was_touch |= is_touch
        return self._with_hand(log_odds, face)

    def _with_hand(self, log_odds: float, face: Face) -> float:
        tip = min(filter(None, self._tips), key=lambda each: each.gap, default=None)
        share = float(np.interp(face.width, FACE_PIXELS, SHARES))
        if tip and not tip.is_own:
            return -math.inf
        gap = min(max(tip.gap, NEAREST), NO_FINGER) if tip else NO_FINGER
        by_hand = OPEN_HAND if tip and tip.is_open else share * log_odds_at(gap)
        return by_hand + (1 - share) * (max(log_odds, COVERED) if tip and by_hand > 0 else log_odds)
