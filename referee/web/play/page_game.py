"""One camera and one game, with all that the page shows besides the score."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock
from time import monotonic

from referee.base.errors import RefereeError
from referee.match import commands
from referee.match.events import Event, MatchChanged, Phase
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.output.photo_finish import PhotoFinish
from referee.rules.house_rules import HouseRules
from referee.run.live import LiveGame, LogOpener
from referee.video.looping_file import LoopingFile
from referee.web.play import requests, view
from referee.web.play.cameras import is_file
from referee.web.play.faces import Faces
from referee.web.play.practice import Practice
from referee.web.play.screens import FILE_PACE, TABLE_PACE, Screens

NamesBySeat = tuple[str | None, ...]  # a name for each seat: empty for none, None for an onlooker

DEMO_SET_UP = 4.0  # seconds for which the demo shows its set-up to a browser
DEMO_STARTS_BY = 30.0  # seconds, if no browser comes
_FINISHES_KEPT = 3  # so that one is still there after an undo
_NO_ROUND = (Phase.SEATING, Phase.SET_UP, Phase.WAITING, Phase.PAUSED)


class PageGame:
    """Everything but entering and iterating `game` needs the lock."""

    def __init__(
        self,
        camera: str,
        plan: Plan,
        tell: Callable[[Event], None],
        open_log: LogOpener | None,
        lock: RLock,
    ) -> None:
        self.file = LoopingFile(Path(camera)) if is_file(camera) else None
        self.names_by_seat: NamesBySeat = ()  # to give out, if the same number of people is found
        self.by_itself = False
        pace = FILE_PACE if self.file else TABLE_PACE
        plan = replace(plan, wait_for_start=True, deal_time=pace.deal_time)
        self.game = LiveGame(self.file or camera, plan, self._hear, open_log, lock)
        self._tell = tell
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

    def obey(self, request: requests.GameRequest, last_names: Sequence[str]) -> None:
        match request:
            case requests.Practise(on):
                self._practice.is_on = on and self.game.engine.phase is Phase.SET_UP
            case requests.MoveOn():
                if self.game.engine.phase is Phase.DEALING:
                    self.game.command(commands.Dealt())
                self._screens.move_on()
            case requests.ChooseRules(lives, word, rounds):
                self.game.command(commands.ChangeRules(HouseRules.choose(lives, word, rounds)))
            case requests.UseLastNames():
                self._give_names(last_names)
            case _:
                self.game.command(request)
        self._follow_match()

    def photo_finish(self) -> PhotoFinish:
        if finish := self._last_finish():
            return finish
        raise RefereeError("I have no pictures of the last round.")

    def state(self) -> view.View:
        engine = self.game.engine
        self._starts_at = min(self._starts_at, engine.time + DEMO_SET_UP)
        screen = self._screen()
        state = view.match_view(engine, self._faces.portraits, self._last_finish()) | {
            "screen": screen,
            "is_file": self.file is not None,
            "trouble": self._screens.trouble,
            "was_void": self._screens.was_void,
            "has_run_out": self._ran_out_at is not None,
            "ticked": sorted(self._practice.ticked) if screen == "practice" else [],
            "picture": None,
        }
        if self.may_show_picture and self.game.frame:
            state["picture"] = self._faces.view(self.game.frame, self.game.video.rate, engine)
            state["picture"]["pile"] = view.pile(engine.seen.pile)
        return state

    def _now(self) -> float:
        """The frames' time, and the clock's once they have run out."""
        idle = 0.0 if self._ran_out_at is None else monotonic() - self._ran_out_at
        return self.game.engine.time + idle

    def _screen(self) -> str:
        screen = self._screens.current(self.game.engine.phase, self._now())
        return "practice" if screen == "set_up" and self._practice.is_on else screen

    def _hear(self, event: Event) -> None:
        verdict = self.game.engine.state.early_race
        if isinstance(event, MatchChanged) and isinstance(event.action, commands.ScoreVerdict):
            verdict = event.action.verdict
        if verdict and not any(finish.verdict is verdict for finish in self._finishes):
            self._finishes.append(self.game.table.photo_finish(verdict))
        self._screens.hear(event, self._now())
        self._tell(event)

    def _follow_set_up(self) -> None:
        engine = self.game.engine
        if self.names_by_seat and len(self.names_by_seat) == len(self.roster.seating):
            names_by_seat, self.names_by_seat = self.names_by_seat, ()
            for player, name in zip(self.roster.seating, names_by_seat, strict=True):
                if player is not None and name != "":
                    leave = commands.Leave(player)
                    self.game.command(leave if name is None else commands.Rename(player, name))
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
            self.file.is_paused = engine.phase is Phase.PAUSED
            if self._screen() == "play" and engine.phase is Phase.PLAYING:
                self.file.release()

    def _give_names(self, names: Sequence[str]) -> None:
        players = self.roster.standings
        if len(names) != len(players):
            raise RefereeError(
                f"There were {len(names)} names, and there are {len(players)} of you."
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
