"""Playing frames at the pace of their own times."""

import math
from collections.abc import Iterable, Iterator
from threading import Event
from time import perf_counter

from referee.video.frame import Frame


def paced(frames: Iterable[Frame], stop: Event, most_late: float = math.inf) -> Iterator[Frame]:
    """Until `stop` is set. It hurries to make up `most_late` seconds, and lets any more go."""
    start = None
    for frame in frames:
        due_now = perf_counter() - frame.time
        start = due_now if start is None else max(start, due_now - most_late)
        if stop.wait(max(0, start - due_now)):
            return
        yield frame
