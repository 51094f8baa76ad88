"""One face through time: where it belongs, and which faces could be it. No model is needed."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from referee.people.sighting import Claim, Place, Sighting, TrackId
from referee.video.frame import Frame, Matrix
from referee.vision.appearance import Appearance
from referee.vision.face import BLINK, CLEAR, Face, FoundFace, Mark, Wanted
from referee.vision.region import Points, distance, scale_of, transform

STAY_PUT = 0.18  # seconds that a face which turns up must keep its place before we take its word
HOME_DRIFT = 6.0  # seconds over which home follows someone who has shifted their chair
MAX_LEAN = 2.5  # face widths from home, for a face that was followed all the way
MAX_RETURN = 1.8  # and for one that turns up again
SIZE_CHANGE = 1.45  # a face this much larger or smaller is someone in front or behind
LEASH = 1.1  # face widths; someone who walks further takes their home along
DESCRIBE_EVERY = (0.25, 0.6)  # seconds: for a new face, and once there are several looks at it
CHANGED = 0.7  # a face that matches its last look worse than this is described at once

STEADY = 0.8  # and one that matches better than this has only turned a little
AT_REST = 0.3  # face widths over the last few looks

_GLIMPSES, _APPEARANCES, _SEVERAL = 40, 10, 4


@dataclass(frozen=True)
class Glimpse:
    time: float
    centre: Points
    presence: float
    change: float


class Track:
    """A face that may or may not be a player's."""

    def __init__(
        self, track_id: TrackId, frame: Frame, found: FoundFace, may_walk: bool = True
    ) -> None:
        self.id = track_id
        self.face = found.face  # as last seen
        self.home = found.face.centre
        self.width = found.face.width
        self.first_seen = self.last_seen = self.sure_at = frame.time
        self.in_view = True
        self.match = 1.0  # with the look before; 0 if out of sight
        self.has_jumped = False  # since it was last checked, it has moved or changed at a stroke
        self.claim = Claim.PASSING
        self.is_kept = False  # it is surely someone who has a seat
        self.is_doubted = self.is_scenery = False  # for one sign that it is no player, and for more
        self.is_roaming = True
        self.found_in: Frame | None = frame  # while it could still be scenery
        self.unbroken_since = self.described_at = frame.time
        self.appearances: deque[Appearance] = deque(maxlen=_APPEARANCES)  # the latest since then
        self.doubtful_looks = 0  # in a row, that were unlike its person
        self._lowest = float(self.home[1]) if may_walk else None  # nobody walks under the table
        self._found_at, self._is_out_of_date = frame.time, True
        self.glimpses: deque[Glimpse] = deque(maxlen=_GLIMPSES)
        self._returned: tuple[float, Points] | None = None
        self._note(frame.time, found)

    @property
    def place(self) -> Place:
        x, y = map(float, self.home)
        return Place(x, y, self.width, self.face if self.in_view else None)

    def sighting(self, time: float, was_looked_for: bool) -> Sighting:
        x, y = map(float, self.face.centre)
        nose_x, nose_y = map(float, self.face[Mark.NOSE_TIP])
        face = self.face if was_looked_for and self.last_seen == time else None
        return Sighting(
            self.id,
            self.place,
            x,
            y,
            self.face.turn,
            self.last_seen,
            self.claim,
            was_looked_for,
            face,
            nose=(nose_x, nose_y),
        )

    def wanted(self, rivals: Sequence[Place]) -> Wanted:
        """`rivals` are the other people, whose faces this track must not take."""
        tests = partial(self._may_be_at, rivals), partial(self._owns, rivals)
        return Wanted(self.home, self.width, self.last_seen, *tests)

    def update(self, time: float, found: FoundFace | None) -> None:
        if found and not self.in_view:
            self._returned = time, found.face.centre
        self.in_view, self.match = found is not None, found.match if found else 0.0
        self.has_jumped |= self.match < STEADY or not self.is_at_rest
        if found:
            if time - self._found_at > BLINK:
                self.break_off(time)
            self._found_at = time
            self.face, self.sure_at = found.face, found.sure_at
            if not self._is_passing(time, found.face):
                self._note(time, found)

    def break_off(self, now: float, keep_newest: bool = False) -> None:
        """From here on it may be following someone else."""
        self.unbroken_since, self.doubtful_looks, self.is_scenery = now, 0, False
        self._is_out_of_date = not keep_newest
        while len(self.appearances) > 1:
            self.appearances.popleft()

    def needs_describing(self, now: float) -> bool:
        if self.last_seen < now or self._is_out_of_date:
            return self.last_seen == now
        wait = DESCRIBE_EVERY[len(self.appearances) >= _SEVERAL]
        is_due = self.match < CHANGED or self.doubtful_looks or now - self.described_at > wait
        return bool(is_due) and self.is_plain(now)  # a covered face says little

    @property
    def is_at_rest(self) -> bool:
        earlier = self.glimpses[max(-len(self.glimpses), -_SEVERAL)]
        return distance(earlier.centre, self.face.centre) < AT_REST * self.width

    def is_plain(self, now: float) -> bool:
        """Whether the networks have just vouched for a face here."""
        return now - self.sure_at < BLINK

    def describe(self, now: float, appearance: Appearance) -> None:
        if self._is_out_of_date:
            self.appearances.clear()
        self.described_at, self._is_out_of_date = now, False
        self.appearances.append(appearance)

    def move(self, matrix: Matrix) -> None:
        """The camera has moved."""
        home, scale = transform(matrix, self.home), scale_of(matrix)
        if self._lowest is not None:
            self._lowest = home[1] + (self._lowest - self.home[1]) * scale
        self.face, self.home, self.width = self.face.moved(matrix), home, self.width * scale
        moved = (replace(each, centre=transform(matrix, each.centre)) for each in self.glimpses)
        self.glimpses, self.found_in = deque(moved, _GLIMPSES), None

    def is_sized_like(self, face: Face) -> bool:
        return 1 / SIZE_CHANGE < face.width / self.width < SIZE_CHANGE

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
        if not self.is_sized_like(face):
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
        self.glimpses.append(Glimpse(time, face.centre, face.presence, found.change))
        if self.is_kept:
            self.found_in = None
            if self._lowest is not None and face.presence >= CLEAR:
                reach = LEASH * self.width
                x, y = np.clip(self.home, face.centre - reach, face.centre + reach)
                self.home = np.array([x, min(y, max(self._lowest, self.home[1]))])


def _is_taken(point: Points, rivals: Sequence[Place]) -> bool:
    return any(other.face and other.face.covers(point) for other in rivals)
