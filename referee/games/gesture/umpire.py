"""Which holds count in the round being played, and the verdict that they add up to."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.games.gesture.finish_order import UNSEEN_WAIT, Racer, judge
from referee.games.gesture.holds import Hold, Holds
from referee.games.protocols import STUCK_AFTER, Race
from referee.rules.games import MIN_PLAYERS
from referee.rules.verdict import PersonId, Verdict

EXTRA_HOLD_FOR_THREE = 0.4  # seconds: with three players, one scratch could settle a round
FORGET_AFTER = 3.0  # a dropped signal was a scratch, unless the round settles this soon
BRIEF_TOUCH_DOUBT = 0.5  # a touch too brief to count, this near the end, still spares a player
OVERLAP_SLACK = 0.15  # a signal is last seen up to one look before it is dropped


@dataclass(frozen=True)
class Umpire:
    holds: Mapping[PersonId, Holds]
    margin: float = 0.0

    def is_contested(self, race: Race) -> bool:
        """Whether two racers have lately begun anything like a signal."""
        recent = (self.holds[person].recent for person in race.racers)
        return sum(bool(own) and own[-1].first_up >= race.start for own in recent) >= 2

    def verdict(self, race: Race, now: float, last_call: bool = False) -> Verdict | None:
        if not self.is_contested(race):
            return None
        # A signal left up from the last round is not a new one, and cannot be last either.
        racing = race.racers - self._left_up(race, now)
        counted = self._counted(race, racing, now)
        if len(counted) < 2:
            return None
        last_start = max(hold.start for hold in counted.values())
        field = [self._racer(race, person, counted.get(person), last_start) for person in racing]
        return judge(field, now, self.margin, last_call)

    def stuck(self, race: Race, now: float) -> frozenset[PersonId]:
        return self._left_up(race, now) if now >= race.start + STUCK_AFTER else frozenset()

    def _left_up(self, race: Race, now: float) -> frozenset[PersonId]:
        return frozenset(
            person
            for person in race.racers
            if (hold := self.holds[person].current)
            and hold.first_up < race.start
            and now - hold.last_up < UNSEEN_WAIT / 2  # any longer, and we cannot say it is up
        )

    def _counted(self, race: Race, racing: frozenset[PersonId], now: float) -> dict[PersonId, Hold]:
        """Each person's first hold that is a signal and not a forgotten scratch."""
        extra = EXTRA_HOLD_FOR_THREE if len(race.racers) <= MIN_PLAYERS else 0
        held = [
            (person, hold)
            for person in racing
            for hold in self.holds[person].recent
            if hold.first_up >= race.start
            and hold.lasted(self.holds[person].hold + extra)
            and hold.last_up >= now - FORGET_AFTER - UNSEEN_WAIT
        ]
        held.sort(key=lambda pair: (pair[1].start, pair[0]))
        held = [pair for pair in held if pair[1].last_up >= held[-1][1].start - FORGET_AFTER]
        while len(held) > 1 and _ended_before(held[0][1], held[1][1]):
            del held[0]
        return dict(reversed(held))

    def _racer(
        self, race: Race, person: PersonId, counted: Hold | None, last_start: float
    ) -> Racer:
        holds = self.holds[person]
        bare_at = tuple(holds.bare_at)
        if counted:
            signal = counted.signal(person, race.start)
            return Racer(person, signal, None, counted.was_hidden, bare_at, not counted.dropped)
        for hold in holds.recent:
            if hold.first_up >= race.start and hold.last_up >= last_start - BRIEF_TOUCH_DOUBT:
                starting = hold.signal(person, race.start)
                return Racer(person, None, starting, hold.was_hidden, bare_at, not hold.dropped)
        return Racer(person, bare_at=bare_at)


def _ended_before(first: Hold, second: Hold) -> bool:
    return first.dropped and first.last_up + OVERLAP_SLACK < second.start
