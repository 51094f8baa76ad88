"""A video that stands in for the camera, and waits while the host sets up."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from referee.video.frame import Frame
from referee.video.pacing import paced
from referee.video.tied_videos import Recorded

OPENING = 1.0  # seconds played to and fro; in a still, players would look like pictures on a wall
OPENING_BYTES = 200_000_000  # a second of 1080p at 60 frames/s
_TOGETHER = 0.15  # seconds, in which every camera that is running gives a frame
_POLL = 0.05  # seconds; every wait has an end, so that Ctrl-C gets through on Windows too
_MOST_LATE = 0.5  # seconds that it will hurry to make up


class LoopingFile:
    """Loops its opening until `release`, then plays on at its own pace.

    On a machine that cannot keep up it slows down, so no frame is lost. Times never go back.
    """

    backlog = 0.0
    rate = 0.0

    def __init__(self, video: Recorded) -> None:
        self._file, self.name, self.cameras = video, video.name, video.cameras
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
            has_all = len({each.camera for each in opening}) == len(self.cameras)
            if not has_all:  # the loop must have every camera in it throughout
                opening = [each for each in opening if frame.time - each.time < _TOGETHER]
            is_long = frame.time - opening[0].time >= OPENING
            if has_all and (is_long or len(opening) * frame.nbytes > OPENING_BYTES):
                break
        length, waited = opening[-1].time - opening[0].time, 0.0
        while length and not self._is_released:
            waited += 2 * length
            back = waited + 2 * opening[0].time
            yield from (replace(frame, time=back - frame.time) for frame in opening[-2::-1])
            yield from (replace(frame, time=waited + frame.time) for frame in opening[1:])
        opening.clear()
        yield from (replace(frame, time=waited + frame.time) for frame in frames)
