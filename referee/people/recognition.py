"""Whose each face is, by its motion, its looks and the camera's own movement. It needs no model."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count

import numpy as np

from referee.people.acquaintance import Acquaintance
from referee.people.assignment import assign
from referee.people.likeness import Gallery, log_odds_among
from referee.people.sighting import Claim, Sighting, TrackId
from referee.people.track import Track
from referee.video.frame import Matrix
from referee.vision.face import BLINK
from referee.vision.region import transform

SURE = 4.0  # log-odds: the lead that a pairing needs before anything rests on it

# Log-odds, which are added to those of the face's looks.
EXPECTED = 1.0  # for any face: it is more often someone who is missing than a stranger
SEEN_TOGETHER = -20.0  # for one that was in view while they were elsewhere: a mirror, or a twin
# For a face that has been followed all along, but has not looked like them lately: it may be the
# wall behind where they stood. One that has is beyond doubt, and is left out of the assignment.
FOLLOWED = 5.0

COMMON = 0.5  # of a face's likeness to someone else who is in view, that is taken off the rest
SHARPENED = (3, 10), (1.0, 2.0)  # for so many looks, the factor on the leader's lead

# A track has slipped to someone else after SEVERAL looks that are UNLIKE its person, or after one
# that is OUTDONE_BY another person: by more, if it has run smoothly. Nobody can outdo a look that
# is UNMISTAKABLE, so the others are then not compared.
SEVERAL, UNLIKE, OUTDONE_BY, UNMISTAKABLE = 4, -4.0, (4.0, 7.5), 11.0

LATELY = 0.8  # seconds

Memories = Mapping[TrackId, Gallery]

_numbers = count(1)  # shared, since people are remembered from one tracker to the next


def new_id(camera: int) -> TrackId:
    return TrackId(camera, next(_numbers))


class Recognition:
    def __init__(self, memories: Memories, longest_lunge: float = 0.0) -> None:
        """For `longest_lunge` seconds, someone who is lost is expected back in their own place."""
        self.known = {who: Acquaintance(gallery) for who, gallery in memories.items()}
        self._longest_lunge = longest_lunge
        # As the galleries stood when that look was first compared, which is near enough.
        self._compare = lru_cache(maxsize=256)(log_odds_among)

    @property
    def owners(self) -> dict[Track, TrackId]:
        return {one.track: who for who, one in self.known.items() if one.track}

    @property
    def astray(self) -> list[Track]:
        """The tracks that have a face in view, which does not look like their person's."""
        people = self.known.values()
        return [one.track for one in people if one.track and one.last_seen < one.track.last_seen]

    def keep_only(self, seated: Collection[TrackId], tracks: Sequence[Track]) -> None:
        """Get to know whoever has been given a seat, and forget whoever has lost theirs."""
        for who, one in list(self.known.items()):
            if who not in seated:
                del self.known[who]
                if one.track:  # they are still the same face to everyone else
                    one.track.id, one.track.is_kept = who, False
            elif one.track not in tracks:
                one.track = None
        owners = self.owners
        for track in tracks:
            if track.id in seated and track not in owners:
                self.known[track.id] = Acquaintance.as_they_are_now(track)
                track.id = new_id(track.id.camera)  # the old one goes wherever they go

    def start_again_with(self, people: Collection[TrackId]) -> None:
        """These were taken for each other, so nothing but their present faces can be trusted."""
        for who in people:
            one = self.known.pop(who, None)
            if one and one.track and one.is_followed:
                self.known[who] = Acquaintance.as_they_are_now(one.track, newest=SEVERAL)

    def move(self, matrix: Matrix) -> None:
        for one in self.known.values():
            one.at_ease = None
            if one.chair is not None:
                one.chair = transform(matrix, one.chair)

    def forget_chairs(self, tracks: Collection[Track] | None = None) -> None:
        """After a cut, of everyone or of those whom these tracks were following."""
        for one in self.known.values():
            if tracks is None or one.track in tracks:
                one.chair = one.at_ease = None

    def update(self, now: float, tracks: Sequence[Track]) -> None:
        """Call once the tracks are up to date."""
        people = list(self.known.values())
        for one in people:
            if one.track and one.is_followed and one.track.described_at == now:
                self._check(one, one.track, now)
        present = [track for track in tracks if track.last_seen == now]
        sure = {
            one: one.track
            for one in people
            if one.track in present and one.is_followed and now - one.confirmed_at < LATELY
            if not one.is_on_trial(now)
        }
        rest = [one for one in people if one not in sure]
        faces = [track for track in present if rest and track not in sure.values()]
        log_odds = np.array([self._row(face, rest, now) for face in faces])
        leads = assign(log_odds.reshape(len(faces), len(rest)))
        for (row, column), lead in leads.items():
            face, one = faces[row], rest[column]
            is_own = face is one.track and one.is_followed
            is_trial_ending = one.is_on_trial(now) and not one.is_on_trial(now + BLINK)
            if lead >= SURE or (is_own and not is_trial_ending):
                sure[one] = face
        for one in people:
            if track := sure.get(one):
                if track is not one.track or not one.is_followed:
                    one.confirmed_at = now
                if track is not one.track:
                    one.found_at, one.by_place = now, one.odds_by_place(track, now)
                if self._longest_lunge and track is not one.track:
                    one.chair = None  # they may have been found in the middle of a lunge
                one.track, one.last = track, track.sighting(now, True)
                one.has_settled |= not track.is_roaming
                if not track.is_roaming or (one.chair is None and not self._longest_lunge):
                    one.chair = track.home
                    one.at_ease = one.last if one.last.place.sits_back else one.at_ease
            elif one.track in present and not self._is_expected_back(one, now):
                one.track = None

    def sighting(self, who: TrackId, now: float, was_looked_for: bool) -> Sighting | None:
        """None if they have not been seen since this camera was opened."""
        one = self.known[who]
        seen, before = self._as_last_seen(who, one, now, was_looked_for), one.at_ease
        if seen and before and self._is_expected_back(one, now):
            # Whatever becomes of their track in the scramble, their place is where they sat.
            return replace(
                seen,
                place=replace(before.place, face=seen.place.face),
                claim=max(before.claim, Claim.ODD),
            )
        return seen

    def _as_last_seen(
        self, who: TrackId, one: Acquaintance, now: float, was_looked_for: bool
    ) -> Sighting | None:
        if one.last is None:
            return None
        if one.last_seen == now and one.track:
            seen = one.track.sighting(now, was_looked_for)
            claim = Claim.ASTRAY if one.chair is None else max(seen.claim, Claim.ODD)
            return replace(seen, track=who, claim=claim)
        place, claim = replace(one.last.place, face=None), one.claim_while_lost(now)
        if one.track and one.is_followed:
            place = one.track.place
        seen = replace(one.last, track=who, place=place, claim=claim, face=None)
        return replace(seen, was_looked_for=was_looked_for)

    def as_newcomer(self, track: Track, now: float, was_looked_for: bool) -> Sighting:
        """A face that is not surely anyone's."""
        lost = ((who, one) for who, one in self.known.items() if one.last_seen < now)
        apart = {who: one for who, one in lost if not one.was_seen_with(track)}
        looks = self._looks(track) if apart else {}
        is_stranger = all(looks[one] < UNLIKE for one in apart.values())
        seen = track.sighting(now, was_looked_for)
        may_be = frozenset(who for who, one in apart.items() if not self._is_lunging(one, now))
        return replace(seen, may_be=may_be, is_stranger=is_stranger)

    def _check(self, one: Acquaintance, track: Track, now: float) -> None:
        """Learn their newest look, unless it shows that the track has slipped."""
        newest = track.appearances[-1]
        own = one.gallery.log_odds(newest)
        rivals = self.known.values() if own < UNMISTAKABLE else ()
        best = max((other.gallery.log_odds(newest) for other in rivals), default=own)
        is_smooth = not track.has_jumped  # then it has only turned, and is a new look of theirs
        track.doubtful_looks = track.doubtful_looks + 1 if own < UNLIKE else 0
        if best > max(own, 0) + OUTDONE_BY[is_smooth] or track.doubtful_looks == SEVERAL:
            track.break_off(now, keep_newest=True)
        elif (is_smooth or own >= best) and own > UNLIKE:
            # On the move, a track may slip to someone that it passes.
            if track.is_at_rest and not one.is_on_trial(now):
                one.gallery.add(newest)
            if own >= SURE and track.is_plain(now):
                one.confirmed_at = now
        track.has_jumped = False

    def _looks(self, track: Track) -> dict[Acquaintance, float]:
        """Looks a moment apart are much the same evidence, so they are averaged and not added."""
        people = list(self.known.values())
        galleries = tuple(one.gallery for one in people)
        odds = np.mean([self._compare(galleries, seen) for seen in track.appearances], axis=0)
        return dict(zip(people, odds.tolist(), strict=True))

    def _row(self, track: Track, candidates: Sequence[Acquaintance], now: float) -> list[float]:
        looks = self._looks(track)
        # Some faces are a little like everyone, and those who are elsewhere show by how much.
        common = max([0, *(odds for one, odds in looks.items() if one not in candidates)]) * COMMON
        odds = np.array([looks[one] for one in candidates]) - common
        # Many looks do tell lookalikes apart better, but make a stranger no likelier to be either.
        odds = odds.max() + (odds - odds.max()) * np.interp(len(track.appearances), *SHARPENED)
        pairs = zip(candidates, odds.tolist(), strict=True)
        return [self._log_odds(track, one, own, now) for one, own in pairs]

    def _log_odds(self, track: Track, one: Acquaintance, looks: float, now: float) -> float:
        if one.track is track and one.is_followed:
            if one.is_on_trial(now):
                return max(EXPECTED + looks + one.by_place, SURE)
            return FOLLOWED + max(looks, 0) * track.is_plain(now)
        if one.was_seen_with(track) or (track.is_scenery and one.track is not track):
            return SEEN_TOGETHER
        if one.track is not track and self._is_lunging(one, now):
            return SEEN_TOGETHER
        return EXPECTED + looks + one.odds_by_place(track, now)

    def _is_expected_back(self, one: Acquaintance, now: float) -> bool:
        """A lowered head looks like nobody, so their track must go on watching their place."""
        return one.at_ease is not None and now - one.at_ease.last_seen < self._longest_lunge

    def _is_lunging(self, one: Acquaintance, now: float) -> bool:
        """Then a face over the table must not become theirs, or it would become their place."""
        own = one.track
        if own is None or own.in_view or one.chair is None:
            return False
        return now - one.last_seen < self._longest_lunge and not own.is_roaming
