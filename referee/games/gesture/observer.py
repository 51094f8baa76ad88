"""Measures each face's signal at every look."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.games.gesture.holds import State
from referee.games.gesture.protocol import Gesture, Meter, Reading
from referee.games.protocols import Focus, Observer, PhotoReading
from referee.people.sighting import Sighting, TrackId
from referee.settings.thresholds import Settings
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.face import Face
from referee.vision.workers import in_parallel, on_every_worker

KEPT_READINGS = 80  # of a face that is not yet known to be at the table


@dataclass
class _Measured:
    meter: Meter
    unreported: deque[Reading] = field(default_factory=lambda: deque(maxlen=KEPT_READINGS))


class GestureObserver(Observer[Sequence[Reading]]):
    def __init__(self, gesture: Gesture, recent: RecentFrames) -> None:
        self._gesture, self._recent = gesture, recent
        self._faces: dict[TrackId, _Measured] = {}
        on_every_worker(gesture.load)  # now, and not in the middle of the first race

    def observe(
        self, frame: Frame, sightings: Sequence[Sighting], focus: Focus, slowdown: int
    ) -> dict[TrackId, Sequence[Reading]]:
        if not sightings:
            return {}
        self._faces = {
            seen.track: self._faces.get(seen.track) or _Measured(self._gesture.meter(self._recent))
            for seen in sightings
        }
        idle = set(focus.row) - focus.racing if focus.racing else ()

        def measure(seen: Sighting) -> None:
            own = self._faces[seen.track]
            own.unreported.append(own.meter.read(frame, seen.face, seen.track in focus.at_risk))

        in_parallel(measure, [s for s in sightings if s.was_looked_for and s.track not in idle])
        readings: dict[TrackId, Sequence[Reading]] = {}
        for seen in sightings:
            if seen.at_table:
                readings[seen.track] = list(self._faces[seen.track].unreported)
                self._faces[seen.track].unreported.clear()
        return readings


def read_faces(
    gesture: Gesture, frame: Frame, faces: Sequence[Face], thresholds: Sequence[Settings]
) -> PhotoReading:
    readings = zip((gesture.glance(frame, face) for face in faces), thresholds, strict=True)
    return PhotoReading(
        [(gesture.score(*each), gesture.state(*each) is State.UP) for each in readings]
    )
