"""Live frames from a camera, a stream, or a file played at its own pace."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np

from referee.base.errors import RefereeError
from referee.video.backlog import MOST_BYTES, Backlog
from referee.video.camera import Camera
from referee.video.devices import find, hear_of_changes, list_cameras
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.pacing import paced
from referee.video.stream import Stream
from referee.video.tied_videos import Recorded
from referee.video.timeline import Arrivals
from referee.video.trouble import FROZEN_AFTER, CameraError, Health, Trouble, TroubleKind

_POLL = 0.05  # seconds; every wait has an end, so that Ctrl-C gets through on Windows too
_LEAVING_TIME = 0.3  # seconds to wait for a capture thread that may be stuck in a driver


class LiveVideo:
    """Iterate it inside a `with` block, for frames and troubles.

    A camera that cannot be opened is an error, unless this `is_patient`. One that fails later is a
    `Trouble`, and is tried again until it is back.
    """

    def __init__(
        self,
        camera: str | Recorded,
        *,
        is_patient: bool = False,
        frozen_after: float = FROZEN_AFTER,
        max_bytes: int = MOST_BYTES,
    ) -> None:
        self._source = _source_for(camera, frozen_after) if isinstance(camera, str) else camera
        self.cameras = self._source.cameras if isinstance(self._source, Recorded) else (1,)
        self.is_plugged_in = isinstance(self._source, Camera)
        self.name = self._source.name  # safe to print
        self.size: tuple[int, int] | None = None  # width and height, once a frame has come
        self._frozen_after, self._is_patient = frozen_after, is_patient
        self._is_open = self._has_moved = False
        self._changed = threading.Condition()  # guards the backlog and the health
        self._backlog = Backlog(max_bytes)
        # A recording's stills and gaps are its own, as they are in a replay.
        is_recording = isinstance(self._source, Recorded)
        self._health = Health(self.name, frozen_after, is_silent=is_recording)
        self._unplaced = 0  # frames left out because nobody could say when they were taken
        self._newest: tuple[float, float] | None = None  # a frame's time, and the clock's then
        self._shown: Frame | None = None  # the last picture that was new
        self._opened = threading.Event()
        self._stopped = threading.Event()
        self._finished = threading.Event()
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)

    @property
    def backlog(self) -> float:
        """Seconds of video waiting."""
        with self._changed:
            return self._backlog.seconds

    @property
    def dropped(self) -> int:
        return self._backlog.dropped + self._unplaced

    @property
    def rate(self) -> float:
        """Measured frames a second; 0 until there are two."""
        with self._changed:
            return self._health.rate / len(self.cameras)

    @property
    def warnings(self) -> list[str]:
        """Of damage, when a recording stands in for the camera."""
        return self._source.warnings

    def __enter__(self) -> Self:
        if isinstance(self._source, Recorded):
            return self  # it starts to play when it is first asked for a frame
        self._thread.start()
        try:
            while not (self._opened.wait(_POLL) or self._stopped.is_set()):
                if self._finished.is_set() and self._failure:
                    raise self._failure
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        if self._thread.ident is None:
            self._source.close()
        else:
            self._thread.join(_LEAVING_TIME)  # it closes the source itself

    def __iter__(self) -> Iterator[Frame | Trouble]:
        if self._thread.ident is None and not self._stopped.is_set():
            self._thread.start()
        while not self._stopped.is_set():
            is_last_look = self._finished.is_set()
            item = self._take()
            if item is not None:
                yield item
            elif is_last_look:
                if self._failure:
                    raise self._failure
                return
            elif self.is_plugged_in and not self._is_open:
                hear_of_changes()

    def stop(self) -> None:
        """Ends the iteration. Safe from any thread, and more than once."""
        self._stopped.set()

    def _take(self) -> Frame | Trouble | None:
        with self._changed:
            item = self._backlog.take()
            if item is None and not self._finished.is_set():
                # The capture thread may be stuck in a read, so the reader watches for silence.
                self._put(self._health.waited(time.perf_counter()))
                self._changed.wait(_POLL)
            return item

    def _put(self, news: list[Trouble], frame: Frame | None = None) -> None:
        for trouble in news:
            self._backlog.put(trouble)
        if frame is not None:
            self._backlog.put(frame)
        self._changed.notify_all()

    def _run(self) -> None:
        try:
            if isinstance(self._source, Recorded):
                for frame in paced(self._source, self._stopped):
                    self._deliver(frame)
            else:
                self._keep_capturing(self._source)
        except Exception as error:
            self._failure = error
        finally:
            self._source.close()
            self._finished.set()

    def _keep_capturing(self, source: Camera | Stream) -> None:
        with suppress(*[CameraError] * self._is_patient):
            source.open()
            self._is_open = True
        self._opened.set()
        while not self._stopped.is_set():
            try:
                if not self._is_open:
                    source.open()
                self._capture(source)
                if source.ends:
                    return
            except RefereeError as error:
                if not (self._has_moved or isinstance(error, CameraError)):
                    raise
                kind = error.kind if isinstance(error, CameraError) else TroubleKind.UNPLUGGED
                with self._changed:
                    self._put(self._health.failed(kind, str(error)))
            source.close()
            self._is_open = False
            self._stopped.wait(self._frozen_after / 4)

    def _capture(self, source: Camera | Stream) -> None:
        """Delivers one connection's frames, until it fails or has been frozen too long."""
        with self._changed:
            self._health.opened(time.perf_counter())
        frames, origin = self._dated(source), None  # the first one's time, by the source and by us
        for frame in paced(frames, self._stopped) if source.runs_ahead else frames:
            if origin is None:
                now = time.perf_counter()
                origin = frame.time, self._newest[0] + now - self._newest[1] if self._newest else 0
            self._deliver(replace(frame, time=origin[1] + (frame.time - origin[0])))

    def _dated(self, source: Camera | Stream) -> Iterator[Frame]:
        if source.has_own_times:
            yield from self._fresh(source)
            return
        arrivals, before = Arrivals(), self._unplaced
        try:
            for frame in self._fresh(source):
                yield from self._still_news(arrivals.add(frame))
                self._unplaced = before + arrivals.dropped
        except CameraError:
            yield from self._still_news(arrivals.flush())
            raise

    def _still_news(self, frames: list[Frame]) -> list[Frame]:
        """A frame that waited out a freeze must not pass for the camera's return."""
        oldest = time.perf_counter() - 0.9 * self._frozen_after
        return [frame for frame in frames if frame.time > oldest]

    def _fresh(self, source: Camera | Stream) -> Iterator[Frame]:
        """Leaves out repeats: an old picture under a new time is false evidence."""
        changed_at = time.perf_counter()
        for frame in source.frames():
            if self._stopped.is_set():
                return
            if self._shown is None or not _is_repeat(frame, self._shown):
                self._shown = frame
                yield frame
                changed_at = time.perf_counter()
            elif not source.ends and time.perf_counter() - changed_at > 5 * self._frozen_after:
                return  # opening it again often wakes it

    def _deliver(self, frame: Frame) -> None:
        now = time.perf_counter()
        with self._changed:
            self.size = frame.width, frame.height
            self._has_moved, self._newest = self._newest is not None, (frame.time, now)
            self._put(self._health.saw(frame.time, now), frame)


