"""A trace as the observations that a watcher would have made."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from referee.games.gesture.holds import Look, last_clean_break
from referee.games.gesture.protocol import Reading
from referee.games.kits import gesture_for
from referee.games.protocols import Observation
from referee.match.engine import Engine
from referee.match.states import Dealing
from referee.people.sighting import Place, Sighting, TrackId
from referee.settings.thresholds import Settings
from referee.tuning.sliders import SCALES
from referee.tuning.trace import Trace

RUN_UP = 1.0  # seconds of readings before a signal that are always handed over


class Playback:
    """A track's number is its index in `Trace.people`."""

    def __init__(self, trace: Trace, settings: Settings, engine: Engine) -> None:
        self._trace, self._engine, self._state = trace, engine, gesture_for(trace.game).state
        self._unread = [0] * len(trace.people)
        self._faces = [Sighting(TrackId(1, n), Place(0, 0, 0)) for n in range(len(trace.people))]
        scale = SCALES[trace.game]
        sliders = (replace(scale.threshold, player=key) for key in (None, *settings.players))
        loosest = min(scale.direction * slider.value(settings) for slider in sliders)
        is_over = (scale.direction * trace.levels >= loosest).any(axis=0)
        arrivals = (row.time for row in trace.rows)
        self._news = sorted([*np.array(trace.looks)[is_over].tolist(), *arrivals, math.inf])

    def observations(self, can_wait: Callable[[], bool]) -> Iterator[Observation]:
        """While the judge `can_wait`, skip to when anyone next arrives or is over their line."""
        looks, index = self._trace.looks, 0
        while index < len(looks):
            yield self.at(looks[index])
            news = self._news[bisect_right(self._news, looks[index])]
            if isinstance(self._engine.state, Dealing):  # nothing counts before the next round
                news = max(news, self._engine.state.start)
            index = bisect_left(looks, news) if can_wait() else index + 1

    def at(self, time: float) -> Observation:
        row = next((row.people for row in reversed(self._trace.rows) if row.time <= time), ())
        faces = [self._faces[number] for number in row]
        return Observation(time, faces, {s.track: self._readings(s.track, time) for s in faces})

    def _readings(self, track: TrackId, time: float) -> Sequence[Reading]:
        face, start = self._trace.people[track.number], self._unread[track.number]
        end = self._unread[track.number] = bisect_right(face.times, time)
        # After a lull, most of it makes no difference.
        if end > start + 1 and (person := self._engine.roster.spread_over([track])[0]):
            own = self._engine.thresholds[person]
            lull = reversed(face.readings[start : bisect_left(face.times, time - RUN_UP)])
            since = last_clean_break(Look(each.time, self._state(each, own)) for each in lull)
            start = max(start, bisect_left(face.times, since))
        return face.readings[start:end]
