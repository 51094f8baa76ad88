"""Judging Spoons: who is left without one, from the spoons lifted and the spoons laid down.

Each player in turn is supposed the loser, and the evidence is shared out among the rest. What
does not fit has a cost, roughly its improbability as a natural logarithm. A player loses only if
every other story costs clearly more.

The evidence is geometry, so it goes by bearings from the middle: 1 is towards the leftmost face, 2
towards the next, and 2.5 half way on to the third.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from scipy.optimize import linear_sum_assignment

from referee.rules.verdict import Outcome, PersonId, TimedSignal, Verdict

GIVE_UP_AFTER = 3.0  # seconds from the last lift, for the spoons to be laid down
ARM_COUNTS_AFTER = 2.0  # and before an arm or a faint spoon may stand in for a clear one
CLEARLY = 2.5  # by how much the next best story must be worse

_WAVERING = 0.45  # of a bearing, by which a hand on its way home strays
_SAT_BACK = 3.0  # a taker who did not lean in
_PLAINLY = 0.9  # of the time round a lift, for someone to have sat it out
_NOT_FETCHED = 3.0  # a spoon's owner who sat back while it was being fetched
_NOT_BACK = 2.5  # or was still far over the table once it lay
_FOUND_LATE = 3.0  # the most for those two, as a spoon may have lain unseen
_SPREAD = 0.23  # of a bearing, between where a spoon is laid and straight in front of its owner
_FARTHEST = 0.9  # of a bearing; any further, and it is not theirs
_NOT_LAID = 6.0  # a taker with no spoon in view
_FAINT = 1.0  # or with only a faint one
_MISTAKEN = 2.5  # something that only looks like a spoon
_NOT_LIFTED = 6.0  # a taker whose spoon was not seen to go
_ARM_MISSED = 0.2  # how often a taker's arm is not followed
_QUICKEST, _SLOWEST = 0.15, 1.3  # seconds from lifting a spoon to its being seen laid
_USUAL = (0.42, 0.7)  # and outside this it is less likely
_HASTE = 10.0  # for each second too quick
_SURE_ARM = 0.6
_LAST_MOMENT = 0.3  # seconds: the loser's hand is on one of the spoons lifted this late
_AMBIGUOUS = 1.0  # a swap of two players' lifts that costs less than this may be the truth


@dataclass(frozen=True)
class Lift:
    """A spoon left its place in the middle, whether taken or knocked."""

    at: float
    error: float
    headings: tuple[float, ...] = ()  # whose way each speck of the hand on it went, or NaN
    stayed: Mapping[int, float] = field(default_factory=dict)  # how plainly each player sat back

    def left_out(self, bearing: int) -> bool:
        """Whether that player plainly did not go for it."""
        return self.stayed.get(bearing, 0) >= _PLAINLY

    def went_towards(self, bearing: float) -> float:
        """The share of the hand that did."""
        strays = [(heading - bearing) / _WAVERING for heading in self.headings]
        return sum(math.exp(-(stray**2) / 2) for stray in strays if not math.isnan(stray)) / max(
            len(strays), 1
        )


@dataclass(frozen=True)
class Laid:
    """A spoon that has come to lie in front of the players."""

    since: float
    bearing: float
    stayed: Mapping[int, float] = field(default_factory=dict)  # who sat back while it was fetched
    reaching: Mapping[int, float] = field(default_factory=dict)  # and who was not back when it lay
    is_faint: bool = False  # it may be a finger or the edge of a card


@dataclass(frozen=True)
class _Story:
    cost: float
    loser: int
    laid: Mapping[int, Laid]
    lifts: Mapping[int, Lift]
    has_spare: bool  # a spoon that is nobody else's lies in front of the loser


def judge_spoons(
    racers: Mapping[int, PersonId],
    lifts: Sequence[Lift],
    laid: Sequence[Laid],
    now: float,
    last_call: bool = False,
    leaning: Collection[int] = (),
) -> Verdict | None:
    """The verdict once the middle is empty, or None while spoons may yet be laid down.

    `racers` has who sits at each bearing, and `leaning` the bearings of those still reaching.
    """
    if len(lifts) < 2:
        return None
    last_lift = max(lift.at for lift in lifts)
    waited = math.inf if last_call else now - last_lift
    stories = sorted(
        (_story(sorted(racers), loser, lifts, laid) for loser in racers),
        key=lambda story: (story.cost, story.loser),
    )
    best = stories[0]

    def verdict(outcome: Outcome, *bearings: int) -> Verdict:
        people = tuple(racers[bearing] for bearing in sorted(set(bearings)))
        if outcome is Outcome.TOO_CLOSE:
            return Verdict(outcome, _signals(best, racers, bearings), now, between=people)
        if outcome is Outcome.UNSEEN:
            return Verdict(outcome, _signals(best, racers), now, unseen=people)
        return Verdict(outcome, _signals(best, racers), now, loser=people[0])

    # A spoon that two players hold still between them looks as if it were laid down.
    holders = [bearing for bearing in best.laid if bearing in leaning]
    if holders and best.loser in leaning:
        return None if waited < GIVE_UP_AFTER else verdict(Outcome.TOO_CLOSE, best.loser, *holders)
    without = [bearing for bearing in racers if bearing != best.loser and bearing not in best.laid]
    rivals = [story.loser for story in stories if story.cost < best.cost + CLEARLY]
    # A spoon that lay there before any free lift could have brought it may be no spoon at all.
    all_lifted = len(best.lifts) >= min(len(lifts), len(racers) - 1)
    if waited < ARM_COUNTS_AFTER and any(spoon.is_faint for spoon in best.laid.values()):
        return None  # the true one may yet turn up in front of someone else
    if len(rivals) == 1 and all_lifted and not without and not best.has_spare:
        return verdict(Outcome.LOSER, best.loser)
    if (
        waited >= ARM_COUNTS_AFTER
        and not best.has_spare
        and not holders
        and _arm_will_do(best, without, rivals, last_lift)
    ):
        return verdict(Outcome.LOSER, best.loser)
    if waited < GIVE_UP_AFTER:
        return None
    doubtful = {*rivals, *without}
    last = max(lifts, key=lambda lift: lift.at)
    is_tussle = len(doubtful) == 2 and len(without) == 1 and not any(map(last.left_out, doubtful))
    if is_tussle and best.lifts.get(without[0], last).at > last_lift - _LAST_MOMENT:
        return verdict(Outcome.TOO_CLOSE, *doubtful)
    return verdict(Outcome.UNSEEN, *doubtful)


def _arm_will_do(story: _Story, without: list[int], rivals: list[int], last_lift: float) -> bool:
    """One spoon is out of sight, but its taker's arm was plain and nobody raced them for it."""
    lift = story.lifts.get(without[0]) if len(without) == 1 else None
    if lift is None:
        return False
    if lift.left_out(story.loser) and not lift.stayed.get(without[0]) and len(rivals) == 1:
        return True
    if lift.at + lift.error > last_lift - _LAST_MOMENT:
        return False
    taker = without[0]
    is_plain = (
        lift.went_towards(taker) >= _SURE_ARM and lift.went_towards(story.loser) < 2 * _ARM_MISSED
    )
    return is_plain and set(rivals) <= {story.loser, taker}


