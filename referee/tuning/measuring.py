"""Frames in, a trace out. Everyone is measured all the time, since other settings may need it."""

import math
import zlib
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from typing import cast

import numpy as np

from referee.games.gesture.judge import GestureJudge
from referee.games.gesture.protocol import Reading
from referee.people.sighting import TrackId
from referee.rules.games import Game
from referee.rules.verdict import PersonId
from referee.run.wiring import Everyone
from referee.settings.thresholds import NoseSettings, Settings
from referee.tuning.trace import FaceTrace, Landmarks, Row, Trace
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.vision.face import Mark

Progress = Callable[[float, float | None], None]  # the time reached, and the video's length

# A replay looks harder at the last players in a race. Who they are depends on the settings, so
# here everyone gets that look whenever two signals are up, even by this generous standard.
_GENEROUS = Settings(nose=NoseSettings(reach=0.3))
_MARKS = list(Mark)
_NO_FACE = np.full((len(_MARKS), 3), np.nan, np.float32)


def measure(video: VideoFile, game: Game, on_progress: Progress) -> Trace:
    tracer = Tracer(game)
    for frame in video:
        tracer.feed(frame)
        on_progress(frame.time, video.duration)
    tracer.finish()
    return tracer.trace(video.warnings)


def checksum(frame: Frame) -> int:
    return zlib.crc32(frame.y[::4].tobytes())


class Tracer:
    """Whether each person plays or only watches is for the judging to say."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._everyone = Everyone(game, _GENEROUS)
        self._size = (0, 0)
        self._frames: list[float] = []
        self._checksums: list[int] = []
        self._looks: list[float] = []
        self._rows: list[Row] = []
        self._readings: dict[TrackId, list[Reading]] = {}
        self._faces: dict[TrackId, dict[float, Landmarks]] = {}
        self._has_ended = False

    def feed(self, frame: Frame, backlog: float = 0.0) -> bool:
        """Whether this frame was looked at."""
        self._size = frame.width, frame.height
        self._frames.append(frame.time)
        self._checksums.append(checksum(frame))
        if not self._everyone.see(frame, backlog, self._in_a_race()).is_look:
            return False
        self._looks.append(frame.time)
        sightings = self._everyone.watcher.sightings
        self._faces = {seen.track: self._faces.get(seen.track, {}) for seen in sightings}
        for seen in sightings:
            if seen.face:
                self._faces[seen.track][frame.time] = seen.face.points[_MARKS].astype(np.float32)
        self._collect()
        return True

    def finish(self) -> None:
        self._everyone.finish()
        self._collect()
        self._has_ended = True

    def forget_before(self, time: float) -> None:
        """Keeps a camera's trace from growing. Everyone found so far then counts as seated."""
        old_frames = bisect_left(self._frames, time)
        del self._frames[:old_frames], self._checksums[:old_frames]
        del self._looks[: bisect_left(self._looks, time)]
        for readings in self._readings.values():
            del readings[: bisect_left(readings, time, key=lambda reading: reading.time)]
        for faces in self._faces.values():
            while next(iter(faces), math.inf) < time:
                del faces[next(iter(faces))]
        self._rows = [Row(0.0, latest.people) for latest in self._rows[-1:]]

    def trace(self, warnings: Sequence[str] = ()) -> Trace:
        people = [
            FaceTrace(tuple(readings), [self._faces[track].get(r.time, _NO_FACE) for r in readings])
            for track, readings in self._readings.items()
        ]
        return Trace(
            self._game,
            self._size,
            tuple(self._frames),
            tuple(self._checksums),
            tuple(self._looks),
            tuple(self._rows),
            people,
            tuple(warnings),
            self._has_ended,
        )

    def _collect(self) -> None:
        seen, people = self._everyone.seen, self._everyone.people
        if len(people) > len(self._readings):
            self._readings = {track: self._readings.get(track, []) for track in people}
            self._rows.append(Row(seen.time, tuple(people[face.track] for face in seen.faces)))
        for track, readings in seen.evidence.items():
            self._readings[track] += readings

    def _in_a_race(self) -> Collection[PersonId]:
        """Those with no signal, if two others have one."""
        race = self._everyone.race
        silent = cast(GestureJudge, self._everyone.judge).silent(race)
        return silent if len(race.racers) - len(silent) >= 2 else ()
