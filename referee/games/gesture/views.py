"""One person's evidence, from whichever camera sees them better."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import takewhile

from referee.games.gesture.evidence import Evidence, State
from referee.games.gesture.observer import KEPT_EVIDENCE
from referee.games.protocols import Views
from referee.people.sighting import Sighting, TrackId

BLIND_AFTER = 0.45  # seconds with nothing plain from a view, of which a third is the model's delay
LARGE_ENOUGH = 80  # pixels; a larger face is read no better
MUCH_BETTER = 1.25  # times, for a change of view while the one in use will do
AT_ONCE = 0.15  # seconds; what two views said this close together is about one moment


class GestureViews(Views[Sequence[Evidence]]):
    def __init__(self) -> None:
        self._kept: dict[TrackId, deque[Evidence]] = {}
        self._in_use: dict[TrackId, TrackId] = {}  # by person
        self._told_until: dict[TrackId, float] = {}

    def note(self, evidence: Mapping[TrackId, Sequence[Evidence]], known: set[TrackId]) -> None:
        for track, own in evidence.items():
            kept = self._kept.setdefault(track, deque(maxlen=KEPT_EVIDENCE))
            kept += _after(own, kept[-1].time if kept else -math.inf)
        for each in (self._kept, self._in_use, self._told_until):
            for track in each.keys() - known:
                del each[track]

    def better(self, person: TrackId, views: Sequence[Sighting], now: float) -> Sighting:
        def worth(view: Sighting) -> tuple[bool, bool, float]:
            lately = _after(self._kept.get(view.track, ()), now - BLIND_AFTER)
            is_in_use = view.track == self._in_use.get(person)
            # Two views never date a signal quite alike, so one that has begun to show it is kept.
            is_busy = is_in_use and any(seen.state is State.UP for seen in lately)
            size = min(view.width, LARGE_ENOUGH) * (1 - view.turn**2) * view.claim
            is_plain = any(seen.state is not State.UNKNOWN for seen in lately)
            return is_plain, is_busy, size * (MUCH_BETTER if is_in_use else 1)

        best = max(views, key=worth) if len(views) > 1 else views[0]
        self._in_use[person] = best.track
        return best

    def evidence(
        self, person: TrackId, views: Sequence[Sighting], is_seated: bool
    ) -> list[Evidence]:
        track = self._in_use[person]
        since = self._told_until.get(person, -math.inf) if is_seated else -math.inf
        told = _after(self._kept.get(track, ()), since)
        if told:
            self._told_until[person] = told[-1].time
            for other in (view.track for view in views if view.track != track):
                theirs = _after(self._kept.get(other, ()), told[0].time - AT_ONCE)
                told = [_unless_belied(seen, theirs) for seen in told]
        return told


def _after(evidence: Sequence[Evidence], time: float) -> list[Evidence]:
    return list(takewhile(lambda seen: seen.time > time, reversed(evidence)))[::-1]


def _unless_belied(seen: Evidence, others: Sequence[Evidence]) -> Evidence:
    """Nobody is clear while another view shows their signal."""
    about = [other.signalling for other in others if 0 <= seen.time - other.time < AT_ONCE]
    return seen._replace(clear=min(seen.clear, 1 - about[-1])) if about else seen
