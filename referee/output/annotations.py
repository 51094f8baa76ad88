"""What a replay must remember in order to draw on the video afterwards."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from referee.match.roster import Roster
from referee.output.photo_finish import PhotoFinish
from referee.people.sighting import Sighting
from referee.rules.verdict import PersonId

NOTE_EVERY = 0.2  # seconds; name tags glide from one note to the next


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
        self._paths: dict[PersonId, list[FacePosition]] = {}

    def add_call(self, roster: Roster, finish: PhotoFinish) -> None:
        self.calls.append(Call(roster, finish))

    def see(self, time: float, roster: Roster, faces: Mapping[PersonId, Sighting]) -> None:
        self.roster = roster
        for person, face in faces.items():
            path = self._paths.setdefault(person, [])
            if not path or time >= path[-1].time + NOTE_EVERY:
                path.append(FacePosition(time, face.x, face.y, face.width))

    def place(self, person: PersonId, time: float) -> FacePosition | None:
        path = self._paths.get(person)
        if not path:
            return None
        index = bisect_right(path, time, key=lambda place: place.time)
        if index in (0, len(path)):
            return path[max(index - 1, 0)]
        before, after = path[index - 1], path[index]
        share = (time - before.time) / (after.time - before.time)
        return FacePosition(*(a + (b - a) * share for a, b in zip(before, after, strict=True)))
