"""A watcher that feeds saved readings to the real judge, where a lookout would measure them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from referee.games.gesture.holds import Sighting, State
from referee.games.gesture.judge import Judge
from referee.games.gesture.protocol import Reading
from referee.games.kits import sign_for
from referee.rules.verdict import Verdict
from referee.settings.thresholds import Settings
from referee.tuning.lulls import Lulls
from referee.tuning.trace import Trace
from referee.video.frame import Frame


class _Seat(NamedTuple):
    number: int
    last_seen: float = math.inf  # only the reminders ask, and the tuner shows none


class _Newcomer(NamedTuple):
    x: float  # their place in the row


class Playback:
    """A `referee.match.plan.Watcher`. Step a pipeline at each of its `moments`."""

    def __init__(self, trace: Trace, settings: Settings, skip_lulls: bool = True) -> None:
        self._trace = trace
        self._settings = settings
        self._sign = sign_for(trace.game)
        self._judge = Judge(self._sign, settings)
        self._lulls = Lulls(trace, settings) if skip_lulls else None
        self._names: Mapping[int, str] = {}
        self._unread = [0] * len(trace.people)
        self._arrivals = list(trace.seatings)  # those still to come
        self._found: tuple[int, ...] = ()
        self._now = self._armed_at = self._paused_until = 0.0
        self._has_news = self._has_ended = False
        self._waiting: Verdict | None = None  # found, and yet to be asked for
        self.people: tuple[int, ...] = ()  # who is in each seat
        self.seats: list[_Seat] = []
        self.newcomers: list[_Newcomer] = []

    def moments(self) -> Iterator[float]:
        looks, index = self._trace.looks, 0
        while index < len(looks):
            arrivals = len(self._arrivals)
            self._move_to(looks[index])
            self._has_news = True
            if self._lulls and self._judge.racing and arrivals == len(self._arrivals):
                # Only a verdict would be news to the pipeline, and its steps are slow.
                self._waiting = self.verdict()
                if self._waiting:
                    yield self._now
            else:
                yield self._now
            index = max(bisect_left(looks, self._next_of_interest()), index + 1)
        if self._trace.frames and self._trace.frames[-1] > self._now:
            self._move_to(self._trace.frames[-1])
            self._has_news = False
            yield self._now

    def feed(self, frame: Frame, backlog: float = 0.0) -> None:
        raise TypeError("a trace has been measured already")

    def find_seats_again(self) -> None:
        raise TypeError("a trace's seats are fixed")

    def finish(self) -> None:
        self._has_ended = self._has_news = True

    def admit_newcomers(self) -> dict[int, int]:
        self._catch_up(range(1, len(self.people) + 1), None)
        moves = {old: self._found.index(who) + 1 for old, who in enumerate(self.people, 1)}
        self._seat_everyone()
        self._judge.renumber(moves, set(range(1, len(self.people) + 1)) - set(moves.values()))
        self._watch_for_lulls()
        return moves

    def use(self, settings: Settings, names: Mapping[int, str]) -> None:
        self._names = names
        self._judge.use(settings, names)

    def arm(self, seats: Collection[int], at: float) -> None:
        self._judge.arm(seats, at)
        self._armed_at, self._has_news = at, True
        self._watch_for_lulls()

    def disarm(self) -> None:
        self._judge.disarm()

    def verdict(self) -> Verdict | None:
        if waiting := self._waiting:
            self._waiting = None
            return waiting
        has_news, self._has_news = self._has_news, False
        if not has_news or not self._judge.racing:
            return None
        if self._lulls and not self._has_ended and self._lulls.next_chance(self._now) > self._now:
            return None
        self._catch_up(self._judge.racing, self._lulls)
        verdict = self._judge.verdict(self._now, self._has_ended)
        if verdict:
            self._paused_until = self._now + self._settings.timing.pause
        return verdict

    def stuck(self) -> tuple[int, ...]:
        return ()  # a reminder, which bears on no verdict

    def is_signalling(self, seat: int) -> bool:
        return self._judge.is_signalling(seat, self._now)

    def _move_to(self, time: float) -> None:
        self._now = time
        while self._arrivals and self._arrivals[0].time <= time:
            self._found = self._arrivals.pop(0).people
            if not self.people:
                self._seat_everyone()
            row = enumerate(self._found)
            self.newcomers = [_Newcomer(x) for x, who in row if who not in self.people]

    def _seat_everyone(self) -> None:
        self.people, self.newcomers = self._found, []
        self.seats = [_Seat(number) for number in range(1, len(self.people) + 1)]

    def _next_of_interest(self) -> float:
        if self._lulls is None:
            return self._now
        wanted = self._lulls.next_chance(self._now) if self._judge.racing else self._paused_until
        return min(wanted, self._arrivals[0].time) if self._arrivals else wanted

    def _watch_for_lulls(self) -> None:
        if self._lulls and self._judge.racing:
            racers = [self.people[seat - 1] for seat in self._judge.racing]
            self._lulls.begin_round(racers, self._armed_at)

    def _catch_up(self, seats: Collection[int], lulls: Lulls | None) -> None:
        for seat in seats:
            who = self.people[seat - 1]
            person, start = self._trace.people[who], self._unread[who]
            end = self._unread[who] = bisect_right(person.times, self._now)
            own = self._settings.for_player(seat, self._names.get(seat))
            if lulls and end > start + 1:
                start = lulls.first_needed(who, start, self._now, partial(self._is_down, own))
            holds = self._judge.holds(seat)  # `Judge.see` also keeps notes for practice, slowly
            for reading in person.readings[start:end]:
                holds.see(Sighting(reading.time, self._sign.state(reading, own), reading.onset))

    def _is_down(self, settings: Settings, reading: Reading) -> bool:
        return self._sign.state(reading, settings) is State.DOWN
