"""What a camera has seen of one face. The engine reads these, so they load no library."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from referee.vision.face import Face

LEANING = 0.5  # face widths from their place, for someone who is reaching


class TrackId(NamedTuple):
    """One face, for as long as one camera follows it. The roster says whose it is."""

    camera: int
    number: int


@dataclass(frozen=True)
class Place:
    """Where someone sits, in pixels, and their face if it is in view."""

    x: float
    y: float
    width: float  # of the face
    face: Face | None = None

    @property
    def lean(self) -> float:
        """How many face widths they are from their place. A face is mostly lost in a lunge."""
        if self.face is None:
            return math.inf
        return math.dist(self.face.centre, (self.x, self.y)) / self.width

    @property
    def sits_back(self) -> bool:
        return self.lean < LEANING


@dataclass(frozen=True)
class Sighting:
    track: TrackId
    place: Place
    x: float = 0.0  # where the face was last seen
    y: float = 0.0
    turn: float = 0.0  # the sine of the head's turn from the camera
    last_seen: float = math.inf
    at_table: bool = True  # false for scenery, passers-by, and anyone not yet told from them
    was_looked_for: bool = False  # in this frame
    face: Face | None = None  # if it was, and is surely theirs

    @property
    def width(self) -> float:
        return self.place.width
