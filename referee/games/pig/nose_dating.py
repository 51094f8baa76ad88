"""One date for each touch of a nose, from the movement networks and from optical flow."""

import math

from referee.games.gesture.holds import Onset
from referee.games.pig.approach import date_touch
from referee.games.pig.nose_motion import Movement
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.face import Face

PLAIN = 3.5  # log odds of a touch, for a landing to be plainly seen
# The rest are in seconds.
RUN_UP, TO_REST = 0.21, 0.15  # before and after a touch, that the flow needs
LONGEST_TO_REST = 0.35
IN_FLIGHT = 0.15  # for which a finger covers a nose before it lands
FLOW_REACH = 0.08  # by which the flow may differ; any more, and it has followed something else
ERROR_PER_DISPUTE = 0.3  # of the time between the two datings


class TouchDate:
    def __init__(self, recent: RecentFrames) -> None:
        self._recent = recent
        self._untouched_at: float | None = None  # the last look that found no touch
        self._touched_at: float | None = None  # and the first since that did
        self._landed: Onset | None = None
        self._stopped: Onset | None = None
        self._is_plain = False
        self._bare_at = math.inf

    @property
    def onset(self) -> Onset | None:
        onset = agreed(self._landed, self._stopped)
        if onset is None or self._is_plain:
            return onset
        # A finger that barely shows may have been there for as long as the nose was in doubt.
        earliest = min(onset.at - onset.error, self._bare_at + IN_FLIGHT)
        return Onset.between(earliest, onset.at + onset.error)

    @property
    def is_touched(self) -> bool:
        return self._touched_at is not None

    def is_settled(self, now: float) -> bool:
        """Whether there is a date that more frames would not improve."""
        return self._landed is not None and now > self._landed.at + LONGEST_TO_REST

    def lose_sight(self) -> None:
        self._untouched_at = None

    def see_bare(self, time: float) -> None:
        self._bare_at = time

    def see(self, frame: Frame, face: Face, is_touched: bool, moved: Movement | None) -> None:
        if not is_touched:
            self._untouched_at, self._touched_at = frame.time, None
            self._landed, self._stopped, self._is_plain = None, None, False
            return
        if moved and moved.onset and not self.is_settled(frame.time):
            self._landed, self._is_plain = (
                moved.onset,
                self._is_plain or moved.cover.touched > PLAIN,
            )
        if self._touched_at is None:
            self._touched_at = frame.time
        elif self._untouched_at is not None and frame.time >= self._touched_at + TO_REST:
            frames = self._recent.between(self._untouched_at - RUN_UP, frame.time)
            can_wait = frame.time < self._touched_at + LONGEST_TO_REST
            self._stopped = date_touch(frames, face, self._touched_at, can_wait)
            if self._stopped or not can_wait:
                self._untouched_at = None


def agreed(landed: Onset | None, stopped: Onset | None) -> Onset | None:
    """The surer dating counts for more."""
    if landed is None or stopped is None:
        return landed or stopped
    dispute = min(max(stopped.at - landed.at, -FLOW_REACH), FLOW_REACH)
    share = 1 / (1 + (stopped.error / landed.error) ** 2)
    error = (1 - share) ** 0.5 * landed.error + ERROR_PER_DISPUTE * abs(dispute)
    return Onset(landed.at + share * dispute, error)
