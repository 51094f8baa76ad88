"""Everyone in the picture: who has a seat, who has just arrived, and who is scenery."""

from referee.people.scenery import MIN_GLIMPSES, WINDOW, choose_players, is_squeezed_in
from referee.people.track import Place, Track
from referee.rules.games import MIN_PLAYERS
from referee.video.frame import Frame
from referee.vision.models import models
from referee.vision.region import Region, distance
from referee.vision.search import MIN_SCORE, covers, gaps, new_faces, sweep
from referee.vision.workers import in_parallel

SEATING_TIME = 1.5  # seconds from the first faces until they are given seats
SWEEP_EVERY = 0.55  # seconds between searches of the whole picture, until the table is full
TILE_EVERY = 0.3  # and after that, between searches of one tile
FORGET_AFTER = 3.0  # seconds out of sight, for someone without a seat
LUNGE, LUNGE_TIME = 4.5, 0.7  # face widths and seconds, for someone who reaches across the table
MAX_TRACKS = 30  # bounds the work in a crowded room


class Crowd:
    def __init__(self) -> None:
        self.seated: list[Track] = []  # left to right
        self.newcomers: list[Track] = []
        self._unseated: list[Track] = []
        self._tiles: list[Region] = []
        self._sweeps = 0
        self._next_search = 0.0
        self._next_review = 0.0

    @property
    def tracks(self) -> list[Track]:
        return self.seated + self._unseated

    def rivals(self, track: Track) -> list[Place]:
        """The other people whose faces this track must not take.

        Someone who turned up while a player was out of sight may be that player, so is no rival.
        """
        return [
            other.place
            for other in self.tracks
            if other is not track and (other.is_seated or other.first_seen <= track.last_seen)
        ]

    def look_round(self, frame: Frame, busy: bool = False) -> None:
        """Call after the tracks have followed their faces into this frame."""
        self._drop_stale(frame.time)
        if frame.time >= self._next_search and not (busy and self.seated):
            self._search(frame)
        if not self.seated:
            if self._unseated and frame.time >= self._unseated[0].first_seen + SEATING_TIME:
                self.seat_now(frame)
        elif frame.time >= self._next_review:
            self._next_review = frame.time + WINDOW / 4
            self.newcomers = self._arrivals(frame)

    def seat_now(self, frame: Frame) -> None:
        distinct = [track for track in self._unseated if not self._may_have_leant(track)]
        chosen = choose_players(distinct, [], frame)
        self.newcomers = [track for track in chosen if not is_squeezed_in(track, chosen)]
        self.admit_newcomers()

    def admit_newcomers(self) -> dict[int, int]:
        """Seat them. Returns each old seat's new number."""
        before = self.seated
        for track in self.newcomers:
            track.is_seated, track.found_in = True, None
        self.seated = sorted(self.seated + self.newcomers, key=lambda track: float(track.home[0]))
        self._unseated = [track for track in self._unseated if track not in self.newcomers]
        self.newcomers = []
        return {old: self.seated.index(track) + 1 for old, track in enumerate(before, 1)}

    def _may_have_leant(self, track: Track) -> bool:
        """Whether this face turned up over the table just as one that is still lost went."""
        return any(
            0 < track.first_seen - other.last_seen < LUNGE_TIME
            and len(other.glimpses) >= MIN_GLIMPSES
            and track.home[1] > other.home[1]
            and distance(track.home, other.home) < LUNGE * other.width
            for other in self._unseated
        )

    def _arrivals(self, frame: Frame) -> list[Track]:
        # A new face could be a player who has moved, until every player is seen beside it.
        all_seen = min(track.last_seen for track in self.seated)
        settled = [
            track
            for track in self._unseated
            if track.first_seen < min(all_seen, frame.time - SEATING_TIME) and track.in_view
        ]
        return sorted(choose_players(settled, self.seated, frame), key=lambda t: float(t.home[0]))

    def _search(self, frame: Frame) -> None:
        known = [track.face for track in self.tracks]
        if not self._tiles:
            present = [track.face for track in self.tracks if track.in_view or track.is_seated]
            self._tiles = gaps(present) + sweep(frame.width, frame.height, self._sweeps)
            self._sweeps += 1
        is_urgent = len(self.seated) < MIN_PLAYERS
        count = len(self._tiles) if is_urgent else 1
        areas, self._tiles = self._tiles[:count], self._tiles[count:]
        self._next_search = frame.time + (SWEEP_EVERY if is_urgent else TILE_EVERY) - 0.01
        found = in_parallel(lambda area: models().faces.detect(frame, area, MIN_SCORE), areas)
        hits = [hit for hits in found for hit in hits]
        [faces] = in_parallel(lambda hits: new_faces(models().faces, frame, hits, known), [hits])
        for face in faces:
            lost = (track for track in self.tracks if not track.in_view)
            is_back = any(distance(face.centre, track.home) < track.width for track in lost)
            if not is_back and len(self.tracks) < MAX_TRACKS:
                self._unseated.append(Track(frame, face))

    def _drop_stale(self, now: float) -> None:
        kept = list(self.seated)
        for track in self._unseated:
            # It has wandered on to an older track's face, or into a lost one's place.
            taken = (other.face.centre if other.in_view else other.home for other in kept)
            is_twin = track.in_view and any(covers(track.face, place) for place in taken)
            if not is_twin and now - track.last_seen < FORGET_AFTER:
                kept.append(track)
        self._unseated = kept[len(self.seated) :]
        self.newcomers = [track for track in self.newcomers if track in self._unseated]
