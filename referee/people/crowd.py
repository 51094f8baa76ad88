"""Every face in one camera's picture: who is at the table, who has just come, and the scenery."""

from collections.abc import Collection

from referee.people.lunges import LungeGuard
from referee.people.scenery import (
    MIN_GLIMPSES,
    WINDOW,
    choose_players,
    is_roaming,
    is_squeezed_in,
    stands_out,
)
from referee.people.sighting import Claim, Place
from referee.people.track import Track
from referee.rules.games import MIN_PLAYERS
from referee.video.frame import Frame, Matrix
from referee.vision.face import Face
from referee.vision.region import distance

SETTLING_TIME = 1.5  # seconds for which a face is watched before it counts as at the table
FORGET_AFTER = 3.0  # seconds out of sight, for a track that is not waiting for a player
LUNGE, LUNGE_TIME = 4.5, 0.7  # face widths and seconds, for someone who reaches across the table
MAX_TRACKS = 30  # bounds the work in a crowded room


class Crowd:
    def __init__(self, players_lunge: bool = False, in_ring: bool = False) -> None:
        """A camera `in_ring` sees only some of the players, and some of those from close by."""
        self._in_ring = in_ring
        self.tracks: list[Track] = []  # oldest first
        self._lunges = LungeGuard() if players_lunge else None
        self._next_review = 0.0

    @property
    def kept(self) -> list[Track]:
        return [track for track in self.tracks if track.is_kept]

    @property
    def _others(self) -> list[Track]:
        return [track for track in self.tracks if not track.is_kept]

    def rivals(self, track: Track) -> list[Place]:
        """Someone who turned up while this face was out of sight may be it, so is no rival."""
        return [
            other.place
            for other in self.tracks
            if other is not track and (other.is_kept or other.first_seen <= track.last_seen)
        ]

    def is_new(self, face: Face) -> bool:
        """Whether a face that the search has found gets a track of its own."""
        lost = (track for track in self.tracks if not track.in_view and track.is_sized_like(face))
        is_back = any(distance(face.centre, track.home) < track.width for track in lost)
        return not is_back and len(self.tracks) < MAX_TRACKS

    def move(self, matrix: Matrix) -> None:
        for track in self.tracks:
            track.move(matrix)
        if self._lunges:
            self._lunges = LungeGuard()

    def note_meetings(self, now: float) -> None:
        """Where two heads overlap, either track may come away with the wrong one."""
        present = [track for track in self.kept if track.last_seen == now]
        for track in present:
            if any(
                other is not track and track.face.covers(other.face.centre) for other in present
            ):
                track.break_off(now)

    def drop_stale(self, now: float, awaited: Collection[Track]) -> None:
        """An `awaited` track goes on watching its place, however long its player is hidden."""
        staying = [t for t in self.kept if t in awaited or now - t.last_seen < FORGET_AFTER]
        for track in self._others:
            # It has wandered on to an older track's face, or into a lost one's place.
            taken = (
                other.face.centre if other.in_view else other.home
                for other in staying
                if other.in_view or other.is_sized_like(track.face)
            )
            is_twin = track.in_view and any(map(track.face.covers, taken))
            if not is_twin and now - track.last_seen < FORGET_AFTER:
                staying.append(track)
        self.tracks = [track for track in self.tracks if track in staying]

    def review(self, frame: Frame, is_last_call: bool = False) -> None:
        """Decide who is at the table, once the tracks are up to date."""
        if self.kept:
            if frame.time >= self._next_review:
                self._seat(self._arrivals(frame), frame)
        elif self.tracks:
            is_due = frame.time >= max(self.tracks[0].first_seen + SETTLING_TIME, self._next_review)
            if is_due or is_last_call:
                self._seat(self._first_comers(frame), frame)
        if self._lunges:
            self._lunges.hold_places(self.tracks, frame.time)

    def _seat(self, chosen: dict[Track, int], frame: Frame) -> None:
        """`chosen` has the number of doubts about each face that is new at the table."""
        self._next_review = frame.time + WINDOW / 4
        row = [*self.kept, *chosen]
        for track in self._others:
            if track not in chosen:
                track.claim = Claim.PASSING
        for track in row:
            if track in chosen:
                track.is_doubted = chosen[track] > 0
            is_leaning = self._lunges and track.claim is Claim.SEATED
            if (track.in_view and not is_leaning) or track.claim is Claim.PASSING:
                is_new = track.is_kept and frame.time - track.first_seen < SETTLING_TIME
                track.is_roaming = is_new or is_roaming(track, row, frame.time, self._in_ring)
                is_odd = track.is_doubted or track.is_roaming or stands_out(track, row, frame.time)
                track.claim = Claim.ODD if is_odd else Claim.SEATED

    def _first_comers(self, frame: Frame) -> dict[Track, int]:
        distinct = [track for track in self.tracks if not self._may_have_leant(track)]
        chosen = choose_players(distinct, [], frame, self._in_ring)
        if self._in_ring:  # where the far side's faces are much closer together than the rest
            return chosen
        return {t: doubts for t, doubts in chosen.items() if not is_squeezed_in(t, list(chosen))}

    def _may_have_leant(self, track: Track) -> bool:
        """Whether this face turned up over the table just as one that is still lost went."""
        return any(
            0 < track.first_seen - other.last_seen < LUNGE_TIME
            and len(other.glimpses) >= MIN_GLIMPSES
            and track.home[1] > other.home[1]
            and distance(track.home, other.home) < LUNGE * other.width
            for other in self.tracks
        )

    def _arrivals(self, frame: Frame) -> dict[Track, int]:
        settled = [
            track
            for track in self._others
            if track.first_seen < frame.time - SETTLING_TIME
            and (track.in_view or track.claim is not Claim.PASSING)
        ]
        row = [track for track in self.kept if frame.time - track.last_seen < FORGET_AFTER]
        chosen = choose_players(settled, row, frame, self._in_ring)
        if self._lunges and len(row) >= MIN_PLAYERS:
            return {t: chosen[t] for t in self._lunges.true_newcomers(list(chosen), row)}
        return chosen
