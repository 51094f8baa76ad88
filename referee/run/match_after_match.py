"""Goes on from one match of a recording to the next, and waits for each loser's own signal."""

from collections.abc import Iterable, Iterator

from referee.match import commands
from referee.match.engine import Engine
from referee.match.events import Event, MatchChanged
from referee.match.roster import Roster
from referee.match.warnings import PLAYING_ON_WITHIN
from referee.rules.verdict import Outcome, TimedSignal


class MatchAfterMatch:
    def __init__(self, engine: Engine) -> None:
        self.late: dict[float, TimedSignal] = {}
        self._engine = engine
        self._won: list[Roster] = []
        self._held: list[Event] | None = None  # since a win, until it is plain that they play on

    @property
    def matches(self) -> list[Roster]:
        return self._won if self.is_between else [*self._won, self._engine.roster]

    @property
    def is_between(self) -> bool:
        return self._held is not None

    def see(self, events: Iterable[Event]) -> Iterator[Event]:
        """Call after each step. As they get up and leave, there is nothing worth saying."""
        for event in events:
            if self._held is None:
                yield event
                continue
            self._held.append(event)
            action = event.action if isinstance(event, MatchChanged) else None
            if isinstance(action, commands.ScoreVerdict) and (
                action.verdict.outcome is not Outcome.UNSEEN or action.loser is not None
            ):
                held, self._held = self._held, None
                yield from held
        if not self._is_waiting() and self._engine.match.is_over:
            self._won.append(self._engine.roster)
            self._held = self._engine.command(commands.Rematch())

    def _is_waiting(self) -> bool:
        """For the loser, or for a signal from someone who was thought to be out."""
        engine, rounds = self._engine, self._engine.match.rounds
        verdict = rounds[-1].verdict if rounds else None
        if verdict is None or engine.time > verdict.decided_at + PLAYING_ON_WITHIN:
            return False
        loser = rounds[-1].loser
        is_due = verdict.decided_at not in self.late
        if loser is not None and is_due and (signal := engine.arrival(loser, verdict)):
            self.late[verdict.decided_at] = signal
        return True
