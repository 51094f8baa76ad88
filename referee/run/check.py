"""Tries a camera and the models together, as in a round, and measures how it goes."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from threading import Timer

import numpy as np

from referee.people.advice import advice_for
from referee.rules.games import Game
from referee.run.wiring import Everyone
from referee.settings.thresholds import Settings
from referee.video.frame import Frame
from referee.video.live import LiveVideo
from referee.vision.straightening import Straightener

SECONDS = 10.0
_SETTLING = 0.3  # of the trial, in which the faces are still being found


@dataclass
class Trial:
    size: tuple[int, int] = (0, 0)
    times: list[float] = field(default_factory=list)  # of the frames that were looked at
    brightness: float = 0.0  # the picture's mean, from 0 to 1
    widths: list[float] = field(default_factory=list)  # of the faces, in pixels
    advice: Counter[str] = field(default_factory=Counter)  # how many faces need each kind
    behind: float = 0.0  # seconds, at the worst once it had settled
    dropped: int = 0  # frames
    troubles: list[str] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return (len(self.times) + self.dropped - 1) / (self.times[-1] - self.times[0])

    @property
    def jitter(self) -> float:
        """Seconds by which nine in ten of the steps between frames are off the usual one."""
        steps = np.diff(self.times)
        return float(np.percentile(abs(steps - np.median(steps)), 90))


def try_out(video: LiveVideo, game: Game) -> Trial:
    """Raises RefereeError if the camera or a model will not open."""
    everyone, trial, straightened = Everyone(game, Settings()), Trial(), Straightener()
    looks: dict[object, Counter[str | None]] = {}
    with closing(everyone.watchers), video:
        alarm = Timer(SECONDS, video.stop)
        alarm.daemon = True
        alarm.start()
        for item in video:
            if not isinstance(item, Frame):
                trial.troubles.append(item.message)
                continue
            frame = straightened(item)
            seen = everyone.see(frame, video.backlog)
            trial.times.append(frame.time)
            if frame.time > _SETTLING * SECONDS:
                trial.behind = max(trial.behind, video.backlog)
            for face in seen.present:
                looks.setdefault(face.track, Counter())[advice_for(face, frame)] += 1
            trial.size, trial.brightness = (frame.width, frame.height), frame.y[::8].mean() / 255
        alarm.cancel()
    faces = everyone.seen.present
    trial.widths, trial.dropped = [face.width for face in faces], video.dropped
    trial.advice.update(filter(None, (looks[face.track].most_common(1)[0][0] for face in faces)))
    return trial
