"""Weighing the two scores of a tongue: how the mouth looks, and how it has moved.

The movement shows a faint tongue and dates it closely, but a real grin can pass for one, and an
odd tongue can escape it. So it never makes a signal by itself, nor overrules a plain tongue.
"""

import math
from collections import deque

from referee.games.gesture.holds import Onset
from referee.games.gesture.protocol import Reading
from referee.games.tongue.motion import Odds
from referee.games.tongue.mouth import CAUTION, Mouth
from referee.games.tongue.onset import SURE
from referee.games.tongue.rest import UNPROVEN, RestingMouth, to_level, to_log_odds
from referee.games.tongue.rise import agreed, rise

# These are in log-odds.
LOOKS_POSSIBLE = -2.0  # a mouth that scores under this makes no signal, however it moved
KEPT_IN = -3.5  # a movement score that clears a resting mouth which only looks doubtful
AT_REST, STIRRED, STEP = 1.0, 2.0, 3.5  # over this mouth's own rest
WARY = 2.0  # a stirred mouth must score this much lower to prove that its tongue is in
PLAINLY_IN = -4.0  # after moving like a tongue, a mouth must score this to prove that it was none
FAINT = -1.5  # a step to here is a tongue, if it lasts

AGREED_LOOKS, STEP_LOOKS = 2, 4  # talk can pass for either, but only for a moment
STIR_LASTS = 1.2  # seconds; the score of a very faint tongue soon fades
SETTLED = 0.45  # seconds after which a rise is not dated again
TOO_LATE = 0.05  # seconds after a tongue plainly showed; a rise then is of something else


class CombinedScore:
    def __init__(self) -> None:
        self._rest = RestingMouth()
        self._agreements: deque[float] = deque(maxlen=AGREED_LOOKS)
        self._steps: deque[float] = deque(maxlen=STEP_LOOKS)
        self._moved: Onset | None = None  # when the movement says that this tongue came out
        self._hidden_at, self._plain_since = -math.inf, math.inf
        self._stirred_at = -math.inf

    def weigh(self, still: Reading, mouth: Mouth | None, odds: Odds | None) -> Reading:
        """`still` is the reading from still pictures alone."""
        if still.level is None or mouth is None:
            self._moved, self._hidden_at = None, still.time
            self._agreements.clear()
            self._steps.clear()
            return still
        if odds is None:
            return still
        movement = min(float(odds.log_odds[-1]), SURE)
        both = (mouth.tongue + movement) / 2
        if still.in_view:
            self._rest.see(both)
        over_rest = both - self._rest.log_odds
        self._keep_date(still.time, mouth, odds, over_rest)
        log_odds = self._log_odds(to_log_odds(still.level), mouth.tongue, movement, over_rest)
        if movement > 0 and odds.log_odds.min() < KEPT_IN:
            self._stirred_at = still.time
        if still.time < self._stirred_at + STIR_LASTS and both > PLAINLY_IN:
            log_odds = max(log_odds, UNPROVEN)
        return Reading(
            still.time, to_level(log_odds), still.in_view, agreed(self._moved, still.onset)
        )

    def _log_odds(self, by_still: float, look: float, movement: float, over_rest: float) -> float:
        both, possible = (look + movement) / 2, look - LOOKS_POSSIBLE
        self._steps.append(min(min(both, movement) - FAINT, over_rest - STEP, possible))
        self._agreements.append(min(both - CAUTION, possible) if movement > 0 else -SURE)
        if movement < KEPT_IN and over_rest < AT_REST:
            return min(by_still, both)
        doubt = min(both + WARY * (over_rest > STIRRED), UNPROVEN)
        held = [min(run) for run in (self._agreements, self._steps) if len(run) == run.maxlen]
        return min(max(by_still, doubt, *(each for each in held if each > 0)), SURE)

    def _keep_date(self, now: float, mouth: Mouth, odds: Odds, over_rest: float) -> None:
        if mouth.tongue < 0:
            self._plain_since = math.inf
        elif mouth.evidence > 0:
            self._plain_since = min(self._plain_since, now)
        if over_rest < STIRRED:
            self._moved = None
            return
        moved = rise(odds, self._hidden_at)
        if moved is None or moved.at >= self._plain_since + TOO_LATE:
            return
        if self._moved is None or now < moved.at + SETTLED:
            self._moved = moved
