"""A trace as the observations that a watcher would have made."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from referee.games.gesture.evidence import Evidence
from referee.games.kits import gesture_for
from referee.games.protocols import Observation
from referee.people.sighting import Place, Sighting, TrackId
from referee.settings.thresholds import Settings
from referee.tuning.trace import Row, Trace


class Playback:
    """A track's number is its index in `Trace.people`."""

    def __init__(self, trace: Trace, settings: Settings) -> None:
        self._trace = trace
        self._unread = [0] * len(trace.people)
        self._rows = [
            Observation(row.time, _faces(row), faceless=row.faceless) for row in trace.rows
        ]
        everyones = (settings, *map(settings.overridden_by, settings.players.values()))
        loosest = min(map(gesture_for(trace.game).line, everyones))
        over = [np.array(face.told_at)[face.signalling >= loosest] for face in trace.people]
        arrivals = [row.time for row in trace.rows]
        self._news = np.unique(np.concatenate([*over, arrivals, [math.inf]])).tolist()

    def observations(self, can_wait: Callable[[], bool]) -> Iterator[Observation]:
        """While the judge `can_wait`, skip to when anyone next arrives or is over their line."""
        looks, index = self._trace.looks, 0
        # A camera's trace has forgotten its first looks, but not who sat down in them.
        yield from (row for row in self._rows if looks and row.time < looks[0])
        while index < len(looks):
            yield self.at(looks[index])
            news = self._news[bisect_right(self._news, looks[index])]
            index = bisect_left(looks, news) if can_wait() else index + 1

    def at(self, time: float) -> Observation:
        so_far = bisect_right(self._rows, time, key=lambda row: row.time)
        row = self._rows[so_far - 1] if so_far else Observation()
        evidence = {track: self._evidence(track, time) for track in row.tracks}
        return Observation(time, row.faces, evidence, faceless=row.faceless)

    def _evidence(self, track: TrackId, time: float) -> Sequence[Evidence]:
        face, start = self._trace.people[track.number], self._unread[track.number]
        end = self._unread[track.number] = bisect_right(face.told_at, time)
        return face.evidence[start:end]


def _faces(row: Row) -> list[Sighting]:
    return [
        Sighting(
            TrackId(1, person), Place(*place), claim=claim, is_stranger=is_stranger, clock=clock
        )
        for person, claim, is_stranger, place, clock in row.sitters
    ]