def _story(bearings: list[int], loser: int, lifts: Sequence[Lift], laid: Sequence[Laid]) -> _Story:
    takers = [bearing for bearing in bearings if bearing != loser]
    # A spoon that was there before any left the middle was not won, unless a lift was missed.
    began = min(lift.at - lift.error for lift in lifts) if len(lifts) >= len(takers) else -math.inf
    # Neighbours' spoons may lie in either order, so it matters too who could have lifted which.
    misfits = [
        [
            _misplaced(bearing, spoon, began) + _least_mislifted(bearing, spoon, lifts)
            for spoon in laid
        ]
        for bearing in takers
    ]
    _, places = _share_out(misfits, _NOT_LAID + _NOT_LIFTED / 2)
    own = {takers[row]: laid[column] for row, column in places.items()}
    placing = sum(_misplaced(s, own[s], began) if s in own else _NOT_LAID for s in takers)
    misfits = [
        [_mislifted(bearing, own.get(bearing), lift) for lift in lifts] for bearing in takers
    ]
    lifting, lifted = _share_out(misfits, _NOT_LIFTED)
    spare = (spoon for column, spoon in enumerate(laid) if column not in places.values())
    has_spare = any(abs(spoon.bearing - loser) < 0.5 and not spoon.is_faint for spoon in spare)
    cost = placing + lifting + _MISTAKEN * has_spare
    taken = {takers[row]: lifts[column] for row, column in lifted.items()}
    return _Story(cost, loser, own, taken, has_spare)


