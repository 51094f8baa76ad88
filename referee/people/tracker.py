"""Frames in, sightings out: has `vision` find the faces, and hands them to the crowd."""

from collections.abc import Collection, Sequence
from itertools import count

from referee.people.crowd import Crowd
from referee.people.sighting import Sighting, TrackId
from referee.people.track import Track
from referee.rules.games import MIN_PLAYERS
from referee.video.frame import Frame
from referee.vision.face import FoundFace, Wanted
from referee.vision.following import FaceFollower
from referee.vision.models import models
from referee.vision.search import FaceSearch
from referee.vision.workers import in_parallel, on_every_worker


class FaceTracker:
    """For one camera."""

    def __init__(self, players_lunge: bool = False) -> None:
        self._players_lunge = players_lunge
        self._numbers = count(1)
        self.start_afresh()
        on_every_worker(lambda: models().faces)  # now, and not in the middle of the first race

    def start_afresh(self) -> None:
        """Forget every face. No track's id is used again."""
        self._crowd, self._search = Crowd(self._players_lunge), FaceSearch()
        self._followers: dict[Track, FaceFollower] = {}

    def update(
        self, frame: Frame, before: Sequence[Frame], seated: Collection[TrackId], is_busy: bool
    ) -> list[Sighting]:
        """Every face, from left to right. A busy machine stops searching for newcomers."""
        crowd, followed = self._crowd, list(self._crowd.tracks)
        for track in followed:
            if track.id in seated:
                track.keep()

        def follow(job: tuple[Track, Wanted]) -> FoundFace | None:
            track, wanted = job
            return self._followers[track].follow(frame, wanted, before, compare=not track.is_kept)

        jobs = [(track, track.wanted(crowd.rivals(track))) for track in followed]
        for track, found in zip(followed, in_parallel(follow, jobs), strict=True):
            track.update(frame.time, found)
        crowd.drop_stale(frame.time)
        self._followers = {track: self._followers[track] for track in crowd.tracks}
        if not (is_busy and crowd.kept):
            self._add_new_faces(frame)
        crowd.review(frame)
        return self._sightings(frame, followed)

    def finish(self, frame: Frame) -> list[Sighting]:
        """The video has ended at this frame, so whoever was found must do, however briefly."""
        if not self._crowd.kept:
            self._crowd.keep_first_players(frame)
        return self._sightings(frame, ())

    def _add_new_faces(self, frame: Frame) -> None:
        crowd = self._crowd
        known = [track.face for track in crowd.tracks]
        in_row = [track.face for track in crowd.tracks if track.in_view or track.is_kept]
        for face in self._search.carry_on(frame, known, in_row, len(crowd.kept) < MIN_PLAYERS):
            if crowd.is_new(face):
                follower = FaceFollower(frame, face)
                track = Track(TrackId(frame.camera, next(self._numbers)), frame, follower.first)
                self._followers[track] = follower
                crowd.tracks.append(track)

    def _sightings(self, frame: Frame, followed: Collection[Track]) -> list[Sighting]:
        crowd = self._crowd
        return [
            track.sighting(frame.time, track.is_kept or track in crowd.newcomers, track in followed)
            for track in sorted(crowd.tracks, key=lambda track: float(track.home[0]))
        ]
