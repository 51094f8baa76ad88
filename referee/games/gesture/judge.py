"""Holds each person's readings against their thresholds, and has the umpire call the race."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence

from referee.games.gesture.holds import Holds, Look
from referee.games.gesture.protocol import Gesture, Reading
from referee.games.gesture.umpire import Umpire
from referee.games.protocols import Judge, Race
from referee.rules.verdict import PersonId, TimedSignal, Verdict
from referee.settings.thresholds import PlayerSettings, Settings

PRACTICE_READINGS = 60  # six seconds: a practice signal and the rest before it


class GestureJudge(Judge[Sequence[Reading]]):
    def __init__(self, gesture: Gesture, settings: Settings) -> None:
        self._gesture = gesture
        self._holds: dict[PersonId, Holds] = defaultdict(
            lambda: Holds(gesture.hold(settings), gesture.lag)
        )
        self._readings: dict[PersonId, deque[Reading]] = defaultdict(
            lambda: deque(maxlen=PRACTICE_READINGS)
        )
        self._umpire = Umpire(self._holds, settings.timing.margin)

    def see(
        self,
        evidence: Mapping[PersonId, Sequence[Reading]],
        thresholds: Mapping[PersonId, Settings],
    ) -> None:
        for person, readings in evidence.items():
            self._readings[person].extend(readings)
            for reading in readings:
                state = self._gesture.state(reading, thresholds[person])
                self._holds[person].see(Look(reading.time, state, reading.onset))

    def decide(self, race: Race, now: float, last_call: bool = False) -> Verdict | None:
        return self._umpire.verdict(race, now, last_call)

    def is_contested(self, race: Race) -> bool:
        return self._umpire.is_contested(race)

    def stuck(self, race: Race, now: float) -> frozenset[PersonId]:
        return self._umpire.stuck(race, now)

    def at_risk(self, race: Race) -> frozenset[PersonId]:
        """The last one or two without a signal, once the others have theirs up."""
        silent = self.silent(race)
        return silent if len(silent) <= min(2, len(race.racers) - 2) else frozenset()

    def silent(self, race: Race) -> frozenset[PersonId]:
        return frozenset(person for person in race.racers if self._holds[person].current is None)

    def is_signalling(self, person: PersonId, now: float) -> bool:
        holds = self._holds[person]
        hold = holds.current
        return hold is not None and hold.lasted(holds.hold) and now - hold.last_up < 2 * holds.hold

    def spans(self, person: PersonId) -> dict[float, tuple[float, float]]:
        holds = self._holds[person]
        return {h.first_up: (h.start, h.last_up) for h in holds.recent if h.lasted(holds.hold)}

    def arrival(self, person: PersonId, not_before: float) -> TimedSignal | None:
        holds = self._holds[person]
        hold = holds.current
        if hold is None or hold.first_up < not_before or not hold.lasted(holds.hold):
            return None
        return hold.signal(person, not_before)

    def fit_to_practice(self, person: PersonId, current: Settings) -> PlayerSettings | None:
        return self._gesture.fit_to_practice(list(self._readings[person]), current)
