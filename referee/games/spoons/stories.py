"""Each player in turn is supposed the loser, and the clues are shared out among the rest.

What does not fit has a cost: its improbability, as a natural logarithm. docs/spoons.md says where
the costs come from.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from referee.games.spoons.clues import Laid, Lift, Reacher
from referee.vision.arrays import Floats

# Seconds from setting off to lifting, and by how much that varies. The first taker is stealthy.
LUNGE, _FIRST_LUNGE = (0.43, 0.27), (0.65, 0.35)
CARRY = (0.42, 0.7)  # the usual seconds from lifting a spoon to its being seen laid
_QUICKEST_CARRY, _LONGEST_LUNGE = 0.15, 1.5
_FUMBLED = 1.6, 1.1  # seconds: a lunge that has surely missed its spoon, and one that has not
_FARTHEST = 0.9  # of a bearing; any further, and a spoon is not theirs
_ARM_MISSED = 0.2  # how often a taker's arm is not followed

_IMPOSSIBLE = 60.0
_SAT_BACK = 2.0  # a taker who did not lean in
_MISTIMED = 2.3  # or who set off at some other time
_TOO_LATE = 3.5  # and too late to get there
_STEALTH = 0.7  # the share of the first two that the first taker pays
_NOT_LIFTED = 3.5  # a taker whose spoon was not seen to go
_LAST_UNTAKEN = 3.5  # the lift that emptied the middle being nobody's
_HASTE = 12.0  # for each second by which it was carried too quickly
_OFF_CENTRE = 12.0  # times the square of the bearings by which it lies to one side
_NOT_FETCHED = 1.5  # a spoon's owner who sat back while it was being fetched
_NOT_LAID = 7.0  # a taker with no spoon in view
_FAINT = 2.0  # or with only a faint one
_SPARE = 4.5  # a spoon in front of someone who is said to have laid none
_WENT_EARLY = 3.0  # a loser who set off in good time, and did not fumble
_GAVE_UP = 2.0  # and then sat back while a spoon was left


@dataclass(frozen=True)
class Story:
    cost: float
    loser: int
    lifts: Mapping[int, Lift]
    laid: Mapping[int, Laid]
    has_spare: bool  # a spoon that is nobody else's lies in front of the loser


class Stories:
    """Of one race. The players go by their bearings."""

    def __init__(
        self, racers: Mapping[int, Reacher], lifts: Sequence[Lift], laid: Sequence[Laid], now: float
    ) -> None:
        self._racers, self._now = racers, now
        self._lifts = sorted(lifts, key=lambda lift: lift.at)
        self._laid = sorted(laid, key=lambda spoon: spoon.bearing)
        self._wrong_ways = [self._costs_of_ways(lift) for lift in self._lifts]
        # For each lift and each laid spoon. The last row and column are for none.
        self._costs = {bearing: self._costs_of_taking(bearing) for bearing in racers}

    def best_first(self) -> list[Story]:
        stories = map(self._if_lost_by, self._racers)
        return sorted(stories, key=lambda story: (story.cost, story.loser))

    def other_lifts(self, story: Story, taker: int, within: float) -> list[Lift | None]:
        """Those that could be theirs at little more cost, by a swap. None is a lift not seen."""

        def cost(who: int | None, lift: Lift | None) -> float:
            if who is None:
                return 0.0
            row = self._lifts.index(lift) if lift else -1
            column = self._laid.index(story.laid[who]) if who in story.laid else -1
            return float(self._costs[who][row, column])

        def extra(lift: Lift | None) -> float:
            rival = next((who for who, theirs in story.lifts.items() if theirs is lift), None)
            return cost(taker, lift) + cost(rival, own) - cost(taker, own) - cost(rival, lift)

        own = story.lifts.get(taker)
        return [lift for lift in (*self._lifts, None) if lift is not own and extra(lift) < within]

    def _if_lost_by(self, loser: int) -> Story:
        takers = sorted(self._racers.keys() - {loser})
        costs, each = np.array([self._costs[taker] for taker in takers]), np.arange(len(takers))
        # Who lifted which and who laid which depend on each other, so they are settled in turn.
        columns = share_out(costs.min(axis=1))
        last = len(self._lifts) - 1
        spared = _LAST_UNTAKEN * (np.arange(last + 2) == last)
        for _ in range(2):
            rows = share_out(costs[each, :, columns] - spared)
            columns = share_out(costs[each, rows, :])
        lifts = {t: self._lifts[row] for t, row in zip(takers, rows, strict=True) if row >= 0}
        laid = {t: self._laid[at] for t, at in zip(takers, columns, strict=True) if at >= 0}
        spare = (spoon for column, spoon in enumerate(self._laid) if column not in columns)
        before = {round(spoon.bearing) for spoon in spare if not spoon.is_faint}
        unexplained = before & (self._racers.keys() - laid.keys())
        cost = costs[each, rows, columns].sum() + self._cost_of_losing(loser)
        cost += _SPARE * len(unexplained) + _LAST_UNTAKEN * (last not in rows)
        return Story(float(cost), loser, lifts, laid, loser in unexplained)

    def _cost_of_losing(self, bearing: int) -> float:
        first, last = self._lifts[0], self._lifts[-1]
        racer = self._racers[bearing]
        if not racer.went_for_one(first.at):
            return 0.0
        went = max(racer.set_offs)
        in_good_time = _ramp(last.at - went, 0.25, 0.6)
        came_straight_back = _ramp(racer.out_until - went, *_FUMBLED)
        return in_good_time * (
            _WENT_EARLY * came_straight_back + _GAVE_UP * last.stayed.get(bearing, 0)
        )

    def _costs_of_taking(self, bearing: int) -> Floats:
        placing = np.array([*(self._misplaced(bearing, spoon) for spoon in self._laid), 0])
        rows = [
            np.add(self._mislifted(bearing, lift), self._miscarried(bearing, lift, wrong_way))
            for lift, wrong_way in zip(self._lifts, self._wrong_ways, strict=True)
        ]
        went = min(self._racers[bearing].set_offs, default=math.inf)
        unseen = [*(_MISTIMED * (went > spoon.since - CARRY[0]) for spoon in self._laid), _NOT_LAID]
        return np.asarray(np.array([*rows, np.add(unseen, _NOT_LIFTED)]) + placing)

    def _misplaced(self, bearing: int, spoon: Laid) -> float:
        away = abs(spoon.bearing - bearing)
        # A spoon that was there before any left the middle was not won, unless a lift was missed.
        was_there = all(spoon.since <= lift.at - lift.error for lift in self._lifts)
        if away > _FARTHEST or (was_there and len(self._lifts) >= len(self._racers) - 1):
            return _IMPOSSIBLE
        # A spoon that was hidden at first suits nobody's lunge, which counts against neither.
        own = spoon.stayed.get(bearing, 0)
        least = min(spoon.stayed.get(way(spoon.bearing), own) for way in (math.floor, math.ceil))
        return _OFF_CENTRE * away**2 + _NOT_FETCHED * (own - least) + _FAINT * spoon.is_faint

    def _mislifted(self, bearing: int, lift: Lift) -> float:
        usual, spread = _FIRST_LUNGE if lift is self._lifts[0] else LUNGE
        slack = min(lift.error, LUNGE[1]) / 2
        lunges = [lift.at - at for at in self._racers[bearing].set_offs]
        mistimed = min([1, *(((lunge - usual) / (spread + slack)) ** 2 for lunge in lunges)])
        longest = max((lunge for lunge in lunges if lunge < _LONGEST_LUNGE), default=usual)
        too_late = _ramp(longest + slack, 0.25, 0.05)
        if lift is self._lifts[0]:  # by stealth, a taker hardly leans in
            return _STEALTH * (_SAT_BACK * lift.stayed.get(bearing, 0) + _MISTIMED * mistimed)
        return _SAT_BACK * lift.stayed.get(bearing, 0) + _MISTIMED * mistimed + _TOO_LATE * too_late

    def _costs_of_ways(self, lift: Lift) -> dict[float, float]:
        """Of that hand having gone to each player or laid spoon, against the likeliest player."""
        odds = {
            way: math.log(_ARM_MISSED + (1 - _ARM_MISSED) * lift.went_towards(way))
            for way in (*self._racers, *(spoon.bearing for spoon in self._laid))
        }
        likeliest = max(odds[bearing] for bearing in self._racers)
        return {way: likeliest - own for way, own in odds.items()}

    def _miscarried(self, bearing: int, lift: Lift, wrong_way: dict[float, float]) -> list[float]:
        """From that lift to each laid spoon, and last to none."""

        def to(spoon: Laid) -> float:
            carried = spoon.since - lift.at
            if carried + lift.error < _QUICKEST_CARRY or abs(spoon.bearing - bearing) > _FARTHEST:
                return _IMPOSSIBLE
            haste = _HASTE * max(CARRY[0] - carried - lift.error, 0)
            return wrong_way[spoon.bearing] + haste + _ramp(carried - CARRY[1], 0, 1)

        overdue = _ramp(self._now - lift.at, CARRY[0], 2 * CARRY[1])
        return [*map(to, self._laid), wrong_way[bearing] + _NOT_LAID * overdue]


def share_out(costs: Floats) -> list[int]:
    """The cheapest column for each row. Only the last may be shared, and it is given as -1."""
    takers, choices = costs.shape
    padded = np.hstack([costs[:, :-1], np.repeat(costs[:, -1:], takers, axis=1)])
    columns = linear_sum_assignment(padded)[1].tolist()
    return [column if column < choices - 1 else -1 for column in columns]


def _ramp(value: float, none_at: float, all_at: float) -> float:
    return min(max((value - none_at) / (all_at - none_at), 0), 1)
