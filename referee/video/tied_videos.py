"""Several cameras' videos of one game, as one run of frames on the first one's clock."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from referee.base.wording import clock, listed
from referee.video.clock import Timing
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.mosaic import in_time_order

HEAD_START = 2.0  # seconds before the last camera starts, from when the others are read
WORTH_SAYING = 10.0  # seconds that were passed over; a round could have been played in them


class TiedVideos:
    """Iterate it once, and close it. Nothing is judged until every camera is running."""

    def __init__(self, paths: Sequence[Path], timings: Sequence[Timing]) -> None:
        with ExitStack() as opened:
            self._videos = [opened.enter_context(VideoFile(p, n)) for n, p in enumerate(paths, 1)]
            self._opened = opened.pop_all()
        self._timings = timings
        self.cameras = tuple(range(1, len(paths) + 1))
        self._starts = [timing(0).shift for timing in timings]
        self.name = listed(video.name for video in self._videos)
        self.duration = self._videos[0].duration  # only a hint

    def __iter__(self) -> Iterator[Frame]:
        return in_time_order(map(self._dated, self._videos, self._timings))

    def close(self) -> None:
        self._opened.close()

    @property
    def warnings(self) -> list[str]:
        warnings = [warning for video in self._videos for warning in video.warnings]
        if (late := max(self._starts) - min(self._starts)) > WORTH_SAYING:
            name = self._videos[self._starts.index(max(self._starts))].name
            warnings.append(f"{name} starts {clock(late)} late, and I watched only from then on.")
        return warnings

    def _dated(self, video: VideoFile, timing: Timing) -> Iterator[Frame]:
        begins = max(max(self._starts) - HEAD_START, 0)
        for frame in video:
            own = timing(frame.time)
            if frame.time + own.shift >= begins:
                yield replace(frame, time=frame.time + own.shift, clock=own)


Recorded = VideoFile | TiedVideos  # either may stand in for live cameras
