"""What one camera remembers of one person: their looks, their chair and when it last saw them."""

import math
from dataclasses import dataclass
from typing import Self

from referee.people.likeness import KEPT, Gallery
from referee.people.sighting import Claim, Sighting
from referee.people.track import MAX_LEAN, Track
from referee.vision.face import BLINK
from referee.vision.region import Points, distance

SAME_PLACE = 5.0  # log-odds, for a face that turns up just where they were, a moment later
# Seconds for which a face that has been found again must go on winning the assignment. In a
# shuffle, a track that clings to an empty chair makes a lookalike seem to be accounted for.
ON_TRIAL = 5.0
TOGETHER_FOR = 1.0  # seconds; for less, a track may cling to the place that they have just left
PLACE_FADES, PLACE_SPREAD = 12.0, 1.5  # seconds and face widths
GONE_AFTER, WALKED_OFF_AFTER = 8.0, 2.0  # seconds out of sight


@dataclass(eq=False)
class Acquaintance:
    gallery: Gallery
    track: Track | None = None  # which may have lost them
    last: Sighting | None = None  # when a face was last surely theirs
    chair: Points | None = None  # where they last sat; None if a cut has made that meaningless
    has_settled: bool = False  # they have been seen at rest among the others
    confirmed_at: float = -math.inf  # when their own track last showed a clear likeness
    at_ease: Sighting | None = None  # when they last sat back in their place
    found_at: float = -math.inf  # when they were last found again
    by_place: float = 0.0  # the log-odds that their whereabouts gave for that

    @classmethod
    def as_they_are_now(cls, track: Track, newest: int = KEPT) -> Self:
        last = track.sighting(track.last_seen, True)
        gallery = Gallery(list(track.appearances)[-newest:])
        return cls(gallery, track, last, track.home, not track.is_roaming, track.last_seen, last)

    def is_on_trial(self, now: float) -> bool:
        return now - self.found_at < ON_TRIAL

    @property
    def last_seen(self) -> float:
        return self.last.last_seen if self.last else -math.inf

    @property
    def is_followed(self) -> bool:
        return self.track is not None and self.track.unbroken_since <= self.last_seen

    def was_seen_with(self, track: Track) -> bool:
        """Not while both were being found again, when each may have been taken for the other."""
        if self.is_on_trial(self.confirmed_at) and track.unbroken_since > self.found_at - ON_TRIAL:
            return False
        return self.track is not track and track.unbroken_since < self.confirmed_at - TOGETHER_FOR

    def odds_by_place(self, track: Track, now: float) -> float:
        if self.chair is None:
            return 0.0
        away = distance(track.face.centre, self.chair) / track.width / PLACE_SPREAD
        return SAME_PLACE * math.exp((self.last_seen - now) / PLACE_FADES - away**4)

    def claim_while_lost(self, now: float) -> Claim:
        assert self.last
        last, chair, lost_for = self.last, self.chair, now - self.last_seen
        has_left_chair = chair is not None and abs(last.x - chair[0]) > MAX_LEAN * last.width
        if lost_for > (WALKED_OFF_AFTER if has_left_chair or not self.has_settled else GONE_AFTER):
            return Claim.GONE
        if self.track is None or chair is None or (has_left_chair and lost_for > BLINK):
            return Claim.ASTRAY
        return max(last.claim, Claim.ODD)
