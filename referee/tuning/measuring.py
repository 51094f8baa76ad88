"""Frames in, a trace out. It is measured just as in a replay."""

import math
import zlib
from bisect import bisect_left
from collections.abc import Callable, Sequence

import numpy as np

from referee.games.gesture.evidence import Evidence
from referee.people.sighting import TrackId
from referee.rules.games import Game
from referee.run.wiring import Everyone
from referee.settings.thresholds import Settings
from referee.tuning.trace import FaceTrace, Landmarks, Reel, Row, Sitter, Trace
from referee.video.correction import Correction
from referee.video.frame import Frame
from referee.video.tied_videos import Recorded
from referee.vision.face import Mark
from referee.vision.straightening import Straightener

Progress = Callable[[float, float | None], None]  # the time reached, and the video's length

OPENING_ROWS = 200
MOVED = 0.3  # face widths from where a face was last noted; any less makes no odds to its seat
_MARKS = list(Mark)


def measure(video: Recorded, game: Game, on_progress: Progress) -> Trace:
    tracer = Tracer(game, video.cameras)
    for frame in video:
        tracer.feed(frame)
        on_progress(frame.time, video.duration)
    tracer.finish()
    return tracer.trace(video.warnings)


def checksum(frame: Frame) -> int:
    return zlib.crc32(frame.y[::4].tobytes())


class _Winder:
    """Straightens one camera's frames, and notes what is needed to show them again."""

    def __init__(self) -> None:
        self._straightener = Straightener()
        self._corrections = [(0.0, Correction())]
        self._times: list[float] = []
        self._checksums: list[int] = []
        self._shift = 0.0

    def take(self, frame: Frame) -> Frame:
        self._times.append(frame.time)
        self._checksums.append(checksum(frame))
        self._shift, frame = frame.clock.shift, self._straightener(frame)
        if self._straightener.correction != self._corrections[-1][1]:
            self._corrections.append((frame.time, self._straightener.correction))
        return frame

    def forget_before(self, time: float) -> None:
        old = bisect_left(self._times, time)
        del self._times[:old], self._checksums[:old]

    def reel(self) -> Reel:
        return Reel(
            tuple(self._times), tuple(self._checksums), tuple(self._corrections), self._shift
        )


class Tracer:
    """Whether each person plays or only watches is for the judging to say."""

    def __init__(self, game: Game, cameras: Sequence[int] = (1,)) -> None:
        self._game = game
        self._everyone = Everyone(game, Settings(), is_counting=True, cameras=cameras)
        self.watchers = self._everyone.watchers
        self._winders = {camera: _Winder() for camera in cameras}
        self._looks: list[float] = []
        self._rows: list[Row] = []
        self._told: dict[TrackId, list[tuple[Evidence, float]]] = {}
        self._faces: dict[TrackId, dict[float, Landmarks]] = {}
        self._has_ended = False

    def feed(self, frame: Frame, backlog: float = 0.0) -> bool:
        """Whether this frame was looked at."""
        seen = self._everyone.see(self._winders[frame.camera].take(frame), backlog)
        if not seen.is_look:
            return False
        self._looks += [seen.time] * (self._looks[-1:] != [seen.time])
        sightings = self.watchers.sightings
        self._faces = {each.track: self._faces.get(each.track, {}) for each in sightings}
        for each in sightings:
            if each.face and each.last_seen >= frame.time:
                self._faces[each.track][seen.time] = each.face.points[_MARKS].astype(np.float32)
        self._collect()
        return True

    def finish(self) -> None:
        self._everyone.finish()
        self._collect()
        self._has_ended = True

    def forget_before(self, time: float) -> None:
        """Keeps a camera's trace from growing. Its opening stays, as it gave out the names."""
        for winder in self._winders.values():
            winder.forget_before(time)
        del self._looks[: bisect_left(self._looks, time)]
        for told in self._told.values():
            del told[: bisect_left(told, time, key=lambda pair: pair[0].time)]
        for faces in self._faces.values():
            while next(iter(faces), math.inf) < time:
                del faces[next(iter(faces))]
        old_rows = bisect_left(self._rows, time, key=lambda row: row.time)
        del self._rows[OPENING_ROWS : max(old_rows - 1, 0)]

    def trace(self, warnings: Sequence[str] = ()) -> Trace:
        people = []
        for track, told in self._told.items():
            faces = self._faces.get(track, {})
            evidence, told_at = zip(*told, strict=True) if told else ((), ())
            people.append(FaceTrace(evidence, told_at, tuple(faces), tuple(faces.values())))
        return Trace(
            self._game,
            self.watchers.mosaic.size,
            [winder.reel() for winder in self._winders.values()],
            tuple(self._looks),
            tuple(self._rows),
            people,
            tuple(warnings),
            self._has_ended,
        )

    def _collect(self) -> None:
        seen, people = self._everyone.seen, self._everyone.people
        if len(people) > len(self._told):
            self._told = {track: self._told.get(track, []) for track in people}
        sitters = (
            Sitter(
                people[s.track],
                s.claim,
                s.is_stranger,
                (s.place.x, s.place.y, s.place.width),
                s.clock,
            )
            for s in seen.faces
        )
        row = Row(seen.time, tuple(sitters), seen.faceless)
        if row.sitters and not (self._rows and _is_alike(self._rows[-1], row)):
            self._rows.append(row)
        for track, evidence in seen.evidence.items():
            self._told[track] += ((each, seen.time) for each in evidence)


def _is_alike(before: Row, now: Row) -> bool:
    who_before, who_now = (
        [s._replace(place=(0, 0, 0)) for s in row.sitters] for row in (before, now)
    )
    return (who_before, before.faceless) == (who_now, now.faceless) and all(
        math.dist(was.place, sitter.place) <= MOVED * sitter.place[-1]
        for was, sitter in zip(before.sitters, now.sitters, strict=True)
    )
