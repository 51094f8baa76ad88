"""Dated frames from a video file."""

import queue
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Self, TypeVar

import av
import av.container

from referee.base.errors import RefereeError
from referee.base.files import open_input
from referee.base.names import printable
from referee.video.decode import Decoder
from referee.video.frame import Frame
from referee.video.photo import HEAD, looks_like_photo

_FRAMES_AHEAD = 12  # enough to keep decoding through one slow look at the table
_POLL = 0.1  # seconds; on Windows, Ctrl-C cannot interrupt a wait that has no end
_BATCH = 64  # pieces of sound; enough to pay for the change of thread
_DAMAGE_LISTED = 3
_PLAYLISTS = (b"#EXTM3U", b"ffconcat", b"[playlist]", b"v=0")
# No protocol has this name, so a file cannot make FFmpeg open an address or another file.
_NOTHING_BUT_THIS_FILE = {"protocol_whitelist": "none"}

_Item = TypeVar("_Item")


class VideoFile:
    """A video to iterate once, inside a `with` block. `warnings` is complete at its end."""

    def __init__(self, path: Path, camera: int = 1) -> None:
        self.path = path
        self.cameras: tuple[int, ...] = (camera,)
        self.name = printable(path)
        self.warnings: list[str] = []
        with ExitStack() as opened:
            self._source = _Source(opened.enter_context(open_input(path, "video")))
            self._container = opened.enter_context(_open_container(self._source, self.name))
            self._decoder = Decoder(self._container, self.name)
            self._opened = opened.pop_all()
        self.duration = _stated_length(self._container, self._decoder.stream)  # only a hint
        if self._decoder.stream.codec_context.name == "mjpeg" and not self._decoder.has_times:
            self.warnings.append(
                f"{self.name} does not say when its pictures were taken, so I took them to be"
                " evenly spaced, and my times may be off."
            )
        self._ahead: queue.Queue[Frame | Exception | None] = queue.Queue(_FRAMES_AHEAD)
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._decode_ahead, name="decode", daemon=True)
        self._frames = self._take()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Frame]:
        return self._frames

    def close(self) -> None:
        self._closing.set()
        self._source.is_closing = True
        with suppress(queue.Empty):  # wakes the thread if it is waiting for room
            while True:
                self._ahead.get_nowait()
        if self._thread.is_alive():
            self._thread.join()
        self._opened.close()

    def _take(self) -> Iterator[Frame]:
        if not self._closing.is_set():
            self._thread.start()
        while not self._closing.is_set():
            try:
                item = self._ahead.get(timeout=_POLL)
            except queue.Empty:
                continue
            if item is None:
                return
            if isinstance(item, Exception):
                raise item
            yield item

    def _decode_ahead(self) -> None:
        try:
            for frame in self._decode():
                if not self._hand_over(frame):
                    return
            self._hand_over(None)
        except Exception as error:
            self._hand_over(error)

    def _hand_over(self, item: Frame | Exception | None) -> bool:
        while not self._closing.is_set():
            with suppress(queue.Full):
                self._ahead.put(item, timeout=_POLL)
                return True
        return False

    def _decode(self) -> Iterator[Frame]:
        start = last = None
        is_broken = False
        try:
            for frame in self._decoder.frames():
                start = frame.time if start is None else start  # not 0 if the start is damaged
                last = frame.time - start
                yield replace(frame, time=last, camera=self.cameras[0])
        except (av.FFmpegError, RefereeError) as error:
            if last is None and isinstance(error, RefereeError):
                raise
            is_broken = True
        if start is None or last is None:
            raise RefereeError(
                f"{self.name} has no picture that can be read: it is damaged or copy-protected."
                " Copy it from the camera again."
            )
        self._warn_of_damage(start, last, is_broken or self._source.has_failed)

    def _warn_of_damage(self, start: float, last: float, is_broken: bool) -> None:
        damage = self._decoder.damage
        holes = [(begin - start, end - start) for begin, end in damage if end is not None]
        if holes and holes[0][1] <= 0:
            holes.pop(0)
            if not self._decoder.clock_jumps:  # such recordings often begin between key frames
                self.warnings.append(f"{self.name} is damaged at its start, which was skipped.")
        if holes:
            places = [f"from {_clock(a)} to {_clock(b)}" for a, b in holes[:_DAMAGE_LISTED]]
            if len(holes) > _DAMAGE_LISTED:
                places.append(f"and in {len(holes) - _DAMAGE_LISTED} more places")
            self.warnings.append(
                f"{self.name} is damaged {', '.join(places)}. What happened there was not seen."
            )
        if is_broken or self._decoder.broke_off(self.duration):
            self.warnings.append(
                f"{self.name} breaks off at {_clock(last)}: the rest is damaged or missing."
                " If there is another copy, try that."
            )


class _Source:
    """The file as FFmpeg sees it: nameless, so judged by content, and never raising into C."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.has_failed = False
        self.is_closing = False

    def read(self, size: int) -> bytes:
        try:
            return b"" if self.is_closing else self._file.read(size)
        except OSError:  # a card pulled out, or a bad sector
            self.has_failed = True
            return b""

    def seek(self, offset: int, whence: int = 0) -> int:
        try:
            return self._file.seek(offset, whence)
        except (OSError, ValueError):  # a damaged index points anywhere
            return -1

    def tell(self) -> int:
        return self._file.tell()


def read_aside(
    path: Path, read: Callable[[av.container.InputContainer], Generator[_Item, None, None]]
) -> Generator[_Item, None, None]:
    """What `read` finds in a video. It runs on another thread, as the opening does."""
    with (
        open_input(path, "video") as file,
        _open_container(_Source(file), printable(path)) as container,
        closing(read(container)) as items,
        ThreadPoolExecutor(1) as aside,
    ):
        while batch := aside.submit(lambda: list(islice(items, _BATCH))).result():
            yield from batch


def _open_container(source: _Source, name: str) -> av.container.InputContainer:
    head = source.read(HEAD)
    source.seek(0)
    if not head:
        raise RefereeError(f"{name} is empty. Copy it from the camera again.")
    if head.lstrip(b"\xef\xbb\xbf").startswith(_PLAYLISTS):
        raise RefereeError(f"{name} is a playlist, not a video. Choose the video file itself.")
    if looks_like_photo(head):
        raise RefereeError(f"{name} is a photo, not a video. For photos, use `referee inspect`.")

    def opened() -> av.container.InputContainer:
        return av.open(
            source, "r", container_options=_NOTHING_BUT_THIS_FILE, metadata_errors="replace"
        )

    try:
        # On the main thread, a Ctrl-C that came while FFmpeg was calling back would be lost.
        with ThreadPoolExecutor(1) as aside:
            return aside.submit(opened).result()
    except av.FFmpegError:
        if head[4:8] == b"ftyp":
            raise RefereeError(
                f"{name} is a video whose index is damaged or missing, as when a recording or a"
                " copy is cut short. Copy it from the camera again."
            ) from None
        raise RefereeError(
            f"{name} is not a video, or is too damaged to open. Choose a video of the game."
        ) from None


def _stated_length(container: av.container.InputContainer, stream: av.VideoStream) -> float | None:
    if container.format.name == "avi" and stream.frames and stream.time_base:
        return float(stream.frames * stream.time_base)  # FFmpeg's own figure hides a lost end
    length = (container.duration or 0) / av.time_base
    return length if length > 0 else None


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(round(max(seconds, 0) * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
