"""Writes H.264 video that browsers and phones play."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Self

import av
import cv2

from referee.base.errors import RefereeError
from referee.base.files import whole_file
from referee.base.names import printable
from referee.video.frame import Image
from referee.video.limits import even

_TICKS = 90_000  # a second; every common frame rate divides it
_SUFFIXES = (".mp4", ".m4v", ".mov")
_BT601, _BT709, _LIMITED_RANGE = 6, 1, 1  # FFmpeg's numbers
# Without B-frames the file's length is right however uneven the frames' times are.
_QUALITY = {"preset": "veryfast", "crf": "20", "bf": "0", "g": "60"}


class VideoWriter:
    """The file appears only when the `with` block succeeds, and never replaces one of `inputs`."""

    def __init__(self, path: Path, inputs: Iterable[Path] = ()) -> None:
        self._path = path
        self._inputs = tuple(inputs)
        self._stream: av.VideoStream | None = None
        self._start = 0.0
        self._last_tick = -1

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            draft = opened.enter_context(whole_file(self._path, self._inputs))
            if self._path.suffix.lower() not in _SUFFIXES:
                raise self._error("videos are saved as MP4. End the name with .mp4")
            self._container = av.open(
                f"file:{draft}", "w", "mp4", container_options={"movflags": "+faststart"}
            )
            opened.enter_context(self._finishing())
            self._opened = opened.pop_all()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self._opened.__exit__(kind, error, trace)

    def write(self, time: float, rgb: Image) -> None:
        """Adds a picture. The video starts at the first one's time, and has its size."""
        if self._stream is None:
            self._stream = self._add_stream(even(rgb.shape[1]), even(rgb.shape[0]))
            self._start = time
        width, height = self._stream.width, self._stream.height
        if (even(rgb.shape[1]), even(rgb.shape[0])) != (width, height):
            rgb = cv2.resize(rgb, (width, height), interpolation=cv2.INTER_AREA)
        packed: Image = cv2.cvtColor(rgb[:height, :width], cv2.COLOR_RGB2YUV_I420)
        picture = av.VideoFrame.from_ndarray(packed, format="yuv420p")
        self._last_tick = max(round((time - self._start) * _TICKS), self._last_tick + 1)
        picture.pts, picture.time_base = self._last_tick, Fraction(1, _TICKS)
        with self._in_plain_words():
            self._container.mux(self._stream.encode(picture))

    def _add_stream(self, width: int, height: int) -> av.VideoStream:
        stream = self._container.add_stream("libx264", rate=30, options=_QUALITY)
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
        codec.time_base = stream.time_base = Fraction(1, _TICKS)
        # OpenCV converts by BT.601. Untagged, players would assume BT.709 and shift the colours.
        codec.colorspace, codec.color_range = _BT601, _LIMITED_RANGE
        codec.color_primaries = codec.color_trc = _BT709
        return stream

    @contextmanager
    def _finishing(self) -> Iterator[None]:
        try:
            yield
            if self._stream is None:
                raise self._error("there were no pictures to put in it")
            with self._in_plain_words():
                self._container.mux(self._stream.encode(None))
                self._container.close()
        finally:
            with suppress(av.FFmpegError):
                self._container.close()

    @contextmanager
    def _in_plain_words(self) -> Iterator[None]:
        try:
            yield
        except av.FFmpegError as error:
            raise self._error(str(error.strerror).lower()) from None

    def _error(self, reason: str) -> RefereeError:
        return RefereeError(f"Cannot write {printable(self._path)}: {reason}.")
