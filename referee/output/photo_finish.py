"""The last two of a round, side by side, frame by frame. The pictures stay in memory."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from referee.games.pile import Box, Pile
from referee.people.sighting import Sighting
from referee.rules.verdict import PersonId, TimedSignal, Verdict
from referee.video.frame import Frame
from referee.video.snapshots import square

LEAD_IN = 0.6  # seconds before the first of them arrives: the whole reach for the nose
LEAD_OUT = 0.4  # and after the second
FOLLOW_FOR = 1.5  # seconds after the verdict in which the loser may still arrive
SPAN = 3.0  # face widths: the head and the rising hand
DROP = 0.35  # face widths by which the picture is lowered, as hands come from below
PIXELS = 300

Arrival = Callable[[PersonId, Verdict], TimedSignal | None]  # a signal that came after the verdict


@dataclass
class Lane:
    person: PersonId
    x: float
    y: float
    side: float
    arrival: TimedSignal | None


class Shot(NamedTuple):
    time: float
    pictures: tuple[bytes, ...]  # a JPEG for each lane


def last_two(verdict: Verdict) -> tuple[PersonId, ...]:
    """The people that the verdict turned on, with the likelier loser second."""
    blamed = () if verdict.loser is None else (verdict.loser,)
    doubtful = {*blamed, *verdict.doubtful}
    signalled = [signal.person for signal in verdict.signals]
    order = [*signalled, *sorted(doubtful - set(signalled))]
    return tuple(sorted(order, key=lambda person: person in doubtful)[-2:])


def _framing(face: Sighting, pile: Box | None) -> tuple[float, float, float]:
    """The middle and side of a square that shows the player and whatever they reach for."""
    if pile is None:
        return face.x, face.y + DROP * face.width, SPAN * face.width
    left, right = min(face.x - face.width, pile.x), max(face.x + face.width, pile.x + pile.width)
    top, bottom = face.y - face.width, pile.y + pile.height + face.width
    return (left + right) / 2, (top + bottom) / 2, max(right - left, bottom - top)


class PhotoFinish:
    """Make it at the verdict, then `follow` each frame until it `is_complete`."""

    def __init__(
        self,
        verdict: Verdict,
        faces: Mapping[PersonId, Sighting],
        pile: Pile | None,
        recent: Iterable[Frame],
    ) -> None:
        self.verdict = verdict
        self.is_complete = False
        arrivals, box = (
            {signal.person: signal for signal in verdict.signals},
            pile.box if pile else None,
        )
        self.lanes = [
            Lane(who, *_framing(faces[who], box), arrivals.get(who)) for who in last_two(verdict)
        ]
        known = [lane.arrival.at for lane in self.lanes if lane.arrival]
        start = min(known, default=verdict.signals[-1].at) - LEAD_IN
        self.shots = [self._shot(frame) for frame in recent if frame.time >= start]

    def follow(self, frame: Frame, arrival: Arrival) -> None:
        if self.is_complete:
            return
        if not self.shots or frame.time > self.shots[-1].time:
            self.shots.append(self._shot(frame))
        for lane in self.lanes:
            lane.arrival = lane.arrival or arrival(lane.person, self.verdict)
        ends = self.verdict.decided_at + FOLLOW_FOR
        if all(lane.arrival for lane in self.lanes):
            ends = min(ends, LEAD_OUT + max(lane.arrival.at for lane in self.lanes if lane.arrival))
        if frame.time >= ends:
            self.is_complete = True
            self.shots = [shot for shot in self.shots if shot.time <= ends] or self.shots

    def _shot(self, frame: Frame) -> Shot:
        pictures = (square(frame, lane.x, lane.y, lane.side, PIXELS) for lane in self.lanes)
        return Shot(frame.time, tuple(pictures))
