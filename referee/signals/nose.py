"""Pig's signal: a fingertip on one's own nose. A reading's level is the gap in face widths."""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.rules.holds import Onset, State
from referee.settings import NoseSettings, PlayerSettings, Settings
from referee.signals.approach import date_touch
from referee.signals.fingertip import NEAR, Fingertip, nearest_fingertip
from referee.signals.nose_cover import BARE, MODEL, Cover, OwnNose, look_at_nose
from referee.signals.protocol import Reading
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.faces import Face
from referee.vision.models import models

PLAINLY_BARE = -2.0  # log odds of cover under which the hands are not looked for
CLEAR_OF_REACH = 1.25  # a fingertip only just out of reach proves nothing either way
PRACTICE_ROOM, WIDEST_FITTED = 1.4, 0.26  # a touch in a race is sloppier than one in practice

# Seconds between looks at the hands: in a plain touch, under some other cover, and after a
# change of more than CHANGED in either of the network's log odds.
RECHECK_TOUCH, RECHECK_COVER, RECHECK_CHANGED = 4.0, 0.45, 0.15
CHANGED = 3.0
SURE_ODDS = 3.0
BENEFIT_OF_DOUBT = 2.0  # log odds
TOUCHING, STILL_TOUCHING = 0.25, 0.35  # gaps at which a touch is dated, and its date is kept
RUN_UP, TO_REST = 0.21, 0.15  # seconds before and after a touch that its dating needs
LONGEST_TO_REST = 0.35

# The network's log odds of a touch, read as a gap in face widths.
EVEN_ODDS_GAP, GAP_PER_ODDS = 0.25, 0.032
# On a small face the hand landmarks are rough and often missing. On a large one they are the
# better guide, and a missing hand suggests that the cover is a cup or a card.
SMALL_FACE, LARGE_FACE = 45, 90  # pixels
UNSEEN_HAND_GAP = 0.3
OPEN_HAND = 0.14  # added to the gap: a flat hand counts only if everything else is sure
OPEN_DOUBTED = (5.5, 9.0)  # log odds of a touch over which the landmarks lose that say
OTHER_HAND = 0.6  # a fingertip this far off says nothing about what is on the nose


