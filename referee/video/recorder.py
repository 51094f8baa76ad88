"""Saves the live picture as a video, without holding up the referee."""

import queue
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Self

from referee.base.errors import RefereeError
from referee.video.frame import Frame
from referee.video.writer import VideoWriter

_WAITING_FRAMES = 30  # a second; when the encoder is further behind, frames are left out
_JOIN = 0.1  # seconds put between the pictures of two cameras


class Recorder:
    """The file appears at the end of the `with` block, however that ends."""

    def __init__(self, path: Path, inputs: Iterable[Path] = ()) -> None:
        self.failure: RefereeError | None = None
        self.has_frames = False
        self._writer = VideoWriter(path, inputs)
        self._waiting: queue.Queue[tuple[float, Frame] | None] = queue.Queue(_WAITING_FRAMES)
        self._thread = Thread(target=self._write, name="recorder", daemon=True)
        self._latest: Frame | None = None
        self._offset = 0.0

    def __enter__(self) -> Self:
        self._writer.__enter__()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._waiting.put(None)
        self._thread.join()
        try:
            self._writer.__exit__(RefereeError if self.failure else None, self.failure, None)
        except RefereeError as error:
            self.failure = error

    def add(self, frame: Frame | None) -> None:
        if frame is None or frame is self._latest:
            return
        if self._latest and frame.time < self._latest.time:  # another camera, with its own clock
            self._offset += self._latest.time - frame.time + _JOIN
        self._latest, self.has_frames = frame, True
        with suppress(queue.Full):
            self._waiting.put_nowait((self._offset + frame.time, frame))

    def _write(self) -> None:
        while item := self._waiting.get():
            try:
                if not self.failure:
                    self._writer.write(item[0], item[1].rgb())
            except RefereeError as error:
                self.failure = error
