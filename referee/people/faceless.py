"""Looks along the row for someone whose face has not been found."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np

from referee.people.sighting import Faceless, Place
from referee.video.frame import Frame, Image
from referee.video.recent import RecentFrames
from referee.vision.models import models
from referee.vision.region import Points, Region, distance, transform
from referee.vision.workers import in_parallel

# Lengths are in face widths, and rows count down from the middle of a face.
SPAN, DROP = 5.5, 0.8  # of what the network is shown, and where its middle is
ROOM_FOR_ONE, PAST_THE_END = 3.2, (3.0, 6.5)
ABOVE_THE_TABLE = (-1.6, 1.8)
SHOULDER, ARM = 1.2, 0.8  # in from the edge, and further down
TRUNK = 1.7  # a body reaches down this far, and a picture on the wall does not
HEAD_AREA, CUT_OFF_AREA, LEAST_HEIGHT = 0.8, 0.4, 0.8
# One side of the most that a seated person takes up: across, and down.
OUTLINE = ((1.0, -1.7), (1.15, 0.5), (1.9, 1.0), (2.3, 3.0))
SMALL = 26  # pixels; under this the detector begins to miss faces

STAYED_FOR = (0.6, 0.9)  # seconds; a passer-by or a raised arm is somewhere else by then
AGAIN_AFTER, SUSPECT_AGAIN_AFTER = 4.0, 0.5  # seconds
LINGERS = 2.5  # seconds, as someone at the edge leans in and out of the picture
_PIXELS = 64


class FacelessSearch:
    def __init__(self, recent: RecentFrames) -> None:
        self._recent = recent
        self._found: Faceless | None = None
        self._faces, self._due, self._found_at = 0, 0.0, 0.0

    def carry_on(self, frame: Frame, row: Sequence[Place]) -> Faceless | None:
        """`row` is everyone whose face has been found, from left to right."""
        if len(row) != self._faces or frame.time >= self._due:
            found = self._search(frame, row)
            if found or len(row) != self._faces or frame.time > self._found_at + LINGERS:
                self._found, self._found_at = found, frame.time
            self._faces = len(row)
            self._due = frame.time + (SUSPECT_AGAIN_AFTER if self._found else AGAIN_AFTER)
        return self._found

    def _search(self, frame: Frame, row: Sequence[Place]) -> Faceless | None:
        earlier = self._recent.between(*(frame.time - ago for ago in STAYED_FOR[::-1]))[-1:]

        def look(area: Region) -> Faceless | None:
            if found := _unexplained(frame, area, row):
                before = (_unexplained(each, area, row) for each in earlier)
                if all(b and distance(b[0], found[0]) < area.size / SPAN for b in before):
                    return found[1]
            return None

        found = next(filter(None, in_parallel(look, _vacancies(row, frame.width))), None)
        is_small = bool(row) and np.median([place.width for place in row]) < SMALL
        return Faceless.SMALL if found is Faceless.BODY and is_small else found


def _vacancies(row: Sequence[Place], picture_width: int) -> Iterator[Region]:
    """Wherever another player could be: in each gap, and past each end."""
    if len(row) < 2:
        return
    for left, right in pairwise(row):
        width = (left.width + right.width) / 2
        gap = distance(_middle(left), _middle(right)) / width
        places = math.ceil(gap / ROOM_FOR_ONE / 2) if gap >= ROOM_FOR_ONE else 0
        for share in np.linspace(0, 1, places + 2)[1:-1]:
            yield _area(_middle(left) + share * (_middle(right) - _middle(left)), width)
    for end, inner, way in ((row[0], row[1], -1), (row[-1], row[-2], 1)):
        to_edge = (picture_width - _middle(end)[0] if way > 0 else _middle(end)[0]) / end.width
        slope = np.clip((end.y - inner.y) / max(abs(end.x - inner.x), end.width), 0, 0.3)
        for step in {min(step, to_edge) for step in PAST_THE_END if to_edge > OUTLINE[1][0]}:
            yield _area(_middle(end) + end.width * step * np.array([way, slope]), end.width)


def _unexplained(
    frame: Frame, area: Region, row: Sequence[Place]
) -> tuple[Points, Faceless] | None:
    """Where the largest part of a person is that belongs to none of these faces."""
    people, unit = _people_in(frame, area), _PIXELS / SPAN
    to_frame = area.matrix(_PIXELS)
    spare = people.copy()
    for place in row:
        side = place.width * np.array(OUTLINE)
        outline = _middle(place) + np.vstack([side, side[::-1] * (-1, 1)])
        corners = transform(cv2.invertAffineTransform(to_frame), outline)
        cv2.fillPoly(spare, [corners.round().astype(np.int32)], (0,))
    top, bottom, trunk = (round(_PIXELS / 2 + (y - DROP) * unit) for y in (*ABOVE_THE_TABLE, TRUNK))
    columns = transform(to_frame, np.outer(np.arange(_PIXELS), (1, 0)))[:, 0]
    # At the edge there may be no head to go on, so a shoulder and an arm must do.
    is_inner = np.minimum(columns, frame.width - columns) > SHOULDER * area.size / SPAN
    spare[:top] = spare[bottom:, is_inner] = spare[bottom + round(ARM * unit) :] = 0
    _, _, blobs, middles = cv2.connectedComponentsWithStats(spare)
    for (x, y, width, height, pixels), middle in zip(blobs[1:], middles[1:], strict=True):
        left, right = transform(to_frame, np.array([[x - 1.5, 0], [x + width + 0.5, 0]]))[:, 0]
        is_cut_off = left <= 0 or right >= frame.width - 1
        is_large = pixels >= (CUT_OFF_AREA if is_cut_off else HEAD_AREA) * unit**2
        is_upright = height >= LEAST_HEIGHT * unit and y < bottom
        if is_large and is_upright and people[trunk, x : x + width].mean() > 0.4:
            return transform(to_frame, middle), Faceless.EDGE if is_cut_off else Faceless.BODY
    return None


def _people_in(frame: Frame, area: Region) -> Image:
    """The network overlooks half a body, so past the picture's edge it is shown the other half."""
    network = models().silhouettes
    rgb = area.cut(frame, network.size)
    columns = area.x + (np.arange(network.size) + 0.5 - network.size / 2) * area.size / network.size
    before, after = int((columns < 0).sum()), int((columns > frame.width - 1).sum())
    inside = rgb[:, before : network.size - after]
    chances = network.run(cv2.copyMakeBorder(inside, 0, 0, before, after, cv2.BORDER_REFLECT))
    chances[:, :before] = chances[:, network.size - after :] = 0
    return (cv2.resize(chances, (_PIXELS, _PIXELS)) > 0.6).astype(np.uint8)


def _middle(place: Place) -> Points:
    return np.array([place.x, place.y]) if place.face is None else place.face.centre


def _area(head: Points, width: float) -> Region:
    return Region.at(head + np.array([0, DROP * width]), SPAN * width)
