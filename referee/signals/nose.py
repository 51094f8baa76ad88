"""Pig's signal: a fingertip on one's own nose. A reading's level is the gap in face widths."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.rules.holds import Onset, State
from referee.settings import NoseSettings, PlayerSettings, Settings
from referee.signals.approach import LOOK_BACK, arrival, follow_back
from referee.signals.fingertip import NEAR, Fingertip, nearest_fingertip
from referee.signals.nose_cover import Cover, look_at_nose
from referee.signals.protocol import Reading
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.faces import Face
from referee.vision.hands import Hand
from referee.vision.models import models

BARE = 0.3  # a nose less likely than this to be covered is bare
CLEAR_OF_REACH = 1.25  # a fingertip only just out of reach proves nothing either way
RECHECK_TOUCH, RECHECK_COVER = 2.0, 0.45  # seconds between looks at a hand that stays put
PRACTICE_ROOM, WIDEST_FITTED = 1.4, 0.26  # a touch in a race is sloppier than one in practice
CHANGED = 0.3  # a change in either probability that calls for a fresh look at the hand


class Nose:
    lag = 0.03

    def load(self) -> None:
        _ = models().hands, models().classifier("nose.onnx")

    def meter(self, recent: RecentFrames) -> "NoseMeter":
        return NoseMeter(recent)

    def glance(self, frame: Frame, face: Face) -> Reading:
        cover = look_at_nose(frame, face)
        return Reading(
            frame.time, _gap(nearest_fingertip(frame, face), cover), cover.covered < BARE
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


@dataclass(frozen=True)
class _Look:
    """The last look at the hands, which stands while the nose looks the same."""

    time: float
    cover: Cover
    hand: Hand | None
    gap: float | None
    onset: Onset | None = None
    is_moving: bool = False

    def stands(self, now: float, cover: Cover) -> bool:
        has_changed = (
            max(abs(cover.covered - self.cover.covered), abs(cover.touched - self.cover.touched))
            > CHANGED
        )
        is_touch = self.gap is not None and self.gap < NEAR / 4 and cover.touched > 0.5
        lasts = RECHECK_TOUCH if is_touch else RECHECK_COVER
        return not (has_changed or self.is_moving) and now - self.time < lasts


class NoseMeter:
    """Looks at the nose every time, and at the hands, which cost 50 times more, only when due."""

    def __init__(self, recent: RecentFrames) -> None:
        self._recent = recent
        self._look: _Look | None = None
        self._was_bare = False

    def read(self, frame: Frame, face: Face | None, thorough: bool) -> Reading:
        if face is None:
            self._look, self._was_bare = None, False
            return Reading(frame.time)
        cover = look_at_nose(frame, face)
        is_bare, was_bare = cover.covered < BARE, self._was_bare
        self._was_bare = is_bare
        look = self._look
        if look is None or not look.stands(frame.time, cover):
            finger_was_near = look is not None and look.gap is not None and look.gap < NEAR / 2
            if is_bare and not (thorough or finger_was_near):
                self._look = None
                return Reading(frame.time, in_view=True)
            if was_bare and not is_bare:
                self._look = None
                return Reading(frame.time)  # the hand is still in flight: let it land
            look = self._look = self._look_at_hands(frame, face, cover)
        if look.is_moving:
            return Reading(frame.time)
        return Reading(frame.time, look.gap, is_bare, look.onset)

    def _look_at_hands(self, frame: Frame, face: Face, cover: Cover) -> _Look:
        last = self._look
        tip = nearest_fingertip(frame, face, last.hand if last else None)
        look = _Look(frame.time, cover, tip.hand if tip else None, _gap(tip, cover))
        if tip is None or look.gap is None or look.gap > NEAR:
            return look
        since = frame.time - LOOK_BACK
        was_at_rest = (
            last is not None and last.gap is not None and last.gap <= NEAR and not last.is_moving
        )
        if last and was_at_rest:
            since = max(since, last.time - 0.1)
        path = follow_back(self._recent.between(since, frame.time), face, tip.hand.knuckles)
        onset = arrival(path)
        if onset is not None and path.is_moving and not (last and last.is_moving):
            return replace(look, is_moving=True)
        return replace(look, onset=onset or (last.onset if last and was_at_rest else None))


def _gap(tip: Fingertip | None, cover: Cover) -> float | None:
    return tip.gap if tip is not None and tip.is_own else None
