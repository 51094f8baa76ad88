"""Measuring: frames in, a reading of each seat out, about ten times a second."""

import math
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field

from referee.games.gesture.protocol import LOOK_EVERY, Gesture, Meter, Reading
from referee.people.crowd import Crowd
from referee.people.track import Place, Track
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.models import models
from referee.vision.workers import in_parallel, on_every_worker

# Live, a machine that is this many seconds behind looks half and then a third as often.
BEHIND = (0.7, 1.4)
KEPT_READINGS = 80  # for someone who has yet to be given a seat


def slowdown(backlog: float) -> int:
    """How many times as seldom to look, with that many seconds of live video waiting."""
    return 1 + sum(backlog > limit for limit in BEHIND)


@dataclass
class _Subject:
    meter: Meter
    unreported: deque[Reading] = field(default_factory=lambda: deque(maxlen=KEPT_READINGS))


class Scout:
    """Goes by frame times alone, so a replay measures the same on any machine."""

    def __init__(self, sign: Gesture | None, recent: RecentFrames | None = None) -> None:
        """With no `sign`, faces are only followed."""
        self.recent = RecentFrames() if recent is None else recent
        self.crowd = Crowd()
        self._sign = sign
        self._subjects: dict[Track, _Subject] = {}
        self._next_look = 0.0
        self._latest: Frame | None = None
        on_every_worker(self._warm_up)

    def feed(
        self,
        frame: Frame,
        backlog: float = 0.0,
        skip: Collection[int] = (),
        thorough: Collection[int] = (),
    ) -> bool:
        """Whether this frame was looked at. Seats in `skip` are followed but not measured."""
        self.recent.add(frame)
        self._latest = frame
        if frame.time < self._next_look:
            return False
        looks = slowdown(backlog)
        slack = 0.05  # of a look: frame times are rounded
        self._next_look = (math.floor(frame.time / LOOK_EVERY + slack) + looks - slack) * LOOK_EVERY

        tracks = self.crowd.tracks
        if sign := self._sign:
            self._subjects = {
                t: self._subjects.get(t) or _Subject(sign.meter(self.recent)) for t in tracks
            }
        seats = {track: seat for seat, track in enumerate(self.crowd.seated, 1)}
        before = self.recent.just_before(frame)

        def look(job: tuple[Track, list[Place]]) -> None:
            track, rivals = job
            face = track.follow(models().faces, frame, rivals, before)
            seat, subject = seats.get(track), self._subjects.get(track)
            if subject and seat not in skip:
                subject.unreported.append(subject.meter.read(frame, face, seat in thorough))

        in_parallel(look, [(track, self.crowd.rivals(track)) for track in tracks])
        self.crowd.look_round(frame, busy=looks > 1)
        return True

    def finish(self) -> None:
        """The video has ended: seat whoever was found, however briefly."""
        if self._latest is not None and not self.crowd.seated:
            self.crowd.seat_now(self._latest)

    def take_readings(self) -> list[tuple[int, Reading]]:
        """Each seat's readings since the last call, or since they were found if newly seated."""
        taken = []
        for seat, track in enumerate(self.crowd.seated, 1):
            if subject := self._subjects.get(track):
                taken += [(seat, reading) for reading in subject.unreported]
                subject.unreported.clear()
        return taken

    def _warm_up(self) -> None:
        """Load the models now, not in the middle of the first race."""
        _ = models().faces
        if self._sign:
            self._sign.load()
