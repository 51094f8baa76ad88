"""Saves the live pictures as a video for each camera, without holding up the referee."""

import os
import queue
import secrets
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from threading import Thread
from typing import Self

from referee.base.errors import RefereeError
from referee.base.files import camera_files
from referee.video.frame import Frame
from referee.video.stamp import Stamp
from referee.video.writer import VideoWriter

_WAITING_FRAMES = 30  # a second; when the encoder is further behind, frames are left out
_JOIN = 0.1  # seconds put between two runs of the cameras


class Recorder:
    """Each file can be played however the `with` block ends, even by a kill."""

    def __init__(self, path: Path, inputs: Iterable[Path] = ()) -> None:
        self.dropped = 0  # frames
        self.failure: RefereeError | None = None
        self.paths: dict[int, Path] = {}  # of each camera that has sent a frame
        self._first = path
        self._spare = VideoWriter(
            path, inputs, is_live=True
        )  # so that a bad name is refused at once
        self._writers: dict[int, VideoWriter] = {}
        self._opened = ExitStack()
        self._waiting: queue.Queue[tuple[float, Frame] | None] = queue.Queue(_WAITING_FRAMES)
        self._thread = Thread(target=self._write, name="recorder", daemon=True)
        self._evening = secrets.token_hex(4)
        self._latest: dict[int, Frame] = {}
        self._offset = self._reached = 0.0

    def __enter__(self) -> Self:
        self._opened.enter_context(self._spare)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._waiting.put(None)
        self._thread.join()
        try:
            self._opened.__exit__(RefereeError if self.failure else None, self.failure, None)
        except RefereeError as error:
            self.failure = error

    def add(self, frame: Frame | None) -> None:
        if frame is None or frame is (before := self._latest.get(frame.camera)):
            return
        if before and frame.time < before.time:  # the cameras have been opened again
            self._offset, self._latest = self._reached + _JOIN - frame.time, {}
        # By the camera's own clock, as a shift that is measured midway would be a jump in the file.
        time = self._offset + frame.time - frame.clock.shift
        self._latest[frame.camera], self._reached = frame, max(self._reached, time)
        try:
            self._waiting.put_nowait((time, frame))
        except queue.Full:
            self.dropped += 1

    def _write(self) -> None:
        while item := self._waiting.get():
            try:
                if not self.failure:
                    self._writer_for(*item).write(item[0], item[1].rgb())
            except RefereeError as error:
                self.failure = error

    def _writer_for(self, time: float, frame: Frame) -> VideoWriter:
        if frame.camera not in self._writers:
            writer, path = self._spare, self._first
            if self._writers:
                path = next(p for p in camera_files(path, 99)[1:] if self._is_free(p))
                writer = self._opened.enter_context(VideoWriter(path, is_live=True))
            clock = frame.clock
            writer.stamp = Stamp(self._evening, time + clock.shift, clock.error + clock.lag)
            self._writers[frame.camera], self.paths[frame.camera] = writer, path
        return self._writers[frame.camera]

    def _is_free(self, path: Path) -> bool:
        return path not in self.paths.values() and not os.path.lexists(path)
