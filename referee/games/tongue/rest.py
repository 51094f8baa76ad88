"""What is usual for one player's mouth, and the threshold that suits them."""

import math
import statistics
from collections import deque
from collections.abc import Sequence

from referee.vision.arrays import sigmoid

SURELY_IN = -2.0  # log-odds; no threshold turns a higher score into proof of no tongue
UNPROVEN = SURELY_IN + 0.01
USUAL_REST = -4.5  # the log-odds of a tongue that most resting mouths get
SHARE = 0.6  # of a mouth's difference from that, which is put down to its shape and the light
MAX_RAISE, MAX_LOWER = 1.0, 0.5  # log-odds; a dim face rests high, yet scores its tongue low
NEVER_REST = 0.0  # log-odds; a look above this never counts as rest
RISE = 1.5  # log-odds above the resting mouth, past which a look is not rest either
FIRST_LOOKS, KEPT_LOOKS = 5, 100

PRACTICE_GAP = 2.0  # log-odds by which a practice signal must stand out
THRESHOLDS = (0.2, 0.9)  # a few seconds of practice cannot justify going further


class RestingMouth:
    """The score that this mouth gets with no tongue out, which full lips or lipstick raise."""

    def __init__(self) -> None:
        self._looks: deque[float] = deque(maxlen=KEPT_LOOKS)
        self._rest: float | None = None

    @property
    def log_odds(self) -> float:
        return USUAL_REST if self._rest is None else self._rest

    def see(self, log_odds: float) -> None:
        """Only a look near the rest so far is learnt from, so a held tongue never becomes it."""
        if log_odds > (NEVER_REST if self._rest is None else min(self._rest + RISE, NEVER_REST)):
            return
        self._looks.append(log_odds)
        if len(self._looks) >= FIRST_LOOKS:
            self._rest = statistics.median(self._looks)

    def steady(self, log_odds: float) -> float:
        """These log-odds as they would be for a usual mouth."""
        return log_odds + min(max(SHARE * (USUAL_REST - self.log_odds), -MAX_LOWER), MAX_RAISE)


def practice_threshold(levels: Sequence[float]) -> float | None:
    """A player's own `tongue.threshold`, from their levels at rest and while practising.

    The levels come mixed, since a shy tongue may never have counted as a signal. None if they
    do not fall into a low and a high group that a threshold would keep apart.
    """
    ranked = sorted(map(to_log_odds, levels))
    if len(ranked) < 2 * FIRST_LOOKS:
        return None
    # Both ends skip a few looks, which may be a laugh or a slip.
    middle = (ranked[FIRST_LOOKS // 2] + ranked[-FIRST_LOOKS]) / 2
    resting, practising = [v for v in ranked if v <= middle], [v for v in ranked if v > middle]
    if min(len(resting), len(practising)) < FIRST_LOOKS:
        return None
    rest, held = resting[len(resting) * 9 // 10], statistics.median(practising)
    # A tongue in play is shyer than one in practice, so the threshold sits nearer to rest.
    threshold = min(max(to_level(rest + 0.45 * (held - rest)), THRESHOLDS[0]), THRESHOLDS[1])
    if held - rest < PRACTICE_GAP or not rest < to_log_odds(threshold) < held:
        return None
    return round(threshold, 2)


def to_level(log_odds: float) -> float:
    return float(sigmoid(log_odds))


def to_log_odds(level: float) -> float:
    level = min(max(level, 1e-6), 1 - 1e-6)
    return math.log(level / (1 - level))
