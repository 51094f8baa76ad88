"""The last two of a round, side by side, frame by frame. The pictures stay in memory."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from referee.games.pile import Box
from referee.rules.verdict import Signal, Verdict
from referee.video.frame import Frame
from referee.video.snapshots import square

if TYPE_CHECKING:
    from referee.run.watcher import Lookout, Seat

LEAD_IN = 0.6  # seconds before the first of them arrives: the whole reach for the nose
LEAD_OUT = 0.4  # and after the second
FOLLOW_FOR = 1.5  # seconds after the verdict in which the loser may still arrive
SPAN = 3.0  # face widths: the head and the rising hand
DROP = 0.35  # face widths by which the picture is lowered, as hands come from below
PIXELS = 300


@dataclass
class Lane:
    seat: int
    x: float
    y: float
    side: float
    arrival: Signal | None


class Shot(NamedTuple):
    time: float
    pictures: tuple[bytes, ...]  # a JPEG for each lane


def last_two(verdict: Verdict) -> tuple[int, ...]:
    """The seats that the verdict turned on, with the likelier loser second."""
    blamed = () if verdict.loser is None else (verdict.loser,)
    doubtful = {*blamed, *verdict.between, *verdict.unseen}
    signalled = [signal.seat for signal in verdict.signals]
    order = [*signalled, *sorted(doubtful - set(signalled))]
    return tuple(sorted(order, key=lambda seat: seat in doubtful)[-2:])


def _framing(face: Seat, pile: Box | None) -> tuple[float, float, float]:
    """The middle and side of a square that shows the player and whatever they reach for."""
    if pile is None:
        return face.x, face.y + DROP * face.width, SPAN * face.width
    left, right = min(face.x - face.width, pile.x), max(face.x + face.width, pile.x + pile.width)
    top, bottom = face.y - face.width, pile.y + pile.height + face.width
    return (left + right) / 2, (top + bottom) / 2, max(right - left, bottom - top)


class PhotoFinish:
    """Make it at the verdict, then `follow` each frame until it `is_complete`."""

    def __init__(self, verdict: Verdict, lookout: Lookout) -> None:
        self.verdict = verdict
        self.is_complete = False
        arrivals = {signal.seat: signal for signal in verdict.signals}
        faces = [lookout.seats[seat - 1] for seat in last_two(verdict)]
        pile = lookout.pile.box if lookout.pile else None
        self.lanes = [Lane(f.number, *_framing(f, pile), arrivals.get(f.number)) for f in faces]
        known = [lane.arrival.at for lane in self.lanes if lane.arrival]
        start = min(known, default=verdict.signals[-1].at) - LEAD_IN
        self.shots = [self._shot(frame) for frame in lookout.recent if frame.time >= start]
        self._seats = len(lookout.seats)

    def follow(self, frame: Frame, lookout: Lookout) -> None:
        if self.is_complete:
            return
        if len(lookout.seats) != self._seats:  # numbered afresh, so the lanes mean nothing now
            self.is_complete = True
            return
        if not self.shots or frame.time > self.shots[-1].time:
            self.shots.append(self._shot(frame))
        for lane in self.lanes:
            lane.arrival = lane.arrival or lookout.arrival(lane.seat, self.verdict.signals[0].at)
        ends = self.verdict.decided_at + FOLLOW_FOR
        if all(lane.arrival for lane in self.lanes):
            ends = min(ends, LEAD_OUT + max(lane.arrival.at for lane in self.lanes if lane.arrival))
        if frame.time >= ends:
            self.is_complete = True
            self.shots = [shot for shot in self.shots if shot.time <= ends] or self.shots

    def _shot(self, frame: Frame) -> Shot:
        pictures = (square(frame, lane.x, lane.y, lane.side, PIXELS) for lane in self.lanes)
        return Shot(frame.time, tuple(pictures))
