"""One set of cameras and one game, with all that the page shows besides the score."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import RLock
from time import monotonic

from referee.base.errors import RefereeError
from referee.base.names import check_length, one_name
from referee.base.wording import phrase
from referee.match import commands
from referee.match.events import Event, MatchChanged, Notice, Phase, Topic
from referee.match.last_change import last_change
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.match.states import Dealing
from referee.output.photo_finish import PhotoFinish, last_two
from referee.people.recognition import Memories
from referee.rules.house_rules import HouseRules
from referee.rules.verdict import PersonId
from referee.run.feeds import Feed
from referee.run.live import LiveGame
from referee.run.scribe import Scribe
from referee.video.looping_file import LoopingFile
from referee.web.play import requests, view
from referee.web.play.faces import Faces
from referee.web.play.practice import Practice
from referee.web.play.ring_view import ring_view
from referee.web.play.screens import FILE_PACE, TABLE_PACE, Screens

DEMO_SET_UP = 4.0  # seconds for which the demo shows its set-up to a browser
DEMO_STARTS_BY = 30.0  # seconds, if no browser comes
_FINISHES_KEPT = 3  # so that one is still there after an undo
_NO_ROUND = (Phase.SEATING, Phase.SET_UP, Phase.WAITING, Phase.PAUSED, Phase.CONFERRING)


class PageGame:
    """Everything but entering and iterating `game` needs the lock."""

    def __init__(
        self,
        feed: Feed,
        plan: Plan,
        tell: Callable[[Event], None],
        scribe: Scribe,
        lock: RLock,
        memories: Memories,
    ) -> None:
        self.file = feed if isinstance(feed, LoopingFile) else None
        self.by_itself = False
        pace = FILE_PACE if self.file else TABLE_PACE
        plan = replace(plan, wait_for_start=True, deal_time=pace.deal_time)
        self.game = LiveGame(feed, plan, self._hear, scribe, lock, memories)
        self._tell, self._game = tell, plan.game
        self._holding: set[str] = set()  # the tabs that have a dispute or a ruling open
        self._changes = 0
        self._inherited = plan.notes.early_race  # whose pictures went with an earlier camera
        self._screens = Screens(pace)
        self._faces = Faces()
        self._practice = Practice()
        self._finishes: deque[PhotoFinish] = deque(maxlen=_FINISHES_KEPT)
        self._starts_at = DEMO_STARTS_BY
        self._ran_out_at: float | None = None  # by the clock

    @property
    def roster(self) -> Roster:
        return self.game.engine.roster

    @property
    def may_show_picture(self) -> bool:
        return self.game.engine.phase in _NO_ROUND

    @property
    def moment(self) -> object:
        """It changes with whatever could change the meaning of an order."""
        return self._screen(), self._changes, self.game.engine.notes.early_race

    @property
    def is_another_game(self) -> bool:
        return self.roster.match.game is not self._game

    def follow(self) -> None:
        """Call after each step of the game."""
        engine, frame = self.game.engine, self.game.frame
        if frame is None:
            return
        if self._finishes:
            self._finishes[-1].follow(frame, engine.arrival)
        if self.may_show_picture:
            self._faces.look(frame, engine)
        with suppress(RefereeError):  # the table is not ready, or the game has stopped
            if engine.phase is Phase.SET_UP:
                self._follow_set_up()
        self._follow_match()

    def run_out(self) -> None:
        """No more frames will come, but the host may still rule."""
        self._ran_out_at = monotonic()
        for finish in self._finishes:
            finish.is_complete = True

    def obey(self, request: requests.GameRequest, last_names: Sequence[str]) -> str | None:
        reply = None
        match request:
            case requests.Practise(on):
                self._practice.is_on = on and self.game.engine.phase is Phase.SET_UP
            case requests.MoveOn():
                if self.game.engine.phase is Phase.CONFERRING:  # for a tab that has gone
                    self._hold(set())
                elif self.game.engine.phase is Phase.DEALING:
                    self.game.command(commands.Dealt())
                    self._screens.move_on()
                else:
                    self._screens.move_on()
            case requests.HoldPlay(tab, on):
                self._hold(self._holding | {tab} if on else self._holding - {tab})
            case requests.NewMatch():
                if self.roster.match.rounds:
                    self.game.command(commands.Rematch())
                self.game.command(commands.SetUp())
            case commands.Rename(player, name):
                self._rename(player, one_name(name))
            case commands.Undo():
                words, had_rounds = last_change(self.roster), self.roster.match.rounds
                self.game.command(request)
                if self.roster.match.rounds and not had_rounds:  # the old match is back
                    with suppress(RefereeError):
                        self.game.command(commands.Start())
                reply = f"Undone: {words}."
            case requests.ChooseRules(lives, word, rounds):
                check_length(word or "")
                self.game.command(commands.ChangeRules(HouseRules.choose(lives, word, rounds)))
            case requests.UseLastNames():
                self._give_names(last_names)
            case _:
                self.game.command(request)
        self._follow_match()
        return reply

    def photo_finish(self) -> PhotoFinish:
        if finish := self._last_finish():
            return finish
        raise RefereeError(phrase("I have no pictures of the last round."))

    def state(self) -> view.View:
        engine = self.game.engine
        self._starts_at = min(self._starts_at, engine.time + DEMO_SET_UP)
        screen = self._screen()
        state = view.match_view(engine, self._faces.portraits, self._last_finish()) | {
            "screen": screen,
            "is_file": self.file is not None,
            "trouble": self._screens.trouble,
            "stall": self._screens.stall,
            "was_void": self._screens.was_void,
            "has_run_out": self._ran_out_at is not None,
            "ticked": sorted(self._practice.ticked) if screen == "practice" else [],
            "picture": None,
            "ring": None,
            "questions": view.questions(engine) if screen == "who" else [],
        }
        if self.may_show_picture and self.game.frame:
            state["picture"] = self._faces.view(self.game.frame, self.game.video.rate, engine)
            state["picture"]["pile"] = view.pile(engine.seen.pile)
            state["ring"] = ring_view(engine, self.game.table.watchers.mosaic)
        return state

    def _hold(self, tabs: set[str]) -> None:
        self._holding = tabs
        self.game.command(commands.Confer(bool(tabs)))

    def _rename(self, player: PersonId, name: str) -> None:
        """Until there is a score to go with it, a name that is on another face moves."""
        match = self.roster.match
        match.person(player)
        for other in () if match.rounds or not name else self.roster.standings:
            if other.id != player and match.person(other.id).name.casefold() == name.casefold():
                self.game.command(commands.Rename(other.id, ""))
        self.game.command(commands.Rename(player, name))

    def _now(self) -> float:
        """The frames' time, and the clock's once they have run out."""
        idle = 0.0 if self._ran_out_at is None else monotonic() - self._ran_out_at
        return self.game.engine.time + idle

    def _screen(self) -> str:
        state = self.game.engine.state
        is_waiting = isinstance(state, Dealing) and math.isinf(state.until)
        screen = self._screens.current(state.phase, self._now(), is_waiting)
        if screen in ("set_up", "paused") and self.game.engine.questions:
            return "who"
        return "practice" if screen == "set_up" and self._practice.is_on else screen

    def _hear(self, event: Event) -> None:
        verdict = (
            self.game.engine.notes.early_race
            if isinstance(event, Notice) and event.topic is Topic.EARLY_RACE
            else None
        )
        self._changes += isinstance(event, MatchChanged)
        if isinstance(event, MatchChanged) and isinstance(event.action, commands.ScoreVerdict):
            verdict = event.action.verdict
        has_pictures = verdict and set(last_two(verdict)) <= set(self.game.engine.sightings)
        if (
            verdict
            and has_pictures
            and verdict != self._inherited
            and not any(f.verdict is verdict for f in self._finishes)
        ):
            self._finishes.append(self.game.table.photo_finish(verdict))
        self._screens.hear(event, self._now())
        self._tell(event)

    def _follow_set_up(self) -> None:
        engine = self.game.engine
        for person in self._practice.newly_ticked(engine):
            self.game.command(commands.FitToPractice(person))
        if self._practice.is_done(engine) or (self.by_itself and engine.time >= self._starts_at):
            self.game.command(commands.Start())

    def _follow_match(self) -> None:
        engine = self.game.engine
        if engine.phase is not Phase.SET_UP:
            self._practice.is_on = False
        if self.game.frame and engine.phase is not Phase.SEATING:
            self._faces.take_portraits(self.game.frame, engine)
        if self.file:
            self.file.is_paused = engine.phase in (Phase.PAUSED, Phase.CONFERRING)
            if self._screen() == "play" and engine.phase is Phase.PLAYING:
                self.file.release()

    def _give_names(self, names: Sequence[str]) -> None:
        seen = self.game.engine.sightings  # they may have moved since the seats were given
        players = [line for line in self.roster.standings if line.id in seen]
        players.sort(key=lambda line: self.game.engine.seen.tracks.index(seen[line.id].track))
        if len(names) != len(players):
            raise RefereeError(
                phrase(
                    "There were {number} names, and there are {number2} of you.",
                    number=len(names),
                    number2=len(players),
                )
            )
        for line in players:  # first, or a name could clash with its owner's old one
            if self.roster.match.person(line.id).name:
                self.game.command(commands.Rename(line.id, ""))
        for line, name in zip(players, names, strict=True):
            self.game.command(commands.Rename(line.id, name))

    def _last_finish(self) -> PhotoFinish | None:
        rounds = self.roster.match.rounds
        verdict = rounds[-1].verdict if rounds else None
        return next((f for f in self._finishes if f.verdict is verdict and f.shots), None)
