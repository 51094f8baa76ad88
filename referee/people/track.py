"""One face through time: where it belongs, and which faces could be it. No model is needed."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from referee.people.sighting import Place, Sighting, TrackId
from referee.video.frame import Frame
from referee.vision.face import BLINK, Face, FoundFace, Wanted
from referee.vision.region import Points, distance

STAY_PUT = 0.18  # seconds that a face which turns up must keep its place before we take its word
HOME_DRIFT = 6.0  # seconds over which home follows someone who has shifted their chair
MAX_LEAN = 2.5  # face widths from home, for a face that was followed all the way
MAX_RETURN = 1.8  # and for one that turns up again
SIZE_CHANGE = 1.45  # a face this much larger or smaller is someone in front or behind

_GLIMPSES = 40


@dataclass(frozen=True)
class Glimpse:
    time: float
    centre: Points
    presence: float
    change: float


class Track:
    """A face that may or may not be a player's."""

    def __init__(self, track_id: TrackId, frame: Frame, found: FoundFace) -> None:
        self.id = track_id
        self.face = found.face  # as last seen
        self.home = found.face.centre
        self.width = found.face.width
        self.first_seen = self.last_seen = self.sure_at = frame.time
        self.in_view = True
        self.found_in: Frame | None = frame  # while it could still be scenery
        self.glimpses: deque[Glimpse] = deque(maxlen=_GLIMPSES)
        self._returned: tuple[float, Points] | None = None
        self._note(frame.time, found)

    @property
    def is_kept(self) -> bool:
        return self.found_in is None

    def keep(self) -> None:
        """It is someone at the table, so it is never forgotten, however long it is hidden."""
        self.found_in = None

    @property
    def place(self) -> Place:
        x, y = map(float, self.home)
        return Place(x, y, self.width, self.face if self.in_view else None)

    def sighting(self, time: float, at_table: bool, was_looked_for: bool) -> Sighting:
        x, y = map(float, self.face.centre)
        face = self.face if was_looked_for and self.last_seen == time else None
        return Sighting(
            self.id,
            self.place,
            x,
            y,
            self.face.turn,
            self.last_seen,
            at_table,
            was_looked_for,
            face,
        )

    def wanted(self, rivals: Sequence[Place]) -> Wanted:
        """`rivals` are the other people, whose faces this track must not take."""
        tests = partial(self._may_be_at, rivals), partial(self._owns, rivals)
        return Wanted(self.home, self.width, self.last_seen, *tests)

    def update(self, time: float, found: FoundFace | None) -> None:
        if found and not self.in_view:
            self._returned = time, found.face.centre
        self.in_view = found is not None
        if found:
            self.face, self.sure_at = found.face, found.sure_at
            if not self._is_passing(time, found.face):
                self._note(time, found)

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

    def _may_be_at(self, rivals: Sequence[Place], point: Points) -> bool:
        return distance(point, self.home) <= MAX_LEAN * self.width and not _is_taken(point, rivals)

    def _owns(self, rivals: Sequence[Place], face: Face) -> bool:
        if not 1 / SIZE_CHANGE < face.width / self.width < SIZE_CHANGE:
            return False
        away = distance(face.centre, self.home)
        nearer_homes = [o for o in rivals if distance(face.centre, np.array([o.x, o.y])) < away]
        if _is_taken(face.centre, rivals):
            # Two heads have met. The face is ours only if nobody else could have leant here.
            return self.in_view and away < 0.5 * self.width and not nearer_homes
        if self.in_view and self.face.covers(face.centre):
            return away < MAX_LEAN * self.width
        return away < MAX_RETURN * self.width and not nearer_homes

    def _note(self, time: float, found: FoundFace) -> None:
        face, settled_for = found.face, min(time - self.first_seen + 0.1, HOME_DRIFT)
        weight = min(time - self.last_seen, 0.2) / settled_for
        self.home = self.home + weight * (face.centre - self.home)
        self.width += weight * (face.width - self.width)
        self.last_seen = time
        if not self.is_kept:  # glimpses serve only to tell players from scenery
            self.glimpses.append(Glimpse(time, face.centre, face.presence, found.change))


def _is_taken(point: Points, rivals: Sequence[Place]) -> bool:
    return any(other.face and other.face.covers(point) for other in rivals)
