"""Finding one face again in a later frame, by its pixels and by the networks."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.video.frame import Frame, Image, Matrix
from referee.vision.face import BLINK, CLEAR, FAINT, Face, FoundFace, Mark, Wanted
from referee.vision.models import models
from referee.vision.region import Region, distance, scale_of, transform

REFIT_EVERY = 0.28  # seconds; between fits, the face is slid to where its pixels went
STEADY_MATCH = 0.88  # correlation under which the face has changed enough to fit again
COVERED_MATCH = 0.7  # the mesh gives up under a hand, but the eyes and brow still match this well
NOISY, DIM = 8.0, -2.0  # presences: worth averaging frames for, and enough with a fair match
DIM_MATCH = 0.45
COVERED_FOR = 2.0  # seconds that an old fit may stand in for a covered face
SEARCH_EVERY = 0.25  # seconds between searches for a lost face
LIKENESS_LASTS = 2.0  # seconds; renewed, so that a lamp switched on is no sign of life

_PATCH, _SLIDE = 28, 8  # pixels: the upper face as remembered, and how far it is looked for
_PATCH_SPAN = 0.95  # face widths


class FaceFollower:
    _fitted: Face  # at the last fit, with its eyes and brow
    _patch_area: Region
    _patch: Image
    _likeness_size: float

    def __init__(self, frame: Frame, face: Face) -> None:
        self._face = face  # as last found
        self._sure_at = self._searched_at = self._tried_at = frame.time
        self._take_likeness(frame, face)
        self._remember(frame, face)
        self.first = FoundFace(face, frame.time, self._change(frame, face))

    def follow(
        self, frame: Frame, wanted: Wanted, before: Sequence[Frame] = (), compare: bool = False
    ) -> FoundFace | None:
        """None if it is out of sight. A frame or two from just `before` help with a dim face.

        `compare` also measures how much it has changed, which tells a person from a picture.
        """
        slid, match = self._slide(frame)
        face = self._find(frame, wanted, before if self._face.presence < NOISY else (), slid, match)
        if face is None:
            return None
        self._face = face
        return FoundFace(face, self._sure_at, self._change(frame, face) if compare else 0.0, match)

    def look_again(self, frame: Frame, wanted: Wanted) -> FoundFace | None:
        """Search afresh, as a fit can cling to a chin or an ear."""
        if frame.time - self._searched_at < SEARCH_EVERY:
            return None
        if (face := self._search(frame, wanted)) is None:
            return None
        self._face, self._sure_at = face, frame.time
        self._remember(frame, face)
        return FoundFace(face, frame.time, 0.0, 0.0)

    def move(self, matrix: Matrix) -> None:
        """The camera has moved."""
        self._face, self._fitted = self._face.moved(matrix), self._fitted.moved(matrix)
        area, scale = self._patch_area, scale_of(matrix)
        self._patch_area = Region.at(transform(matrix, area.centre), area.size * scale)
        self._likeness_size *= scale

    def _find(
        self, frame: Frame, wanted: Wanted, before: Sequence[Frame], slid: Face, match: float
    ) -> Face | None:
        if match >= STEADY_MATCH and frame.time - self._tried_at < REFIT_EVERY:
            return slid
        self._tried_at = frame.time
        is_alike = match >= COVERED_MATCH
        face = models().faces.fit(frame, (slid if is_alike else self._face).region, FAINT, before)
        if face is not None and not wanted.owns(face):
            face = None
        if face is None or face.presence < CLEAR:
            # A faint fit may be a dim face, a covered one, or the mesh wandering off.
            if is_alike and frame.time - self._sure_at < COVERED_FOR:
                if face is None or face.presence < 0 or not _agree(face, slid):
                    return slid
                self._remember(frame, face)
                return face
            faint, face = face, self._search(frame, wanted)
            # The detector misses many a dim face that the mesh and the likeness half vouch for.
            is_dim = faint is not None and faint.presence > DIM and match >= DIM_MATCH
            if face is None and faint and is_dim and _agree(faint, slid):
                self._remember(frame, faint)
                return faint
        if face is not None:
            self._sure_at = frame.time
            self._remember(frame, face)
        return face

    def _search(self, frame: Frame, wanted: Wanted) -> Face | None:
        if frame.time - wanted.last_seen > BLINK and frame.time - self._searched_at < SEARCH_EVERY:
            return None
        self._searched_at = frame.time
        faces = models().faces
        hits = faces.detect(frame, Region.at(wanted.home, 7 * wanted.width), min_score=0.35)
        hits.sort(key=lambda hit: distance(hit.region.centre, wanted.home))
        for hit in hits[:2]:
            face = faces.confirm(frame, hit) if wanted.may_be_at(hit.region.centre) else None
            if face is not None and wanted.owns(face):
                return face
        return None

    def _slide(self, frame: Frame) -> tuple[Face, float]:
        """The last fitted face moved to where its upper half matches best, and how well."""
        shift = self._face.centre - self._fitted.centre
        step = self._patch_area.size / _PATCH
        pixels = _PATCH + 2 * _SLIDE
        x, y = self._patch_area.centre + shift
        around = _grey(frame, Region(x, y, step * pixels), pixels)
        matches = cv2.matchTemplate(around, self._patch, cv2.TM_CCOEFF_NORMED)
        _, best, _, corner = cv2.minMaxLoc(matches)
        shift = shift + (np.array(corner) - _SLIDE) * step
        return self._fitted.slid(*shift), best

    def _remember(self, frame: Frame, face: Face) -> None:
        self._fitted = face
        self._patch_area = Region.at(face[Mark.BETWEEN_EYES], _PATCH_SPAN * face.width)
        self._patch = _grey(frame, self._patch_area, _PATCH)

    def _change(self, frame: Frame, face: Face) -> float:
        pixels = _PATCH + 6
        now = _grey(frame, Region.at(face.centre, self._likeness_size * pixels / _PATCH), pixels)
        matches = cv2.matchTemplate(now, self._likeness, cv2.TM_CCOEFF_NORMED)
        if frame.time - self._likeness_at > LIKENESS_LASTS:
            self._take_likeness(frame, face)
        return 1 - float(matches.max())

    def _take_likeness(self, frame: Frame, face: Face) -> None:
        self._likeness_at, self._likeness_size = frame.time, 1.2 * face.width
        self._likeness = _grey(frame, Region.at(face.centre, self._likeness_size), _PATCH)


def _agree(a: Face, b: Face) -> bool:
    return distance(a.centre, b.centre) < 0.15 * b.width and 0.85 < a.width / b.width < 1.18


def _grey(frame: Frame, area: Region, pixels: int) -> Image:
    cut = frame.cut(area.matrix(pixels), (pixels, pixels), grey=True)
    return cv2.GaussianBlur(cut, (3, 3), 0)  # so that noise does not pass for change
