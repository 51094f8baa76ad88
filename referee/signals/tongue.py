"""Tongue's signal: the tongue out. A reading's level is how sure that is, from 0 to 1."""

import statistics
from collections import deque
from collections.abc import Sequence

from referee.rules.holds import Onset, State
from referee.settings import PlayerSettings, Settings, TongueSettings
from referee.signals.protocol import Reading
from referee.signals.tongue_mouth import MODEL, Mouth, look_at_mouth, mouth_region
from referee.signals.tongue_onset import LOOK_BACK, SURE, emergence, follow_back
from referee.signals.tongue_rest import RestingMouth, practice_threshold, to_level, to_log_odds
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.faces import Face
from referee.vision.models import models

BARE = 0.3  # a mouth less likely than this to be covered is in view
MAX_TURN = 0.8  # the sine of 53 degrees; further round, the lips may hide a small tongue
AVERAGED = 0.25  # seconds of looks: talk and laughter raise the score only for moments
# These are in log-odds.
DOUBT = 1.0  # under the threshold, within which a score proves nothing either way
SURELY_IN = -2.0  # and no threshold turns a higher score than this into proof of no tongue
RAISED = -1.5  # from which a rise is dated: under any threshold worth setting
FRESH_RISE = 2.0  # a score that climbs this much further is dated again
WEAK = 2.0  # a rise to less than this may have been a smile, with the tongue still to come
STALE_AFTER = 0.45  # seconds


class Tongue:
    lag = 0.2

    def load(self) -> None:
        models().classifier(MODEL)

    def meter(self, recent: RecentFrames) -> "TongueMeter":
        return TongueMeter(recent)

    def glance(self, frame: Frame, face: Face) -> Reading:
        mouth = look_at_mouth(frame, mouth_region(face))
        if mouth.is_hidden:
            return Reading(frame.time)
        return Reading(frame.time, to_level(min(mouth.tongue, SURE)), _is_in_view(face, mouth))

    def state(self, reading: Reading, settings: Settings) -> State:
        if reading.level is None:
            return State.UNKNOWN
        threshold = settings.tongue.threshold
        if reading.level >= threshold:
            return State.UP
        is_clear = to_log_odds(reading.level) < min(to_log_odds(threshold) - DOUBT, SURELY_IN)
        return State.DOWN if reading.in_view and is_clear else State.UNKNOWN

    def score(self, reading: Reading, settings: Settings) -> float:
        return reading.level or 0.0

    def fit_to_practice(
        self, readings: Sequence[Reading], settings: Settings
    ) -> PlayerSettings | None:
        levels = [r.level for r in readings if r.level is not None and r.in_view]
        threshold = practice_threshold(levels)
        if threshold is None or abs(threshold - settings.tongue.threshold) < 0.1:
            return None
        return PlayerSettings(tongue=TongueSettings(threshold=threshold))


class TongueMeter:
    """Scores one mouth against its own rest, and looks back when the score has risen."""

    def __init__(self, recent: RecentFrames) -> None:
        self._recent = recent
        self._rest = RestingMouth()
        self._looks: deque[tuple[float, float]] = deque()  # times and log-odds
        self._dated: float | None = None  # the averaged log-odds when the rise was dated
        self._onset: Onset | None = None

    def read(self, frame: Frame, face: Face | None, thorough: bool) -> Reading:
        mouth = None if face is None else look_at_mouth(frame, mouth_region(face))
        if face is None or mouth is None or mouth.is_hidden:
            self._looks.clear()
            self._dated = self._onset = None
            return Reading(frame.time)
        in_view = _is_in_view(face, mouth)
        if in_view:
            self._rest.see(mouth.tongue)
        now = min(self._rest.steady(mouth.tongue), SURE)
        log_odds = self._average(frame.time, now)
        if log_odds < RAISED:
            self._dated = self._onset = None
        elif self._dated is None or log_odds > self._dated + FRESH_RISE:
            self._date(frame, face, now, log_odds)
        # The average lags, so it must not vouch for a mouth whose score has just jumped.
        level = to_level(max(log_odds, min(now, SURELY_IN + 0.01)))
        return Reading(frame.time, level, in_view, self._onset_by(frame.time))

    def _onset_by(self, now: float) -> Onset | None:
        """If a weak rise only passes the threshold much later, it may have begun at either time."""
        onset = self._onset
        if onset is None or self._dated is None or self._dated > WEAK:
            return onset
        if now - onset.at < STALE_AFTER:
            return onset
        earliest = onset.at - onset.error
        return Onset((earliest + now) / 2, (now - earliest) / 2)

    def _average(self, time: float, log_odds: float) -> float:
        self._looks.append((time, log_odds))
        while self._looks[0][0] < time - AVERAGED:
            self._looks.popleft()
        return statistics.fmean(value for _, value in self._looks)

    def _date(self, frame: Frame, face: Face, now: float, average: float) -> None:
        self._onset = None
        if len(self._looks) > 1 and now > self._looks[-2][1] + FRESH_RISE:
            return  # still on its way: the next look will show the whole rise
        self._dated = max(now, average)
        frames = self._recent.between(frame.time - LOOK_BACK, frame.time)
        rise = follow_back(frames, face, self._rest.log_odds) if frames else None
        self._onset = emergence(rise) if rise else None


def _is_in_view(face: Face, mouth: Mouth) -> bool:
    return mouth.covered < BARE and abs(face.turn) < MAX_TURN
