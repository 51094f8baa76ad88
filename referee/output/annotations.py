"""What a replay must remember in order to draw on the video afterwards."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from referee.match.roster import Roster
from referee.output.photo_finish import PhotoFinish
from referee.people.sighting import Sighting
from referee.rules.verdict import PersonId
from referee.video.frame import Frame
from referee.video.snapshots import portrait

NOTE_EVERY = 0.2  # seconds; name tags glide from one note to the next
LINGER = 1.0  # seconds for which a tag outlasts its face


class FacePosition(NamedTuple):
    time: float
    x: float
    y: float
    width: float


class Call(NamedTuple):
    roster: Roster  # just after the round
    finish: PhotoFinish


class Annotations:
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.roster: Roster | None = None  # the latest
        self.size: tuple[int, int] | None = None  # of the picture, at the end
        self.portraits: dict[PersonId, bytes] = {}
        self._end = 0.0
        self._paths: dict[PersonId, list[FacePosition]] = {}

    def add_call(self, roster: Roster, finish: PhotoFinish) -> None:
        self.calls.append(Call(roster, finish))

    def see(self, frame: Frame, roster: Roster, faces: Mapping[PersonId, Sighting]) -> None:
        self.roster, self.size, time = roster, (frame.width, frame.height), frame.time
        self._end = time
        for person, face in faces.items():
            if person not in self.portraits:
                self.portraits[person] = portrait(frame, face.x, face.y, face.width)
            path = self._paths.setdefault(person, [])
            is_due = not path or time >= path[-1].time + NOTE_EVERY
            if is_due and time - face.last_seen < NOTE_EVERY:
                path.append(FacePosition(time, face.x, face.y, face.width))

    def place(self, person: PersonId, time: float) -> FacePosition | None:
        path, time = self._paths.get(person), min(time, self._end)  # the last picture is held
        if not path:
            return None
        index = bisect_right(path, time, key=lambda place: place.time)
        before, after = path[max(index - 1, 0)], path[min(index, len(path) - 1)]
        if before is after or after.time - before.time > LINGER:
            # A name must not stay on a chair that someone else may have taken.
            return before if time - before.time <= LINGER else None
        share = (time - before.time) / (after.time - before.time)
        return FacePosition(*(a + (b - a) * share for a, b in zip(before, after, strict=True)))
