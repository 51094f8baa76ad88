"""Every camera's watcher, as one: each person is seen once, in the mosaic of all the pictures."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from referee.games.kits import Kit
from referee.games.protocols import Focus, Observation
from referee.people.recognition import Memories
from referee.people.ring import Person, Ring
from referee.people.sighting import Claim, Faceless, Sighting, TrackId
from referee.run.watcher import Watcher
from referee.video.clock import Clock
from referee.video.frame import Frame
from referee.video.mosaic import Mosaic, in_time_order, joined

SETTLED_AFTER = 2.0  # seconds of a camera's pictures, by when it has found its faces
GIVEN_UP_AFTER = 6.0  # seconds, for a camera that sends none
COMPARE_EVERY = 0.5, 2.0  # seconds: while the seats are being given, and then
CLOCK_LASTS = 4.0  # seconds for which a signal may rest on an earlier view, or an earlier clock


class Watchers:
    """Feed it frames in time order. With one camera, it adds nothing to that one's watcher."""

    def __init__(self, kit: Kit, memories: Memories, cameras: Sequence[int]) -> None:
        self.mosaic, self.ring = Mosaic(cameras), Ring()
        self._watchers = {
            camera: Watcher(kit, _only(memories, camera), len(cameras)) for camera in cameras
        }
        self._views = kit.views() if len(cameras) > 1 and kit.views else None
        self._seen: dict[int, Observation] = {}
        self._began: dict[int, float] = {}
        self._people: dict[TrackId, Person] = {}  # by the track that the engine knows them by
        self._clocks: dict[TrackId, deque[tuple[float, Clock]]] = {}
        self._table = Observation()
        self._compare_at = 0.0

    @property
    def sightings(self) -> Sequence[Sighting]:
        """Of every face at the last look. With one camera, that includes the scenery."""
        return self._table.faces if self._views else self._first.sightings

    @property
    def recent(self) -> Iterator[Frame]:
        frames = in_time_order(watcher.recent for watcher in self._watchers.values())
        return joined(frames, self.mosaic.cameras)

    def see(self, frame: Frame, focus: Focus, backlog: float = 0.0) -> Observation:
        self.mosaic.add(frame)
        if not self._views:
            return self._first.see(frame, focus, backlog)
        self._began.setdefault(frame.camera, frame.time)
        own = self._watchers[frame.camera].see(frame, self._share(focus, frame.camera), backlog)
        if not own.is_look:
            return replace(self._table, time=self.mosaic.time, evidence={}, is_look=False)
        self._note(frame.camera, own)
        return self._together(focus, last_call=False)

    def finish(self, focus: Focus) -> Observation:
        """The videos have ended."""
        if not self._views:
            return self._first.finish(focus)
        for camera in self._began:
            self._note(camera, self._watchers[camera].finish(self._share(focus, camera)))
        return self._together(focus, last_call=True)

    def memories(self, seated: Collection[TrackId]) -> Memories:
        """For other watchers to know these people by."""
        each = (w.tracker.memories(self._faces_of(seated, n)) for n, w in self._watchers.items())
        return {track: gallery for own in each for track, gallery in own.items()}

    def start_again_with(self, people: Collection[TrackId]) -> None:
        """These were taken for each other."""
        for camera, watcher in self._watchers.items():
            watcher.tracker.recognition.start_again_with(self._faces_of(people, camera))

    def close(self) -> None:
        for watcher in self._watchers.values():
            watcher.recent.clear()

    @property
    def _first(self) -> Watcher:
        return self._watchers[self.mosaic.cameras[0]]

    def _faces_of(self, people: Iterable[TrackId], camera: int) -> tuple[TrackId, ...]:
        faces = (track for who in people for track in self._people.get(who, (who,)))
        return tuple(track for track in faces if track.camera == camera or not self._views)

    def _share(self, focus: Focus, camera: int) -> Focus:
        return focus._replace(
            row=self._faces_of(focus.row, camera),
            racing=frozenset(self._faces_of(focus.racing, camera)),
            playing=frozenset(self._faces_of(focus.playing, camera)),
        )

    def _note(self, camera: int, own: Observation) -> None:
        assert self._views
        watcher, self._seen[camera] = self._watchers[camera], own
        frame = self.mosaic.latest[camera]
        looks = watcher.tracker.new_looks
        self.ring.see(own.time, frame.clock, watcher.sightings, looks, frame.width)
        self._views.note(own.evidence, {t for seen in self._seen.values() for t in seen.tracks})

    def _together(self, focus: Focus, last_call: bool) -> Observation:
        assert self._views
        now, began = self.mosaic.time, self._began.values()
        is_whole = len(began) == len(self._watchers) and now >= max(began) + SETTLED_AFTER
        if not (is_whole or last_call or now >= min(began) + GIVEN_UP_AFTER):
            return Observation(now, size=self.mosaic.size)
        if now >= self._compare_at or last_call:
            self._compare_at = now + COMPARE_EVERY[not focus.is_seating]
            self.ring.compare()
        seated = set(focus.row)

        def may_join(one: Person, other: Person) -> bool:
            return focus.is_seating or seated.isdisjoint(one) or seated.isdisjoint(other)

        people = self.ring.people(may_join)
        self._people = {min(own, key=lambda track: track not in seated): own for own in people}
        by_track = {face.track: face for seen in self._seen.values() for face in seen.faces}
        faces, evidence = [], dict[TrackId, Any]()
        self._clocks = {who: self._clocks.get(who, deque()) for who in self._people}
        for who, tracks in self._people.items():
            views = [by_track[track] for track in tracks]
            faces.append(self._as_one(who, views, self._views.better(who, views, now), now))
            evidence[who] = self._views.evidence(who, views, who in seated)
        faceless = self._faceless(faces) if is_whole or last_call else Faceless.CAMERA
        self._table = Observation(
            now,
            _with_doubts(faces, seated),
            evidence,
            size=self.mosaic.size,
            faceless=faceless if focus.is_counting else None,
        )
        return self._table

    def _as_one(self, who: TrackId, views: list[Sighting], best: Sighting, now: float) -> Sighting:
        clocks = self._clocks[who]
        clocks.append((now, self.ring.clocks[best.track.camera]))
        while clocks[0][0] < now - CLOCK_LASTS:
            clocks.popleft()
        own = {clock._replace(shift=0.0, error=round(clock.error, 3)) for _, clock in clocks}
        return replace(
            best.moved(*self.mosaic.corner(best.track.camera)),
            track=who,
            claim=max(view.claim for view in views),
            last_seen=max(view.last_seen for view in views),
            clock=reduce(Clock.or_else, sorted(own)),
            views=tuple(views),
        )

    def _faceless(self, faces: Sequence[Sighting]) -> Faceless | None:
        """Someone who is cut off by the edge of one picture is usually in the next."""
        signs = (seen.faceless for seen in self._seen.values())
        return next((sign for sign in signs if sign not in (None, Faceless.EDGE)), None)


def _only(memories: Memories, camera: int) -> Memories:
    return {track: gallery for track, gallery in memories.items() if track.camera == camera}


def _with_doubts(faces: list[Sighting], seated: set[TrackId]) -> list[Sighting]:
    """A new face in one picture may be that of someone who has left another."""
    gone = frozenset(s.track for s in faces if s.track in seated and s.claim <= Claim.ASTRAY)
    return [
        s if s.track in seated or not gone else replace(s, may_be=s.may_be | gone) for s in faces
    ]
