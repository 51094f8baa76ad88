"""Judging: readings in, verdicts out. It needs no pictures, so saved readings do as well."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from referee.games.gesture.holds import Holds, Sighting
from referee.games.gesture.protocol import Gesture, Reading
from referee.games.gesture.umpire import Umpire
from referee.rules.verdict import Signal, Verdict
from referee.settings.thresholds import PlayerSettings, Settings

PRACTICE_READINGS = 60  # six seconds: a practice signal and the rest before it


class Judge:
    """Applies the user's thresholds to each seat's readings, and umpires one round at a time."""

    def __init__(self, sign: Gesture, settings: Settings) -> None:
        self._sign = sign
        self._settings = settings
        self._names: Mapping[int, str] = {}
        self._holds: dict[int, Holds] = {}
        self._readings: dict[int, deque[Reading]] = {}
        self._round: Umpire | None = None

    @property
    def racing(self) -> Collection[int]:
        return self._round.seats if self._round else ()

    def use(self, settings: Settings, names: Mapping[int, str]) -> None:
        self._settings, self._names = settings, dict(names)
        for holds in self._holds.values():
            holds.hold = self._sign.hold(settings)
        if self._round:
            self._round = replace(self._round, margin=settings.timing.margin)

    def see(self, readings: Iterable[tuple[int, Reading]]) -> None:
        for seat, reading in readings:
            state = self._sign.state(
                reading, self._settings.for_player(seat, self._names.get(seat))
            )
            self._readings.setdefault(seat, deque(maxlen=PRACTICE_READINGS)).append(reading)
            self.holds(seat).see(Sighting(reading.time, state, reading.onset))

    def holds(self, seat: int) -> Holds:
        if seat not in self._holds:
            self._holds[seat] = Holds(self._sign.hold(self._settings), self._sign.lag)
        return self._holds[seat]

    def arm(self, seats: Collection[int], at: float) -> None:
        self._round = Umpire(frozenset(seats), at, self._settings.timing.margin)

    def disarm(self) -> None:
        self._round = None

    def renumber(self, moves: Mapping[int, int], newcomers: Collection[int]) -> None:
        """Seats have new numbers. Newcomers join the round in progress."""
        self._holds = {moves[seat]: holds for seat, holds in self._holds.items() if seat in moves}
        self._readings = {}
        if self._round:
            racing = {moves[seat] for seat in self._round.seats if seat in moves}
            self._round = replace(self._round, seats=racing | set(newcomers))

    def verdict(self, now: float, last_call: bool = False) -> Verdict | None:
        """The verdict, once: it ends the round."""
        verdict = self._round.verdict(self._field(), now, last_call) if self._round else None
        if verdict is not None:
            self.disarm()
        return verdict

    def stuck(self, now: float) -> tuple[int, ...]:
        return self._round.stuck(self._field(), now) if self._round else ()

    def at_risk(self) -> list[int]:
        """The last one or two without a signal, once the others have theirs up."""
        silent = [seat for seat in self.racing if self.holds(seat).current is None]
        return silent if len(silent) <= min(2, len(self.racing) - 2) else []

    def is_signalling(self, seat: int, now: float) -> bool:
        holds = self.holds(seat)
        hold = holds.current
        return hold is not None and hold.lasted(holds.hold) and now - hold.last_up < 2 * holds.hold

    def arrival(self, seat: int, not_before: float) -> Signal | None:
        holds = self.holds(seat)
        hold = holds.current
        if hold is None or hold.first_up < not_before or not hold.lasted(holds.hold):
            return None
        return hold.signal(seat, not_before)

    def fitted_to_practice(self, seat: int) -> PlayerSettings | None:
        own = self._settings.for_player(seat, self._names.get(seat))
        return self._sign.fit_to_practice(list(self._readings.get(seat, ())), own)

    def _field(self) -> dict[int, Holds]:
        return {seat: self.holds(seat) for seat in self.racing}
