"""Frames in, a trace out. Everyone is measured all the time, since other settings may need it."""

import math
import zlib
from bisect import bisect_left
from collections.abc import Callable, Sequence

import numpy as np

from referee.games.gesture.judge import Judge
from referee.games.gesture.observer import Scout
from referee.games.gesture.protocol import Reading
from referee.games.kits import sign_for
from referee.people.track import Track
from referee.rules.games import Game
from referee.settings.thresholds import NoseSettings, Settings
from referee.tuning.trace import Landmarks, Person, Seating, Trace
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.vision.faces import Mark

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
    def __init__(self, game: Game) -> None:
        self._game = game
        sign = sign_for(game)
        self._scout = Scout(sign)
        self._judge = Judge(sign, _GENEROUS)  # keyed by person, since seats may be renumbered
        self._size = (0, 0)
        self._frames: list[float] = []
        self._checksums: list[int] = []
        self._looks: list[float] = []
        self._seatings: list[Seating] = []
        self._readings: dict[Track, list[Reading]] = {}  # in the order that they were seated
        self._faces: dict[Track, dict[float, Landmarks]] = {}
        self._has_ended = False

    def feed(self, frame: Frame, backlog: float = 0.0) -> bool:
        """Whether this frame was looked at."""
        self._size = frame.width, frame.height
        self._frames.append(frame.time)
        self._checksums.append(checksum(frame))
        if not self._scout.feed(frame, backlog, thorough=self._in_a_race()):
            return False
        self._looks.append(frame.time)
        crowd = self._scout.crowd
        self._faces = {track: self._faces.get(track, {}) for track in crowd.tracks}
        for track, faces in self._faces.items():
            if track.last_seen == frame.time:
                faces[frame.time] = track.face.points[_MARKS].astype(np.float32)
        if crowd.newcomers:  # whether they play or only watch is for the judging to say
            crowd.admit_newcomers()
        self._collect()
        return True

    def finish(self) -> None:
        self._scout.finish()
        self._collect()
        self._scout.recent.clear()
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
        self._seatings = [Seating(0.0, latest.people) for latest in self._seatings[-1:]]

    def trace(self, warnings: Sequence[str] = ()) -> Trace:
        people = [
            Person(tuple(readings), [self._faces[track].get(r.time, _NO_FACE) for r in readings])
            for track, readings in self._readings.items()
        ]
        return Trace(
            self._game,
            self._size,
            tuple(self._frames),
            tuple(self._checksums),
            tuple(self._looks),
            tuple(self._seatings),
            people,
            tuple(warnings),
            self._has_ended,
        )

    def _collect(self) -> None:
        seated = self._scout.crowd.seated
        if len(seated) > len(self._readings):
            for track in seated:
                self._readings.setdefault(track, [])
            order = tuple(map(list(self._readings).index, seated))
            self._seatings.append(Seating(self._frames[-1], order))
        for seat, reading in self._scout.take_readings():
            self._readings[seated[seat - 1]].append(reading)
            self._judge.see([(self._seatings[-1].people[seat - 1], reading)])

    def _in_a_race(self) -> list[int]:
        """The seats with no signal, if two others have one."""
        people = self._seatings[-1].people if self._seatings else ()
        silent = [seat for seat, who in enumerate(people, 1) if not self._judge.holds(who).current]
        return silent if len(people) - len(silent) >= 2 else []
