"""The frames that have arrived and not yet been looked at."""

import math
from collections import deque

from referee.video.frame import Frame
from referee.video.trouble import Trouble

MOST_BYTES = 300_000_000  # three seconds of 1080p at 30 frames/s take 280 MB


class Backlog:
    """A queue that drops its oldest frames when full, but never a trouble. Not thread-safe."""

    def __init__(self, max_bytes: int = MOST_BYTES) -> None:
        self._max_bytes = max_bytes
        self._items: deque[Frame | Trouble] = deque()
        self.nbytes = 0
        self.dropped = 0

    @property
    def seconds(self) -> float:
        return self._items[-1].time - self._items[0].time if self.nbytes else 0.0

    @property
    def next_time(self) -> float:
        return self._items[0].time if self._items else math.inf

    def put(self, item: Frame | Trouble) -> None:
        if isinstance(item, Frame):
            while self.nbytes and self.nbytes + item.nbytes > self._max_bytes:
                oldest = next(old for old in self._items if isinstance(old, Frame))
                self._items.remove(oldest)
                self.nbytes -= oldest.nbytes
                self.dropped += 1
            self.nbytes += item.nbytes
        self._items.append(item)

    def take(self) -> Frame | Trouble | None:
        item = self._items.popleft() if self._items else None
        if isinstance(item, Frame):
            self.nbytes -= item.nbytes
        return item
