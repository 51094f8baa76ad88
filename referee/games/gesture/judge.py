"""Sets each person's evidence against their thresholds, and calls the race. It sees no pixels."""

import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence

from referee.games.gesture.evidence import Evidence, State, to_chance, to_log_odds
from referee.games.gesture.finish_order import Racer, judge, timed
from referee.games.gesture.holds import Hold, Holds
from referee.games.gesture.protocol import Gesture
from referee.games.gesture.umpire import field_of, left_up
from referee.games.protocols import STUCK_AFTER, Judge, Race
from referee.rules.verdict import PersonId, TimedSignal, Verdict
from referee.settings.thresholds import PlayerSettings, Settings

STILL_UP_WITHIN = 0.8  # seconds; a signal that has been out of sight any longer may be down
PRACTICE_ROOM = 3.0  # log-odds; a signal in a race is shyer than one in practice
LOWEST_FITTED = 0.2  # chance; a few seconds of practice cannot justify a lower line


class GestureJudge(Judge[Sequence[Evidence]]):
    def __init__(self, gesture: Gesture, settings: Settings) -> None:
        self._gesture, self._margin = gesture, settings.timing.margin
        self._holds: dict[PersonId, Holds] = defaultdict(
            lambda: Holds(settings.timing.hold + gesture.extra_hold, gesture.doubt)
        )

    def see(
        self,
        evidence: Mapping[PersonId, Sequence[Evidence]],
        thresholds: Mapping[PersonId, Settings],
    ) -> None:
        for person, own in evidence.items():
            line, holds = self._gesture.line(thresholds[person]), self._holds[person]
            for seen in own:
                holds.see(seen.against(line))

    def field(self, race: Race, now: float) -> list[Racer]:
        return field_of(self._holds, race, now)

    def decide(self, race: Race, now: float, last_call: bool = False) -> Verdict | None:
        field = self.field(race, now)
        return judge(field, race.start, now, self._margin, last_call) if field else None

    def is_contested(self, race: Race) -> bool:
        recent = (self._holds[person].recent for person in race.racers)
        return sum(bool(own) and own[-1].start >= race.start for own in recent) >= 2

    def stuck(self, race: Race, now: float) -> frozenset[PersonId]:
        return frozenset(
            person
            for person in (race.racers if now >= race.start + STUCK_AFTER else ())
            if self._holds[person].current
            and left_up(self._holds[person], race, now - STILL_UP_WITHIN)
        )

    def is_signalling(self, person: PersonId, now: float) -> bool:
        hold = self._signal(person)
        return hold is not None and now - hold.last_up < STILL_UP_WITHIN

    def spans(self, person: PersonId) -> dict[float, float]:
        holds = self._holds[person]
        return {hold.start: hold.last_up for hold in holds.recent if hold.held >= holds.hold}

    def arrival(self, person: PersonId, not_before: float) -> TimedSignal | None:
        hold = self._signal(person)
        return timed(person, hold.onset, not_before) if hold and hold.start >= not_before else None

    def fit_to_practice(self, person: PersonId, current: Settings) -> PlayerSettings | None:
        """A lower line for a faint signal, if their face at rest stays well under it."""
        up, rest = list[float](), [to_log_odds(0)]
        for seen in self._holds[person].evidence:
            (up if seen.state is State.UP else rest).append(to_log_odds(seen.signalling))
        lower = min(statistics.median(up) - PRACTICE_ROOM, 0)
        lower = max(lower, statistics.median(rest) + PRACTICE_ROOM)
        line = self._gesture.line(current)
        fitted = max(to_chance(to_log_odds(line) + lower), LOWEST_FITTED)
        return self._gesture.with_line(fitted) if lower < 0 and fitted < line else None

    def _signal(self, person: PersonId) -> Hold | None:
        holds = self._holds[person]
        return holds.current if holds.current and holds.current.held >= holds.hold else None
