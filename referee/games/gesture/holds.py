"""Turning glimpses of one player into signals that were held."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from referee.rules.verdict import PersonId, TimedSignal

DROP_AFTER = 0.08  # seconds plainly down; a single glimpse may be the detector's slip
MAX_BLINK = 0.45  # a signal that is not yet confirmed starts afresh after this long unseen
HIDDEN_AFTER = 0.6  # an onset known no better than this happened out of sight
# A signal shows a little before its onset: a finger covers the nose before it lands.
MAX_LEAD = 0.1
MAX_DELAY = 0.45  # from an onset to the first look that shows the signal
MAX_CREDIT = 0.2  # of that delay counts towards the hold
PROOF_SPAN = 2.5  # lags; a faint signal flickers, so proof of none needs most looks in this long
CLEAN_BREAK = 0.35  # seconds plainly down, after which a player's past makes no difference
MEMORY = 8.0  # seconds; longer than any rule looks back


class State(Enum):
    UP = auto()
    DOWN = auto()  # positive evidence: a bare nose, a mouth in view
    UNKNOWN = auto()


@dataclass(frozen=True)
class Onset:
    """When a movement ended in what may be a signal, give or take `error` seconds."""

    at: float
    error: float

    @classmethod
    def between(cls, earliest: float, latest: float) -> "Onset":
        return cls((earliest + latest) / 2, (latest - earliest) / 2)


class Look(NamedTuple):
    time: float
    state: State
    onset: Onset | None = None


@dataclass
class Hold:
    """One spell with the signal up."""

    last_down: float  # before it began
    first_up: float
    last_up: float
    lag: float = 0.0  # by which `last_down` is earlier than the look that showed it
    onset: Onset | None = None
    dropped: bool = False
    steady_until: float = -math.inf  # the last look that was up, as was the one before it

    @property
    def was_hidden(self) -> bool:
        earliest, latest = self._interval
        if self._follows_a_gap:
            latest = self.first_up + MAX_LEAD
        return latest - earliest > HIDDEN_AFTER + MAX_LEAD

    @property
    def start(self) -> float:
        return self.onset.at if self.onset else self.first_up

    def lasted(self, seconds: float) -> bool:
        since = max(self.start, self.first_up - MAX_CREDIT)
        return self.steady_until - since >= seconds

    def signal(self, person: PersonId, not_before: float) -> TimedSignal:
        earliest, latest = self._interval
        earliest = max(earliest, min(not_before, latest - MAX_LEAD))
        return TimedSignal(person, (earliest + latest) / 2, (latest - earliest) / 2)

    @property
    def _follows_a_gap(self) -> bool:
        """Then the onset may be of a later movement, and the signal may have begun unseen."""
        return self.start - self.last_down > HIDDEN_AFTER + self.lag

    @property
    def _interval(self) -> tuple[float, float]:
        if self.onset is None:
            return self.last_down, self.first_up + MAX_LEAD
        # A finger that stopped long before it showed may have stopped somewhere else, and one
        # that lingered on the nose before it settled had already arrived.
        latest = max(self.onset.at + self.onset.error, self.first_up - MAX_DELAY)
        if self._follows_a_gap:
            return self.last_down, min(latest, self.first_up + MAX_LEAD)
        return min(self.onset.at - self.onset.error, self.first_up + MAX_LEAD), latest


class Holds:
    """One player's recent holds. Looks come in time order."""

    def __init__(self, hold: float, lag: float = 0.0) -> None:
        """`lag` is how long a signal can have begun and still look down."""
        self.hold = hold
        self.recent: deque[Hold] = deque()
        self.bare_at: deque[float] = deque()
        self._lag = lag
        self._lately: deque[Look] = deque()
        self._last_look = self._last_down = self._glimpsed_down = -math.inf
        self._down_since: float | None = None

    @property
    def current(self) -> Hold | None:
        return self.recent[-1] if self.recent and not self.recent[-1].dropped else None

    def see(self, look: Look) -> None:
        now, hold = look.time, self.current
        self._lately.append(look)
        while self._lately[0].time < now - PROOF_SPAN * self._lag:
            self._lately.popleft()
        if hold and not hold.lasted(self.hold) and now - hold.last_up > MAX_BLINK:
            hold.dropped = True
        if look.state is State.UP:
            self._see_up(look)
        elif look.state is State.DOWN:
            self._see_down(now)
        self._last_look = now
        while self.recent and self.recent[0].dropped and self.recent[0].last_up < now - MEMORY:
            self.recent.popleft()
        while self.bare_at and self.bare_at[0] < now - MEMORY:
            self.bare_at.popleft()

    def _see_up(self, look: Look) -> None:
        hold = self.current
        if hold is None:
            hold = Hold(self._last_down, look.time, look.time, self._lag)
            self.recent.append(hold)
        if hold.last_up == self._last_look:
            hold.steady_until = look.time
        hold.last_up = look.time
        self._down_since = None
        onset = look.onset
        if onset and _fits(onset, hold):  # a later dating has seen more of the movement
            hold.onset = onset

    def _see_down(self, now: float) -> None:
        if self._down_since is None or now - self._glimpsed_down > MAX_BLINK:
            self._down_since = now
        self._glimpsed_down = now
        if now - self._down_since >= DROP_AFTER:
            self._last_down = now - self._lag
            if 2 * sum(each.state is State.DOWN for each in self._lately) >= len(self._lately):
                self.bare_at.append(self._last_down)
            if hold := self.current:
                hold.dropped = True


def last_clean_break(newest_first: Iterable[Look]) -> float:
    """The time before which these looks bear on no signal that is still to come."""
    down_until = later = math.inf
    for look in newest_first:
        if look.state is not State.DOWN:
            later = math.inf
            continue
        if later - look.time > MAX_BLINK:
            down_until = look.time
        if down_until - look.time >= CLEAN_BREAK:
            return look.time
        later = look.time
    return -math.inf


def _fits(onset: Onset, hold: Hold) -> bool:
    """Whether this onset belongs to this hold, and not to an earlier or later movement."""
    return hold.last_down <= onset.at + onset.error and onset.at <= hold.first_up + 3 * MAX_LEAD