def _is_repeat(frame: Frame, before: Frame) -> bool:
    # A few rows settle it for nearly every real picture.
    return np.array_equal(frame.y[::32], before.y[::32]) and np.array_equal(frame.y, before.y)


def _source_for(camera: str, frozen_after: float) -> Camera | Stream | VideoFile:
    text = camera.strip()
    if "://" in text:
        return Stream(text, read_timeout=3 * frozen_after)
    # Linux also names its cameras by path, with lasting links in /dev/v4l/by-id.
    device = os.path.realpath(text) if text.startswith("/dev/") else text
    if index := re.fullmatch(r"(?:/dev/video)?(\d{1,3})", device):
        return Camera(index[1])
    if os.path.exists(camera):  # noqa: PTH110
        return VideoFile(Path(camera))
    if not text.isdecimal() and find(text, list_cameras()):
        return Camera(text)
    if re.search(r"^$|[@?=]|^[\w.-]{2,}:|^\d+(\.\d+){3}", text):
        # Probably an address with its start mistyped, so it may hold a password: do not quote it.
        raise RefereeError(
            "That camera is not a number, a name, a video file or a stream's address."
            " An address starts with http:// or rtsp://."
        )
    is_a_path = re.search(r"[/\\]|\.[a-zA-Z0-9]{2,5}$|^\d+$", text)
    return VideoFile(Path(camera)) if is_a_path else Camera(text)
