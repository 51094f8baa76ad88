"""Telling players from pictures on the wall, passers-by and people in the background."""

from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np

from referee.people.track import Track
from referee.rules.games import MIN_PLAYERS
from referee.video.frame import Frame, Image
from referee.vision.arrays import Floats
from referee.vision.face import CLEAR
from referee.vision.region import Region, distance

WINDOW = 2.0  # seconds over which someone must have stayed in their place
MIN_GLIMPSES = 3
MAX_WANDER = 1.6  # face widths; a lean is less, and the slowest walk is more
SAT_FOR, SAT_WITHIN = 0.45, 0.2  # seconds and face widths; nobody who walks past does so
DRIFTING = 0.8  # face widths; a passer-by who is poorly followed seems to go no further
STALE_AFTER = 0.7  # seconds with no sure fit; a track may cling to the wall that someone passed
LAPSED_AFTER = 0.5  # and for a face that was clear until then
STILL = 0.025  # a picture never differs more than this from itself a moment ago, noise included
FAR_BEHIND = 0.42  # of the neighbours' width; a small child beside an adult is over 0.6
SMALL, OVERSIZED = 0.65, 1.8
ACROSS_THE_RING = 1.6  # times as far off as those at the sides, for a camera on the table
CLOSE_UP = 0.08  # of the picture's height: a face this large is not in the background
STANDING, ABOVE_THE_ROW = 0.8, 1.5  # face widths over the higher neighbour
OVER_BOTH_SIDES, BESIDE = 1.25, 3.5  # face widths: up, and across
OUT_OF_LINE = 1.2  # face widths
SAME_HEAD = 1.5  # face widths between two faces
SHOULDER, CHEST = 1.2, (1.5, 4.0)  # face widths to either side of a face, and below it
SQUEEZED = 0.65  # of the usual step from one face to the next
EDGE = 0.06  # a step in brightness, as a share of the brightness round about
HEAD = (1.6, 2.6)  # face widths across and down, with its hair
UNBROKEN = 0.95  # of the length of a picture's side


def choose_players(
    candidates: Sequence[Track], seated: Sequence[Track], frame: Frame, in_ring: bool = False
) -> dict[Track, int]:
    """Those of the candidates who may be sitting at the table, and the doubts about each."""
    staying = [track for track in candidates if _stays(track, frame.time)]
    doubts = {track: _doubts(track, [*seated, *staying], frame, in_ring) for track in staying}
    for track, count in doubts.items():
        track.is_scenery = count > 1
    return {track: count for track, count in doubts.items() if count <= 1}


def is_roaming(track: Track, row: Sequence[Track], now: float, in_ring: bool) -> bool:
    """Whether they are on the move or right by the camera, or there is no table yet."""
    others = _alongside(track, row, now)
    if in_ring:
        return not _stays(track, now)
    if len(others) < MIN_PLAYERS - 1 or not _stays(track, now):
        return True
    return track.width > OVERSIZED * max(other.width for other in others[:3])


def _alongside(track: Track, row: Sequence[Track], now: float) -> list[Track]:
    """Nearest first."""
    others = (t for t in row if t is not track and now - t.last_seen < WINDOW)
    return sorted(others, key=lambda other: abs(other.home[0] - track.home[0]))


def stands_out(track: Track, row: Sequence[Track], now: float) -> bool:
    """Whether they are well above those on either side."""
    others = _alongside(track, row, now)
    # The lowest nearby, since a face on a television has other such faces for neighbours.
    heights = []
    for side in (-1, 1):
        beside = [t for t in others if side * (t.home[0] - track.home[0]) > 0]
        near = [t for t in beside if abs(t.home[0] - track.home[0]) < BESIDE * t.width]
        if lowest := max(near or beside[:1], key=lambda t: float(t.home[1]), default=None):
            heights.append((lowest.home[1] - track.home[1]) / max(lowest.width, track.width))
    return bool(np.mean(heights or [0]) > OVER_BOTH_SIDES)