class Nose:
    lag = 0.03

    def hold(self, settings: Settings) -> float:
        return settings.timing.hold

    def load(self) -> None:
        _ = models().hands, models().classifier(MODEL)

    def meter(self, recent: RecentFrames) -> "NoseMeter":
        return NoseMeter(recent)

    def glance(self, frame: Frame, face: Face) -> Reading:
        cover = look_at_nose(frame, face)
        return Reading(
            frame.time, _gap(nearest_fingertip(frame, face), cover, face), cover.covered < BARE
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
class _HandLook:
    """The last look at the hands, which stands while the nose looks the same."""

    time: float
    cover: Cover
    tip: Fingertip | None

    @property
    def is_near(self) -> bool:
        return self.tip is not None and (self.tip.gap < NEAR / 2 or self.tip.may_be_lost)

    def stands(self, now: float, cover: Cover) -> bool:
        change = max(
            abs(cover.covered - self.cover.covered), abs(cover.touched - self.cover.touched)
        )
        is_plain_touch = min(cover.touched, self.cover.touched) > SURE_ODDS and (
            self.tip is None or self.is_near
        )
        if is_plain_touch:
            return now - self.time < RECHECK_TOUCH
        return now - self.time < (RECHECK_CHANGED if change > CHANGED else RECHECK_COVER)


class NoseMeter:
    """Looks at the nose every time, and at the hands, which cost 50 times more, only when due."""

    def __init__(self, recent: RecentFrames) -> None:
        self._recent = recent
        self._hands: _HandLook | None = None
        self._nose = OwnNose()
        self._was_bare = False
        self._touches: deque[float] = deque(maxlen=3)  # averaged, to steady a dim face
        self._untouched_at: float | None = None  # the last look that found no touch
        self._touched_at: float | None = None  # and the first since that did
        self._onset: Onset | None = None
        self._on_landing = 0.0  # the log odds of a touch when it was dated

    def read(self, frame: Frame, face: Face | None, thorough: bool) -> Reading:
        if face is None:
            self._hands, self._was_bare, self._untouched_at = None, False, None
            return Reading(frame.time)
        cover = look_at_nose(frame, face, self._recent.just_before(frame))
        is_bare, was_bare = self._nose.is_bare(cover, face), self._was_bare
        if self._hands and self._hands.is_near and cover.covered > PLAINLY_BARE:
            is_bare = False  # a finger may be lost against the face
        self._was_bare = is_bare
        if is_bare or was_bare or cover.covered < BARE:
            self._touches.clear()  # or the mean would stretch a brush of the nose into a hold
        self._touches.append(cover.touched)
        cover = replace(cover, touched=statistics.fmean(self._touches))
        if was_bare and not is_bare and not (self._hands and self._hands.is_near):
            self._hands = None
            self._keep_date(frame, face, is_touched=True)
            return Reading(frame.time)  # the hand is still in flight: let it land
        if (
            is_bare
            and cover.covered < PLAINLY_BARE
            and not (thorough or (self._hands and self._hands.is_near))
        ):
            self._hands = None
        elif self._hands is None or not self._hands.stands(frame.time, cover):
            last = self._hands.tip.hand if self._hands and self._hands.tip else None
            self._hands = _HandLook(frame.time, cover, nearest_fingertip(frame, face, last))
        tip = self._hands.tip if self._hands else None
        if self._onset is None:
            self._on_landing = cover.touched
        elif tip is None or tip.may_be_lost:
            cover = replace(cover, touched=self._steadied(cover.touched))
        gap = _gap(tip, cover, face)
        is_near = gap is not None and gap < (STILL_TOUCHING if self._touched_at else TOUCHING)
        self._keep_date(frame, face, is_near or cover.touched > 0)
        return Reading(frame.time, gap, is_bare, self._onset)

    def _steadied(self, touched: float) -> float:
        """A finger that was seen to come to rest on the nose is allowed to show less well."""
        return max(touched, min(self._on_landing, touched + BENEFIT_OF_DOUBT))

    def _keep_date(self, frame: Frame, face: Face, is_touched: bool) -> None:
        """Date each touch once, when the hand has had time to come to rest."""
        if not is_touched:
            self._untouched_at, self._touched_at, self._onset = frame.time, None, None
        elif self._touched_at is None:
            self._touched_at = frame.time
        elif self._untouched_at is not None and frame.time >= self._touched_at + TO_REST:
            frames = self._recent.between(self._untouched_at - RUN_UP, frame.time)
            can_wait = frame.time < self._touched_at + LONGEST_TO_REST
            self._onset = date_touch(frames, face, self._touched_at, can_wait)
            if self._onset or not can_wait:
                self._untouched_at = None


def _gap(tip: Fingertip | None, cover: Cover, face: Face) -> float | None:
    """The landmarks' gap and the network's, weighed by how much face there is to go on."""
    if tip is not None and tip.gap > OTHER_HAND:
        tip = None
    if (tip is None and cover.touched < 0) or (tip is not None and not tip.is_own):
        return None
    by_network = max(EVEN_ODDS_GAP - GAP_PER_ODDS * cover.touched, 0.03)
    clearness = min(max((face.width - SMALL_FACE) / (LARGE_FACE - SMALL_FACE), 0), 1)
    if tip is None:
        by_landmarks, trust = UNSEEN_HAND_GAP, 0.5 * clearness
    elif tip.may_be_lost and not tip.is_open:
        by_landmarks, trust = min(tip.gap, UNSEEN_HAND_GAP), 0.25
    else:
        by_landmarks, trust = min(tip.gap, NEAR), 0.25 + 0.45 * clearness
    gap = trust * by_landmarks + (1 - trust) * min(by_network, NEAR)
    if tip and tip.is_open:
        gap += float(np.interp(cover.touched, OPEN_DOUBTED, (OPEN_HAND, 0)))
    return gap
