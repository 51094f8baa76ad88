"""The note that `play --record` puts in each camera's file, by which a replay ties them again."""

import re
import zlib
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from av.container import InputContainer

from referee.video.file import read_aside

TAG = "comment"
_WORDS = re.compile(r"Referee (\w+), from (-?\d+\.\d+) s, give or take (\d+\.\d+), begins (\d+)")


class Stamp(NamedTuple):
    evening: str  # the same in the files that were recorded together
    start: float  # of this one, in seconds
    error: float

    def words(self, first_packet: bytes) -> str:
        """An editor that trims a video keeps its tags, so they say which picture it began with."""
        timing = f"from {self.start:.3f} s, give or take {self.error:.3f}"
        return f"Referee {self.evening}, {timing}, begins {_checksum(first_packet)}"


def read_stamp(path: Path) -> Stamp | None:
    with closing(read_aside(path, _stamps)) as stamps:
        return next(stamps, None)


def _stamps(container: InputContainer) -> Generator[Stamp, None, None]:
    found = _WORDS.fullmatch(container.metadata.get(TAG, ""))
    first = next(container.demux(video=0)) if found else None
    if found and first and not first.pts and _checksum(bytes(first)) == int(found[4]):
        yield Stamp(found[1], float(found[2]), float(found[3]))


def _checksum(packet: bytes) -> int:
    return zlib.crc32(packet[-16:])  # the muxer rewrites its start
