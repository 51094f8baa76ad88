"""Any frame of a measured video, decoded as it was then, so no browser need play the file."""

from collections import deque
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from threading import Lock

import av

from referee.base.errors import RefereeError
from referee.base.files import open_input
from referee.base.names import printable
from referee.tuning.measuring import checksum
from referee.tuning.trace import Reel
from referee.video.decode import Decoder
from referee.video.file import VideoFile
from referee.video.frame import Frame

READ_ON = 2.0  # seconds; a frame no further ahead than this is quicker to reach without a seek
SEEK_EARLY = 0.3  # seconds, since some formats land after the time asked for
LONGEST_RUN = 20.0  # seconds from a key frame; a seek that needs more has gone astray
KEPT_FRAMES = 20  # for stepping backwards

_Frames = Generator[Frame, None, None]


class Pictures:
    """A file's own stamps may jump or be missing, so frames are known by their checksums."""

    def __init__(self, path: Path, reel: Reel) -> None:
        self._path, self._reel = path, reel
        self._lock = Lock()
        self._reader: _Frames | None = None
        self._reached = 0.0
        self._kept: deque[tuple[int, Frame]] = deque(maxlen=KEPT_FRAMES)

    def frame(self, index: int) -> Frame:
        time, wanted = self._reel.times[index] - self._reel.shift, self._reel.checksums[index]
        with self._lock:
            found = next((frame for known, frame in self._kept if known == wanted), None)
            if found:
                return found
            if 0 < time - self._reached < READ_ON:
                found = self._read_until(wanted, 2 * READ_ON)
            if not found:
                self._start(self._from_near(time))
                found = self._read_until(wanted, LONGEST_RUN)
            if not found:
                self._start(self._from_the_start())
                found = self._read_until(wanted, time + 1)
            if not found:
                name = printable(self._path)
                raise RefereeError(f"{name} has changed since it was measured. Run tune again.")
            self._reached = time
            return found

    def close(self) -> None:
        with self._lock:
            self._start(None)

    def _start(self, reader: _Frames | None) -> None:
        if self._reader:
            self._reader.close()
        self._reader = reader

    def _read_until(self, wanted: int, seconds: float) -> Frame | None:
        began = None
        for frame in self._reader or ():
            began = frame.time if began is None else began
            self._kept.append((checksum(frame), frame))
            if self._kept[-1][0] == wanted:
                return frame
            if frame.time > began + seconds:
                break
        return None

    def _from_near(self, time: float) -> _Frames:
        options = {"protocol_whitelist": "none"}  # as in VideoFile: nothing but this file
        with (
            open_input(self._path, "video") as file,
            suppress(av.FFmpegError, OSError),
            av.open(file, "r", container_options=options, metadata_errors="replace") as container,
        ):
            decoder = Decoder(container, printable(self._path))
            if time > SEEK_EARLY:
                container.seek(
                    (container.start_time or 0) + int((time - SEEK_EARLY) * av.time_base)
                )
            yield from decoder.frames()

    def _from_the_start(self) -> _Frames:
        with VideoFile(self._path) as video:
            yield from video
