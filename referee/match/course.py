"""The course of play: when a deal is called, when a round is on, and what stops it."""

from dataclasses import replace

from referee.base.wording import phrase
from referee.games.pile import Box
from referee.match import commands, states
from referee.match.events import (
    DealCalled,
    Event,
    MatchChanged,
    MatchWon,
    Noted,
    Notice,
    Phase,
    PhaseChanged,
    Topic,
)
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.match.states import Dealing, EngineState, Playing, Stopped
from referee.match.warnings import Warnings
from referee.rules.cards import RANKS, ranks_for, spoons_for
from referee.rules.games import Game, RuleError
from referee.rules.match import Match
from referee.rules.verdict import PersonId, Verdict

PaceCommand = (
    commands.SetUp
    | commands.Dealt
    | commands.Redeal
    | commands.Pause
    | commands.Resume
    | commands.Confer
)


class Course:
    """It knows nothing of faces or signals. What happens gathers in `events`."""

    def __init__(self, plan: Plan, warnings: Warnings) -> None:
        self.state: EngineState = states.first(plan)
        self.roster = plan.resume or Roster(Match(plan.game, plan.rules))
        self.notes = self._logged = plan.notes
        self.time = 0.0
        self.events: list[Event] = []
        self._plan, self._warnings = plan, warnings
        self._has_been_dealt = False  # the deck that was last advised
        self._is_first_deal = True  # since the host started, or called a rematch
        self._told: tuple[Phase | None, frozenset[PersonId]] = None, frozenset()  # and the winners

    @property
    def watched_since(self) -> float | None:
        """None while no signal would count."""
        state = self.state
        return None if isinstance(state, Stopped) or self.time < state.start else state.start

    def obey(self, command: PaceCommand) -> None:
        match command:
            case commands.SetUp():
                self.stop(Phase.SET_UP)
                self._is_first_deal = True
            case commands.Dealt():
                if not isinstance(self.state, Dealing):
                    raise RuleError(phrase("I am not waiting for a deal."))
                self.state = states.dealt(self.state, self.time)
            case commands.Redeal():
                if not isinstance(self.state, Playing):
                    raise RuleError(phrase("No round is being played."))
                self.stop()
            case commands.Pause():
                self.stop(Phase.PAUSED)
            case commands.Resume():
                self.lift(Phase.PAUSED)
            case commands.Confer(on):
                self.lift(Phase.CONFERRING)
                if on:
                    self.stop(Phase.CONFERRING)

    def act(self, action: commands.Action) -> None:
        before, self.roster = self.roster, self.roster.after(action)
        if self.roster.match.rounds != before.match.rounds:
            self.settle_early_race()
            self._is_first_deal = isinstance(action, commands.Rematch)
            self._has_been_dealt |= isinstance(action, commands.ScoreVerdict | commands.ScoreByHand)
        self.events.append(MatchChanged(self.time, action, before, self.roster))
        if _line_up(self.roster) != _line_up(before):
            self._move_to(states.stopped(self.state))

    def set_aside(self, early_race: Verdict, deal: Dealing) -> None:
        """Keep a race that was run during the deal, for the host to rule on."""
        self.state = states.after_an_early_race(deal, self.time, self._plan)
        self.notes = replace(self.notes, early_race=early_race)
        self.notify(
            Topic.EARLY_RACE, phrase("I saw a race during the deal, and have not counted it.")
        )

    def settle_early_race(self) -> None:
        self.notes = replace(self.notes, early_race=None)

    def note_pile(self, box: Box | None) -> None:
        if box != self.notes.pile:
            self.notes = replace(self.notes, pile=box)

    def pass_time(self, until: float) -> None:
        self.time = max(self.time, until)

    def stop(self, *reasons: Phase) -> None:
        if isinstance(self.state, Playing):
            self.notify(Topic.ROUND_VOID, phrase("This round does not count. The scores are kept."))
        self._move_to(states.stopped(self.state, *reasons))

    def lift(self, reason: Phase) -> None:
        self.state = states.lifted(self.state, reason)

    def advance(self, obstacles: frozenset[Phase]) -> None:
        if obstacles:
            self.stop()
        is_first = self._is_first_deal
        self._move_to(states.advanced(self.state, obstacles, self.time, self._plan, is_first))
        if isinstance(self.state, Playing):
            self._has_been_dealt, self._is_first_deal = True, False

    def call_deal(self) -> None:
        match = self.roster.match
        players, number = len(match.playing), len(match.rounds) + 1
        spoons = spoons_for(players) if match.game is Game.SPOONS else 0
        self.notes, self._has_been_dealt = self.notes.advised(players, self._has_been_dealt), False
        held = RANKS[: self.notes.deck_before]
        self.events.append(DealCalled(self.time, number, ranks_for(players), spoons, held))

    def notify(self, topic: Topic, message: str) -> None:
        self.events.append(Notice(self.time, topic, message))

    def report(self) -> list[Event]:
        """Add what has changed since the last report, and hand it all over."""
        match, phase = self.roster.match, self.state.phase
        events, self.events = self.events, []
        if self.notes != self._logged and self.roster.tracks:
            events.append(Noted(self.time, self.notes))
            self._logged = self.notes
        (old_phase, old_winners), self._told = self._told, (phase, match.winners)
        if phase is not old_phase:
            events.append(PhaseChanged(self.time, phase))
        if match.is_over and match.winners != old_winners:
            events.append(MatchWon(self.time, self.roster))
        return events

    def _move_to(self, state: EngineState) -> None:
        was_stopped, was_watching = isinstance(self.state, Stopped), self.watched_since is not None
        self.state = state
        if isinstance(state, Stopped):
            self._warnings.forget_round()
            if was_watching:
                self._warnings.forget_pile()
        elif was_stopped:
            self.call_deal()


def _line_up(roster: Roster) -> object:
    """Whatever calls for a fresh deal when it changes."""
    return len(roster.match.rounds), [(line.id, line.seat) for line in roster.playing]
