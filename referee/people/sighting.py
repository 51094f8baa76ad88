"""What a camera has seen of one face. The engine reads these, so they load no library."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING, NamedTuple

from referee.base.wording import phrase
from referee.video.clock import ONE_CLOCK, Clock

if TYPE_CHECKING:
    from referee.vision.face import Face

LEANING = 0.5  # face widths from their place, for someone who is reaching


class TrackId(NamedTuple):
    """One face as one camera knows it, wherever it goes. The roster says whose it is."""

    camera: int
    number: int


class Claim(IntEnum):
    """How good a claim a face has to a place at the table."""

    PASSING = 0  # scenery, a passer-by, or someone not yet told from them
    GONE = 1  # known, but long out of sight or seen to walk off
    ASTRAY = 2  # known, but no longer to be expected in their place
    ODD = 3  # they may be playing, or be on a television, in a mirror or on their feet
    SEATED = 4


class Faceless(StrEnum):
    """Why there may be a player whose face has not been found."""

    EDGE = phrase("someone is cut off by the edge of the picture")
    BODY = phrase("someone at the table has no face that I can find")
    SMALL = phrase("the faces are so small that I may have missed one")
    CAMERA = phrase("one of the cameras has sent no picture")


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
    claim: Claim = Claim.SEATED
    was_looked_for: bool = False  # in this frame
    face: Face | None = None  # if it was, and is surely theirs
    # For a face that is not known: those who have not been seen beside it, and whether it is
    # plainly none of them.
    may_be: frozenset[TrackId] = frozenset()
    is_stranger: bool = True
    nose: tuple[float, float] = (0.0, 0.0)  # where it was last seen
    clock: Clock = ONE_CLOCK
    # With several cameras, all of the above is from the best of these, and in the mosaic's pixels.
    views: tuple[Sighting, ...] = ()

    def moved(self, across: int, down: int) -> Sighting:
        place = replace(self.place, x=self.place.x + across, y=self.place.y + down, face=None)
        nose = self.nose[0] + across, self.nose[1] + down
        face = self.face and self.face.slid(across, down)
        return replace(self, place=place, x=self.x + across, y=self.y + down, nose=nose, face=face)

    @property
    def at_table(self) -> bool:
        return self.claim is not Claim.PASSING

    @property
    def width(self) -> float:
        return self.place.width
