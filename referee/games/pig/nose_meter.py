"""Measuring one nose, look after look, from a picture of it, its movement and the hand."""

import statistics
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from referee.games.gesture.protocol import Reading
from referee.games.pig.fingertip import NEAR, Fingertip, nearest_fingertip
from referee.games.pig.nose_cover import BARE, Cover, OwnNose, look_at_nose
from referee.games.pig.nose_dating import TouchDate
from referee.games.pig.nose_motion import Movement, NoseMotion
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.arrays import sigmoid
from referee.vision.face import Face

PLAINLY_BARE = -2.0  # log odds of cover under which the hands are not looked for

# Seconds between looks at the hands: in a plain touch, under some other cover, and after a
# change of more than CHANGED in either of the network's log odds.
RECHECK_TOUCH, RECHECK_COVER, RECHECK_CHANGED = 4.0, 0.45, 0.15
CHANGED = 3.0
SURE_ODDS = 3.0
BENEFIT_OF_DOUBT = 2.0  # log odds
TOUCHING, STILL_TOUCHING = 0.25, 0.35  # gaps at which a touch is dated, and its date is kept

# The movement networks. These are in log odds, but for their share of the say on a touch.
WORTH_WATCHING = -3.0  # of cover, in either a still picture or the movement
MAY_BE_TOUCHED, MAY_BE_COVERED = -2.0, 0.0  # then the nose is not bare, whatever a picture says
SEEN_BARE, LOOKS_COVERED = -4.0, 1.5  # under both, it is bare though a picture leaves doubt
MOVEMENT_SHARE = (0.7, 0.3)  # on a small face and on a large one
CATCH_UP = 0.4  # seconds of frames that are cut at one look, at the most

# The network's log odds of a touch, read as a gap in face widths.
EVEN_ODDS_GAP, GAP_PER_ODDS = 0.25, 0.032
# On a small face the hand landmarks are rough and often missing. On a large one they are the
# better guide, and a missing hand suggests that the cover is a cup or a card.
SMALL_FACE, LARGE_FACE = 45, 90  # pixels
UNSEEN_HAND_GAP = 0.3
OPEN_HAND = 0.14  # added to the gap: a flat hand counts only if everything else is sure
OPEN_DOUBTED = (5.5, 9.0)  # log odds of a touch over which the landmarks lose that say
OTHER_HAND = 0.6  # a fingertip this far off says nothing about what is on the nose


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
        self._motion: NoseMotion | None = None  # while there is anything near the nose
        self._date = TouchDate(recent)
        self._was_bare = False
        self._touches: deque[float] = deque(maxlen=3)  # averaged, to steady a dim face
        self._on_landing = 0.0  # the log odds of a touch when it was dated

    @property
    def _is_finger_near(self) -> bool:
        return self._hands is not None and self._hands.is_near

    def read(self, frame: Frame, face: Face | None, thorough: bool) -> Reading:
        if face is None:
            self._hands, self._motion, self._was_bare = None, None, False
            self._date.lose_sight()
            return Reading(frame.time)
        still = look_at_nose(frame, face, self._recent.just_before(frame))
        moved = self._watch(frame, face, still, thorough)
        is_bare, was_bare = self._is_bare(face, still, moved), self._was_bare
        self._was_bare = is_bare
        if is_bare or was_bare or still.covered < BARE:
            self._touches.clear()  # or the mean would stretch a brush of the nose into a hold
        self._touches.append(still.touched)
        cover = together(replace(still, touched=statistics.fmean(self._touches)), moved, face)
        if is_bare:
            self._date.see_bare(frame.time)
        if was_bare and not is_bare and not self._is_finger_near:
            self._hands = None
            self._date.see(frame, face, True, moved)
            return Reading(frame.time)  # the hand is still in flight: let it land
        is_idle = is_bare and cover.covered < PLAINLY_BARE and not self._is_finger_near
        tip = self._fingertip(frame, face, cover, is_idle and not thorough)
        if self._date.onset is None:
            self._on_landing = cover.touched
        elif tip is None or tip.may_be_lost:
            cover = replace(cover, touched=self._steadied(cover.touched))
        gap = finger_gap(tip, cover, face)
        is_near = gap is not None and gap < (STILL_TOUCHING if self._date.is_touched else TOUCHING)
        self._date.see(frame, face, is_near or cover.touched > 0, moved)
        return Reading(frame.time, gap, is_bare, self._date.onset)

    def _watch(self, frame: Frame, face: Face, still: Cover, thorough: bool) -> Movement | None:
        """A plainly bare nose is not followed, and a dated touch only from look to look."""
        is_wanted = thorough or still.covered > WORTH_WATCHING
        if self._motion is None and not is_wanted:
            return None
        is_settled = self._motion is not None and self._date.is_settled(frame.time)
        self._motion = self._motion or NoseMotion()
        frames = [frame] if is_settled else self._recent.between(frame.time - CATCH_UP, frame.time)
        moved = self._motion.see(frames, face)
        if moved and not is_wanted and moved.cover.covered < WORTH_WATCHING:
            self._motion = None
        return moved

    def _is_bare(self, face: Face, still: Cover, moved: Movement | None) -> bool:
        looks_bare = self._nose.is_bare(still, face)
        if self._is_finger_near and still.covered > PLAINLY_BARE:
            return False  # a finger may be lost against the face
        if moved is None:
            return looks_bare
        if moved.cover.touched > MAY_BE_TOUCHED or moved.cover.covered > MAY_BE_COVERED:
            return False
        return looks_bare or (moved.cover.covered < SEEN_BARE and still.covered < LOOKS_COVERED)

    def _fingertip(self, frame: Frame, face: Face, cover: Cover, skip: bool) -> Fingertip | None:
        if skip:
            self._hands = None
        elif self._hands is None or not self._hands.stands(frame.time, cover):
            last = self._hands.tip.hand if self._hands and self._hands.tip else None
            self._hands = _HandLook(frame.time, cover, nearest_fingertip(frame, face, last))
        return self._hands.tip if self._hands else None

    def _steadied(self, touched: float) -> float:
        """A finger that was seen to come to rest on the nose is allowed to show less well."""
        return max(touched, min(self._on_landing, touched + BENEFIT_OF_DOUBT))


def together(still: Cover, moved: Movement | None, face: Face) -> Cover:
    """Movement speaks against a touch only if it saw something else arrive: it can miss a hand."""
    if moved is None:
        return still
    share = float(np.interp(face.width, (SMALL_FACE, LARGE_FACE), MOVEMENT_SHARE))
    if moved.cover.touched < still.touched:
        share *= float(sigmoid(np.array([moved.cover.covered, -moved.cover.touched])).prod())
    return replace(still, touched=still.touched + share * (moved.cover.touched - still.touched))


def finger_gap(tip: Fingertip | None, cover: Cover, face: Face) -> float | None:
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
