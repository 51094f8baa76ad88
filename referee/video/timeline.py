"""Times for frames: from a video's own stamps where it has them, else from when they arrive."""

import math
from collections import deque
from dataclasses import replace
from statistics import median

from referee.video.frame import Frame

_USUAL_STEP = 1 / 30  # until the video has shown its own
_SHORTEST_STEP = 0.001  # stamps closer than this are one stamp, nudged by a muxer
_JITTER = 0.5  # seconds; a stamp further back than this means that the clock was set anew
_BUNCHED = 0.5  # of the usual step; a frame that follows sooner was held up on the way
_LONGEST_BURST = 30  # frames, which wait in memory until the burst ends


class Timeline:
    """Makes a video's stamps start at 0 and always increase, keeping the true gaps."""

    def __init__(self, rate: float | None = None, longest_gap: float = math.inf) -> None:
        # Browsers claim 1,000 frames a second.
        self._steps = deque([1 / rate if rate and 1 <= rate <= 240 else _USUAL_STEP], maxlen=15)
        self._longest_gap = longest_gap
        self._offset: float | None = None
        self._behind = 0  # stamps in a row that were not later than the frame before
        self.last: float | None = None

    @property
    def step(self) -> float:
        return median(self._steps)

    def date(self, stamp: float | None) -> float:
        self.last = self._next(stamp)
        return self.last

    def _next(self, stamp: float | None) -> float:
        if stamp is None or self._offset is None or self.last is None:
            return self._resume(stamp)
        gap = stamp + self._offset - self.last
        if _SHORTEST_STEP / 2 < gap <= self._longest_gap:
            self._behind = 0
            self._steps.append(gap)
            return stamp + self._offset
        self._behind += 1
        if abs(gap) < _JITTER and self._behind == 1:  # one odd stamp: the next may be right again
            return self.last + self.step / 2
        return self._resume(stamp)

    def _resume(self, stamp: float | None) -> float:
        """Carries on one step after the last frame, and counts later stamps from there."""
        time = 0.0 if self.last is None else self.last + self.step
        if stamp is not None:
            self._offset = time - stamp
        return time


class Arrivals:
    """Mends the times of frames that were dated as they arrived.

    Frames that arrive in a bunch were not taken in a bunch. If they fill the wait before them at
    the camera's usual rate, they are spread over it. If not, some are missing and nobody knows
    which, so only the newest is kept, and the gap widens the timing error as it should.
    """

    def __init__(self) -> None:
        self._steps: deque[float] = deque(maxlen=31)
        self._burst: deque[Frame] = deque(maxlen=_LONGEST_BURST)
        self._count = 0  # of the burst, with any that no longer fit
        self._last: float | None = None
        self.dropped = 0

    def add(self, frame: Frame) -> list[Frame]:
        """The frames before this one, once it shows that their burst is over."""
        step = median(self._steps or [_USUAL_STEP])
        # A camera that has been slow may speed up, and that is no burst.
        bunched = _BUNCHED * min(step, _USUAL_STEP)
        is_over = self._burst and frame.time - self._burst[-1].time >= bunched
        ready = self.flush() if is_over or self._is_steady() else []
        self._burst.append(frame)
        self._count += 1
        return ready

    def flush(self) -> list[Frame]:
        burst, count, start = list(self._burst), self._count, self._last
        self._burst.clear()
        self._count = 0
        if not burst:
            return []
        end = self._last = burst[-1].time
        if start is None:  # what the camera kept from before we asked is stale, not lost
            return burst[-1:]
        usual, step = median(self._steps or [_USUAL_STEP]), (end - start) / count
        self._steps.append(step)
        if abs(end - start - count * usual) > usual * (1 + count / 10):
            burst = burst[-1:]
        self.dropped += count - len(burst)
        times = [end - step * back for back in reversed(range(len(burst)))]
        return [replace(frame, time=time) for frame, time in zip(burst, times, strict=True)]

    def _is_steady(self) -> bool:
        """A burst that goes on and on is simply a fast camera."""
        return self._count >= _LONGEST_BURST and self._burst[-1].time - self._burst[0].time > 0.1
