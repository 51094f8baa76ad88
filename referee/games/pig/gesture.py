"""Pig's signal: a fingertip on one's own nose. A reading's level is the gap in face widths."""

import math
import statistics
from collections.abc import Sequence

from referee.games.gesture.holds import State
from referee.games.gesture.protocol import Reading
from referee.games.pig.fingertip import nearest_fingertip
from referee.games.pig.nose_cover import BARE, MODEL, look_at_nose
from referee.games.pig.nose_meter import NoseMeter, finger_gap
from referee.games.pig.nose_motion import CROP_MODEL, MOTION_MODEL
from referee.settings.thresholds import NoseSettings, PlayerSettings, Settings
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.face import Face
from referee.vision.models import models

CLEAR_OF_REACH = 1.25  # a fingertip only just out of reach proves nothing either way
PRACTICE_ROOM, WIDEST_FITTED = 1.4, 0.26  # a touch in a race is sloppier than one in practice


class Nose:
    lag = 0.03

    def hold(self, settings: Settings) -> float:
        return settings.timing.hold

    def load(self) -> None:
        _ = models().hands
        for name in (MODEL, CROP_MODEL, MOTION_MODEL):
            models().classifier(name)

    def meter(self, recent: RecentFrames) -> NoseMeter:
        return NoseMeter(recent)

    def glance(self, frame: Frame, face: Face) -> Reading:
        cover = look_at_nose(frame, face)
        return Reading(
            frame.time,
            finger_gap(nearest_fingertip(frame, face), cover, face),
            cover.covered < BARE,
        )

    def state(self, reading: Reading, settings: Settings) -> State:
        gap = math.inf if reading.level is None else reading.level
        if gap <= settings.nose.reach:
            return State.UP
        is_clear = reading.in_view and gap > CLEAR_OF_REACH * settings.nose.reach
        return State.DOWN if is_clear else State.UNKNOWN

    def score(self, reading: Reading, settings: Settings) -> float:
        return (
            0.0 if reading.level is None else 1 / (1 + (reading.level / settings.nose.reach) ** 4)
        )

    def fit_to_practice(
        self, readings: Sequence[Reading], settings: Settings
    ) -> PlayerSettings | None:
        gaps = [r.level for r in readings if r.level is not None and r.level <= settings.nose.reach]
        wanted = min(PRACTICE_ROOM * statistics.median(gaps), WIDEST_FITTED) if gaps else 0
        if wanted <= settings.nose.reach:
            return None
        return PlayerSettings(nose=NoseSettings(reach=round(wanted, 2)))
