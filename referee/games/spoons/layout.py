"""Where the table is in the picture, and whose each part of it is, judged from the faces."""

import math
from collections.abc import Sequence

import numpy as np

from referee.games.pile import Box
from referee.games.spoons.finder import Window
from referee.people.sighting import Place
from referee.video.frame import Frame
from referee.vision.region import Points

FACE_PIXELS = 36  # the width that the table is scaled to give a face
CLOSE_PIXELS, CLOSEST_PIXELS = 52, 62
DROP = 3.0  # face widths from a face down to the table
SQUASH = 0.5  # how a camera at a good height foreshortens the table
LOWEST_VIEW = 1.2  # face widths from the far edge down to the spoons, at about 10 degrees
_SET_OFF = 1.0  # face widths; a hand that went less far went nowhere
_PAST_THE_END = 0.55  # an end player has no neighbour there, and so more room
_CARRIED_AT = 0.25  # face widths above the table
_FOCAL = 0.8  # picture widths, for a usual webcam
_TILT = 0.35  # the sine of a usual downward tilt


class Layout:
    """Distances on the table are in face widths, about 14 cm each."""

    def __init__(self, faces: Sequence[Place], frame: Frame, box: Box | None = None) -> None:
        self.faces = np.array([[face.x, face.y] for face in faces])
        widths = np.array([face.width for face in faces])
        self.unit = float(np.median(widths))
        self.frame_size = frame.width, frame.height
        # Seen from above, upright things lean towards a point far below the picture.
        nadir = np.array([frame.width / 2, frame.height / 2 + _FOCAL * frame.width / _TILT])
        down = (nadir - self.faces) / (nadir - self.faces)[:, 1:]
        drops = _smoothed(self.faces[:, 1] + DROP * widths) - self.faces[:, 1]
        self.edges = self.faces + drops[:, None] * down  # where each body meets the table
        low = self.edges.min(0) - self.unit * np.array([1.5, 1.5])
        high = self.edges.max(0) + self.unit * np.array([1.5, 4.5])
        if box:
            low = np.minimum(low, np.array([box.x, box.y]) - self.unit)
            high = np.maximum(high, np.array([box.x + box.width, box.y + box.height]) + self.unit)
        low, high = np.maximum(low, 0), np.minimum(high, self.frame_size)
        self.window = Window.between(low, high, self.unit / FACE_PIXELS)

    def playing_area(self, middle: Points, is_close: bool = False) -> Window:
        """The table from just this side of the middle to the players."""
        low = np.maximum(self.edges.min(0) - self.unit * np.array([0.5, 0.8]), 0)
        high = np.vstack(
            [self.edges + np.array([0, self.unit]), middle + np.array([0, 2 * self.unit])]
        ).max(0) + self.unit * np.array([0.5, 0])
        return Window.between(
            low,
            np.minimum(high, self.frame_size),
            self.unit / (CLOSE_PIXELS if is_close else FACE_PIXELS),
        )

    def close_up(self, box: Box) -> Window:
        """Large enough to tell apart two bowls that lie side by side."""
        low = np.array([box.x, box.y])
        high = np.minimum(low + [box.width, box.height] + self.unit / 2, self.frame_size)
        return Window.between(np.maximum(low - self.unit / 2, 0), high, self.unit / CLOSEST_PIXELS)

    def suits(self, faces: Sequence[Place], frame: Frame, within: float) -> bool:
        """Whether everyone is still within that many face widths of where they were."""
        if len(faces) != len(self.faces) or self.frame_size != (frame.width, frame.height):
            return False
        moves = np.array([[face.x, face.y] for face in faces]) - self.faces
        return bool(np.abs(moves).max() < within * self.unit)

    def flat(self, offsets: Points) -> Points:
        """Steps in the picture as steps on the table."""
        return np.asarray(offsets / [self.unit, self.unit * SQUASH])

    def apart(self, a: Points, b: Points) -> Points:
        return np.asarray(np.linalg.norm(self.flat(a - b), axis=-1))

    def bearing(self, point: Points, middle: Points) -> tuple[float, float]:
        """Whose way a point lies from the middle, and what share of the way to them.

        The first counts faces from the left, so 2.5 is half way between the second and third.
        """
        spokes, ray = self.flat(self.edges - middle), self.flat(point - middle)
        angles = np.maximum.accumulate(np.arctan2(spokes[:, 0], -spokes[:, 1]))
        usual = (angles[-1] - angles[0]) / max(len(angles) - 1, 1) + 1e-6
        bearings = np.arange(1, len(angles) + 1)
        angle = np.arctan2(ray[0], -ray[1])
        beyond = (angle - np.clip(angle, angles[0], angles[-1])) / usual * _PAST_THE_END
        bearing = np.interp(angle, angles, bearings) + beyond
        reach = np.interp(bearing, bearings, np.linalg.norm(spokes, axis=1))
        return float(bearing), float(np.linalg.norm(ray) / (reach + 1e-6))

    def headings(self, start: Points, moves: Points, middle: Points) -> tuple[float, ...]:
        """Whose way each of some moves from `start` went. One that went nowhere gives NaN."""
        ends = start + moves + [0, _CARRIED_AT * self.unit]
        return tuple(
            self.bearing(end, middle)[0] if self.apart(end, start) > _SET_OFF else math.nan
            for end in ends
        )

    def is_too_low(self, middle: Points | None) -> bool:
        """Whether the table is edge on, or below the picture."""
        lowest = self.frame_size[1] - self.unit / 2 if middle is None else middle[1]
        centre = float(np.median(self.edges[:, 0]))
        across = np.argsort(np.abs(self.edges[:, 0] - centre))[:3]
        return bool(lowest - self.edges[across, 1].min() < LOWEST_VIEW * self.unit)


def _smoothed(rows: Points) -> Points:
    """The table's edge is an even curve, however tall each player is."""
    if len(rows) <= 3:
        return rows
    bend = np.linspace(-1, 1, len(rows)) ** 2
    return np.asarray(np.polyval(np.polyfit(bend, rows, 1), bend))
