"""The last few seconds of video, in bounded memory."""

from collections import deque
from collections.abc import Iterable, Iterator

from referee.video.frame import Frame

KEPT_BYTES = 400_000_000  # three seconds of 1080p at 30 frames/s take 280 MB
SHORTEST_STEP = 0.02  # seconds; past 30 frames a second, more frames only cost time


def thinned(frames: Iterable[Frame], after: Frame | None = None) -> Iterator[Frame]:
    """Without those that follow the one before too closely, going forwards or backwards."""
    for frame in frames:
        if after is None or abs(frame.time - after.time) >= SHORTEST_STEP:
            yield (after := frame)


class RecentFrames:
    """Frames in time order. Past the byte limit, the older half is thinned."""

    def __init__(self, seconds: float, max_bytes: int = KEPT_BYTES) -> None:
        self._seconds = seconds
        self._max_bytes = max_bytes
        self._frames: deque[Frame] = deque()
        self.nbytes = 0

    def __iter__(self) -> Iterator[Frame]:
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)
        self.nbytes += frame.nbytes
        while self._frames[0].time < frame.time - self._seconds:
            self._drop(0)
        while self.nbytes > self._max_bytes and len(self._frames) > 2:
            self._drop(self._least_missed())

    def clear(self) -> None:
        self._frames.clear()
        self.nbytes = 0

    def between(self, start: float, end: float) -> list[Frame]:
        return [frame for frame in self._frames if start <= frame.time <= end]

    def just_before(self, frame: Frame) -> list[Frame]:
        """A frame or two, so lately that a head has hardly moved since."""
        return self.between(frame.time - 0.07, frame.time - 1e-4)[-2:]

    def _least_missed(self) -> int:
        """The frame in the older half whose loss leaves the smallest gap."""
        times = [frame.time for frame in self._frames]
        older = range(1, len(times) // 2 + 1)
        return min(older, key=lambda index: round(times[index + 1] - times[index - 1], 3))

    def _drop(self, index: int) -> None:
        self.nbytes -= self._frames[index].nbytes
        del self._frames[index]
