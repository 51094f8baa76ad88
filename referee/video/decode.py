"""From an open file or stream to dated, upright frames, stepping over damage."""

from collections.abc import Iterator

import av
import av.container
import av.format
import av.stream

from referee.errors import RefereeError
from referee.video.frame import Frame
from referee.video.limits import LARGEST_VIDEO, WORKING_AREA, check_size
from referee.video.timeline import Timeline
from referee.video.upright import Upright

_LONGEST_GAP = 3600.0  # seconds; a screen recorder may rest for minutes, but this is a bad stamp
_LONGEST_CAMCORDER_GAP = 10.0  # their clocks jump between takes; FFmpeg draws the same line
_LONGEST_REPAIR = 10.0  # seconds to wait for a key frame; some streams heal without one
_LARGE_VIDEO_THREADS = 4  # fixed, so that a damaged file reads the same on every machine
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

        self.clock_jumps = bool(container.format.flags & av.format.Flags.ts_discont.value)
        self._timeline = Timeline(
            float(self.stream.guessed_rate or 0),
            _LONGEST_CAMCORDER_GAP if self.clock_jumps else _LONGEST_GAP,
        )
        self._upright = Upright(name, size)
        self._upright.pixel_shape = float(self.stream.sample_aspect_ratio or 1)
        self._upright.transfer = codec.color_trc
        self._broken_since: float | None = None
        self.damage: list[tuple[float, float | None]] = []  # from, to; None is the end
        self.read_up_to = 0.0  # the file's own clock, in any of its streams

    def frames(self) -> Iterator[Frame]:
        for picture in self._pictures():
            if picture is None or picture.is_corrupt:
                self._note_damage()
            if picture is None:
                continue
            time = self._timeline.date(self._stamp(picture))
            if self._broken_since is not None:
                healed = picture.key_frame or time > self._broken_since + _LONGEST_REPAIR
                if picture.is_corrupt or not healed:
                    continue
                self.damage.append((self._broken_since, time))
                self._broken_since = None
            yield from self._upright.add(time, picture)
        yield from self._upright.flush()
        if self._broken_since is not None:
            self.damage.append((self._broken_since, None))

    def _note_damage(self) -> None:
        if self._broken_since is None:
            self._broken_since = self._timeline.last or 0.0

    def _pictures(self) -> Iterator[av.VideoFrame | None]:
        """Decoded pictures, with None where one was lost."""
        codec = self.stream.codec_context
        is_whole = True
        try:
            for packet in self._container.demux():
                if packet.pts is not None and packet.time_base:
                    end = float((packet.pts + (packet.duration or 0)) * packet.time_base)
                    self.read_up_to = max(self.read_up_to, end)
                if packet.stream.index == self.stream.index and packet.size:
                    yield from _decoded(codec, packet)
        except (av.FFmpegError, IndexError):  # PyAV's IndexError: a stream that began midway
            is_whole = False
        yield from _decoded(codec, None)
        if not is_whole:
            yield None

    def _stamp(self, picture: av.VideoFrame) -> float | None:
        # AVI stores no presentation times, and FFmpeg's guesses at them come out of order.
        ticks = picture.dts if self._container.format.name == "avi" else picture.pts
        if ticks is None or not self.stream.time_base:
            return None
        return float(ticks * self.stream.time_base)


def _decoded(codec: av.VideoCodecContext, packet: av.Packet | None) -> list[av.VideoFrame | None]:
    try:
        return list(codec.decode(packet))
    except av.FFmpegError:
        return [None]


def _main_stream(container: av.container.InputContainer, name: str) -> av.VideoStream:
    """The largest moving picture: files also hold cover art, previews and depth maps."""
    moving = [stream for stream in container.streams.video if not stream.disposition & _STILLS]
    if not moving:
        holds = "sound but no video" if container.streams.audio else "no video"
        raise RefereeError(f"{name} holds {holds}. Choose a video of the game.")
    readable = [stream for stream in moving if stream.codec_context is not None]
    if not readable:
        raise RefereeError(f"{name} is a kind of video that we cannot read. Save it as H.264 MP4.")
    return max(readable, key=lambda stream: (stream.frames != 1, stream.width * stream.height))
