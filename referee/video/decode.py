"""From an open file or stream to dated, upright frames, stepping over damage."""

import re
from collections.abc import Iterator
from time import perf_counter
from typing import cast

import av
import av.container
import av.format
import av.stream

from referee.base.errors import RefereeError
from referee.video.frame import Frame
from referee.video.limits import LARGEST_VIDEO, WORKING_AREA, check_size
from referee.video.timeline import Timeline
from referee.video.upright import Upright

_LONGEST_GAP = 3600.0  # seconds; a screen recorder may rest for minutes, but this is a bad stamp
_LONGEST_CAMCORDER_GAP = 10.0  # their clocks jump between takes; FFmpeg draws the same line
_LONGEST_REPAIR = 10.0  # seconds to wait for a key frame; some streams heal without one
_LARGE_VIDEO_THREADS = 4  # fixed, so that a damaged file reads the same on every machine
_SLOWEST_VIDEO = 4  # frames a second
_MISSING_END = 0.25  # seconds; whole files fall short of their stated length by less
# FFmpeg stamps these at 25 frames a second, whatever the camera does.
_WITHOUT_TIMES = re.compile(r"mpjpeg|mjpeg|image2pipe|.*_pipe|h264|hevc")
_STILLS = av.stream.Disposition.attached_pic | av.stream.Disposition.timed_thumbnails


class Decoder:
    """Pictures after damage are smeared with older ones, which could show the wrong player last.

    So they are left out up to the next key frame, and `damage` lists those stretches.
    """

    def __init__(
        self, container: av.container.InputContainer, name: str, size: tuple[int, int] | None = None
    ) -> None:
        self._container = container
        self.stream = _main_stream(container, name)
        codec = self.stream.codec_context
        if codec.width and codec.height:
            check_size(name, codec.width, codec.height, LARGEST_VIDEO)
        is_large = codec.width * codec.height > WORKING_AREA
        codec.thread_type = "FRAME"
        codec.thread_count = _LARGE_VIDEO_THREADS if is_large else 1

        self.has_times = not (
            _has_flag(container, av.format.Flags.no_timestamps)
            or _WITHOUT_TIMES.fullmatch(container.format.name)
        )
        self.clock_jumps = _has_flag(container, av.format.Flags.ts_discont)
        self._timeline = Timeline(
            float(self.stream.guessed_rate or 0),
            _LONGEST_CAMCORDER_GAP if self.clock_jumps else _LONGEST_GAP,
        )
        self._upright = Upright(name, size)
        self._upright.pixel_shape = float(self.stream.sample_aspect_ratio or 1)
        self._upright.transfer = codec.color_trc
        self._broken_since: float | None = None
        self._lost_tick: int | None = None  # the stamp of the last packet that would not decode
        self.damage: list[tuple[float, float | None]] = []  # from, to; None is the end
        self.arrived = 0.0  # the wall clock at the newest packet, before its uneven decoding time
        self._read_up_to = 0.0  # the file's own clock, in any of its streams

    def frames(self) -> Iterator[Frame]:
        for picture in self._pictures():
            if picture is None or picture.is_corrupt:
                self._note_damage()
            if picture is None:
                continue
            time = self._timeline.date(self._stamp(picture))
            if self._broken_since is not None:
                is_overdue = time > self._broken_since + _LONGEST_REPAIR
                if picture.is_corrupt or not (self._is_fresh_start(picture) or is_overdue):
                    continue
                self.damage.append((self._broken_since, time))
                self._broken_since = self._lost_tick = None
            yield from self._upright.add(time, picture)
        yield from self._upright.flush()
        if self._broken_since is not None:
            self.damage.append((self._broken_since, None))

    def broke_off(self, stated_length: float | None) -> bool:
        """Ask once the frames have ended."""
        if self.damage and self.damage[-1][1] is None:
            return True
        if stated_length is None or self.clock_jumps or not self._read_up_to:
            return False
        return self._read_up_to < stated_length - _MISSING_END

    def _note_damage(self) -> None:
        if self._broken_since is None:
            self._broken_since = self._timeline.last or 0.0

    def _pictures(self) -> Iterator[av.VideoFrame | None]:
        """Decoded pictures, with None where one was lost."""
        is_whole = True
        try:
            for packet in self._container.demux():
                if packet.pts is not None and packet.time_base:
                    end = float((packet.pts + (packet.duration or 0)) * packet.time_base)
                    self._read_up_to = max(self._read_up_to, end)
                if packet.stream.index == self.stream.index and packet.size:
                    self.arrived = perf_counter()
                    yield from self._decoded(packet)
        except (av.FFmpegError, IndexError):  # PyAV's IndexError: a stream that began midway
            is_whole = False
        yield from self._decoded(None)
        if not is_whole:
            yield None

    def _decoded(self, packet: av.Packet | None) -> list[av.VideoFrame | None]:
        try:
            return list(self.stream.codec_context.decode(packet))
        except av.FFmpegError:
            self._lost_tick = packet.pts if packet is not None else None
            return [None]

    def _is_fresh_start(self, picture: av.VideoFrame) -> bool:
        """Decoders hold pictures back, so a key frame from before the damage can come after it."""
        if picture.pts is None or self._lost_tick is None:
            return bool(picture.key_frame)
        return bool(picture.key_frame) and picture.pts > self._lost_tick

    def _stamp(self, picture: av.VideoFrame) -> float | None:
        # AVI stores no presentation times, and FFmpeg's guesses at them come out of order.
        ticks = picture.dts if self._container.format.name == "avi" else picture.pts
        if ticks is None or not self.stream.time_base:
            return None
        return float(ticks * self.stream.time_base)


def _has_flag(container: av.container.InputContainer, flag: av.format.Flags) -> bool:
    return bool(container.format.flags & cast(int, flag.value))


def _main_stream(container: av.container.InputContainer, name: str) -> av.VideoStream:
    """The largest moving picture: files also hold cover art, previews and depth maps."""
    moving = [stream for stream in container.streams.video if not stream.disposition & _STILLS]
    if not moving:
        holds = "sound but no video" if container.streams.audio else "no video"
        raise RefereeError(f"{name} holds {holds}. Choose a video of the game.")
    readable = [stream for stream in moving if stream.codec_context is not None]
    if not readable:
        raise RefereeError(f"{name} is a kind of video that we cannot read. Save it as H.264 MP4.")
    return max(readable, key=lambda stream: (_moves(stream), stream.width * stream.height))


def _moves(stream: av.VideoStream) -> bool:
    """As far as its header says. Nothing marks some tracks of stills but how few they are."""
    return stream.frames != 1 and (stream.average_rate or _SLOWEST_VIDEO) >= _SLOWEST_VIDEO
