"""Finds the stretches of a trace in which no round can be settled, so that judging skips them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from referee.rules.holds import MAX_BLINK, MAX_DELAY, MEMORY
from referee.rules.race import UNSEEN_WAIT
from referee.rules.umpire import FORGET_AFTER
from referee.settings import Settings
from referee.signals.protocol import Reading
from referee.tuning.knobs import SCALES
from referee.tuning.trace import Person, Trace

COUNTS_FOR = FORGET_AFTER + UNSEEN_WAIT  # seconds after a signal was last seen
RUN_UP = MAX_DELAY + 0.1  # seconds before a signal shows in which it may have begun
CLEAN_BREAK = 0.35  # seconds plainly down, after which a player's past makes no difference


class Lulls:
    """Every verdict needs two recent signals from the round's own players."""

    def __init__(self, trace: Trace, settings: Settings) -> None:
        scale = SCALES[trace.game]
        knobs = [replace(scale.threshold, player=key) for key in (None, *settings.players)]
        loosest = min(scale.direction * knob.value(settings) for knob in knobs)
        self._looks = np.array(trace.looks)
        may_be_up = scale.direction * trace.levels >= loosest
        self._last_up = np.maximum.accumulate(np.where(may_be_up, self._looks, -np.inf), axis=1)
        self._racers: frozenset[int] = frozenset()

    def begin_round(self, people: Collection[int], at: float) -> None:
        if self._racers != frozenset(people):
            self._racers = frozenset(people)
            # At each look, when a signal was last up, and when a second player's was.
            *_, self._second, self._latest = np.sort(self._last_up[list(people)], axis=0)
            self._lively = self._looks[self._second >= self._looks - COUNTS_FOR].tolist()
        self._first_signal = self._look_at(np.searchsorted(self._latest, at))
        self._second_signal = self._look_at(np.searchsorted(self._second, at))

    def next_chance(self, time: float) -> float:
        """The first look, from this time on, at which the round might be settled."""
        index = bisect_left(self._lively, max(time, self._second_signal))
        return float(self._lively[index]) if index < len(self._lively) else math.inf

    def first_needed(
        self, person: Person, unread: int, now: float, is_down: Callable[[Reading], bool]
    ) -> int:
        """The first of this person's unread readings that a verdict from now on could rest on."""
        matters_from = min(max(self._first_signal, now - MEMORY), now) - RUN_UP
        down_until = later = math.inf
        for index in reversed(range(unread, bisect_right(person.times, matters_from))):
            reading = person.readings[index]
            if not is_down(reading):
                later = math.inf
                continue
            if later - reading.time > MAX_BLINK:
                down_until = reading.time
            if down_until - reading.time >= CLEAN_BREAK:
                return index
            later = reading.time
        return unread

    def _look_at(self, index: np.intp) -> float:
        return float(self._looks[index]) if index < len(self._looks) else math.inf