def _share_out(costs: list[list[float]], going_without: float) -> tuple[float, dict[int, int]]:
    padded = [row + [going_without] * len(costs) for row in costs]
    columns = linear_sum_assignment(padded)[1].tolist()
    total = sum(row[column] for row, column in zip(padded, columns, strict=True))
    return total, {row: column for row, column in enumerate(columns) if column < len(costs[0])}


def _misplaced(bearing: int, spoon: Laid, began: float) -> float:
    away = abs(spoon.bearing - bearing)
    if away > _FARTHEST or spoon.since <= began:
        return 2 * _NOT_LAID + _NOT_LIFTED
    # A spoon that was hidden at first suits nobody's lunge, which counts against neither.
    neighbours = {math.floor(spoon.bearing), math.ceil(spoon.bearing)}.intersection(spoon.stayed)
    best_timed = min(_untimely(each, spoon) for each in (bearing, *neighbours))
    return (
        (away / _SPREAD) ** 2 / 2 + _untimely(bearing, spoon) - best_timed + _FAINT * spoon.is_faint
    )


def _untimely(bearing: int, spoon: Laid) -> float:
    cost = _NOT_FETCHED * spoon.stayed.get(bearing, 0) + _NOT_BACK * spoon.reaching.get(bearing, 0)
    return min(cost, _FOUND_LATE)


def _least_mislifted(bearing: int, spoon: Laid, lifts: Sequence[Lift]) -> float:
    return min(_NOT_LIFTED, *(_mislifted(bearing, spoon, lift) for lift in lifts))


def _mislifted(bearing: int, spoon: Laid | None, lift: Lift) -> float:
    followed = lift.went_towards(spoon.bearing if spoon else bearing)
    cost = -math.log(_ARM_MISSED + (1 - _ARM_MISSED) * followed)
    cost += _SAT_BACK * lift.stayed.get(bearing, 0)
    if spoon is None:
        return cost
    carried = spoon.since - lift.at
    if carried + lift.error < _QUICKEST:
        return 2 * _NOT_LIFTED
    too_quick = _HASTE * max(_USUAL[0] - carried - lift.error, 0)
    return cost + too_quick + min(max(carried - _USUAL[1], 0), 1.0)


def _signals(
    story: _Story, racers: Mapping[int, PersonId], sharing: Collection[int] = ()
) -> tuple[TimedSignal, ...]:
    """One for each taker. A loser who is `sharing` the last spoon shares its time too."""
    onsets = {bearing: _onset(story, bearing) for bearing in {*story.lifts, *story.laid}}
    if shared := [onsets[bearing] for bearing in sharing if bearing in onsets]:
        onsets = dict.fromkeys(sharing, max(shared)) | onsets
    signals = (TimedSignal(racers[bearing], *onset) for bearing, onset in onsets.items())
    return tuple(sorted(signals, key=lambda signal: (signal.at, signal.person)))


def _onset(story: _Story, bearing: int) -> tuple[float, float]:
    """A taker's lift, with an error that covers any other moment that could be theirs."""
    lift, spoon = story.lifts.get(bearing), story.laid.get(bearing)
    if lift is None:
        return story.laid[bearing].since - _SLOWEST / 2, _SLOWEST / 2
    error = lift.error
    if spoon and lift.went_towards(spoon.bearing) < _ARM_MISSED:  # it may have been a knock
        error = max(error, spoon.since - 2 * _QUICKEST - lift.at)
    for other, theirs in story.lifts.items():
        others = story.laid.get(other)
        kept = _mislifted(bearing, spoon, lift) + _mislifted(other, others, theirs)
        swapped = _mislifted(bearing, spoon, theirs) + _mislifted(other, others, lift)
        if swapped < kept + _AMBIGUOUS:
            error = max(error, abs(theirs.at - lift.at) + theirs.error)
    return lift.at, error
