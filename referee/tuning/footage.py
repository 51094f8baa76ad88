"""What the tuner works on: a measured video, or the last minute of a camera."""

from collections import deque
from pathlib import Path
from threading import Lock
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from referee.base.errors import RefereeError
from referee.rules.games import Game
from referee.tuning.measuring import Tracer
from referee.tuning.pictures import Pictures
from referee.tuning.trace import Trace, nearest
from referee.video import snapshots
from referee.video.frame import Frame
from referee.video.trouble import Trouble, TroubleKind

LIVE_SECONDS = 60.0
WIDEST = 1280  # pixels; a minute of such JPEGs, ten a second, is under 100 MB


class Still(NamedTuple):
    time: float
    jpeg: bytes
    frame: Frame | None  # at full size, if it was asked for


class Footage(Protocol):
    def trace(self) -> Trace: ...

    def still(self, time: float, step: int, with_frame: bool) -> Still:
        """The picture nearest to that time, or the one `step` pictures on from it."""
        ...


class VideoFootage:
    def __init__(self, path: Path, trace: Trace) -> None:
        self._trace = trace
        self._pictures = Pictures(path, trace)

    def trace(self) -> Trace:
        return self._trace

    def still(self, time: float, step: int, with_frame: bool) -> Still:
        times = self._trace.frames
        index = min(max(nearest(times, time) + step, 0), len(times) - 1)
        frame = self._pictures.frame(index)
        return Still(times[index], snapshots.whole(frame, WIDEST), frame if with_frame else None)

    def close(self) -> None:
        self._pictures.close()


class LiveFootage:
    """One thread feeds it while others look. Its pictures stay in memory."""

    def __init__(self, game: Game) -> None:
        self._tracer = Tracer(game)
        self._lock = Lock()
        self._stills: deque[Still] = deque()
        self._warnings: list[str] = []
        self._trace: Trace | None = None

    def feed(self, item: Frame | Trouble, backlog: float = 0.0) -> None:
        with self._lock:
            if isinstance(item, Trouble):
                self._warnings = [] if item.kind is TroubleKind.BACK else [item.message]
            elif self._tracer.feed(item, backlog):
                self._stills.append(Still(item.time, snapshots.whole(item, WIDEST), None))
                self._tracer.forget_before(item.time - LIVE_SECONDS)
                while self._stills[0].time < item.time - LIVE_SECONDS:
                    self._stills.popleft()
            else:
                return
            self._trace = None

    def run_out(self) -> None:
        with self._lock:
            self._warnings, self._trace = ["The video has ended."], None

    def trace(self) -> Trace:
        with self._lock:
            self._trace = self._trace or self._tracer.trace(self._warnings)
            return self._trace

    def still(self, time: float, step: int, with_frame: bool) -> Still:
        with self._lock:
            stills = list(self._stills)
        if not stills:
            raise RefereeError("The camera has sent no picture yet.")
        index = nearest([still.time for still in stills], time) + step
        still = stills[min(max(index, 0), len(stills) - 1)]
        if not with_frame:
            return still
        bgr = cv2.imdecode(np.frombuffer(still.jpeg, np.uint8), cv2.IMREAD_COLOR)
        rgb = cv2.resize(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB), self.trace().size)
        return still._replace(frame=Frame.from_rgb(still.time, rgb))
