"""Every face in one camera's picture: who is at the table, who has just come, and the scenery."""

from referee.people.lunges import LungeGuard
from referee.people.scenery import MIN_GLIMPSES, WINDOW, choose_players, is_squeezed_in
from referee.people.sighting import Place
from referee.people.track import Track
from referee.video.frame import Frame
from referee.vision.face import Face
from referee.vision.region import distance

SETTLING_TIME = 1.5  # seconds for which a face is watched before it counts as at the table
FORGET_AFTER = 3.0  # seconds out of sight, for a track that is not kept
LUNGE, LUNGE_TIME = 4.5, 0.7  # face widths and seconds, for someone who reaches across the table
MAX_TRACKS = 30  # bounds the work in a crowded room


class Crowd:
    def __init__(self, players_lunge: bool = False) -> None:
        self.tracks: list[Track] = []  # oldest first
        self.newcomers: list[Track] = []  # at the table, but kept only once they are given a seat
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
        lost = (track for track in self.tracks if not track.in_view)
        is_back = any(distance(face.centre, track.home) < track.width for track in lost)
        return not is_back and len(self.tracks) < MAX_TRACKS

    def drop_stale(self, now: float) -> None:
        staying = self.kept
        for track in self._others:
            # It has wandered on to an older track's face, or into a lost one's place.
            taken = (other.face.centre if other.in_view else other.home for other in staying)
            is_twin = track.in_view and any(map(track.face.covers, taken))
            if not is_twin and now - track.last_seen < FORGET_AFTER:
                staying.append(track)
        self.tracks = [track for track in self.tracks if track in staying]
        self.newcomers = [track for track in self.newcomers if track in self._others]

    def review(self, frame: Frame) -> None:
        """Decide who is at the table, once the tracks are up to date."""
        if not self.kept:
            if self.tracks and frame.time >= self.tracks[0].first_seen + SETTLING_TIME:
                self.keep_first_players(frame)
        elif frame.time >= self._next_review:
            self._next_review = frame.time + WINDOW / 4
            self.newcomers = self._arrivals(frame)
        if self._lunges:
            self._lunges.hold_places(self.tracks, frame.time)
            self.newcomers = self._lunges.true_newcomers(self.newcomers, self.kept)

    def keep_first_players(self, frame: Frame) -> None:
        distinct = [track for track in self.tracks if not self._may_have_leant(track)]
        chosen = choose_players(distinct, [], frame)
        for track in chosen:
            if not is_squeezed_in(track, chosen):
                track.keep()

    def _may_have_leant(self, track: Track) -> bool:
        """Whether this face turned up over the table just as one that is still lost went."""
        return any(
            0 < track.first_seen - other.last_seen < LUNGE_TIME
            and len(other.glimpses) >= MIN_GLIMPSES
            and track.home[1] > other.home[1]
            and distance(track.home, other.home) < LUNGE * other.width
            for other in self.tracks
        )

    def _arrivals(self, frame: Frame) -> list[Track]:
        # A new face could be a player who has moved, until every player is seen beside it.
        all_seen = min(track.last_seen for track in self.kept)
        settled = [
            track
            for track in self._others
            if track.first_seen < min(all_seen, frame.time - SETTLING_TIME) and track.in_view
        ]
        return choose_players(settled, self.kept, frame)
