"""Frames and the host's commands in, events out. No clock, no printing and no files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from referee.base.errors import RefereeError
from referee.base.names import check_names
from referee.base.wording import counted
from referee.match import commands
from referee.match.events import DealCalled, Event, MatchWon, Notice, Phase, PhaseChanged, Topic
from referee.match.plan import PileWatcher, Plan, Watcher
from referee.match.roster import Table
from referee.match.warnings import Reminders
from referee.rules import actions
from referee.rules.cards import ranks_for, spoons_for
from referee.rules.games import Game, RuleError
from referee.rules.match import Match
from referee.rules.verdict import Verdict
from referee.settings.thresholds import Settings
from referee.video.trouble import Trouble, TroubleKind

if TYPE_CHECKING:
    from referee.video.frame import Frame

NOBODY_AFTER = 5.0  # seconds; finding the seats takes about two


class Pipeline:
    """Runs one table's matches. Each method returns the events that it caused."""

    def __init__(self, watcher: Watcher, plan: Plan) -> None:
        self._watcher = watcher
        self._plan = plan
        self._events: list[Event] = []
        self._table = Table(watcher, plan, self._events)
        is_spoons = self.match.game is Game.SPOONS
        self._spoons = watcher if is_spoons and isinstance(watcher, PileWatcher) else None
        self.reminders = Reminders(watcher, self._spoons)
        self._started = not plan.wait_for_start
        self._paused = False
        self._camera_down = False
        self._deal: object = None  # what the latest deal was called for, while it stands
        self._counts_from: float | None = None  # when that deal's round begins, if known
        self.dealt_by = 0.0  # when the deal is taken to be done
        self.early_race: Verdict | None = None  # seen before then, and not yet counted
        self._armed: frozenset[int] = frozenset()
        self._is_opening = True  # the first round is under way before the seats are found
        self._told_phase: Phase | None = None
        self._told_problem: str | None = None
        self._told_winners: tuple[int, ...] = ()
        if plan.pile and self._spoons:
            self._spoons.point_out(plan.pile)

    @property
    def match(self) -> Match:
        return self._table.match

    @property
    def time(self) -> float:
        return self._table.time

    @property
    def settings(self) -> Settings:
        return self._table.settings

    @property
    def problem(self) -> str | None:
        """Why the people in view cannot be dealt a round, if they cannot."""
        return None if self.match.is_over else self._table.problem

    @property
    def phase(self) -> Phase:
        if self.match.is_over:
            return Phase.OVER
        if self._camera_down:
            return Phase.NO_PICTURE
        if not self._table.is_seated:
            return Phase.SEATING
        if not self._started:
            return Phase.SET_UP
        if self._paused:
            return Phase.PAUSED
        # A recording cannot wait for a missing face: it plays on, and checks at the verdict.
        if self.match.hitch if self._plan.recording else self.problem:
            return Phase.WAITING
        return Phase.PLAYING if self._is_racing else Phase.DEALING

    @property
    def _is_racing(self) -> bool:
        return bool(self._armed) and self.time >= self.dealt_by

    def practising(self) -> tuple[int, ...]:
        """The seats that are signalling, during set-up. After that it is a secret."""
        seats = self._watcher.seats if self.phase is Phase.SET_UP else ()
        return tuple(seat.number for seat in seats if self._watcher.is_signalling(seat.number))

    def feed(self, frame: Frame, backlog: float = 0.0) -> list[Event]:
        self._watcher.feed(frame, backlog)
        return self.step(frame.time)

    def step(self, time: float) -> list[Event]:
        """Act on what the watcher has seen up to this time."""
        self._table.time = max(self.time, time)
        self._camera_down = False
        self._take_verdict()
        if (moves := self._table.look_round()) is not None:
            self._deal_in_newcomers(moves)
        if self._plan.recording and self._table.roll.is_overfull(self.match):
            self._refuse_wrong_people()
        self._follow_match()
        self._take_verdict()  # the opening round may be over by the time it is armed
        if self._table.is_seated:
            self._events += self.reminders.about_onlookers(self.time)
        if self._armed and self._counts_from is not None:
            self._events += self.reminders.about_round(self.match, self.time, self._counts_from)
        if self._armed or self.phase is Phase.SET_UP:
            self._events += self.reminders.about_pile(self.match, self.time)
        return self._report()

    def trouble(self, trouble: Trouble) -> list[Event]:
        """The camera has failed or is back. Scores are kept, and play goes on with the frames."""
        self._table.time = max(self.time, trouble.time)
        is_back = trouble.kind is TroubleKind.BACK
        self._notify(Topic.CAMERA_BACK if is_back else Topic.CAMERA, trouble.message)
        if trouble.voids_round:
            self._camera_down = trouble.kind is not TroubleKind.SLOW
            self._void_round()
        return self._report()

    def finish(self) -> list[Event]:
        """The video has ended. Raises RefereeError if it never showed a playable table."""
        self._watcher.finish()
        events = [] if self._camera_down else self.step(self.time)
        self._refuse_wrong_people()
        given, found = len(self._plan.losers), len(self.match.rounds)
        if any(self._plan.losers[found:]):
            rounds = counted(given, "round")
            self._notify(Topic.RECORDING, f"--losers covers {rounds}, but I found only {found}.")
        return events + self._report()

    def command(self, command: commands.Command) -> list[Event]:
        """Obey the host. Raises RefereeError, changing nothing, if that cannot be done."""
        try:
            self._obey(command)
        except RuleError as error:
            raise RefereeError(str(error)) from None
        if (moves := self._table.look_round()) is not None:
            self._deal_in_newcomers(moves)
        return self._report()

    def _obey(self, command: commands.Command) -> None:
        match command:
            case commands.Start():
                if not self._table.is_seated or self.match.hitch:
                    raise RuleError(self._table.problem)
                self._table.roll.settle_for(self.match)
                self._started = True
                self._table.has_begun |= self._plan.wait_for_start
            case commands.Dealt():
                if self.phase is not Phase.DEALING:
                    raise RuleError("I am not waiting for a deal.")
                self.dealt_by, self.early_race = self.time, None
                if not self._armed:
                    self._counts_from = self.time
            case commands.SettleEarlyRace(counts):
                if self.early_race is None:
                    raise RuleError("No race is waiting to be counted.")
                if counts:
                    self._table.act(actions.Judge(self.early_race))
                self.early_race = None
            case commands.Redeal():
                if self.phase is not Phase.PLAYING:
                    raise RuleError("No round is being played.")
                self._void_round()
            case commands.Pause() | commands.Resume():
                self._paused = isinstance(command, commands.Pause)
            case commands.FindSeats():
                self._void_round()
                self._table.find_seats_again()
            case commands.JoinNewcomer(index, name):
                self._table.join_newcomer(index, _tidy(name))
            case commands.PointOutPile(box):
                if self._spoons is None:
                    raise RuleError("There are no spoons in this game.")
                self._spoons.point_out(box)
                self.reminders.forget_pile()
                self._void_round()
            case commands.VouchForPile():
                self.reminders.forget_pile(is_vouched_for=True)
            case commands.UseSettings(settings):
                self._table.use(settings)
            case actions.Judge() | actions.Renumber():
                raise RuleError("Only the camera can do that.")
            case actions.Join() | actions.Rename():
                self._table.act(replace(command, name=_tidy(command.name)))
            case _:
                self._table.act(command)

    def _take_verdict(self) -> None:
        verdict = self._watcher.verdict() if self._armed else None
        if verdict is None:
            return
        if not self._is_racing:
            self._set_aside(verdict)
            return
        if self._plan.recording:
            self._refuse_wrong_people()
        self._table.act(actions.Judge(verdict, self._family_loser()))
        self._stand_down()
        if self._plan.recording and self.match.rounds[-1].loser is None:
            self._notify(
                Topic.RECORDING,
                f"I could not settle round {len(self.match.rounds)}. If the players did, later"
                " rounds may be off: give their verdicts with --losers.",
            )

    def _set_aside(self, verdict: Verdict) -> None:
        self.early_race, self._armed = verdict, frozenset()
        self._counts_from = self.time + self.settings.timing.pause
        self._notify(Topic.EARLY_RACE, "I saw a race during the deal, and have not counted it.")

    def _family_loser(self) -> int | None:
        number = len(self.match.rounds) + 1
        seat = self._plan.losers[number - 1] if number <= len(self._plan.losers) else None
        if seat is None:
            return None
        playing = {line.seat: line.id for line in self.match.playing}
        if seat not in playing:
            raise RefereeError(
                f"--losers gives round {number} of {self._plan.source} to seat {seat}, but only"
                f" seats {', '.join(map(str, playing))} were playing."
            )
        return playing[seat]

    def _refuse_wrong_people(self) -> None:
        if not self._table.has_begun and (problem := self._table.roll.problem(self.match)):
            raise RefereeError(problem)

    def _deal_in_newcomers(self, moves: Mapping[int, int]) -> None:
        """The watcher has put them in the round in progress, so that round stands."""
        if self._armed:
            newcomers = set(range(1, len(self._watcher.seats) + 1)) - set(moves.values())
            self._armed = frozenset({moves[seat] for seat in self._armed} | newcomers)
            self.reminders.forget_round()
        if self._deal is not None and not self.match.hitch:
            self._call_deal()

    def _follow_match(self) -> None:
        """Deal, arm or stand down, to suit the match as it now is."""
        if self.phase not in (Phase.DEALING, Phase.PLAYING):
            self._void_round()
            return
        if self._deal != self._line_up():
            opening = self._is_opening and self._deal is None
            self._stand_down()
            self._is_opening = False
            self._counts_from = 0.0 if opening else self.time + self.settings.timing.pause
            self.dealt_by = self.time + self._plan.deal_time
            self._call_deal()
        seats = frozenset(line.seat for line in self.match.playing if line.seat)
        start = self._counts_from
        if start is not None and self.time >= start and seats != self._armed:
            self._watcher.arm(seats, start)
            self._armed = seats

    def _line_up(self) -> object:
        """Whatever calls for a fresh deal when it changes."""
        return len(self.match.rounds), [(line.id, line.seat) for line in self.match.playing]

    def _call_deal(self) -> None:
        self._deal = self._line_up()
        players = len(self.match.playing)
        spoons = spoons_for(players) if self.match.game is Game.SPOONS else 0
        number = len(self.match.rounds) + 1
        self._events.append(DealCalled(self.time, number, ranks_for(players), spoons))

    def _void_round(self) -> None:
        if self._is_racing and not self.match.is_over:
            self._notify(Topic.ROUND_VOID, "This round does not count. The scores are kept.")
        if self._table.is_seated and not self._plan.recording:
            self._is_opening = False
        self._stand_down()

    def _stand_down(self) -> None:
        if self._armed:
            self._watcher.disarm()
            self.reminders.forget_pile()
        self._armed, self._deal, self._counts_from = frozenset(), None, None
        self.early_race = None
        self.reminders.forget_round()

    def _report(self) -> list[Event]:
        """Follow the match, add what has changed since the last report, and hand it all over."""
        self._follow_match()
        phase = self.phase
        if phase is not self._told_phase:
            self._told_phase = phase
            self._events.append(PhaseChanged(self.time, phase))
        winners = tuple(line.id for line in self.match.winners)
        if winners and winners != self._told_winners:
            self._events.append(MatchWon(self.time, self.match))
        self._told_winners = winners
        self._report_problem()
        events = self._events.copy()
        self._events.clear()
        return events

    def _report_problem(self) -> None:
        is_early = not self._watcher.seats and (self.time < NOBODY_AFTER or self._table.has_begun)
        problem = None if self._plan.recording or is_early else self.problem
        if problem and problem != self._told_problem:
            looking = "" if self._table.has_begun else " I am still looking."
            self._notify(Topic.WAITING, problem + looking)
        self._told_problem = problem

    def _notify(self, topic: Topic, message: str) -> None:
        self._events.append(Notice(self.time, topic, message))


def _tidy(name: str) -> str:
    return check_names([name])[0] if name.strip() else ""
