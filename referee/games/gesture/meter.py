"""Turns one face's frames into evidence, look after look."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from referee.games.gesture.crops import SteadyCrops, is_repeat
from referee.games.gesture.evidence import LONGEST_STEP, Evidence, State, to_chance, to_log_odds
from referee.games.gesture.model import WINDOW, SignalModel, chances, context, look_features
from referee.games.gesture.protocol import Gesture
from referee.video.frame import Frame, Image
from referee.video.recent import RecentFrames, thinned
from referee.vision.arrays import Floats
from referee.vision.face import BLINK, Face

HINDSIGHT = 0.15  # seconds of later frames that the model sees before a frame's chances are given
# Frames are skipped between two looks that are both this sure of a signal, or both of none.
BEYOND_DOUBT = 0.9, 0.99
# Pixels across a small face and a large one, where a signal is unmistakable and a doubt is a no.
CAUTIOUS_AT = 35, 70
RECENT_LOOKS = 3  # these span the hindsight
REST_LOOKS = 30  # the mean of this many clear looks is the face at rest


class _Row(NamedTuple):
    time: float
    features: Floats
    is_look: bool


class Meter:
    """`measure` drives it, so that many faces share each run of a network."""

    def __init__(self, gesture: Gesture, recent: RecentFrames) -> None:
        self._gesture, self._recent = gesture, recent
        self._crops, self._check = SteadyCrops(gesture.framing), gesture.check()
        self._rows: deque[_Row] = deque(maxlen=WINDOW)
        self._rest: deque[Floats] = deque(maxlen=REST_LOOKS)
        self._frames: list[Frame] = []  # new at this look
        self._crop: Image | None = None  # the last one
        self._looks = deque([-math.inf], maxlen=RECENT_LOOKS)  # log-odds of a signal
        self._sure_of = np.zeros(2, bool)  # at the last look: of a signal, and of none
        self._pending: list[Evidence] = []  # waiting for hindsight
        self._looked_at = self._told_until = -math.inf
        self._signalling = 0.0  # as last told

    def take_frames(self, now: float, face: Face) -> bool:
        """Whether this face has changed at all since the last look."""
        since = max(self._looked_at, now - BLINK)
        frames = list(thinned(reversed(self._recent.between(since, now))))[::-1]
        fresh = [frame for last, frame in pairwise(frames) if not is_repeat(last, frame, face)]
        is_first = not self._rows or len(frames) == 1
        self._frames, self._looked_at = frames[-1:] if is_first else fresh, now
        return bool(self._frames)

    def cut_look(self, face: Face) -> Image:
        return self._gesture.framing.cut_look(self._frames[-1], face)

    def cut_movement(self, face: Face, look: Floats) -> list[tuple[Image, Image]]:
        """Each crop that is worth weighing, with the one before it."""
        sure_of = chances(look) > BEYOND_DOUBT
        self._looks.append(to_log_odds(chances(look)[0]))
        if (sure_of & self._sure_of).any():
            del self._frames[:-1]
        self._sure_of = sure_of
        crops = self._crops.extend(self._frames, face)
        earlier = [crops[0] if self._crop is None else self._crop, *crops[:-1]]
        self._crop = crops[-1]
        return list(zip(crops, earlier, strict=True))

    def window(self, movement: Floats, look: Floats) -> Floats:
        """(WINDOW, INPUTS), with the oldest frame repeated while there are too few."""
        for frame, moved in zip(self._frames, movement, strict=True):
            features = np.append(moved, look_features(look))
            self._rows.append(_Row(frame.time, features, frame is self._frames[-1]))
        rows = [self._rows[0]] * (WINDOW - len(self._rows)) + list(self._rows)
        times, seen, is_look = map(np.array, zip(*rows, strict=True))
        from_rest = seen - np.mean(self._rest, axis=0) if self._rest else 0 * seen
        return np.hstack([seen, from_rest, context(times, is_look, bool(self._rest))])

    def take_chances(self, odds: Floats) -> None:
        """The model's word on the last window."""
        rows, self._pending = list(self._rows), []
        before = [-math.inf, *(row.time for row in rows[:-1])]
        for last, row, own in zip(before, rows, chances(odds[-len(rows) :]).tolist(), strict=True):
            if row.time <= self._told_until:
                continue
            if row.time - last <= 2 * LONGEST_STEP and (last + row.time) / 2 > self._told_until:
                self._pending.append(Evidence((last + row.time) / 2, *own[0]))
            self._pending.append(evidence := Evidence(row.time, *own[1]))
            if row.is_look and self._is_ripe(evidence) and evidence.state is State.DOWN:
                self._rest.append(row.features)
        newest = self._pending[-1]
        self._sure_of &= np.array([newest.signalling, newest.clear]) > BEYOND_DOUBT

    def tell(self, frame: Frame, face: Face | None) -> list[Evidence]:
        """What is new and will not be revised. `face` is None if out of sight."""
        is_moving, self._frames = bool(self._frames), []
        told = [each for each in self._pending if not is_moving or self._is_ripe(each)]
        del self._pending[: len(told)]
        if told:
            self._signalling = told[-1].signalling
        if not is_moving and frame.time > (told[-1].time if told else self._told_until):
            # A stuck picture keeps up a signal that it shows, but never proves that there is none.
            told.append(Evidence(frame.time, self._signalling if face else 0.0))
        self._told_until, self._looked_at = told[-1].time if told else self._told_until, frame.time
        return self._checked(told, frame, face) if face and told else told

    def _checked(self, told: list[Evidence], frame: Frame, face: Face) -> list[Evidence]:
        strength = to_log_odds(max(each.signalling for each in (*told, *self._pending[-1:])))
        later = self._gesture.dated_at * max(strength, 0)
        # Only the look has learnt from many real faces, so it has half the say in whether there is
        # a signal. That scales every chance alike, and so has no bearing on when it began.
        caution = float(np.interp(face.width, CAUTIOUS_AT, self._gesture.caution))
        log_odds = (strength + max(self._looks)) / 2 - caution
        believed = to_chance(self._check(log_odds, told[-1].clear, frame, face))
        plainness = self._gesture.plainness(face)
        if strength < 0:  # the model sees only that something is in the way, and that must date it
            told = [each._replace(signalling=believed * (1 - each.clear)) for each in told]
        else:
            told = [e.put_off(later).scaled(believed / to_chance(strength - later)) for e in told]
        return [each._replace(clear=each.clear * plainness) for each in told]

    def _is_ripe(self, evidence: Evidence) -> bool:
        return evidence.time <= self._looked_at - HINDSIGHT


def measure(model: SignalModel, now: float, faces: Sequence[tuple[Meter, Face]]) -> None:
    """Runs each of the model's stages once, for all these faces."""
    if not (faces := [(meter, face) for meter, face in faces if meter.take_frames(now, face)]):
        return
    looks = model.look([meter.cut_look(face) for meter, face in faces])
    jobs = list(zip(faces, looks, strict=True))
    cuts = [meter.cut_movement(face, look) for (meter, face), look in jobs]
    moved = model.movement(*zip(*(pair for own in cuts for pair in own), strict=True))
    own_moves = np.split(moved, np.cumsum([len(own) for own in cuts])[:-1])
    windows = [m.window(own, look) for ((m, _), look), own in zip(jobs, own_moves, strict=True)]
    for (meter, _), odds in zip(faces, model.sequence(windows), strict=True):
        meter.take_chances(odds)
