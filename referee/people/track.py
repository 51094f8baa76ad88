"""Keeping hold of one person's face from look to look."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.video.frame import Frame, Image
from referee.vision.faces import CLEAR, FAINT, Face, FaceModels, Mark
from referee.vision.region import Points, Region, distance
from referee.vision.search import covers

REFIT_EVERY = 0.28  # seconds; between fits, the face is slid to where its pixels went
STEADY_MATCH = 0.88  # correlation under which the face has changed enough to fit again
COVERED_MATCH = 0.7  # the mesh gives up under a hand, but the eyes and brow still match this well
NOISY, DIM = 8.0, -2.0  # presences: worth averaging frames for, and enough with a fair match
DIM_MATCH = 0.45
COVERED_FOR = 2.0  # seconds that an old fit may stand in for a covered face
SEARCH_EVERY = 0.25  # seconds between searches for a lost face
BLINK = 0.45  # seconds: a face that is back this soon is the same face
STAY_PUT = 0.18  # seconds that any other must keep its place before we take its word
LIKENESS_LASTS = 2.0  # seconds; renewed, so that a lamp switched on is no sign of life
HOME_DRIFT = 6.0  # seconds over which home follows someone who has shifted their chair
MAX_LEAN = 2.5  # face widths from home, for a face that was followed all the way
MAX_RETURN = 1.8  # and for one that turns up again
SIZE_CHANGE = 1.45  # a face this much larger or smaller is someone in front or behind

_PATCH, _SLIDE = 28, 8  # pixels: the upper face as remembered, and how far it is looked for
_PATCH_SPAN = 0.95  # face widths
_GLIMPSES = 40


@dataclass(frozen=True)
class Glimpse:
    time: float
    centre: Points
    presence: float
    change: float  # how unlike its last likeness the face looks, 0 to 1


class Track:
    """A face that may or may not be a player's, and the place where it belongs."""

    def __init__(self, frame: Frame, face: Face) -> None:
        self.face = face  # as last seen
        self.home = face.centre
        self.width = face.width
        self.first_seen = self.last_seen = frame.time
        self.in_view = True
        self.is_seated = False
        self.found_in: Frame | None = frame  # kept until they have a seat
        self.glimpses: deque[Glimpse] = deque(maxlen=_GLIMPSES)
        self.sure_at = frame.time  # since when an old fit may have been standing in
        self._searched_at = self._tried_at = frame.time
        self._returned: tuple[float, Points] | None = None
        self._take_likeness(frame, face)
        self._remember(frame, face)
        self._note(frame, face)

    def follow(
        self,
        models: FaceModels,
        frame: Frame,
        others: Sequence["Place"],
        before: Sequence[Frame] = (),
    ) -> Face | None:
        """This person's face in a later frame, or None if it is out of sight.

        A frame or two from just `before` it help with a dim face.
        """
        face = self._find(models, frame, others, before if self.face.presence < NOISY else ())
        if face is not None and not self.in_view:
            self._returned = frame.time, face.centre
        self.in_view = face is not None
        if face is None:
            return None
        self.face = face
        if self._is_passing(frame.time, face):
            return None
        self._note(frame, face)
        return face

    @property
    def place(self) -> "Place":
        x, y = map(float, self.home)
        return Place(x, y, self.width, self.face if self.in_view else None)

    def _is_passing(self, now: float, face: Face) -> bool:
        """Whether a face that turned up here may be a passer-by's: it has yet to stay put."""
        if self._returned is None:
            return False
        since, where = self._returned
        if distance(face.centre, where) > 0.3 * self.width:
            self._returned = now, face.centre
        elif now - since >= STAY_PUT or since - self.last_seen < BLINK:
            self._returned = None
        return self._returned is not None

    def _find(
        self, models: FaceModels, frame: Frame, others: Sequence["Place"], before: Sequence[Frame]
    ) -> Face | None:
        slid, match = self._slide(frame)
        if match >= STEADY_MATCH and frame.time - self._tried_at < REFIT_EVERY:
            return slid
        self._tried_at = frame.time
        is_alike = match >= COVERED_MATCH
        face = models.fit(frame, (slid if is_alike else self.face).region, FAINT, before)
        if face is not None and not self._is_own(face, others):
            face = None
        if face is None or face.presence < CLEAR:
            # A faint fit may be a dim face, a covered one, or the mesh wandering off.
            if is_alike and frame.time - self.sure_at < COVERED_FOR:
                if face is None or face.presence < 0 or not _agree(face, slid):
                    return slid
                self._remember(frame, face)
                return face
            faint, face = face, self._search(models, frame, others)
            # The detector misses many a dim face that the mesh and the likeness half vouch for.
            is_dim = faint is not None and faint.presence > DIM and match >= DIM_MATCH
            if face is None and faint and is_dim and _agree(faint, slid):
                self._remember(frame, faint)
                return faint
        if face is not None:
            self.sure_at = frame.time
            self._remember(frame, face)
        return face

    def _search(self, models: FaceModels, frame: Frame, others: Sequence["Place"]) -> Face | None:
        if frame.time - self.last_seen > BLINK and frame.time - self._searched_at < SEARCH_EVERY:
            return None
        self._searched_at = frame.time
        hits = models.detect(frame, Region.at(self.home, 7 * self.width), min_score=0.35)
        hits.sort(key=lambda hit: distance(hit.region.centre, self.home))
        for hit in hits[:2]:
            is_taken = any(o.face and covers(o.face, hit.region.centre) for o in others)
            if is_taken or distance(hit.region.centre, self.home) > MAX_LEAN * self.width:
                continue
            face = models.confirm(frame, hit)
            if face is not None and self._is_own(face, others):
                return face
        return None

    def _is_own(self, face: Face, others: Sequence["Place"]) -> bool:
        if not 1 / SIZE_CHANGE < face.width / self.width < SIZE_CHANGE:
            return False
        away = distance(face.centre, self.home)
        nearer_homes = [o for o in others if distance(face.centre, np.array([o.x, o.y])) < away]
        if any(other.face and covers(other.face, face.centre) for other in others):
            # Two heads have met. The face is ours only if nobody else could have leant here.
            return self.in_view and away < 0.5 * self.width and not nearer_homes
        if self.in_view and covers(self.face, face.centre):
            return away < MAX_LEAN * self.width
        return away < MAX_RETURN * self.width and not nearer_homes

    def _slide(self, frame: Frame) -> tuple[Face, float]:
        """The last fitted face moved to where its upper half matches best, and how well."""
        shift = self.face.centre - self._fitted.centre
        step = self._patch_area.size / _PATCH
        pixels = _PATCH + 2 * _SLIDE
        x, y = self._patch_area.centre + shift
        around = _grey(frame, Region(x, y, step * pixels), pixels)
        matches = cv2.matchTemplate(around, self._patch, cv2.TM_CCOEFF_NORMED)
        _, best, _, corner = cv2.minMaxLoc(matches)
        shift = shift + (np.array(corner) - _SLIDE) * step
        return replace(self._fitted, points=self._fitted.points + np.append(shift, 0)), best

    def _remember(self, frame: Frame, face: Face) -> None:
        self._fitted = face
        self._patch_area = Region.at(face[Mark.BETWEEN_EYES], _PATCH_SPAN * face.width)
        self._patch = _grey(frame, self._patch_area, _PATCH)

    def _note(self, frame: Frame, face: Face) -> None:
        settled_for = min(frame.time - self.first_seen + 0.1, HOME_DRIFT)
        weight = min(frame.time - self.last_seen, 0.2) / settled_for
        self.home = self.home + weight * (face.centre - self.home)
        self.width += weight * (face.width - self.width)
        self.last_seen = frame.time
        if self.is_seated:
            return  # glimpses serve only to tell players from scenery
        pixels = _PATCH + 6
        area = Region.at(face.centre, self._likeness_size * pixels / _PATCH)
        matches = cv2.matchTemplate(
            _grey(frame, area, pixels), self._likeness, cv2.TM_CCOEFF_NORMED
        )
        self.glimpses.append(
            Glimpse(frame.time, face.centre, face.presence, 1 - float(matches.max()))
        )
        if frame.time - self._likeness_at > LIKENESS_LASTS:
            self._take_likeness(frame, face)

    def _take_likeness(self, frame: Frame, face: Face) -> None:
        self._likeness_at, self._likeness_size = frame.time, 1.2 * face.width
        self._likeness = _grey(frame, Region.at(face.centre, self._likeness_size), _PATCH)


@dataclass(frozen=True)
class Place:
    """Where someone sits, and their face if it is in view."""

    x: float
    y: float
    width: float
    face: Face | None = None


def _agree(a: Face, b: Face) -> bool:
    return distance(a.centre, b.centre) < 0.15 * b.width and 0.85 < a.width / b.width < 1.18


def _grey(frame: Frame, area: Region, pixels: int) -> Image:
    cut = frame.cut(area.matrix(pixels), (pixels, pixels), grey=True)
    return cv2.GaussianBlur(cut, (3, 3), 0)  # so that noise does not pass for change
