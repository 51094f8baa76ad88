"""A recording as upright frames on one clock: from one camera or several, in one file or more."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Self

from referee.base.errors import RefereeError
from referee.games.kits import check_cameras
from referee.rules.games import Game
from referee.video.clock import Timing
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.sound import Samples, Soundtrack, has_sound
from referee.video.tied_videos import Recorded, TiedVideos
from referee.vision.straightening import Straightener

_USUAL_STEP = 1 / 30  # seconds that the last picture of a file lasts, if it is the only one


def one_game(
    game: Game, videos: Sequence[Path], then: Sequence[Path] = ()
) -> tuple[list[Path], list[Timing]]:
    """What a `Recording` needs, from a video for each camera and any that the first goes on in."""
    if not videos:
        raise RefereeError("Give a video of the game.")
    if len(videos) == 1:
        return [*videos, *then], []
    if then:
        raise RefereeError("--then is for one camera. Join each camera's files into one first.")
    check_cameras(game, len(videos))
    from referee.run.ties.recordings import timings_of  # SciPy is slow to load

    return list(videos), timings_of(videos)


def opened_together(game: Game, videos: Sequence[Path]) -> Recorded:
    """A video from each camera, as it was filmed."""
    paths, timings = one_game(game, videos)
    return TiedVideos(paths, timings) if timings else VideoFile(paths[0])


class Recording:
    """Iterate it once, inside a `with` block. `warnings` is complete at its end."""

    def __init__(self, paths: Sequence[Path], timings: Sequence[Timing] = ()) -> None:
        """With `timings` the files are different cameras', and otherwise they follow each other."""
        self._paths, self._timings = paths, timings
        self.cameras = range(1, max(len(timings), 1) + 1)
        lengths = []
        for path in paths:  # so that a bad file is refused before the first is played
            with VideoFile(path) as video:
                lengths.append(video.duration)
        lengths = lengths[:1] if timings else lengths
        self.duration = sum(filter(None, lengths)) if all(lengths) else None  # only a hint
        self._opened: list[Recorded] = []
        self._sound, self._sound_from = Soundtrack(paths[0]), 0.0
        self._frames = self._side_by_side() if timings else self._one_after_another()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for video in self._opened[-1:]:
            video.close()
        self._sound.close()

    def __iter__(self) -> Iterator[Frame]:
        return self._frames

    @property
    def warnings(self) -> list[str]:
        return [warning for video in self._opened for warning in video.warnings]

    @property
    def has_sound(self) -> bool:
        return any(map(has_sound, self._paths[:1] if self._timings else self._paths))

    def sound(self, start: float, end: float) -> Samples:
        """The first camera's, just before the newest frame."""
        return self._sound.between(*(max(time - self._sound_from, 0) for time in (start, end)))

    def _one_after_another(self) -> Iterator[Frame]:
        start = 0.0
        for path in self._paths:
            straightened, last, step = Straightener(), 0.0, _USUAL_STEP
            self._sound.close()
            self._sound, self._sound_from = Soundtrack(path), start
            with VideoFile(path) as video:
                self._opened.append(video)
                for frame in video:
                    step, last = frame.time - last or step, frame.time
                    yield replace(straightened(frame), time=start + frame.time)
            start += last + step

    def _side_by_side(self) -> Iterator[Frame]:
        straighteners: dict[int, Straightener] = defaultdict(Straightener)
        with closing(TiedVideos(self._paths, self._timings)) as videos:
            self._opened.append(videos)
            yield from (straighteners[frame.camera](frame) for frame in videos)
