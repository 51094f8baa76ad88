"""What the tuner works on: a measured video, or the last minute of a camera."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from referee.base.errors import RefereeError
from referee.games.protocols import LOOK_EVERY
from referee.rules.games import Game
from referee.tuning.measuring import Tracer
from referee.tuning.pictures import Pictures
from referee.tuning.trace import Trace, nearest
from referee.video import snapshots
from referee.video.correction import Correction
from referee.video.frame import Frame
from referee.video.mosaic import Mosaic
from referee.video.trouble import Trouble, TroubleKind

LIVE_SECONDS = 60.0
WIDEST = 1280  # pixels; a minute of such JPEGs, ten a second, is under 100 MB


class Still(NamedTuple):
    time: float
    jpeg: bytes
    frame: Frame | None  # at full size, if it was asked for


class Footage(Protocol):
    def catch_up(self) -> None:
        """Until this is called, a camera's footage stays as it was, so that it can be studied."""
        return

    def trace(self) -> Trace: ...

    def still(self, time: float, step: int, with_frame: bool) -> Still:
        """The picture nearest to that time, or the one `step` pictures on from it."""
        ...


class VideoFootage(Footage):
    def __init__(self, paths: Sequence[Path], trace: Trace) -> None:
        self._trace = trace
        self._pictures = list(map(Pictures, paths, trace.reels))

    def trace(self) -> Trace:
        return self._trace

    def still(self, time: float, step: int, with_frame: bool) -> Still:
        times, reels = self._trace.frames, self._trace.reels
        time = times[min(max(nearest(times, time) + step, 0), len(times) - 1)]
        mosaic = Mosaic(range(1, len(reels) + 1))
        for camera, reel, pictures in zip(mosaic.cameras, reels, self._pictures, strict=True):
            so_far = [each for since, each in reel.corrections if since <= time] or [Correction()]
            own = so_far[-1].apply(pictures.frame(nearest(reel.times, time)))
            mosaic.add(replace(own, camera=camera))
        frame = mosaic.frame
        assert frame is not None
        return Still(time, snapshots.whole(frame, WIDEST), frame if with_frame else None)

    def close(self) -> None:
        for pictures in self._pictures:
            pictures.close()


class LiveFootage(Footage):
    """One thread feeds it while others look. Its pictures stay in memory."""

    def __init__(self, game: Game, cameras: Sequence[int] = (1,)) -> None:
        self._tracer = Tracer(game, cameras)
        self.ring = self._tracer.watchers.ring
        self._lock = Lock()
        self._stills: deque[Still] = deque()
        self._warnings: list[str] = []
        self._is_stalled, self._next_still = False, 0.0
        self._shown = self._tracer.trace(), list(self._stills)

    def feed(self, item: Frame | Trouble, backlog: float = 0.0) -> None:
        with self._lock:
            if isinstance(item, Trouble):
                self._warnings = [] if item.kind is TroubleKind.BACK else [item.message]
                self._is_stalled = item.voids_round
            elif self._tracer.feed(item, backlog) and item.time >= self._next_still:
                shown = self._tracer.watchers.mosaic.frame or item
                self._stills.append(Still(shown.time, snapshots.whole(shown, WIDEST), None))
                self._next_still = item.time + LOOK_EVERY / 2  # the cameras look at about one time
                self._tracer.forget_before(item.time - LIVE_SECONDS)
                while self._stills[0].time < item.time - LIVE_SECONDS:
                    self._stills.popleft()

    def run_out(self) -> None:
        with self._lock:
            self._warnings = ["The video has ended."]

    def catch_up(self) -> None:
        with self._lock:
            trace = replace(self._tracer.trace(self._warnings), is_stalled=self._is_stalled)
            self._shown = trace, list(self._stills)

    def trace(self) -> Trace:
        return self._shown[0]

    def still(self, time: float, step: int, with_frame: bool) -> Still:
        trace, stills = self._shown
        if not stills:
            raise RefereeError("The camera has sent no picture yet.")
        index = nearest([still.time for still in stills], time) + step
        still = stills[min(max(index, 0), len(stills) - 1)]
        if not with_frame:
            return still
        bgr = cv2.imdecode(np.frombuffer(still.jpeg, np.uint8), cv2.IMREAD_COLOR)
        rgb = cv2.resize(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB), trace.size)
        return still._replace(frame=Frame.from_rgb(still.time, rgb))
