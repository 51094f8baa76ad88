"""Tells from the faces in a picture which way up it is, whether it is squeezed, and its cast."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.video.correction import Correction
from referee.video.frame import Frame
from referee.vision.face import CLEAR, Face, Mark
from referee.vision.models import models
from referee.vision.region import Region
from referee.vision.search import MIN_SCORE, new_faces, sweep
from referee.vision.workers import in_parallel

CHECK_EVERY = 2.0  # seconds
ENOUGH, PLENTY = 2, 6  # faces: to tell which way is up, and to judge their shape
UPRIGHT = 0.7  # radians of roll

WIDESCREEN, MAY_BE_SQUEEZED = 16 / 9, (1.2, 1.55)  # shapes of picture
# The width of the eyes over the length of the face is about 0.8. It is 0.69 in a widescreen picture
# squeezed to 4:3, and 0.94 in a true 4:3 picture that has been stretched.
NARROW, BROAD = 0.75, 0.86

# Logarithms of red over green and of blue over green: for skin of any tone in household light,
# and then its usual colour.
SKIN_RANGE, USUAL_SKIN = np.array([(0.05, -0.85), (0.8, 0.1)]), np.array([0.3, -0.2])


class Straightener:
    """For one camera's frames, in order. The same frames always get the same corrections."""

    def __init__(self) -> None:
        self.correction = Correction()
        self._faces: list[Face] = []  # that vouch for it
        self._shape: tuple[int, ...] = ()
        self._is_settled = False  # the stretch, which must not waver in play
        self._due = 0.0

    def __call__(self, frame: Frame) -> Frame:
        if frame.y.shape != self._shape:
            self._shape, self._faces, self._is_settled, self._due = frame.y.shape, [], False, 0.0
            self.correction = Correction()
        if frame.time >= self._due:
            in_parallel(self._check, [frame])  # on a worker, which has the models loaded
            self._due = frame.time + CHECK_EVERY
        return self.correction.apply(frame)

    def _check(self, frame: Frame) -> None:
        shown = self.correction.apply(frame)
        again = (models().faces.fit(shown, face.region) for face in self._faces)
        self._faces = [face for face in again if face and _is_upright(shown, face)]
        if len(self._faces) < ENOUGH:
            self._faces = _upright_faces(shown, ENOUGH)
        if len(self._faces) < (ENOUGH if self.correction.quarters else 1):
            self._try_turning(frame)
        if len(self._faces) >= ENOUGH:
            # At every check, since a webcam's colours often come right after its first seconds.
            untinted = self.correction._replace(red=1.0, blue=1.0)
            red, blue = _gains(untinted.apply(frame), self._faces, self.correction)
            self.correction = untinted._replace(red=red, blue=blue)
            if not self._is_settled:
                stretch, self._is_settled = _stretch(self.correction.apply(frame)), True
                self.correction = self.correction._replace(stretch=stretch)

    def _try_turning(self, frame: Frame) -> None:
        for quarters in sorted({0, 1, 2, 3} - {self.correction.quarters}):
            faces = _upright_faces(Correction(quarters).apply(frame), ENOUGH)
            # Once a table has been seen, one tilted head is no reason to turn it over.
            if len(faces) > max(len(self._faces), self._is_settled):
                self.correction, self._faces, self._is_settled = Correction(quarters), faces, False


def _upright_faces(frame: Frame, enough: int) -> list[Face]:
    networks, faces = models().faces, list[Face]()
    for area in sweep(frame.width, frame.height):
        hits = [h for h in networks.detect(frame, area, MIN_SCORE) if abs(h.region.angle) < UPRIGHT]
        found = new_faces(networks, frame, hits[:enough], faces)
        faces += [face for face in found if _is_upright(frame, face)]
        if len(faces) >= enough:
            break
    return faces


def _is_upright(frame: Frame, face: Face) -> bool:
    """Both networks half believe in a face that is upside down, with its chin for a brow."""
    if face.presence < CLEAR or abs(face.roll) > UPRIGHT:
        return False
    inverted = replace(face.region, angle=face.roll + np.pi)
    return models().faces.fit(frame, inverted, face.presence - CLEAR) is None


def _stretch(frame: Frame) -> float:
    shape = frame.width / frame.height
    if not MAY_BE_SQUEEZED[0] < shape < MAY_BE_SQUEEZED[1]:
        return 1.0
    stretched = Correction(stretch=WIDESCREEN / shape).apply(frame)
    is_squeezed = _breadth(frame) < NARROW and _breadth(stretched) < BROAD
    return WIDESCREEN / shape if is_squeezed else 1.0


def _breadth(frame: Frame) -> float:
    def of(face: Face) -> float:
        eyes = face.points[Mark.LEFT_EYE] - face.points[Mark.RIGHT_EYE]
        length = face.points[Mark.BETWEEN_EYES] - face.points[Mark.CHIN]
        return float(np.linalg.norm(eyes) / np.linalg.norm(length))

    return float(np.median([*map(of, _upright_faces(frame, PLENTY))] or [1.0]))


def _gains(frame: Frame, faces: Sequence[Face], so_far: Correction) -> tuple[float, float]:
    """By skin, since a green wall or a red cloth would mislead the mean of the whole picture."""
    cuts = [frame.cut(Region.at(f.centre, 0.6 * f.width).matrix(12), (12, 12)) for f in faces]
    levels = np.log(np.median(cuts, axis=(1, 2)) + 4)
    skins = levels[:, [0, 2]] - levels[:, [1]]
    if np.abs(skins).max() < SKIN_RANGE[0, 0]:  # a camera in night mode
        return 1.0, 1.0
    for red, blue in ((1.0, 1.0), (so_far.red, so_far.blue)):
        shown = skins + np.log([red, blue])
        if ((SKIN_RANGE[0] < shown) & (shown < SKIN_RANGE[1])).all(axis=1).any():
            return red, blue
    red, blue = np.exp(USUAL_SKIN - skins.mean(axis=0)).tolist()
    return red, blue
