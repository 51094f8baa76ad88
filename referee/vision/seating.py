"""Telling players from pictures on the wall, passers-by and people in the background."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.video.frame import Frame
from referee.vision.region import Region
from referee.vision.tracks import Track

WINDOW = 2.0  # seconds over which someone must have stayed in their place
MIN_GLIMPSES = 3
MAX_WANDER = 1.6  # face widths; a lean is less, and the slowest walk is more
STILL = 0.06  # a picture never differs more than this from itself a moment ago, noise included
FAR_BEHIND = 0.42  # of the neighbours' width; a small child beside an adult is over 0.6
SMALL = 0.65
CLOSE_UP = 0.08  # of the picture's height: a face this large is not in the background
ABOVE_THE_ROW = 1.5  # face widths over the higher neighbour
EDGE = 5.0  # grey levels a pixel, along the whole of a side of a picture


def choose_players(
    candidates: Sequence[Track], seated: Sequence[Track], frame: Frame
) -> list[Track]:
    """Those of the candidates who sit at the table."""
    staying = [track for track in candidates if _stays(track, frame.time)]
    everyone = [*seated, *staying]
    return [track for track in staying if not _is_scenery(track, everyone, frame)]


def _stays(track: Track, now: float) -> bool:
    places = np.array([g.centre for g in track.glimpses if g.time >= now - WINDOW])
    if len(places) < min(MIN_GLIMPSES, 1 + (now - track.first_seen) / 0.2):
        return False
    wander = np.ptp(places[:, 0]) / track.width
    watched = max(track.last_seen - max(track.first_seen, now - WINDOW), 0.3)
    return bool(wander < MAX_WANDER * min(watched, 1.0))


def _is_scenery(track: Track, everyone: Sequence[Track], frame: Frame) -> bool:
    """Stillness alone proves nothing, as people sit still. Any sign needs a second."""
    others = sorted(
        (t for t in everyone if t is not track), key=lambda t: abs(t.home[0] - track.home[0])
    )
    neighbours = others[:2]
    size, height = 1.0, 0.0
    if neighbours:
        size = track.width / min(
            float(np.median([t.width for t in others])), max(t.width for t in neighbours)
        )
        height = min((t.home[1] - track.home[1]) / t.width for t in neighbours)
    if track.width > CLOSE_UP * frame.height:
        size = 1.0
    signs = sum([size < SMALL, size < FAR_BEHIND, height > ABOVE_THE_ROW, _is_framed(track, frame)])
    is_still = np.percentile([glimpse.change for glimpse in track.glimpses], 75) < STILL
    return signs + int(is_still) >= 2


def _is_framed(track: Track, frame: Frame) -> bool:
    """Whether straight edges box the face in. A real person's body breaks the lower one."""
    unit, reach = 20, 3  # pixels a face width; face widths each way
    pixels, middle = 2 * unit * reach, unit * reach
    area = Region.at(track.home, 2 * reach * track.width)
    grey = frame.cut(area.matrix(pixels), (pixels, pixels), grey=True).astype(np.float32)
    for turns in range(4):
        steps = np.abs(np.diff(np.rot90(grey, turns), axis=0))
        steps = cv2.dilate(steps, np.ones((3, 1)))  # a picture may hang a little crooked
        beyond_face = steps[
            middle + int(0.6 * unit) :, middle - int(0.7 * unit) : middle + int(0.7 * unit)
        ]
        if turns == 0:
            beyond_face = beyond_face[: int(1.2 * unit)]  # lower down is the edge of the table
        if np.percentile(beyond_face, 5, axis=1).max() < EDGE:
            return False
    return True
