"""A video that stands in for the camera, and waits while the host sets up."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.pacing import paced

OPENING = 1.0  # seconds played to and fro; in a still, players would look like pictures on a wall
OPENING_BYTES = 200_000_000  # a second of 1080p at 60 frames/s
_POLL = 0.05  # seconds; every wait has an end, so that Ctrl-C gets through on Windows too
_MOST_LATE = 0.5  # seconds that it will hurry to make up


class LoopingFile:
    """Loops its opening until `release`, then plays on at its own pace.

    On a machine that cannot keep up it slows down, so no frame is lost. Times never go back.
    """

    backlog = 0.0
    rate = 0.0

    def __init__(self, path: Path) -> None:
        self._file = VideoFile(path)
        self.name = self._file.name
        self.is_paused = False
        self._is_released = False
        self._stopped = threading.Event()

    @property
    def warnings(self) -> list[str]:
        return self._file.warnings

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __iter__(self) -> Iterator[Frame]:
        for frame in paced(self._frames(), self._stopped, _MOST_LATE):
            while self.is_paused:
                if self._stopped.wait(_POLL):
                    return
            yield frame

    def release(self) -> None:
        self._is_released = True

    def stop(self) -> None:
        self._stopped.set()

    def _frames(self) -> Iterator[Frame]:
        frames, opening = iter(self._file), []
        for frame in frames:
            opening.append(frame)
            yield frame
            if frame.time >= OPENING or len(opening) * frame.nbytes > OPENING_BYTES:
                break
        length, waited = opening[-1].time, 0.0
        while length and not self._is_released:
            waited += 2 * length
            yield from (replace(frame, time=waited - frame.time) for frame in opening[-2::-1])
            yield from (replace(frame, time=waited + frame.time) for frame in opening[1:])
        opening.clear()
        yield from (replace(frame, time=waited + frame.time) for frame in frames)
