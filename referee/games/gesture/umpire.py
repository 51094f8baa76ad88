"""Which holds count in the round being played."""

from collections.abc import Mapping
from dataclasses import replace

from referee.games.gesture.finish_order import UNSEEN_WAIT, Racer
from referee.games.gesture.holds import Hold, Holds
from referee.games.protocols import Race
from referee.rules.games import MIN_PLAYERS
from referee.rules.verdict import PersonId
from referee.video.clock import ONE_CLOCK

EXTRA_HOLD_FOR_THREE = 0.4  # seconds: with three players, one scratch could settle a round
FORGET_AFTER = 3.0  # a dropped signal was a scratch, unless the round settles this soon
BRIEF_TOUCH_DOUBT = 0.5  # a touch too brief to count, this near the end, still spares a player
OVERLAP_SLACK = 0.15  # a signal is last seen up to one look before it is dropped


def field_of(holds: Mapping[PersonId, Holds], race: Race, now: float) -> list[Racer]:
    """Everyone's part in the race, or nothing until two have signalled."""
    counted = _counted(holds, race, now)
    if len(counted) < 2:
        return []
    last_start = max(hold.start for hold in counted.values())
    field = (_racer(who, holds[who], counted.get(who), race, last_start) for who in race.racers)
    return [replace(racer, clock=race.clocks.get(racer.person, ONE_CLOCK)) for racer in field]


def left_up(holds: Holds, race: Race, since: float) -> bool:
    """Whether a signal from before the race was still seen up at that time or later."""
    return any(hold.start < race.start and hold.last_up >= since for hold in holds.recent)


def _counted(holds: Mapping[PersonId, Holds], race: Race, now: float) -> dict[PersonId, Hold]:
    """Each person's first hold that is a signal and not a forgotten scratch."""
    extra = EXTRA_HOLD_FOR_THREE if len(race.racers) <= MIN_PLAYERS else 0
    held = [
        (person, hold)
        for person in race.racers
        for hold in holds[person].recent
        if hold.start >= race.start
        and hold.held >= holds[person].hold + extra
        and hold.last_up >= now - FORGET_AFTER - UNSEEN_WAIT
    ]
    held.sort(key=lambda pair: (pair[1].start, pair[0]))
    held = [pair for pair in held if pair[1].last_up >= held[-1][1].start - FORGET_AFTER]
    while len(held) > 1 and _ended_before(held[0][1], held[1][1]):
        del held[0]
    return dict(reversed(held))


def _racer(
    person: PersonId, holds: Holds, counted: Hold | None, race: Race, last_start: float
) -> Racer:
    if counted:
        return Racer(person, counted.onset, has_signalled=True, still_up=not counted.dropped)
    if left_up(holds, race, last_start - OVERLAP_SLACK):
        return Racer(person, is_stuck=True)
    for hold in holds.recent:
        if hold.start >= race.start and hold.last_up >= last_start - BRIEF_TOUCH_DOUBT:
            return Racer(person, hold.onset, still_up=not hold.dropped)
    return Racer(person, evidence=holds.evidence, last_down=holds.last_down)


def _ended_before(first: Hold, second: Hold) -> bool:
    return first.dropped and first.last_up + OVERLAP_SLACK < second.start