def is_squeezed_in(track: Track, players: Sequence[Track]) -> bool:
    """Whether it turned up late where the row has no room, as a lunge or a passer-by does."""
    row = np.array(sorted(tuple(t.home) for t in players if t.first_seen < track.first_seen))
    if len(row) < MIN_PLAYERS:
        return False
    usual = np.median(np.linalg.norm(np.diff(row, axis=0), axis=1))
    return bool(np.linalg.norm(row - track.home, axis=1).min() < SQUEEZED * usual)


def _stays(track: Track, now: float) -> bool:
    glimpses = sum(glimpse.time >= now - WINDOW for glimpse in track.glimpses)
    if not glimpses or glimpses < min(MIN_GLIMPSES, 1 + (now - track.first_seen) / 0.2):
        return False
    watched = max(track.last_seen - max(track.first_seen, now - WINDOW), 0.3)
    return _wander(track, now) < MAX_WANDER * min(watched, 1.0) or _leant_in(track, now)


def _leant_in(track: Track, now: float) -> bool:
    """Whether a clear face sat in one place, and has just gone down towards the table."""
    first, *later = (glimpse for glimpse in track.glimpses if glimpse.time >= now - WINDOW)
    sitting = [glimpse for glimpse in later if glimpse.time <= first.time + SAT_FOR]
    return (
        0 < len(sitting) < len(later)
        and all(distance(each.centre, first.centre) < SAT_WITHIN * track.width for each in sitting)
        and bool(later[-1].centre[1] > first.centre[1] + SAT_WITHIN * track.width)
        and _presence(track) >= CLEAR
    )


def _wander(track: Track, now: float) -> float:
    """How many face widths they have lately moved across the picture."""
    columns = [glimpse.centre[0] for glimpse in track.glimpses if glimpse.time >= now - WINDOW]
    return float(np.ptp(columns) / track.width)


def _doubts(track: Track, everyone: Sequence[Track], frame: Frame, in_ring: bool) -> int:
    """Signs that this is no player. Stillness alone is none: people sit still."""
    others = sorted(
        (t for t in everyone if t is not track), key=lambda t: distance(t.home, track.home)
    )
    neighbours = others[:2]
    size, height = 1.0, 0.0
    if neighbours:
        size = track.width / min(
            float(np.median([t.width for t in others])), max(t.width for t in neighbours)
        )
        height = min((t.home[1] - track.home[1]) / t.width for t in neighbours)
        nearest = neighbours[0]
        is_on_top = distance(nearest.home, track.home) < SAME_HEAD * nearest.width
        is_doubled = is_on_top and _presence(nearest) > _presence(track)
        is_odd = is_doubled or size > OVERSIZED or _out_of_line(track, others) > OUT_OF_LINE
        is_odd |= any(_is_on_chest(track, other) for other in others)
        if is_odd and _presence(track) < CLEAR:
            return 2  # a can, a hand of cards or a head of hair that looks faintly like a face
        is_lapsed = _presence(track) >= CLEAR and frame.time - track.sure_at > LAPSED_AFTER
        if is_lapsed and height > STANDING:
            return 2  # the wall, where someone on their feet has gone by
    if track.width > CLOSE_UP * frame.height:
        size = 1.0
    elif in_ring:
        size *= ACROSS_THE_RING
    # Where a face has gone, what is left may be a window or the magazine that hides it.
    seen_in = frame if track.last_seen == frame.time else track.found_in or frame
    is_framed = _is_framed(track, neighbours, seen_in)
    signs = sum([size < SMALL, size < FAR_BEHIND, height > ABOVE_THE_ROW, is_framed])
    is_still = np.percentile([glimpse.change for glimpse in track.glimpses], 75) < STILL
    is_drifting = _wander(track, frame.time) > DRIFTING
    is_stale = frame.time - track.sure_at > STALE_AFTER
    return signs + int(is_stale or (signs > 0 and (is_still or is_drifting)))


