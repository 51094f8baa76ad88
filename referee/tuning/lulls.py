"""Finds the stretches of a trace in which no round can be settled, so that judging skips them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.games.gesture.finish_order import UNSEEN_WAIT
from referee.games.gesture.holds import MAX_BLINK, MAX_DELAY, MEMORY
from referee.games.gesture.protocol import Reading
from referee.games.gesture.umpire import FORGET_AFTER
from referee.settings.thresholds import Settings
from referee.tuning.sliders import SCALES
from referee.tuning.trace import Trace

COUNTS_FOR = FORGET_AFTER + UNSEEN_WAIT  # seconds after a signal was last seen
RUN_UP = MAX_DELAY + 0.1  # seconds before a signal shows in which it may have begun
CLEAN_BREAK = 0.35  # seconds plainly down, after which a player's past makes no difference


class Lulls:
    """Every verdict needs two recent signals, begun in the round by its own players."""

    def __init__(self, trace: Trace, settings: Settings) -> None:
        scale = SCALES[trace.game]
        knobs = [replace(scale.threshold, player=key) for key in (None, *settings.players)]
        thresholds = [scale.direction * knob.value(settings) for knob in knobs]
        self._people, self._looks = trace.people, np.array(trace.looks)
        levels = scale.direction * trace.levels
        may_be_up, was_up = levels >= min(thresholds), np.zeros(levels.shape, bool)
        was_up[:, 1:] = (levels[:, :-1] >= max(thresholds)) & (np.diff(self._looks) < MAX_BLINK)
        self._last_up = self._last_time(may_be_up)
        self._last_rise = self._last_time(may_be_up & ~was_up)
        self._racers: frozenset[int] = frozenset()

    def begin_round(self, people: Collection[int], at: float) -> None:
        if self._racers != frozenset(people):
            self._racers = frozenset(people)
            # At each look, when two players' signals were last up, and when two last began.
            second_up = np.sort(self._last_up[list(people)], axis=0)[-2]
            self._second_rise = np.sort(self._last_rise[list(people)], axis=0)[-2]
            self._lively = self._looks[second_up >= self._looks - COUNTS_FOR].tolist()
        self._own_signal = {who: self._first_from(self._last_rise[who], at) for who in people}
        self._second_signal = self._first_from(self._second_rise, at)

    def next_chance(self, time: float) -> float:
        """The first look, from this time on, at which the round might be settled."""
        index = bisect_left(self._lively, max(time, self._second_signal))
        return float(self._lively[index]) if index < len(self._lively) else math.inf

    def first_needed(
        self, who: int, unread: int, now: float, is_down: Callable[[Reading], bool]
    ) -> int:
        """The first of this person's unread readings that a verdict from now on could rest on."""
        person, joins_in = self._people[who], min(self._own_signal[who], self._second_signal)
        matters_from = min(max(joins_in, now - MEMORY), now) - RUN_UP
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

    def _last_time(self, happens: NDArray[Any]) -> NDArray[Any]:
        return np.maximum.accumulate(np.where(happens, self._looks, -np.inf), axis=1)

    def _first_from(self, last_times: NDArray[Any], time: float) -> float:
        index = np.searchsorted(last_times, time)
        return float(self._looks[index]) if index < len(self._looks) else math.inf
