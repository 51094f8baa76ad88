"""Several live cameras as one run of frames in time order. It goes on while any of them does."""

import math
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Self

from referee.base.wording import joined, listed
from referee.video.backlog import MOST_BYTES, Backlog
from referee.video.clock import Clock
from referee.video.devices import hear_of_changes
from referee.video.frame import Frame
from referee.video.live import LiveVideo
from referee.video.phone import PhoneCamera
from referee.video.trouble import Trouble, TroubleKind

# Seconds either way by which a camera's pictures may be older than another's, until that is
# measured. Webcams and phones take 30 to 130 ms, and a network camera may take seconds.
NEAR_LAG, FAR_LAG = 0.05, 1.5
PATIENCE = 0.6  # seconds for which the others wait for a silent camera
CREEP = 1e-4  # seconds a second by which a camera's own clock may be slow
_POLL, _LEAVING_TIME = 0.05, 0.3  # seconds

Member = LiveVideo | PhoneCamera


@dataclass
class _Lane:
    source: Member
    waiting: Backlog
    clock: Clock
    offset: float = math.inf  # from its own times to ours: the least that any frame has shown
    newest: float = -math.inf
    heard_at: float = 0.0
    trouble: Trouble | None = None

    @property
    def is_down(self) -> bool:
        return self.trouble is not None and self.trouble.kind is not TroubleKind.SLOW


class CameraGroup:
    """Iterate it inside a `with` block, for frames and troubles."""

    def __init__(self, members: Mapping[int, Member]) -> None:
        self.cameras = tuple(members)
        self.name = listed(source.name for source in members.values())
        self._lanes = {
            n: _Lane(own, Backlog(MOST_BYTES // len(members)), Clock(n, anchor=n, lag=_lag(own)))
            for n, own in members.items()
        }
        self._changed = threading.Condition()  # guards the lanes and the news
        self._news: list[Trouble | Exception] = []
        self._is_stopped = False
        self._began = self._heard_at = 0.0

    @property
    def backlog(self) -> float:
        """Of the camera with the least, as the rest may only be waiting for it."""
        with self._changed:
            lanes = self._lanes.values()
            return min((lane.waiting.seconds for lane in lanes if not lane.is_down), default=0.0)

    @property
    def dropped(self) -> int:
        return sum(lane.waiting.dropped for lane in self._lanes.values())

    @property
    def rate(self) -> float:
        return min(lane.source.rate for lane in self._lanes.values())

    @property
    def warnings(self) -> list[str]:
        return [warning for lane in self._lanes.values() for warning in lane.source.warnings]

    def set_clocks(self, clocks: Iterable[Clock]) -> None:
        with self._changed:
            for clock in clocks:
                self._lanes[clock.camera].clock = clock

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            for lane in self._lanes.values():
                opened.enter_context(lane.source)
            self._opened = opened.pop_all()
        self._pumps = [
            threading.Thread(target=self._pump, args=(lane,), name="camera", daemon=True)
            for lane in self._lanes.values()
        ]
        self._began = perf_counter()
        for pump in self._pumps:
            pump.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        for pump in self._pumps:
            pump.join(_LEAVING_TIME)
        self._opened.close()

    def __iter__(self) -> Iterator[Frame | Trouble]:
        while not self._is_stopped:
            has_ended = not any(pump.is_alive() for pump in self._pumps)
            item = self._take(has_ended)
            if isinstance(item, Exception):
                raise item
            if item:
                yield item
            elif has_ended:
                return
            if perf_counter() > self._heard_at + 1 and any(e.is_down for e in self._lanes.values()):
                self._heard_at = perf_counter()
                hear_of_changes()

    def stop(self) -> None:
        self._is_stopped = True
        for lane in self._lanes.values():
            lane.source.stop()

    def _take(self, has_ended: bool) -> Frame | Trouble | Exception | None:
        with self._changed:
            if self._news:
                return self._news.pop(0)
            lanes, now = self._lanes.values(), perf_counter() - self._began
            first = min(lanes, key=lambda lane: lane.waiting.next_time)
            due = (lane for lane in lanes if now - lane.heard_at < PATIENCE and not has_ended)
            if first.waiting.nbytes and all(lane.newest >= first.waiting.next_time for lane in due):
                return first.waiting.take()
            self._changed.wait(_POLL)
        return None

    def _pump(self, lane: _Lane) -> None:
        try:
            for item in lane.source:
                with self._changed:
                    if isinstance(item, Frame):
                        self._put(lane, item)
                    else:
                        self._tell(lane, item)
                    self._changed.notify_all()
        except Exception as error:
            self._news.append(error)

    def _put(self, lane: _Lane, frame: Frame) -> None:
        now = perf_counter() - self._began
        if isinstance(lane.source, PhoneCamera):
            lane.offset = -self._began
        else:
            lane.offset = min(lane.offset + CREEP * (now - lane.heard_at), now - frame.time)
        time, lane.heard_at = frame.time + lane.offset + lane.clock.shift, now
        if time > max(lane.newest, 0):
            clock = lane.clock._replace(error=lane.clock.error + frame.clock.error)
            lane.waiting.put(replace(frame, time=time, camera=clock.camera, clock=clock))
            lane.newest = time

    def _tell(self, lane: _Lane, trouble: Trouble) -> None:
        """What is told is the state of the whole group."""
        if lane.is_down:
            lane.offset = math.inf  # it has started afresh
        lane.trouble = None if trouble.kind is TroubleKind.BACK else trouble
        lanes = self._lanes.values()
        standing = [each.trouble for each in lanes if each.trouble]
        time = max(0, *(each.newest for each in lanes))
        words = joined(each.message for each in standing or [trouble])
        is_partial = any(each.trouble is None for each in lanes)
        mildest = min(standing or [trouble], key=lambda each: each.kind is not TroubleKind.SLOW)
        self._news.append(Trouble(mildest.kind, words, time, is_partial))


def _lag(source: Member) -> float:
    return NEAR_LAG if isinstance(source, PhoneCamera) or source.is_plugged_in else FAR_LAG