def _is_on_chest(track: Track, other: Track) -> bool:
    across, down = (track.home - other.home) / other.width
    return bool(abs(across) < SHOULDER and CHEST[0] < down < CHEST[1]) and _presence(other) >= CLEAR


def _out_of_line(track: Track, others: Sequence[Track]) -> float:
    """Face widths above or below the row, which falls away at both ends of a horseshoe.

    `others` is nearest first.
    """
    neighbours = others[:2]
    (x, y), (near, far) = track.home, (neighbours[0].home, neighbours[-1].home)
    rows = [near[1], far[1]]
    if len({other.home[0] > x for other in others}) == 1:
        rows.append(others[-1].home[1])  # one end is level with the other
    if abs(far[0] - near[0]) > track.width:
        slope = np.clip((far[1] - near[1]) / (far[0] - near[0]), -1, 1)
        rows.append(near[1] + slope * (x - near[0]))
    return float(np.abs(y - np.array(rows)).min()) / max(t.width for t in (track, *neighbours))


def _presence(track: Track) -> float:
    return float(np.median([glimpse.presence for glimpse in track.glimpses]))


def _is_framed(track: Track, neighbours: Sequence[Track], frame: Frame) -> bool:
    """Whether four straight edges box the face in. A real person's body breaks the lowest."""
    unit, reach = 28, 3  # pixels a face width; face widths each way
    pixels = 2 * unit * reach
    area = Region.at(track.home, 2 * reach * track.width)
    rgb = frame.cut(area.matrix(pixels), (pixels, pixels)).astype(np.float32)
    heads = np.zeros((pixels, pixels), np.uint8)  # which may hide a corner of the frame
    for other in neighbours:
        x, y = pixels / 2 + unit * (other.home - track.home) / track.width
        width, height = np.array(HEAD) * unit * other.width / track.width
        cv2.ellipse(heads, ((x, y), (width, height), 0), (1,), cv2.FILLED)
    across, down = _Edges(rgb, heads), _Edges(rgb.transpose(1, 0, 2), heads.T)
    face = (pixels // 2 - int(0.65 * unit), pixels // 2 + int(0.65 * unit))
    with_neck = (face[0], pixels // 2 + unit)  # a chin may line up with a window sill
    boxes = product(*across.beside(*with_neck), *down.beside(*face))
    return any(
        min(
            across.along(top, left, right),
            across.along(bottom, left, right),
            down.along(left, top, bottom),
            down.along(right, top, bottom),
        )
        >= UNBROKEN
        for top, bottom, left, right in boxes
    )


class _Edges:
    """The level edges in a picture, which are taken to go on wherever they are hidden."""

    def __init__(self, rgb: Floats, hidden: Image) -> None:
        steps = np.pad(rgb[2:] - rgb[:-2], ((1, 1), (0, 0), (0, 0)))
        least = EDGE * (rgb.mean() + 20)
        # An edge is lighter on one side all the way along, and may hang a little crooked.
        ways = (np.dstack([steps, -steps]) > least).astype(np.uint8) | hidden[..., None]
        self._totals = np.cumsum(cv2.dilate(ways, np.ones((3, 1))), axis=1, dtype=np.int32)

    def along(self, row: int, start: int, end: int) -> float:
        """The share of that row, corners aside, that is an edge."""
        return float(
            (self._totals[row, end - 3] - self._totals[row, start + 3]).max() / (end - start - 6)
        )

    def beside(self, start: int, end: int) -> tuple[list[int], list[int]]:
        """The nearest few edges before and after the square between those pixels."""
        rows = [
            row for row in range(0, len(self._totals), 2) if self.along(row, start, end) >= UNBROKEN
        ]
        return [row for row in rows if row < start][-6:], [row for row in rows if row > end][:6]
