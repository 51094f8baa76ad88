"""Searching a whole picture for faces, large and small."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.video.frame import Frame
from referee.vision.face import CLEAR, Face
from referee.vision.face_models import FaceModels, Hit
from referee.vision.models import models
from referee.vision.region import Points, Region
from referee.vision.workers import in_parallel

# The detector misses faces under a twentieth of what it is shown, so 30 px needs these tiles.
# Successive sweeps use different sizes, so that a face missed by one is found by the next.
TILE_SIZES = (600, 460)
TILE_OVERLAP = 0.15  # wider than any face that the next scale up would miss
SCALE_STEP = 3
WIDE_GAP = 1.45  # times the usual step from one face to the next
GAP_SPAN, OFF_THE_ROW = 9, 1.5  # face widths
SWEEP_EVERY = 0.55  # seconds between searches of the whole picture, when that is urgent
TILE_EVERY = 0.3  # and otherwise, between searches of one tile
MIN_SCORE = 0.45
MIN_FACE_WIDTH = 18  # pixels; the landmarks mean nothing below this


class FaceSearch:
    """Goes round a video's picture for new faces, a tile at a time unless it is urgent."""

    def __init__(self) -> None:
        self._tiles: list[Region] = []
        self._sweeps = 0
        self._due = 0.0

    def carry_on(
        self, frame: Frame, known: list[Face], in_row: Sequence[Face], is_urgent: bool
    ) -> list[Face]:
        if frame.time < self._due:
            return []
        if not self._tiles:
            self._tiles = gaps(in_row) + sweep(frame.width, frame.height, self._sweeps)
            self._sweeps += 1
        count = len(self._tiles) if is_urgent else 1
        areas, self._tiles = self._tiles[:count], self._tiles[count:]
        self._due = frame.time + (SWEEP_EVERY if is_urgent else TILE_EVERY) - 0.01
        found = in_parallel(lambda area: models().faces.detect(frame, area, MIN_SCORE), areas)
        hits = [hit for hits in found for hit in hits]
        # On a worker, so that this thread need not load the models too.
        return in_parallel(lambda hits: new_faces(models().faces, frame, hits, known), [hits])[0]


def sweep(width: int, height: int, number: int = 0) -> list[Region]:
    """Areas that together show the detector every face in a picture, largest first."""
    areas = []
    size = float(TILE_SIZES[number % len(TILE_SIZES)])
    while size * 1.3 < max(width, height):
        areas += [Region(x, y, size) for y in _centres(height, size) for x in _centres(width, size)]
        size *= SCALE_STEP
    return [Region(width / 2, height / 2, max(width, height)), *reversed(areas)]


def gaps(known: Sequence[Face]) -> list[Region]:
    """Where the row has room for another player. The detector is surest in the middle of a tile."""
    if len(known) < 2:
        return []
    width = float(np.median([face.width for face in known]))
    row = _in_line(np.array(sorted(tuple(face.centre) for face in known)), width)
    steps = np.diff(row, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    between = (row[:-1] + steps / 2)[lengths > WIDE_GAP * np.quantile(lengths, 0.3)]
    places = (*between, row[0] - steps[0], row[-1] + steps[-1])
    return [Region.at(place, GAP_SPAN * width) for place in places]


def _in_line(row: Points, width: float) -> Points:
    """A picture on the wall or a hand of cards must not seem to fill a gap. The ends are kept."""
    nearby = sliding_window_view(np.pad(row[:, 1], 2, mode="edge"), 5)
    return np.asarray(row[np.abs(row[:, 1] - np.median(nearby, axis=1)) < OFF_THE_ROW * width])


def new_faces(
    models: FaceModels, frame: Frame, hits: Iterable[Hit], known: list[Face]
) -> list[Face]:
    """The detector's hits that the mesh agrees are faces, less those already known."""
    found: list[Face] = []
    for hit in sorted(hits, key=lambda hit: -hit.score):
        # A faint fit may be of the wrong size, so it does not stop a better one being tried.
        clear = [face for face in found if face.presence >= CLEAR]
        if any(face.covers(hit.region.centre) for face in known + clear):
            continue
        face = models.confirm(frame, hit)
        if face is not None and face.width >= MIN_FACE_WIDTH:
            found.append(face)
    distinct: list[Face] = []
    for face in sorted(found, key=lambda face: -face.presence):
        if not any(other.covers(face.centre) for other in known + distinct):
            distinct.append(face)
    return distinct


def faces_in_photo(models: FaceModels, frame: Frame) -> list[Face]:
    """Every face, left to right. A photo may be cropped tight round one."""
    areas = [area for number in range(2) for area in sweep(frame.width, frame.height, number)]
    from_afar = Region(frame.width / 2, frame.height / 2, 2 * max(frame.width, frame.height))
    hits = [
        hit
        for area in dict.fromkeys([*areas, from_afar])
        for hit in models.detect(frame, area, MIN_SCORE)
    ]
    faces = new_faces(models, frame, hits, [])
    if not faces:
        # A hand across a close-up can hide it from the detector, but not from the mesh.
        shorter = min(frame.width, frame.height)
        guesses = [Hit(replace(areas[0], size=scale * shorter), 0) for scale in (1, 1.4)]
        guesses += models.detect(frame, areas[0], MIN_SCORE / 2)
        faces = new_faces(models, frame, guesses, [])
    # A faint fit that overlaps a clear face is a second sight of it. In video, following drops it.
    clear = [face for face in faces if face.presence >= CLEAR]
    faces = [
        face
        for face in faces
        if face.presence >= CLEAR
        or all(math.dist(face.centre, other.centre) > face.width for other in clear)
    ]
    return sorted(faces, key=lambda face: float(face.centre[0]))


def _centres(length: int, size: float) -> list[float]:
    if length <= size:
        return [length / 2]
    count = math.ceil((length - size) / (size * (1 - TILE_OVERLAP))) + 1
    return [float(centre) for centre in np.linspace(size / 2, length - size / 2, count)]
