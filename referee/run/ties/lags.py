"""Measures live cameras' lags against each other, from whatever two of them both see."""

from itertools import combinations

from referee.people.ring import Ring
from referee.run.ties.light import LightWatch, by_light
from referee.run.ties.people import by_people
from referee.run.ties.tie import Tie, chained
from referee.video.clock import Clock
from referee.video.frame import Frame
from referee.video.group import CameraGroup

MEASURE_EVERY = 1.0  # seconds
FURTHEST_APART, LIGHT_LASTS = 3.0, 6.0  # seconds: between two cameras, and from off to on
WORTH_IT = 0.75  # of the error so far; each change of a clock costs a few frames


class Lags:
    def __init__(self, ring: Ring, feed: object) -> None:
        """Only a group of live cameras has any."""
        self._ring, self._group = ring, feed if isinstance(feed, CameraGroup) else None
        self._lights: dict[int, LightWatch] = {}
        self._most: dict[int, float] = {}  # that each camera's lag can be, either way
        self._ties: dict[tuple[int, int], Tie] = {}
        self._due = 0.0

    def see(self, frame: Frame) -> None:
        if self._group and (clocks := self._improved_clocks(frame)):
            self._group.set_clocks(clocks)

    def _improved_clocks(self, frame: Frame) -> list[Clock]:
        self._most.setdefault(frame.camera, frame.clock.lag)
        own_time = frame.time - frame.clock.shift
        self._lights.setdefault(frame.camera, LightWatch(LIGHT_LASTS)).see(frame, own_time)
        if frame.time < self._due:
            return []
        self._due, cameras = frame.time + MEASURE_EVERY, sorted(self._lights)
        moved, before = by_people(self._ring, own_time), dict(self._ties)
        for a, b in combinations(cameras, 2):
            lit = by_light(self._lights[a], self._lights[b], FURTHEST_APART)
            for tie in filter(None, (moved.get((a, b)), lit)):
                assumed = Tie([0.0], [0.0], self._most[a], self._most[b])
                if _is_news(tie, self._ties.get((a, b), assumed)):
                    self._ties[a, b] = tie
        if self._ties == before:
            return []
        clocks = (timing(own_time) for timing in chained(cameras, self._ties).values())
        return [clock._replace(lag=self._most[clock.anchor] + clock.error) for clock in clocks]


def _is_news(tie: Tie, so_far: Tie) -> bool:
    """Whether it is much closer, or shows that a lag is not what it was taken for."""
    apart = (tie.ours[0] - tie.theirs[0]) - (so_far.ours[0] - so_far.theirs[0])
    return tie.error < WORTH_IT * so_far.error or abs(apart) > tie.error + so_far.error
