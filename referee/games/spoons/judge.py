"""Decides when the middle is empty, and then who was left without a spoon."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.games.protocols import Judge, Race
from referee.games.spoons.last_spoon import Laid, Lift, judge_spoons
from referee.rules.cards import spoons_for
from referee.rules.verdict import Outcome, PersonId, Verdict
from referee.settings.thresholds import Settings

PRACTICE_HOLD = 0.5  # seconds
MISCOUNT_WAIT = 1.5  # seconds more, if there may be a spoon in the middle that was never seen


@dataclass(frozen=True)
class TableEvidence:
    """What has happened on the table, and where one person sits to it."""

    bearing: int
    sits_back: bool
    start: float | None  # of the race that this is about
    spoons: int  # in the pile, when it was last whole
    lifts: Sequence[Lift]  # none until the middle is empty
    laid: Sequence[Laid]


class SpoonsJudge(Judge[TableEvidence]):
    def __init__(self) -> None:
        self._latest: Mapping[PersonId, TableEvidence] = {}
        self._verdict: Verdict | None = None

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
        if 2 * table.spoons <= wanted:  # they were still being put back
            return None
        if table.spoons < wanted and not last_call and now < table.lifts[-1].at + MISCOUNT_WAIT:
            return None
        racers = {seen.bearing: person for person, seen in own.items()}
        leaning = [seen.bearing for seen in own.values() if not seen.sits_back]
        verdict = judge_spoons(racers, table.lifts, table.laid, now, last_call, leaning)
        if verdict and verdict.loser is not None and table.spoons > wanted:
            # With a spoon for everyone, somebody may be playing whose face was not found.
            verdict = Verdict(Outcome.UNSEEN, verdict.signals, now, unseen=(verdict.loser,))
        self._verdict = verdict or self._verdict
        return verdict

    def is_signalling(self, person: PersonId, now: float) -> bool:
        seen = self._latest.get(person)
        return seen is not None and any(
            round(spoon.bearing) == seen.bearing and now - spoon.since > PRACTICE_HOLD
            for spoon in seen.laid
        )

    def spans(self, person: PersonId) -> dict[float, tuple[float, float]]:
        """A take lasts from the lift to its round's verdict."""
        if self._verdict is None:
            return {}
        own = (signal.at for signal in self._verdict.signals if signal.person == person)
        return {at: (at, self._verdict.decided_at) for at in own}
