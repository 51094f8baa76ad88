"""Observations and the host's commands in, events out. No pixels, clock, printing or files."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from referee.base.names import check_names
from referee.base.wording import counted
from referee.games.pile import Pile
from referee.games.protocols import Focus, Judge, Observation, Race
from referee.match import commands, states
from referee.match.admission import Admission, same_order
from referee.match.events import (
    DealCalled,
    Event,
    MatchChanged,
    MatchWon,
    Notice,
    Phase,
    PhaseChanged,
    Seated,
    Topic,
)
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.match.states import Dealing, EngineState, Playing, Stopped
from referee.match.warnings import Warnings
from referee.people.sighting import Sighting
from referee.rules.cards import ranks_for, spoons_for
from referee.rules.games import Game, RuleError
from referee.rules.match import Match
from referee.rules.verdict import PersonId, TimedSignal, Verdict
from referee.settings.thresholds import PlayerSettings, Settings
from referee.video.trouble import Trouble, TroubleKind

NOBODY_AFTER = 5.0  # seconds; finding the faces takes about two

# Who really lost the round that is about to be scored, if that is known beforehand.
HostsWord = Callable[[Roster, Verdict], PersonId | None]


class Engine:
    """Runs one table's matches. `step`, `trouble`, `finish` and `command` return what happened."""

    def __init__(self, plan: Plan, judge: Judge[Any], hosts_word: HostsWord | None = None) -> None:
        self.state: EngineState = states.first(plan)
        self.seen = Observation()  # the latest
        self.time = 0.0
        self.warnings = Warnings(judge)
        self._plan, self._judge, self._hosts_word = plan, judge, hosts_word
        self._admission = Admission(plan)
        self._box = plan.pile
        self._fitted: dict[PersonId, PlayerSettings] = {}
        self._events: list[Event] = []
        self._told: tuple[Phase | None, frozenset[PersonId]] = None, frozenset()  # and the winners
        self._use(replace(plan.resume or Roster(Match(plan.game, plan.rules)), tracks=()))

    @property
    def match(self) -> Match:
        return self.roster.match

    @property
    def phase(self) -> Phase:
        return self.state.phase

    @property
    def race(self) -> Race | None:
        """The one that is being watched for."""
        if isinstance(self.state, Stopped) or self.time < self.state.start:
            return None
        return Race(self.match.playing, self.state.start)

    @property
    def focus(self) -> Focus:
        race, track_of = self.race, self.roster.track_of.__getitem__
        if race is None:
            return Focus(self.roster.tracks, box=self._box)
        racing = frozenset(map(track_of, race.racers))
        at_risk = frozenset(map(track_of, self._judge.at_risk(race)))
        return Focus(self.roster.tracks, racing, race.start, at_risk, self._box)

    @property
    def sightings(self) -> dict[PersonId, Sighting]:
        faces = {seen.track: seen for seen in self.seen.faces}
        return {person: faces[track] for person, track in self.roster.track_of.items()}

    @property
    def newcomers(self) -> list[Sighting]:
        """Those who have sat down since the seats were given, from left to right."""
        tracks = self.roster.tracks
        return [seen for seen in self.seen.faces if tracks and seen.track not in tracks]

    @property
    def problem(self) -> str | None:
        """Why the people in view cannot be dealt a round, and what to do about it."""
        if self.match.is_over:
            return None
        if self.seen.faces and not self.roster.tracks:
            return (
                f"I can see {counted(len(self.seen.faces), 'person', 'people')}, and cannot tell"
                " who is who. Get everyone back in their seat, or say who sits where."
            )
        return self._admission.problem(self.roster) or self.roster.hitch

    def practising(self) -> list[PersonId]:
        """Who is signalling, during set-up. After that it is a secret."""
        people = self.roster.standings if self.phase is Phase.SET_UP else ()
        return [line.id for line in people if self._judge.is_signalling(line.id, self.time)]

    def arrival(self, person: PersonId, verdict: Verdict) -> TimedSignal | None:
        """Their own signal in a race that was decided without it."""
        return self._judge.arrival(person, verdict.signals[0].at)

    def step(self, seen: Observation, last_call: bool = False) -> list[Event]:
        if self._box and seen.size:
            self._box.check_within(*seen.size)
        self.seen, self.time = seen, max(self.time, seen.time)
        self.state = states.lifted(self.state, Phase.NO_PICTURE)
        self._seat_people()
        if self._plan.recording and self._admission.is_overfull(self.roster):
            self._refuse_wrong_people()
        self._advance()
        if seen.evidence:
            new, tracks = seen.evidence, self.roster.track_of.items()
            own = {person: new[track] for person, track in tracks if track in new}
            self._judge.see(own, self.thresholds)
        race = self.race if seen.evidence or last_call else None
        if race and (verdict := self._judge.decide(race, self.time, last_call)):
            self._take(verdict)
        self._warn()
        return self._report()

    def trouble(self, trouble: Trouble) -> list[Event]:
        """The camera has failed or is back. Scores are kept, and play goes on with the frames."""
        self.time = max(self.time, trouble.time)
        is_back = trouble.kind is TroubleKind.BACK
        self._notify(Topic.CAMERA_BACK if is_back else Topic.CAMERA, trouble.message)
        if trouble.kind is TroubleKind.SLOW:  # frames still come
            self._stop()
        elif trouble.voids_round:
            self._stop(Phase.NO_PICTURE)
        return self._report()

    def finish(self, seen: Observation) -> list[Event]:
        """The video has ended. Raises RefereeError if it never showed a playable table."""
        events = [] if self.phase is Phase.NO_PICTURE else self.step(seen, last_call=True)
        self._refuse_wrong_people()
        return events

    def command(self, command: commands.Command) -> list[Event]:
        """Obey the host. Raises RefereeError, changing nothing, if that cannot be done."""
        self._obey(command)
        self._seat_people()
        return self._report()

    def _obey(self, command: commands.Command) -> None:
        state, faces = self.state, self.seen.tracks
        match command:
            case commands.Start():
                if not self.roster.tracks or self.roster.hitch:
                    raise RuleError(self.problem or self.roster.hitch)
                self._admission.settle_for(self.roster)
                self._admission.is_open &= not self._plan.wait_for_start
                self.state = states.lifted(state, Phase.SET_UP)
            case commands.Dealt():
                if not isinstance(state, Dealing):
                    raise RuleError("I am not waiting for a deal.")
                self.state = states.dealt(state, self.time)
            case commands.SettleEarlyRace(counts):
                if state.early_race is None:
                    raise RuleError("No race is waiting to be counted.")
                if counts:
                    self._act(commands.ScoreVerdict(state.early_race))
                self.state = states.answered(self.state)
            case commands.Redeal():
                if not isinstance(state, Playing):
                    raise RuleError("No round is being played.")
                self._stop()
            case commands.Pause():
                self._stop(Phase.PAUSED)
            case commands.Resume():
                self.state = states.lifted(state, Phase.PAUSED)
            case commands.FindSeats():
                self._stop(Phase.SEATING)
                self.seen = replace(self.seen, faces=())
                self._use(replace(self.roster, tracks=()))
            case commands.PointOutPile(box):
                if self.match.game is not Game.SPOONS:
                    raise RuleError("There are no spoons in this game.")
                if box and self.seen.size:
                    box.check_within(*self.seen.size)
                self._box = box
                self.seen = replace(self.seen, pile=Pile(box, is_hosts=box is not None))
                self.warnings.forget_pile()
                self._stop()
            case commands.VouchForPile():
                self.warnings.forget_pile(is_vouched_for=True)
            case commands.FitToPractice(player) if player in self.practising():
                if own := self._judge.fit_to_practice(player, self.thresholds[player]):
                    self._fitted[player] = own
                    self._use(self.roster)
            case commands.FitToPractice():
                raise RuleError("They are not practising the signal.")
            case commands.ScoreVerdict() | commands.FacesFound():
                raise RuleError("Only the camera can do that.")
            case commands.ChangeSeats(seating) if not self.roster.tracks:
                if not faces or len(seating) != len(faces):
                    seen = counted(len(faces), "person", "people")
                    raise RuleError(f"I can see {seen}, not {len(seating)}.")
                self._act(commands.FacesFound(faces, seating))
            case commands.Join(track, name):
                join = commands.Join(track, _tidy(name))
                if track in (seen.track for seen in self.newcomers):
                    found = commands.FacesFound(faces, self.roster.spread_over(faces))
                    self.roster.after(found).after(join)  # so that a refusal changes nothing
                    self._act(found)
                self._act(join)
                self._admission.stop_ignoring(self.roster.tracks.index(track) + 1)
            case commands.Rename(player, name):
                self._act(commands.Rename(player, _tidy(name)))
            case _:
                self._act(command)

    def _seat_people(self) -> None:
        faces = self.seen.tracks
        if faces and not self.roster.tracks and (seating := same_order(self.roster, len(faces))):
            self._act(commands.FacesFound(faces, seating))
        if roster := self._admission.admit(self.roster, faces):
            has_newcomers = roster.tracks != self.roster.tracks
            self._use(roster)
            self._events.append(Seated(self.time, roster))
            # They were playing all along, so the round in progress stands.
            if has_newcomers and not isinstance(self.state, Stopped) and not roster.hitch:
                self._call_deal()

    def _take(self, verdict: Verdict) -> None:
        if isinstance(self.state, Dealing):
            self.state = states.set_aside(self.state, verdict, self.time, self._plan)
            self._notify(Topic.EARLY_RACE, "I saw a race during the deal, and have not counted it.")
            return
        if self._plan.recording:
            self._refuse_wrong_people()
        loser = self._hosts_word(self.roster, verdict) if self._hosts_word else None
        self._act(commands.ScoreVerdict(verdict, loser))

    def _refuse_wrong_people(self) -> None:
        if self._admission.is_open and (problem := self._admission.problem(self.roster)):
            raise RuleError(problem)

    def _act(self, action: commands.Action) -> None:
        before = self.roster
        self._use(before.after(action))
        self._admission.is_open &= not self.match.rounds
        self._events.append(MatchChanged(self.time, action, before, self.roster))
        if _line_up(self.roster) != _line_up(before):
            self._move_to(states.stopped(self.state))

    def _use(self, roster: Roster) -> None:
        self.roster = roster
        self.thresholds: dict[PersonId, Settings] = {}
        for who in map(roster.match.person, roster.track_of):
            own = self._plan.settings.for_player(roster.seat(who.id), who.name)
            self.thresholds[who.id] = own.overridden_by(self._fitted.get(who.id, PlayerSettings()))

    def _stop(self, *reasons: Phase) -> None:
        if isinstance(self.state, Playing):
            self._notify(Topic.ROUND_VOID, "This round does not count. The scores are kept.")
        self._move_to(states.stopped(self.state, *reasons))

    def _advance(self) -> None:
        obstacles = {
            Phase.OVER: self.match.is_over,
            Phase.SEATING: not self.roster.tracks,
            # A recording cannot wait for a missing face: it plays on, and checks at the verdict.
            Phase.WAITING: self.roster.hitch if self._plan.recording else self.problem,
        }
        if in_the_way := frozenset(phase for phase, is_so in obstacles.items() if is_so):
            self._stop()
        self._move_to(states.advanced(self.state, in_the_way, self.time, self._plan))

    def _move_to(self, state: EngineState) -> None:
        was_stopped, was_watching = isinstance(self.state, Stopped), self.race is not None
        self.state = state
        if isinstance(state, Stopped):
            self.warnings.forget_round()
            if was_watching:
                self.warnings.forget_pile()
        elif was_stopped:
            self._call_deal()

    def _call_deal(self) -> None:
        players, number = len(self.match.playing), len(self.match.rounds) + 1
        spoons = spoons_for(players) if self.match.game is Game.SPOONS else 0
        self._events.append(DealCalled(self.time, number, ranks_for(players), spoons))

    def _warn(self) -> None:
        race, warnings = self.race, self.warnings
        self._events += warnings.about_newcomers(len(self.newcomers), self.time)
        if race:
            self._events += warnings.about_race(race, self.roster, self.sightings, self.time)
        if self.seen.pile and (race or self.phase is Phase.SET_UP):
            self._events += warnings.about_pile(self.seen.pile, len(self.match.playing), self.time)

    def _report(self) -> list[Event]:
        """Move on if that is due, add what has changed since the last report, and hand it over."""
        self._advance()
        (phase, winners), self._told = self._told, (self.phase, self.match.winners)
        if self.phase is not phase:
            self._events.append(PhaseChanged(self.time, self.phase))
        if self.match.is_over and self.match.winners != winners:
            self._events.append(MatchWon(self.time, self.roster))
        is_looking = self._admission.is_open
        is_early = not self.seen.faces and (self.time < NOBODY_AFTER or not is_looking)
        problem = None if self._plan.recording or is_early else self.problem
        self._events += self.warnings.about_waiting(problem, is_looking, self.time)
        events, self._events = self._events, []
        return events

    def _notify(self, topic: Topic, message: str) -> None:
        self._events.append(Notice(self.time, topic, message))


def _line_up(roster: Roster) -> object:
    """Whatever calls for a fresh deal when it changes."""
    return len(roster.match.rounds), [(line.id, line.seat) for line in roster.playing]


def _tidy(name: str) -> str:
    return check_names([name])[0] if name.strip() else ""
