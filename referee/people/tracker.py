"""Frames in, sightings out: has `vision` find and describe the faces, and says whose they are."""

from collections.abc import Collection, Sequence

from referee.people.camera_motion import CameraMotion, Jolt
from referee.people.crowd import Crowd
from referee.people.lunges import LONGEST_LUNGE
from referee.people.recognition import Memories, Recognition, new_id
from referee.people.sighting import Sighting, TrackId
from referee.people.track import STEADY, Track
from referee.rules.games import MIN_PLAYERS
from referee.video.frame import Frame
from referee.vision.appearance import Appearance
from referee.vision.describing import MODEL, describe, room_light
from referee.vision.face import FoundFace, Wanted
from referee.vision.following import COVERED_MATCH, FaceFollower
from referee.vision.models import models
from referee.vision.search import FaceSearch
from referee.vision.workers import in_parallel, on_every_worker

HURRY = (0.6, 20.0)  # seconds for which a player has been lost, between which the search is urgent
HURRY_AFTER_A_JOLT = 1.5  # seconds
REPLACED = 0.5  # a steady face whose match falls this low may be another face


class FaceTracker:
    """For one camera."""

    def __init__(self, players_lunge: bool, memories: Memories, in_ring: bool = False) -> None:
        self._fewest = 1 if in_ring else MIN_PLAYERS
        self._lunge = LONGEST_LUNGE if players_lunge else 0.0
        self._crowd, self._search = Crowd(players_lunge, in_ring), FaceSearch()
        self._camera = CameraMotion()
        self._followers: dict[Track, FaceFollower] = {}
        self._jolted_at = -HURRY_AFTER_A_JOLT
        self.cut_at: float | None = None  # when the whole picture last changed
        self.recognition = Recognition(memories, self._lunge)
        # Now, and not in the middle of the first race.
        on_every_worker(lambda: (models().faces, models().classifier(MODEL)))

    def update(
        self,
        frame: Frame,
        before: Sequence[Frame],
        seated: Collection[TrackId],
        is_short: bool = False,
        is_busy: bool = False,
    ) -> list[Sighting]:
        """Every face, from left to right.

        It searches harder when the table `is_short` of someone. A busy machine searches only then.
        It is not told who is out, or thresholds would steer the measuring through the verdicts.
        """
        crowd, recognition, now = self._crowd, self.recognition, frame.time
        recognition.keep_only(seated, crowd.tracks)
        self._mark_kept()
        jolt = self._camera.since_last_look(frame)
        if self._lunge and jolt and jolt.is_in_place:  # a scramble changes much of the picture
            jolt = None
        if jolt and jolt.matrix is not None:
            crowd.move(jolt.matrix)
            recognition.move(jolt.matrix)
            for follower in self._followers.values():
                follower.move(jolt.matrix)
        followed = list(crowd.tracks)
        self._follow(frame, () if jolt else before, jolt)
        if not self._lunge:  # there heads meet in every round, and each goes back where it was
            crowd.note_meetings(now)
        crowd.drop_stale(now, recognition.owners)
        self._followers = {track: self._followers[track] for track in crowd.tracks}
        is_urgent = is_short or self._is_someone_lost(now)
        if is_urgent or not is_busy:
            self._add_new_faces(frame, is_urgent and not (is_busy and crowd.kept))
        self._describe(frame)
        recognition.update(now, crowd.tracks)
        self._mark_kept()
        crowd.review(frame)
        return self._sightings(now, followed)

    def finish(self, frame: Frame) -> list[Sighting]:
        """The video has ended at this frame, so whoever was found must do, however briefly."""
        self._crowd.review(frame, is_last_call=True)
        looked_at = max((track.last_seen for track in self._crowd.tracks), default=frame.time)
        return self._sightings(looked_at, None)

    def memories(self, seated: Collection[TrackId]) -> Memories:
        """For another tracker to know these people by."""
        self.recognition.keep_only(seated, self._crowd.tracks)
        return {who: one.gallery for who, one in self.recognition.known.items()}

    @property
    def new_looks(self) -> dict[TrackId, Appearance]:
        """The latest of each face that is in view."""
        owners = self.recognition.owners
        tracks = (track for track in self._crowd.tracks if track.in_view and track.appearances)
        return {owners.get(track, track.id): track.appearances[-1] for track in tracks}

    def _mark_kept(self) -> None:
        owners = self.recognition.owners
        crowd = self._crowd
        # One that has lost its person has often slipped, so the search finds that face afresh.
        crowd.tracks = [track for track in crowd.tracks if track in owners or not track.is_kept]
        for track in crowd.tracks:
            track.is_kept = track in owners

    def _follow(self, frame: Frame, before: Sequence[Frame], jolt: Jolt | None) -> None:
        def follow(job: tuple[Track, Wanted]) -> FoundFace | None:
            track, wanted = job
            follower = self._followers[track]
            afresh = follower.look_again(frame, wanted) if track in astray else None
            return afresh or follower.follow(frame, wanted, before, compare=not track.is_kept)

        crowd, astray = self._crowd, self.recognition.astray
        were_in_view = [track for track in crowd.tracks if track.in_view]
        were_steady = [track for track in were_in_view if track.match >= STEADY and track.is_kept]
        jobs = [(track, track.wanted(crowd.rivals(track))) for track in crowd.tracks]
        for track, found in zip(crowd.tracks, in_parallel(follow, jobs), strict=True):
            track.update(frame.time, found)
        changed = [t for t in were_in_view if t.match < (COVERED_MATCH if jolt else REPLACED)]
        # People who change chairs in a cut may change little else, if they are dressed alike.
        is_sudden = (
            sum(track in were_steady for track in changed) >= MIN_PLAYERS and not self._lunge
        )
        is_cut = (jolt is not None or is_sudden) and 2 * len(changed) >= len(were_in_view)
        # Two faces that change in the same instant may have changed places.
        replaced = [track for track in changed if track.in_view and track in were_steady]
        if is_cut or (len(replaced) > 1 and not self._lunge):
            self.recognition.forget_chairs(None if is_cut else replaced)
            for track in were_in_view if is_cut else replaced:
                track.break_off(frame.time)
        if is_cut or (jolt and changed):
            self._jolted_at = frame.time
        if is_cut and were_in_view:
            crowd.tracks = [track for track in were_in_view if track not in changed]
            self._search, self.cut_at = FaceSearch(), frame.time

    def _is_someone_lost(self, now: float) -> bool:
        if len(self._crowd.kept) < self._fewest or now - self._jolted_at < HURRY_AFTER_A_JOLT:
            return True
        unseen_for = (now - max(one.last_seen, 0) for one in self.recognition.known.values())
        return any(HURRY[0] + self._lunge < seconds < HURRY[1] for seconds in unseen_for)

    def _add_new_faces(self, frame: Frame, is_urgent: bool) -> None:
        crowd = self._crowd
        known = [track.face for track in crowd.tracks if track.in_view]
        in_row = [track.face for track in crowd.tracks if track.in_view or track.is_kept]
        for face in self._search.carry_on(frame, known, in_row, is_urgent):
            if crowd.is_new(face):
                follower = FaceFollower(frame, face)
                track = Track(new_id(frame.camera), frame, follower.first, not self._lunge)
                self._followers[track] = follower
                crowd.tracks.append(track)

    def _describe(self, frame: Frame) -> None:
        if due := [track for track in self._crowd.tracks if track.needs_describing(frame.time)]:
            light = room_light(frame)
            looks = in_parallel(lambda track: describe(frame, track.face, light), due)
            for track, appearance in zip(due, looks, strict=True):
                track.describe(frame.time, appearance)

    def _sightings(self, now: float, followed: Collection[Track] | None) -> list[Sighting]:
        recognition = self.recognition
        known = (recognition.sighting(who, now, followed is not None) for who in recognition.known)
        others = (
            recognition.as_newcomer(track, now, track in (followed or ()))
            for track in self._crowd.tracks
            if not track.is_kept
        )
        return sorted([*filter(None, known), *others], key=lambda seen: seen.place.x)
