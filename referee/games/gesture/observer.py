"""Measures every face at every look. Nothing that the judge makes of it steers that."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.games.gesture.evidence import Evidence, State, to_chance, to_log_odds
from referee.games.gesture.meter import Meter, measure
from referee.games.gesture.model import SignalModel, chances
from referee.games.gesture.protocol import Gesture
from referee.games.protocols import FaceReading, Focus, Observer, PhotoReading
from referee.people.sighting import Sighting, TrackId
from referee.settings.thresholds import Settings
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.face import Face
from referee.vision.workers import WORKERS, in_parallel, on_every_worker

KEPT_EVIDENCE = 500  # of a face that has no seat yet: at least eight seconds


@dataclass
class _Measured:
    meter: Meter
    unreported: deque[Evidence] = field(default_factory=lambda: deque(maxlen=KEPT_EVIDENCE))
    offered_until: float = -math.inf


class GestureObserver(Observer[Sequence[Evidence]]):
    def __init__(self, gesture: Gesture, recent: RecentFrames) -> None:
        self._gesture, self._recent = gesture, recent
        self._faces: dict[TrackId, _Measured] = {}
        on_every_worker(self._load)  # now, and not in the middle of the first race

    def observe(
        self, frame: Frame, sightings: Sequence[Sighting], focus: Focus, slowdown: int
    ) -> dict[TrackId, Sequence[Evidence]]:
        if not sightings:
            return {}
        self._faces = {
            seen.track: self._faces.get(seen.track) or _Measured(Meter(self._gesture, self._recent))
            for seen in sightings
        }
        self._measure(frame, sightings)
        evidence: dict[TrackId, Sequence[Evidence]] = {}
        for seen in sightings:
            own = self._faces[seen.track]
            if seen.track in focus.row:
                evidence[seen.track] = [e for e in own.unreported if e.time > own.offered_until]
                own.unreported.clear()
            elif seen.at_table and own.unreported:
                # All of it each time, as it is wanted at whichever look gives this face a seat.
                evidence[seen.track] = list(own.unreported)
                own.offered_until = own.unreported[-1].time
        return evidence

    def _load(self) -> None:
        SignalModel(self._gesture.model)
        self._gesture.load()

    def _measure(self, frame: Frame, sightings: Sequence[Sighting]) -> None:
        def tell(seen: Sighting) -> None:
            own = self._faces[seen.track]
            own.unreported += own.meter.tell(frame, seen.face)

        faces = [
            (self._faces[s.track].meter, s.face) for s in sightings if s.was_looked_for and s.face
        ]
        in_parallel(
            lambda share: measure(SignalModel(self._gesture.model), frame.time, share),
            [faces[first::WORKERS] for first in range(WORKERS)],
        )
        in_parallel(tell, sightings)


def read_faces(
    gesture: Gesture, frame: Frame, faces: Sequence[Face], thresholds: Sequence[Settings]
) -> PhotoReading:
    """A photo has no movement, so it gets the model's first stage alone."""
    crops, readings = [gesture.framing.cut_look(frame, face) for face in faces], []
    looks = (
        chances(SignalModel(gesture.model).look(crops) - (gesture.rarity, 0)).tolist()
        if faces
        else []
    )
    for face, (signalling, clear), settings in zip(faces, looks, thresholds, strict=True):
        believed = to_chance(gesture.check()(to_log_odds(signalling), clear, frame, face))
        seen = Evidence(frame.time, believed, min(clear, 1 - believed))
        state = seen.against(gesture.line(settings)).state
        readings.append(FaceReading(seen.signalling, state is State.UP, state is State.DOWN))
    return PhotoReading(readings)
