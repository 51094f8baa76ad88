"""Sorting one player's evidence into spells with the signal up."""

import math
from collections import deque
from dataclasses import dataclass

from referee.games.gesture.evidence import Doubt, Evidence, State
from referee.games.gesture.onsets import LASTING, REACH, Onset
from referee.vision.face import BLINK

MEMORY = 8.0  # seconds; longer than any rule looks back


@dataclass(eq=False)
class Hold:
    """One spell with the signal up."""

    onset: Onset
    last_up: float
    held: float = 0.0  # seconds for which it has been seen up
    dropped: bool = False

    @property
    def start(self) -> float:
        return self.onset.shown_at


class Holds:
    """One player's recent evidence and holds. It comes in time order, set against their line."""

    def __init__(self, hold: float, doubt: Doubt) -> None:
        self.hold = hold  # seconds that make a signal
        self.recent: deque[Hold] = deque()
        self.evidence: deque[Evidence] = deque()
        self.last_down = -math.inf
        self._doubt = doubt
        self._down_since: float | None = None

    @property
    def current(self) -> Hold | None:
        return self.recent[-1] if self.recent and not self.recent[-1].dropped else None

    def see(self, seen: Evidence) -> None:
        now, state, hold = seen.time, seen.state, self.current
        before = self.evidence[-1].time if self.evidence else -math.inf
        self.evidence.append(seen)
        if hold and hold.held < self.hold and now - hold.last_up > BLINK:
            hold.dropped = True  # it was never confirmed, so what comes next starts afresh
        if state is not State.DOWN or now - before > BLINK:
            self._down_since = None
        if state is State.UP:
            self._see_up(now, before)
        elif state is State.DOWN:
            self._see_down(now)
        while self.recent and self.recent[0].dropped and self.recent[0].last_up < now - MEMORY:
            self.recent.popleft()
        while self.evidence[0].time < now - MEMORY:
            self.evidence.popleft()

    def _see_up(self, now: float, before: float) -> None:
        hold = self.current
        if hold is None:
            self.recent.append(Hold(self._onset(now, self.last_down), now))
            return
        if hold.last_up == before:
            hold.held += min(now - before, BLINK)
        hold.last_up = now
        if now < hold.start + REACH:
            hold.onset = self._onset(hold.start, hold.onset.last_down)

    def _see_down(self, now: float) -> None:
        self._down_since = now if self._down_since is None else self._down_since
        if now - self._down_since >= LASTING:
            self.last_down = now
            if hold := self.current:
                hold.dropped = True

    def _onset(self, shown_at: float, last_down: float) -> Onset:
        return Onset(tuple(self.evidence), shown_at, last_down, self._doubt)
