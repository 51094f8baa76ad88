"""A video's sound track: to tie its clock to another camera's, or to go into a new video."""

from collections.abc import Callable, Generator
from contextlib import closing, suppress
from pathlib import Path

import av
import av.container
import numpy as np
from numpy.typing import NDArray

from referee.video.file import read_aside

RATE = 4000  # samples a second; voices and claps have plenty below half of this
FULL_RATE = 48_000  # for listening to
LONGEST = 3 * 3600  # seconds that are read

Samples = NDArray[np.float32]  # (channels, samples)
Sound = Callable[[float, float], Samples]  # what is heard between two times


def read_sound(path: Path) -> NDArray[np.float32]:
    """From the first picture on, as far as it can be read. It is empty if there is none."""
    return np.concatenate([np.zeros(0, np.float32), *(each[0] for each in _pieces(path, RATE, 1))])


def has_sound(path: Path) -> bool:
    with closing(_pieces(path, RATE, 1)) as pieces:
        return next(pieces, None) is not None


class Soundtrack:
    """In stereo, and read forwards only. Where there is none it is silent."""

    def __init__(self, path: Path) -> None:
        self._pieces = _pieces(path, FULL_RATE, 2)
        self._held, self._reached = np.zeros((2, 0), np.float32), 0  # samples, up to their end

    def between(self, start: float, end: float) -> Samples:
        first, last = round(start * FULL_RATE), round(end * FULL_RATE)
        while self._reached < last:
            piece = next(self._pieces, np.zeros((2, FULL_RATE), np.float32))
            wanted = self._held[:, max(self._held.shape[1] - self._reached + first, 0) :]
            self._held, self._reached = np.hstack([wanted, piece]), self._reached + piece.shape[1]
        begins = self._reached - self._held.shape[1]
        return self._held[:, max(first - begins, 0) : max(last - begins, 0)]

    def close(self) -> None:
        self._pieces.close()


def _pieces(path: Path, rate: int, channels: int) -> Generator[Samples, None, None]:
    return read_aside(path, lambda container: _decoded(container, rate, channels))


def _decoded(
    container: av.container.InputContainer, rate: int, channels: int
) -> Generator[Samples, None, None]:
    with suppress(av.FFmpegError, IndexError, ValueError):
        track, video = container.streams.audio[0], container.streams.video[0]
        graph = av.filter.Graph()
        graph.link_nodes(
            graph.add_abuffer(template=track),
            graph.add("aresample", f"{rate}:async=1"),  # which fills any gaps with silence
            graph.add("aformat", f"sample_fmts=fltp:channel_layouts={channels}c"),
            graph.add("abuffersink"),
        ).configure()
        lead, early = None, 0
        for piece in container.decode(track):
            if lead is None:
                lead = (piece.time or 0) - float((video.start_time or 0) * (video.time_base or 0))
                early = -round(min(lead, LONGEST) * rate)
            if abs(piece.time or 0) > LONGEST + abs(lead):
                break
            while early < 0:
                yield np.zeros((channels, min(-early, rate)), np.float32)
                early = min(early + rate, 0)
            graph.push(piece)
            with suppress(BlockingIOError):
                while isinstance(ready := graph.pull(), av.AudioFrame):
                    yield np.asarray(ready.to_ndarray()[:, early:], np.float32)
                    early = max(early - ready.samples, 0)
