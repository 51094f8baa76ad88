"""Decides when the middle is empty, and then who was left without a spoon."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.base.wording import counted, phrase
from referee.games.protocols import Judge, Race
from referee.games.spoons.clues import Laid, Lift, Reacher
from referee.games.spoons.last_spoon import judge_spoons
from referee.rules.cards import spoons_for
from referee.rules.verdict import Outcome, PersonId, Verdict
from referee.settings.thresholds import Settings

PRACTICE_HOLD = 0.5  # seconds
MISCOUNT_WAIT = 1.5  # seconds more, if there may be a spoon in the middle that was never seen
STUCK_WAIT = 6.0  # seconds for which something may be left in the middle, when enough have gone


@dataclass(frozen=True)
class TableEvidence:
    """What has happened on the table, and where one person sits to it."""

    bearing: int
    sits_back: bool
    start: float | None  # of the race that this is about
    spoons: int  # in the pile, when it was last whole
    is_emptied: bool
    lifts: Sequence[Lift]
    laid: Sequence[Laid]
    set_offs: Sequence[float] = ()  # when each of their lunges began
    is_placed: bool = True  # it is known that they still sit there
    out_until: float = -math.inf  # when they were last seen reaching


class SpoonsJudge(Judge[TableEvidence]):
    def __init__(self) -> None:
        self._latest: Mapping[PersonId, TableEvidence] = {}
        self._verdict: Verdict | None = None
        self._excuse: str | None = None

    def see(
        self, evidence: Mapping[PersonId, TableEvidence], thresholds: Mapping[PersonId, Settings]
    ) -> None:
        self._latest = evidence

    def decide(self, race: Race, now: float, last_call: bool = False) -> Verdict | None:
        if not (race.racers and race.racers <= self._latest.keys()):  # someone is only just seated
            return None
        own = {person: self._latest[person] for person in race.racers}
        table, wanted = next(iter(own.values())), spoons_for(len(own))
        if table.start != race.start or not table.lifts:
            return None
        won, waited = sum(not spoon.is_faint for spoon in table.laid), now - table.lifts[-1].at
        # Knocks count as lifts, so most must have been seen won too.
        have_gone = max(len(table.laid), len(table.lifts)) >= wanted and 2 * won > wanted
        is_stuck = have_gone and (last_call or waited > STUCK_WAIT)
        if not (table.is_emptied or is_stuck):
            return None
        if 2 * table.spoons <= wanted and won <= table.spoons:  # they were still being put back
            return None
        if table.spoons < wanted and not last_call and waited < MISCOUNT_WAIT:
            return None
        racers = {
            seen.bearing: Reacher(person, seen.set_offs, seen.sits_back, seen.out_until)
            for person, seen in own.items()
        }
        verdict = judge_spoons(racers, table.lifts, table.laid, now, last_call)
        spoons = max(table.spoons, min(won, len(table.lifts)))
        self._excuse = _miscount(spoons, wanted, table.is_emptied)
        is_amiss = spoons > wanted or not table.is_emptied
        loser = own[verdict.loser] if verdict and verdict.loser is not None else None
        if verdict and is_amiss and not (loser and _passed_over_what_is_left(loser)):
            # With a spoon for everyone, somebody may be playing whose face was not found.
            verdict = Verdict(Outcome.UNSEEN, verdict.signals, now)
        # Spoons are put down to places, so one wrong place could move the blame to anyone.
        astray = tuple(sorted(who for who in own if not own[who].is_placed))
        if verdict and verdict.loser is not None and astray:
            verdict = Verdict(Outcome.UNSEEN, verdict.signals, now, unseen=astray)
        self._verdict = verdict or self._verdict
        return verdict

    def excuse(self) -> str | None:
        return self._excuse

    def is_signalling(self, person: PersonId, now: float) -> bool:
        seen = self._latest.get(person)
        return seen is not None and any(
            round(spoon.bearing) == seen.bearing and now - spoon.since > PRACTICE_HOLD
            for spoon in seen.laid
        )

    def spans(self, person: PersonId) -> dict[float, float]:
        """A take lasts from the lift to its round's verdict."""
        if self._verdict is None:
            return {}
        own = (signal.at for signal in self._verdict.signals if signal.person == person)
        return dict.fromkeys(own, self._verdict.decided_at)


def _passed_over_what_is_left(loser: TableEvidence) -> bool:
    """They went for a spoon and came back with none, so what is still in the middle is no spoon."""
    last_lift = max(lift.at for lift in loser.lifts)
    return not loser.is_emptied and loser.sits_back and loser.out_until > last_lift


def _miscount(found: int, wanted: int, is_emptied: bool) -> str | None:
    if found != wanted:
        spoons = counted(found, "spoon")
        return phrase(
            "I counted {spoons} in the middle, and there should have been {wanted}.",
            spoons=spoons,
            wanted=wanted,
        )
    return (
        None if is_emptied else phrase("Something that I took for a spoon is still in the middle.")
    )
