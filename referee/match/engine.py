"""Observations and the host's commands in, events out. No pixels, clock, printing or files."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from referee.base.names import one_name
from referee.base.wording import phrase
from referee.games.protocols import Focus, Judge, Observation, Race
from referee.match import blame, commands
from referee.match.admission import Admission
from referee.match.attendance import Attendance, Question
from referee.match.course import Course, PaceCommand
from referee.match.events import Event, Phase, Seated, Topic
from referee.match.identify import identified
from referee.match.notes import Notes
from referee.match.plan import Plan
from referee.match.pointing import Pointing
from referee.match.roster import Roster
from referee.match.stall import Stall
from referee.match.states import Dealing, EngineState, Stopped
from referee.match.warnings import Warnings
from referee.people.sighting import Claim, Faceless, Sighting, TrackId
from referee.rules.games import Game, RuleError
from referee.rules.match import Match
from referee.rules.scoring import WHO_WAS_FIRST
from referee.rules.verdict import PersonId, TimedSignal, Verdict
from referee.settings.thresholds import PlayerSettings, Settings
from referee.video.trouble import Trouble, TroubleKind

NOBODY_AFTER = 5.0  # seconds; finding the faces takes about two

# After one of these, a race that is waiting could no longer be counted.
_CHANGE_THE_LINE_UP = (
    *(commands.SitOut, commands.ComeBack, commands.Join, commands.Leave, commands.Undo),
    *(commands.Overrule, commands.FalseStart, commands.Void),
)

# Who really lost the round that is about to be scored, if that is known beforehand.
HostsWord = Callable[[Roster, Verdict], PersonId | commands.Void | None]


class Engine:
    """Runs one table's matches. `step`, `trouble`, `finish` and `command` return what happened."""

    def __init__(self, plan: Plan, judge: Judge[Any], hosts_word: HostsWord | None = None) -> None:
        self.seen = Observation()  # the latest
        self.warnings = Warnings(judge)
        self._course = Course(plan, self.warnings)
        self._plan, self._judge, self._hosts_word = plan, judge, hosts_word
        self._admission = Admission(plan)
        self._attendance = Attendance(bool(self._admission.wanted) or not self._admission.is_open)
        self._seats_to_give = plan.seats
        self._pointing = Pointing(plan.pile)
        self._stall = Stall()
        self._fitted: dict[PersonId, PlayerSettings] = {}
        self._use(self.roster)

    @property
    def state(self) -> EngineState:
        return self._course.state

    @property
    def time(self) -> float:
        return self._course.time

    @property
    def notes(self) -> Notes:
        return self._course.notes

    @property
    def roster(self) -> Roster:
        return self._course.roster

    @property
    def match(self) -> Match:
        return self.roster.match

    @property
    def phase(self) -> Phase:
        return self.state.phase

    @property
    def race(self) -> Race | None:
        """The one that is being watched for."""
        if (start := self._course.watched_since) is None:
            return None
        clocks = {person: seen.clock for person, seen in self.sightings.items()}
        return Race(self.match.playing, start, clocks)

    @property
    def focus(self) -> Focus:
        race, roster = self.race, self.roster

        def tracks(people: Iterable[PersonId]) -> frozenset[TrackId]:
            return frozenset(roster.track_of[who] for who in people if who in roster.track_of)

        return Focus(
            roster.tracks,
            tracks(race.racers if race else ()),
            race.start if race else None,
            self.notes.pile,
            tracks(self.match.playing),
            self._admission.is_short(roster),
            not self._attendance.is_counted,
            self._admission.is_open,
            self._pointing.clicks,
        )

    @property
    def sightings(self) -> dict[PersonId, Sighting]:
        """Of everyone whom this camera has found, though they may have left since."""
        faces = {seen.track: seen for seen in self.seen.faces}
        return {who: faces[track] for who, track in self.roster.track_of.items() if track in faces}

    @property
    def questions(self) -> list[Question]:
        return self._attendance.questions(self.roster, self.seen)

    @property
    def newcomers(self) -> list[Sighting]:
        """Those who have sat down since the seats were given, from left to right."""
        known = {*self.roster.tracks, *(question.face.track for question in self.questions)}
        return [
            seen for seen in self.seen.present if self.roster.tracks and seen.track not in known
        ]

    @property
    def doubtful_players(self) -> list[PersonId]:
        return [] if self._attendance.is_counted else self._admission.doubtful(self.roster)

    @property
    def faceless(self) -> Faceless | None:
        return self._attendance.faceless(self.seen)

    @property
    def problem(self) -> str | None:
        """Why the people in view cannot be dealt a round, and what to do about it."""
        if self.match.is_over:
            return None
        roster, advice = self.roster, self._plan.seating_advice
        return (
            self._attendance.problem(roster, self.seen, advice)
            or self._admission.problem(roster)
            or roster.hitch
        )

    @property
    def plan_to_carry_on(self) -> Plan:
        """For going on with this match under another camera, or another game's judge."""
        match, roster = self.match, self.roster if self.roster.tracks else None
        plan = replace(self._plan, game=match.game, rules=match.rules, resume=roster, seats=())
        ignore = frozenset[int]() if roster else plan.ignore
        return self._admission.handed_on(replace(plan, notes=self.notes, pile=None, ignore=ignore))

    def practising(self) -> list[PersonId]:
        """Who is signalling, during set-up. After that it is a secret."""
        people = self.roster.standings if self.phase is Phase.SET_UP else ()
        return [line.id for line in people if self._judge.is_signalling(line.id, self.time)]

    def arrival(self, person: PersonId, verdict: Verdict) -> TimedSignal | None:
        """Their own signal in a race that was decided without it."""
        return self._judge.arrival(person, verdict.signals[0].at)

    def step(self, seen: Observation, last_call: bool = False) -> list[Event]:
        self._course.note_pile(self._pointing.box_for(self.notes.pile, seen))
        self._stall.see(seen.time)
        self.seen = seen
        self._course.pass_time(seen.time)
        self._course.lift(Phase.NO_PICTURE)
        self._seat_people()
        self._advance()
        if seen.evidence:
            new, tracks = seen.evidence, self.roster.track_of.items()
            own = {person: new[track] for person, track in tracks if track in new}
            self._judge.see(own, self.thresholds)
        race = self.race if seen.evidence or last_call else None
        if race and (verdict := self._judge.decide(race, self.time, last_call)):
            self._take(verdict, last_call)
        self._warn()
        return self._report()

    def trouble(self, trouble: Trouble) -> list[Event]:
        """The camera has failed or is back. Scores are kept, and play goes on with the frames."""
        self._course.pass_time(trouble.time)
        is_back = trouble.kind is TroubleKind.BACK
        self._course.notify(Topic.CAMERA_BACK if is_back else Topic.CAMERA, trouble.message)
        if trouble.voids_round:  # from a slow camera, frames still come
            self._course.stop(*[Phase.NO_PICTURE] * (trouble.kind is not TroubleKind.SLOW))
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
        if self.notes.early_race and isinstance(command, _CHANGE_THE_LINE_UP):
            raise RuleError(phrase("First say whether that race was a real round."))
        match command:
            case commands.Start():
                if not self.roster.tracks or self.roster.hitch:
                    raise RuleError(self.problem or self.roster.hitch)
                self._admission.settle_for(self.roster)
                self._admission.is_open &= not self._plan.wait_for_start
                self._attendance.is_counted |= self.faceless is None
                self._course.lift(Phase.SET_UP)
            case _ if isinstance(command, PaceCommand):
                self._course.obey(command)
            case commands.SettleEarlyRace(counts):
                if (race := self.notes.early_race) is None:
                    raise RuleError(phrase("No race is waiting to be counted."))
                if counts:
                    self._act(commands.ScoreVerdict(race))
                self._course.settle_early_race()
            case commands.FalseStart(None) if any(
                len(r.first) != 1 for r in self.match.rounds[-1:]
            ):
                raise RuleError(WHO_WAS_FIRST)
            case commands.Identify():
                self._identify(command)
            case commands.VouchForPlayers():
                self._attendance.is_counted = True
            case commands.PointOutPile() | commands.PointOutSpoon():
                if self.match.game is not Game.SPOONS:
                    raise RuleError(phrase("There are no spoons in this game."))
                box, pile = self._pointing.obey(command, self.notes.pile, self.seen)
                self._course.note_pile(box)
                self.seen = replace(self.seen, pile=pile)
                self.warnings.forget_pile()
                self._course.stop()
            case commands.VouchForPile():
                self.warnings.forget_pile(is_vouched_for=True)
            case commands.FitToPractice(player) if player in self.practising():
                if own := self._judge.fit_to_practice(player, self.thresholds[player]):
                    self._fitted[player] = own
                    self._use(self.roster)
            case commands.FitToPractice():
                raise RuleError(phrase("They are not practising the signal."))
            case commands.ScoreVerdict() | commands.FacesFound() | commands.ChangeSeats():
                raise RuleError(phrase("Only the camera can do that."))
            case commands.Join(track, name):
                join = commands.Join(track, one_name(name))
                if track not in self.roster.tracks and track in self.seen.tracks:
                    found = self.roster.with_seat_for(track)
                    self.roster.after(found).after(join)  # so that a refusal changes nothing
                    self._act(found)
                self._act(join)
                self._admission.stop_ignoring(self.roster.tracks.index(track) + 1)
            case commands.Rename(player, name):
                self._act(commands.Rename(player, one_name(name)))
                self._admission.leave_names_alone()
            case _:
                self._act(command)

    def _identify(self, word: commands.Identify) -> None:
        if not {seen.track for seen in self.seen.present}.issuperset(word.tracks):
            raise RuleError(phrase("I can no longer see that face. Have them face the camera."))
        roster, actions = identified(self.roster, word)
        self._use(roster)
        for action in actions:
            self._act(action)
        for track, person in zip(word.tracks, word.players, strict=True):
            if person is None:
                self._attendance.rule_out(track, self.roster)
        self._admission.leave_names_alone()

    def _seat_people(self) -> None:
        if self._seats_to_give and len(self.seen.present) == len(self._seats_to_give):
            seats, self._seats_to_give = self._seats_to_give, ()
            self._identify(commands.Identify(tuple(s.track for s in self.seen.present), seats))
        if roster := self._admission.admit(self.roster, self.seen.faces):
            has_changed = set(roster.tracks) != set(self.roster.tracks)
            self._use(roster)
            self._course.events.append(Seated(self.time, roster))
            # They were playing all along, so the round in progress stands.
            if has_changed and not isinstance(self.state, Stopped) and not roster.hitch:
                self._course.call_deal()

    def _take(self, verdict: Verdict, last_call: bool) -> None:
        plan = self._plan
        doubt = blame.doubt_about_loser(
            verdict, self.roster, self.seen, self._admission, plan.recording
        )
        if doubt and not last_call and self.time < verdict.signals[-1].at + blame.PROOF_WAIT:
            return
        if plan.recording:
            self._refuse_wrong_people()
        if verdict.loser is not None and (why := self.faceless.value if self.faceless else doubt):
            verdict = blame.withheld(verdict)
            advice = "" if self._attendance.is_counted else " " + plan.count_advice
            self._course.notify(
                Topic.FACELESS, phrase("I blame nobody, as {why}.", why=why) + advice
            )
        if plan.recording and self.faceless:
            self._attendance.doubt_from_now_on(self.faceless)
        self._attendance.is_counted |= verdict.loser is not None
        verdict = blame.with_places(verdict, self.roster, self.seen)
        if isinstance(self.state, Dealing):
            self._course.set_aside(verdict, self.state)
            return
        word = self._hosts_word(self.roster, verdict) if self._hosts_word else None
        self._act(commands.ScoreVerdict(verdict, word if isinstance(word, int) else None))
        if isinstance(word, commands.Void):
            self._act(word)
        words = self._stall.excuse_for(verdict) or self._judge.excuse()
        if words and verdict.loser is None:
            self._course.notify(Topic.STALL, words)

    def _refuse_wrong_people(self) -> None:
        if self._admission.is_open and (problem := self._admission.problem(self.roster)):
            raise RuleError(problem)

    def _act(self, action: commands.Action) -> None:
        self._course.act(action)
        self._use(self.roster)
        self._admission.is_open &= not self.match.rounds

    def _use(self, roster: Roster) -> None:
        self._course.roster = roster
        self.thresholds: dict[PersonId, Settings] = {}
        for who in map(roster.match.person, roster.track_of):
            own = self._plan.settings.for_player(roster.seat(who.id), who.name)
            self.thresholds[who.id] = own.overridden_by(self._fitted.get(who.id, PlayerSettings()))

    def _advance(self) -> None:
        obstacles = {
            Phase.OVER: self.match.is_over,
            Phase.SEATING: not self.seen.faces,
            # A recording cannot wait for a missing face: it plays on, and checks at the verdict.
            Phase.WAITING: self.roster.hitch if self._plan.recording else self.problem,
        }
        self._course.advance(frozenset(phase for phase, is_so in obstacles.items() if is_so))

    def _warn(self) -> None:
        race, warnings, events = self.race, self.warnings, self._course.events
        seated = sum(seen.claim is Claim.SEATED for seen in self.newcomers)
        events += warnings.about_newcomers(seated, self.time)
        events += warnings.about_playing_on(self.roster, self.time)
        if self._plan.recording:
            events += warnings.about_who(self.roster, self.questions, self.time)
        else:
            events += warnings.about_faceless(self.faceless, self._plan, self.time)
        if race:
            events += warnings.about_race(race, self.roster, self.sightings, self.time)
        if self.seen.pile and (race or self.phase is Phase.SET_UP):
            events += warnings.about_pile(self.seen.pile, len(self.match.playing), self.time)

    def _report(self) -> list[Event]:
        self._advance()
        is_early = not self.seen.faces and self.time < NOBODY_AFTER
        problem = None if self._plan.recording or is_early else self.problem
        waiting = self.warnings.about_waiting(problem, self._admission.is_open, self.time)
        return [*self._course.report(), *waiting]
