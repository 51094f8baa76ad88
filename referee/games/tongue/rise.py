"""Dating a tongue by the rise in its movement score, checked against the look back at it."""

import numpy as np

from referee.games.gesture.holds import Onset
from referee.games.gesture.steady_crops import crossing, gap_at
from referee.games.tongue.motion import Odds

# These are in log-odds.
PARTING = -1.0  # a rise must pass this
MIN_RISE, CLEAR_RISE = 4.0, 10.0
BOTTOM = -10.0  # with hindsight, a mouth about to move scores far under its rest
STEEP = 1.5  # either side of a rise's middle

RISE_WITHIN = 0.8  # seconds
LOOK_REACH = 0.08  # seconds by which the other dating may differ; any more is a slow tongue
EVEN_AT = 1.7  # its error over ours, at which the two count alike
LOOK_LATE = 0.02  # seconds; it dates the middle of the movement, when the tip is already out
BASE_ERROR = 0.016  # seconds
ERROR_PER_GAP = 0.25  # of the time between frames
ERROR_PER_SLOWNESS = 0.3  # of the time that the steep part took
ERROR_PER_DOUBT = 0.008  # seconds for each of the log-odds by which the rise is under CLEAR_RISE
ERROR_PER_DISPUTE = 0.25  # of the time between the two datings
ALONE_ERROR = 0.01  # seconds more, if only the movement was dated


def rise(odds: Odds, hidden_at: float) -> Onset | None:
    """When the score rose, if it has lately done so in plain view."""
    lately = odds.times > max(odds.times[-1] - RISE_WITHIN, hidden_at)
    times, log_odds = odds.times[lately], odds.log_odds[lately]
    if len(times) < 4:
        return None
    low, high = max(float(np.quantile(log_odds, 0.2)), BOTTOM), float(log_odds[-3:].mean())
    if not low <= PARTING <= high or high - low < MIN_RISE:
        return None
    # A sure score crosses even odds as the tip shows. A faint one may never get that far.
    middle = min((low + high) / 2, 0)
    before, at, after = (crossing(times, log_odds, middle + by) for by in (-STEEP, 0, STEEP))
    gap = gap_at(times, at)
    error = (
        BASE_ERROR
        + ERROR_PER_GAP * gap
        + 0.8 * max(gap - 0.07, 0)  # frames were lost, and it may have come at any time between
        + ERROR_PER_SLOWNESS * (after - before)
        + ERROR_PER_DOUBT * max(CLEAR_RISE - (high - low), 0)
    )
    return Onset(at, error)


def agreed(moved: Onset | None, looked: Onset | None) -> Onset | None:
    """The surer dating counts for more."""
    looked = looked and Onset(looked.at - LOOK_LATE, looked.error)
    if moved is None:
        return looked
    if looked is None:
        return Onset(moved.at, moved.error + ALONE_ERROR)
    dispute = min(max(looked.at - moved.at, -LOOK_REACH), LOOK_REACH)
    share = 1 / (1 + (looked.error / moved.error / EVEN_AT) ** 3)
    at = moved.at + share * dispute
    error = moved.error + ERROR_PER_DISPUTE * abs(dispute)
    # The movement is slow to know a kind of tongue that it has not met.
    return Onset.between(min(at - error, looked.at + looked.error), at + error)
