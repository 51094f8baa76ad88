"""Judging Spoons: a player loses when the story in which they do is all but certain."""

import math
from collections.abc import Collection, Mapping, Sequence

from referee.games.spoons.clues import Laid, Lift, Reacher
from referee.games.spoons.stories import CARRY, LUNGE, Stories, Story
from referee.rules.verdict import SURE, Outcome, TimedSignal, Verdict

# Seconds from the last lift: for a spoon to be plainly laid down, and for any doubt to clear.
LAID_BY, GIVE_UP_AFTER = 1.3, 3.0
GRIP = 0.07  # seconds on every error: the fingers hide just when a spoon leaves the table
_CARRIED_HOME = 0.5  # the share of a hand that must be seen to go its owner's way
_LAST_MOMENT = 0.3  # seconds: the loser's hand is on one of the spoons lifted this late
_AMBIGUOUS = 2.0  # a swap of two players' lifts that costs less than this may be the truth


def judge_spoons(
    racers: Mapping[int, Reacher],
    lifts: Sequence[Lift],
    laid: Sequence[Laid],
    now: float,
    last_call: bool = False,
) -> Verdict | None:
    """The verdict once the middle is empty, or None while spoons may yet be laid down.

    `racers` has who sits at each bearing.
    """
    if len(lifts) < 2:
        return None
    last = max(lifts, key=lambda lift: lift.at)
    waited = math.inf if last_call else now - last.at
    stories = Stories(racers, lifts, laid, now)
    best, *others = stories.best_first()

    def verdict(outcome: Outcome, bearings: Collection[int]) -> Verdict:
        people = tuple(racers[bearing].person for bearing in sorted(bearings))
        if outcome is Outcome.TOO_CLOSE:
            return Verdict(outcome, _signals(stories, best, racers, bearings), now, between=people)
        if outcome is Outcome.UNSEEN:
            return Verdict(outcome, _signals(stories, best, racers), now, unseen=people)
        return Verdict(outcome, _signals(stories, best, racers), now, loser=people[0])

    without = racers.keys() - best.laid.keys()
    reaching = {bearing for bearing, racer in racers.items() if not racer.sits_back}
    # A spoon that two players hold still between them may look as if it were laid down.
    is_tug = len(reaching) > 1 and bool(reaching & without)
    odds = {story.loser: math.exp(best.cost - story.cost) for story in others}
    is_sure = 1 / (1 + sum(odds.values())) >= SURE and not best.has_spare
    keepers = without - {best.loser}
    knocked = {keeper for keeper in keepers if _may_have_knocked(best, keeper, racers[best.loser])}
    has_faint = any(spoon.is_faint for spoon in best.laid.values())
    is_due = waited >= (GIVE_UP_AFTER if keepers else LAID_BY * has_faint)
    if is_sure and is_due and not (is_tug or knocked):
        return verdict(Outcome.LOSER, [best.loser])
    if waited < GIVE_UP_AFTER:
        return None
    if is_tug:
        return verdict(Outcome.TOO_CLOSE, reaching)
    doubtful = {best.loser, *knocked, *(who for who in odds if odds[who] > (1 - SURE) / len(odds))}
    went_last = (
        best.lifts.get(who, last).at > last.at - _LAST_MOMENT and not last.stayed.get(who)
        for who in doubtful
    )
    is_close = len(doubtful) == 2 and doubtful == without and all(went_last)
    return verdict(Outcome.TOO_CLOSE if is_close else Outcome.UNSEEN, doubtful)


def _may_have_knocked(story: Story, keeper: int, loser: Reacher) -> bool:
    """Their spoon is out of sight. If they only knocked it, the loser may have it."""
    began = min((lift.at for lift in story.lifts.values()), default=-math.inf)
    own = story.lifts.get(keeper)
    return loser.went_for_one(began) and not (own and own.went_towards(keeper) >= _CARRIED_HOME)


def _signals(
    stories: Stories, story: Story, racers: Mapping[int, Reacher], sharing: Collection[int] = ()
) -> tuple[TimedSignal, ...]:
    """One for each taker. A loser who is `sharing` the last spoon shares its time too."""
    takers = {*story.lifts, *story.laid}
    onsets = {taker: _onset(stories, story, taker, racers[taker]) for taker in takers}
    if shared := [onsets[bearing] for bearing in sharing if bearing in onsets]:
        onsets = dict.fromkeys(sharing, max(shared)) | onsets
    signals = (TimedSignal(racers[b].person, at, error + GRIP) for b, (at, error) in onsets.items())
    return tuple(sorted(signals, key=lambda signal: (signal.at, signal.person)))


def _onset(stories: Stories, story: Story, taker: int, racer: Reacher) -> tuple[float, float]:
    """Their lift, with an error that covers any other moment that could be theirs."""

    def dated(lift: Lift | None) -> list[tuple[float, float]]:
        if lift:
            return [(lift.at, lift.error)]
        if taker not in story.laid:
            return []
        latest = story.laid[taker].since - CARRY[0]
        lunges = [at + LUNGE[0] for at in racer.set_offs if at < latest]
        return [(max(lunges, default=latest - LUNGE[1]), LUNGE[1])]

    ((at, error),) = dated(story.lifts.get(taker))
    others = (
        each for lift in stories.other_lifts(story, taker, _AMBIGUOUS) for each in dated(lift)
    )
    return at, max([error, *(abs(other - at) + its_error for other, its_error in others)])
