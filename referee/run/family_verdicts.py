"""`--losers`: the family's own word on the rounds of a recording."""

from collections.abc import Iterable, Iterator

from referee.base.errors import RefereeError
from referee.base.wording import counted
from referee.match.events import Event, Notice, Topic
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.output.results import round_in
from referee.rules.verdict import PersonId, Verdict


class FamilyVerdicts:
    def __init__(self, plan: Plan) -> None:
        self._seats, self._source = plan.losers, plan.source
        self._rounds = 0  # judged so far

    def loser(self, roster: Roster, _: Verdict) -> PersonId | None:
        number = self._rounds = len(roster.match.rounds) + 1
        seat = self._seats[number - 1] if number <= len(self._seats) else None
        playing = {line.seat: line.id for line in roster.playing}
        if seat is not None and seat not in playing:
            raise RefereeError(
                f"--losers gives round {number} of {self._source} to seat {seat}, but only"
                f" seats {', '.join(map(str, playing))} were playing."
            )
        return playing.get(seat)

    def with_doubts(self, events: Iterable[Event]) -> Iterator[Event]:
        """The events, with a warning after each round that nobody has settled."""
        for event in events:
            yield event
            if (played := round_in(event)) and played.loser is None:
                yield Notice(
                    event.time,
                    Topic.RECORDING,
                    f"I could not settle round {self._rounds}. If the players did, later rounds"
                    " may be off: give their verdicts with --losers.",
                )

    def left_over(self) -> str | None:
        """At the end, a warning if they gave more verdicts than there were rounds."""
        given = counted(len(self._seats), "round")
        message = f"--losers covers {given}, but I found only {self._rounds}."
        return message if any(self._seats[self._rounds :]) else None
