"""Writes H.264 video that browsers and phones play."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Self

import av
import cv2
import numpy as np
from PIL import ImageOps
from PIL.Image import fromarray

from referee.base.errors import RefereeError
from referee.base.files import check_writable, whole_file
from referee.base.names import printable
from referee.video.frame import Image
from referee.video.limits import even
from referee.video.sound import FULL_RATE, Samples
from referee.video.stamp import TAG, Stamp

_TICKS = 90_000  # a second; every common frame rate divides it
_SLACK = 48  # samples of rounding, which are not worth a click
_SUFFIXES = (".mp4", ".m4v", ".mov")
_BT601, _BT709, _LIMITED_RANGE = 6, 1, 1  # FFmpeg's numbers
# Without B-frames the file's length is right however uneven the frames' times are.
_QUALITY = {"preset": "veryfast", "crf": "20", "bf": "0", "g": "60"}
_IN_FRAGMENTS = {
    "movflags": "+empty_moov+default_base_moof",
    "frag_duration": "500000",  # microseconds
    "flush_packets": "1",
}


class VideoWriter:
    """The file appears only when the `with` block succeeds, and never replaces one of `inputs`.

    One that `is_live` cannot be made again. It is written in place, and plays wherever it stops.
    """

    def __init__(self, path: Path, inputs: Iterable[Path] = (), is_live: bool = False) -> None:
        self._path, self._is_live = path, is_live
        self._inputs = tuple(inputs)
        self.size: tuple[int, int] | None = None  # by default, that of the first picture
        self.has_sound = False  # say so before the first picture
        self._track: av.AudioStream | None = None
        self._samples = 0
        self.stamp: Stamp | None = None
        self._stream: av.VideoStream | None = None
        self._start = 0.0
        self._last_tick = -1

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            check_writable(self._path, self._inputs)
            if self._path.suffix.lower() not in _SUFFIXES:
                raise self._error("videos are saved as MP4. End the name with .mp4")
            draft = self._path
            if not self._is_live:
                draft = opened.enter_context(whole_file(self._path, self._inputs))
            options = _IN_FRAGMENTS if self._is_live else {"movflags": "+faststart"}
            self._container = av.open(f"file:{draft}", "w", "mp4", container_options=options)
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
        """Adds a picture. The video starts at the first one's time. Other shapes get black bars."""
        if self._stream is None:
            self._stream = self._add_stream(*self.size or (even(rgb.shape[1]), even(rgb.shape[0])))
            self._start = time
            if self.has_sound:
                self._track = self._container.add_stream("aac", FULL_RATE, layout="stereo")
        width, height = self._stream.width, self._stream.height
        if (even(rgb.shape[1]), even(rgb.shape[0])) != (width, height):
            rgb = np.asarray(ImageOps.pad(fromarray(rgb), (width, height)))
        packed: Image = cv2.cvtColor(rgb[:height, :width], cv2.COLOR_RGB2YUV_I420)
        picture = av.VideoFrame.from_ndarray(packed, format="yuv420p")
        self._last_tick = max(round((time - self._start) * _TICKS), self._last_tick + 1)
        picture.pts, picture.time_base = self._last_tick, Fraction(1, _TICKS)
        with self._in_plain_words():
            self._keep(self._stream.encode(picture))

    def write_sound(self, until: float, sound: Samples) -> None:
        """Adds what is heard up to that time, after whatever silence is needed before it."""
        missing = round((until - self._start) * FULL_RATE) - self._samples - sound.shape[1]
        sound = np.pad(sound, ((0, 0), (missing * (missing > _SLACK), 0)))
        if self._track is not None and sound.size:
            piece = av.AudioFrame.from_ndarray(sound, format="fltp", layout="stereo")
            piece.sample_rate, piece.pts = FULL_RATE, self._samples
            self._samples += piece.samples
            with self._in_plain_words():
                self._container.mux(self._track.encode(piece))

    def _keep(self, packets: list[av.Packet]) -> None:
        if packets and self.stamp:  # tags are written with the first packet
            self._container.metadata[TAG], self.stamp = self.stamp.words(bytes(packets[0])), None
        self._container.mux(packets)

    def _add_stream(self, width: int, height: int) -> av.VideoStream:
        options = _QUALITY | ({"tune": "zerolatency"} if self._is_live else {})
        stream = self._container.add_stream("libx264", rate=30, options=options)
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
                self._keep(self._stream.encode(None))
                if self._track is not None:
                    self._container.mux(self._track.encode(None))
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
