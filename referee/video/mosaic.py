"""Several cameras' pictures side by side, so that whatever shows one picture can show them all."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

import numpy as np

from referee.video.frame import Frame

STEP = 0.03  # seconds between two pictures of the whole table
_BLACK = 16, 128, 128


class Mosaic:
    """No picture is scaled. With one camera, the mosaic is that camera's own frame."""

    def __init__(self, cameras: Sequence[int] = (1,)) -> None:
        self.cameras = tuple(cameras)
        self.latest: dict[int, Frame] = {}
        self.time = 0.0
        self._columns = math.ceil(math.sqrt(len(cameras)))
        self._cell = 0, 0
        self._joined: Frame | None = None

    def add(self, frame: Frame) -> None:
        self.latest[frame.camera], self.time = frame, max(self.time, frame.time)
        frames = self.latest.values()
        self._cell = max(each.width for each in frames), max(each.height for each in frames)

    @property
    def size(self) -> tuple[int, int]:
        rows = math.ceil(len(self.cameras) / self._columns)
        return self._cell[0] * self._columns, self._cell[1] * rows

    def corner(self, camera: int) -> tuple[int, int]:
        """Where the top left of its picture is."""
        row, column = divmod(self.cameras.index(camera), self._columns)
        return column * self._cell[0], row * self._cell[1]

    @property
    def frame(self) -> Frame | None:
        """The same one until it is `STEP` out of date."""
        if len(self.cameras) == 1 or not self.latest:
            return next(iter(self.latest.values()), None)
        old = self._joined
        if old is None or self.time >= old.time + STEP or (old.width, old.height) != self.size:
            self._joined = self._join()
        return self._joined

    def _join(self) -> Frame:
        (width, height), planes = self.size, []
        for name, scale, black in zip("yuv", (1, 2, 2), _BLACK, strict=True):
            planes.append(np.full((height // scale, width // scale), black, np.uint8))
            for camera, frame in self.latest.items():
                own, (left, top) = getattr(frame, name), np.array(self.corner(camera)) // scale
                planes[-1][top : top + own.shape[0], left : left + own.shape[1]] = own
        y, u, v = planes
        return Frame(self.time, y, u, v)


def in_time_order(cameras: Iterable[Iterable[Frame]]) -> Iterator[Frame]:
    return iter(heapq.merge(*cameras, key=attrgetter("time")))


def joined(frames: Iterable[Frame], cameras: Sequence[int]) -> Iterator[Frame]:
    """A video of the whole table."""
    mosaic, last = Mosaic(cameras), None
    for frame in frames:
        mosaic.add(frame)
        if (picture := mosaic.frame) and picture is not last:
            yield (last := picture)
