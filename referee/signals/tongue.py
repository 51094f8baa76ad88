"""Tongue's signal: the tongue out. A reading's level is how sure that is, from 0 to 1."""

from collections.abc import Sequence

from referee.rules.holds import Onset, State
from referee.settings import PlayerSettings, Settings, TongueSettings
from referee.signals.protocol import Reading
from referee.signals.tongue_mouth import MODEL, Mouth, look_at_mouth, mouth_region
from referee.signals.tongue_onset import HIDDEN, LOOK_BACK, SURE, emergence, follow_back
from referee.signals.tongue_rest import RestingMouth, practice_threshold, to_level, to_log_odds
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.faces import Face
from referee.vision.models import models

MAX_LEVEL = 0.995  # the network is never surer than this on real faces
BARE = 0.3  # a mouth less likely than this to be covered is in view
MAX_TURN = 0.8  # the sine of 53 degrees; further round, the lips may hide a small tongue
DOUBT = 1.2  # log-odds under the threshold in which a score proves nothing either way
RAISED = -1.2  # log-odds from which a rise is dated: under any threshold worth setting
FRESH_RISE = 2.0  # log-odds; a score that climbs this much further is dated again


class Tongue:
    lag = 0.08

    def load(self) -> None:
        models().classifier(MODEL)

    def meter(self, recent: RecentFrames) -> "TongueMeter":
        return TongueMeter(recent)

    def glance(self, frame: Frame, face: Face) -> Reading:
        mouth = look_at_mouth(frame, mouth_region(face))
        return _reading(frame, face, mouth, mouth.tongue)

    def state(self, reading: Reading, settings: Settings) -> State:
        if reading.level is None:
            return State.UNKNOWN
        threshold = settings.tongue.threshold
        if reading.level >= threshold:
            return State.UP
        # A threshold set very high misses tongues, but must not turn them into proof of none.
        is_clear = to_log_odds(reading.level) < min(to_log_odds(threshold) - DOUBT, 1.0)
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
        self._last: float | None = None  # the last look's log-odds, if they were raised
        self._dated: float | None = None  # the log-odds when the rise was dated
        self._onset: Onset | None = None

    def read(self, frame: Frame, face: Face | None, thorough: bool) -> Reading:
        if face is None:
            self._last = self._dated = self._onset = None
            return Reading(frame.time)
        mouth = look_at_mouth(frame, mouth_region(face))
        if _is_in_view(face, mouth):
            self._rest.see(mouth.tongue)
        log_odds = self._rest.steady(mouth.tongue)
        if log_odds < RAISED or mouth.covered > HIDDEN:
            self._last = self._dated = self._onset = None
        else:
            self._date(frame, face, min(log_odds, SURE))
        return _reading(frame, face, mouth, log_odds, self._onset)

    def _date(self, frame: Frame, face: Face, log_odds: float) -> None:
        last, self._last = self._last, log_odds
        if self._dated is not None and log_odds < self._dated + FRESH_RISE:
            return
        self._onset = None
        if last is None or log_odds > last + FRESH_RISE:
            return  # still on its way: the next look will show the whole rise
        self._dated = log_odds
        frames = self._recent.between(frame.time - LOOK_BACK, frame.time)
        rise = follow_back(frames, face, self._rest.log_odds) if frames else None
        self._onset = emergence(rise) if rise else None


def _is_in_view(face: Face, mouth: Mouth) -> bool:
    return mouth.covered < BARE and abs(face.turn) < MAX_TURN


def _reading(
    frame: Frame, face: Face, mouth: Mouth, log_odds: float, onset: Onset | None = None
) -> Reading:
    if mouth.covered > HIDDEN and mouth.tongue < 0:
        return Reading(frame.time)
    return Reading(frame.time, min(to_level(log_odds), MAX_LEVEL), _is_in_view(face, mouth), onset)
