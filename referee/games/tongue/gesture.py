"""Tongue's signal: the tongue out. A reading's level is how sure that is, from 0 to 1."""

from collections.abc import Sequence

from referee.games.gesture.holds import State
from referee.games.gesture.protocol import Reading
from referee.games.gesture.steady_crops import SteadyCrops
from referee.games.tongue.combined_score import CombinedScore
from referee.games.tongue.motion import CROP_MODEL, MOTION_MODEL, MOUTH, MouthMotion
from referee.games.tongue.mouth import CAUTION, MODEL, is_in_view, look_at_mouth, mouth_region
from referee.games.tongue.onset import SURE
from referee.games.tongue.rest import SURELY_IN, practice_threshold, to_level, to_log_odds
from referee.games.tongue.still_scores import StillScorer
from referee.settings.thresholds import PlayerSettings, Settings, TongueSettings
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.face import Face
from referee.vision.models import models

EXTRA_HOLD = 0.1  # seconds: a shout or a grimace shows the tongue for about a third of a second
DOUBT = 1.0  # log-odds under the threshold, within which a score proves nothing either way
CATCH_UP = 0.45  # seconds of frames that are cut at one look, at the most


class Tongue:
    lag = 0.3

    def hold(self, settings: Settings) -> float:
        return settings.timing.hold + EXTRA_HOLD

    def load(self) -> None:
        for name in (MODEL, CROP_MODEL, MOTION_MODEL):
            models().classifier(name)

    def meter(self, recent: RecentFrames) -> "TongueMeter":
        return TongueMeter(recent)

    def glance(self, frame: Frame, face: Face) -> Reading:
        mouth = look_at_mouth(frame, mouth_region(face))
        if mouth.is_hidden:
            return Reading(frame.time)
        # A photo is a pose that is held, so a quiet tongue in it is not put down to talk.
        return Reading(
            frame.time, to_level(min(mouth.tongue - CAUTION, SURE)), is_in_view(face, mouth)
        )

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
    def __init__(self, recent: RecentFrames) -> None:
        self._recent = recent
        self._still = StillScorer(recent)
        self._crops, self._motion = SteadyCrops(MOUTH), MouthMotion()
        self._combined = CombinedScore()

    def read(self, frame: Frame, face: Face | None, thorough: bool) -> Reading:
        mouth = odds = None
        if face is not None:
            mouth = look_at_mouth(frame, mouth_region(face), self._recent.just_before(frame))
            frames = self._recent.between(frame.time - CATCH_UP, frame.time)
            if cuts := self._crops.extend(frames, face):
                odds = self._motion.see(cuts, mouth.tongue)
        return self._combined.weigh(self._still.read(frame, face, mouth), mouth, odds)
