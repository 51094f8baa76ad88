"""One run of the page. It outlives each camera, game and match."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event as Flag
from threading import RLock

from referee.base.errors import RefereeError
from referee.match import commands
from referee.match.events import Event
from referee.match.log import GameLog, last_names, read_roster
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.rules.games import Game
from referee.run.live import LogOpener
from referee.video import snapshots
from referee.video.frame import Frame
from referee.web.play import requests, view
from referee.web.play.cameras import Cameras
from referee.web.play.page_game import NamesBySeat, PageGame

PREVIEW_WIDTH = 1280  # pixels
_POLL = 0.1  # seconds; every wait has an end, so that Ctrl-C gets through on Windows too


@dataclass(frozen=True)
class Hooks:
    """What the command that runs the page does besides."""

    on_open: Callable[[], None] = lambda: None  # once, when there is first something to show
    on_event: Callable[[Event], None] = lambda event: None
    on_frame: Callable[[Frame | None], None] = lambda frame: None
    on_failure: Callable[[str], None] = lambda message: None


class GameNight:
    """`run` it on the main thread. The other methods are for any thread."""

    def __init__(
        self,
        camera: str,
        plan: Plan,
        open_log: LogOpener | None = None,
        unfinished: Path | None = None,
        by_itself: bool = False,
    ) -> None:
        """`unfinished` is a log to offer. `by_itself` starts without waiting for a host."""
        self.log_path: Path | None = None
        self._cameras = Cameras(camera)
        self._plan = plan  # for the next camera or game
        self._first_log = open_log
        self._offer = (unfinished, read_roster(unfinished)) if unfinished else None
        self._by_itself = by_itself
        self._names = list(plan.names) or last_names()
        self._names_by_seat: NamesBySeat = ()
        self._lock = RLock()
        self._current: PageGame | None = None
        self._failure: str | None = None
        self._moving_on = Flag()
        self._has_opened = self._is_stopping = False

    def run(self, hooks: Hooks) -> None:
        """Referee until `stop` or Ctrl-C."""
        self._cameras.look()
        while not self._is_stopping:
            try:
                self._run_one_game(hooks)
            except RefereeError as error:
                if not self._has_opened and not self._cameras.offers_a_way_round(error):
                    raise
                self._cameras.look()
                with self._lock:
                    self._failure = str(error)
                hooks.on_failure(str(error))
                self._announce(hooks)
                self._wait()

    def stop(self) -> None:
        with self._lock:
            self._is_stopping = True
            self._change_to(self._plan)

    def state(self) -> view.View:
        with self._lock:
            current = self._current
            shown = (
                current.state() if current else {"screen": "camera" if self._failure else "wait"}
            )
            may_offer = self._offer and shown["screen"] == "set_up"
            return shown | {
                "failure": self._failure,
                "cameras": self._cameras.labels,
                "camera": self._cameras.chosen,
                "games": list(Game),
                "last_names": self._names,
                "offer": view.offer(self._offer[1]) if self._offer and may_offer else None,
            }

    def picture(self) -> bytes | None:
        """The live picture, unless it could give a signal away."""
        with self._lock:
            current = self._current
            frame = current.game.frame if current and current.may_show_picture else None
        return snapshots.whole(frame, PREVIEW_WIDTH) if frame else None

    def photo_finish(self) -> view.View:
        with self._lock:
            return view.photo_finish(self._running().photo_finish())

    def obey(self, request: requests.PageRequest) -> str | None:
        """Returns anything to tell the host. Raises RefereeError if it cannot be done."""
        if isinstance(request, requests.SaveFinish):
            from referee.output.finish_card import save_finish  # its fonts are slow to load

            with self._lock:
                finish, roster = self._running().photo_finish(), self._running().roster
            return f"Saved as {save_finish(finish, roster)}"  # slow, so not under the lock
        with self._lock:
            match request:
                case requests.ChooseCamera(index):
                    self._cameras.choose(index)
                    self._change_to(replace(self._carried_on(), pile=None))
                case requests.ChooseGame(game):
                    self._set_up_again(game)
                case requests.SetUpAgain():
                    self._set_up_again(self._running().roster.match.game)
                case requests.AnswerOffer(resume):
                    self._answer_offer(resume)
                case _:
                    current = self._running()
                    current.obey(request, self._names)
                    if isinstance(request, commands.Rematch) and current.file:
                        self._set_up_again(current.roster.match.game)  # which rewinds it
        return None

    def _run_one_game(self, hooks: Hooks) -> None:
        with self._lock:
            self._moving_on.clear()
            camera, plan = self._cameras.wanted, self._plan
        open_log = partial(_reopened, self.log_path, hooks) if self.log_path else self._first_log
        current = PageGame(camera, plan, hooks.on_event, open_log, self._lock)
        current.names_by_seat, current.by_itself = self._names_by_seat, self._by_itself
        with current.game:
            try:
                with self._lock:
                    if self._moving_on.is_set():
                        return
                    self._current = current
                    self.log_path = current.game.log.path if current.game.log else None
                    self._first_log = None
                self._announce(hooks)
                for _ in current.game:
                    with self._lock:
                        current.follow()
                    hooks.on_frame(current.game.frame)
                with self._lock:
                    current.run_out()
                self._wait()
            finally:
                with self._lock:
                    if self._current:  # it has failed, and the scores must outlive it
                        self._plan, self._current = self._carried_on(), None

    def _wait(self) -> None:
        while not self._moving_on.wait(_POLL):
            pass

    def _announce(self, hooks: Hooks) -> None:
        if not self._has_opened:
            self._has_opened = True
            hooks.on_open()

    def _running(self) -> PageGame:
        if self._current is None:
            raise RefereeError("The camera is not ready yet.")
        return self._current

    def _carried_on(self) -> Plan:
        """The plan for going on with this match under another camera."""
        if self._current is None:
            return self._plan
        roster = self._current.roster
        return self._resumed(roster) if roster.match.rounds else self._fresh_plan(roster.match.game)

    def _resumed(self, roster: Roster) -> Plan:
        self._names_by_seat = ()
        return Plan(roster.match.game, roster.match.rules, self._plan.settings, resume=roster)

    def _set_up_again(self, game: Game) -> None:
        match = self._running().roster.match
        if match.rounds_lost and not match.is_over:
            raise RefereeError("Finish this match first, or call a rematch.")
        self._change_to(self._fresh_plan(game))

    def _fresh_plan(self, game: Game) -> Plan:
        engine = self._running().game.engine
        roster, match, pile = engine.roster, engine.match, engine.seen.pile
        if not roster.standings:
            return replace(self._plan, game=game, rules=match.rules, resume=None)
        lines = (roster.at_seat(seat) for seat in range(1, len(roster.seating) + 1))
        self._names_by_seat = tuple(match.person(line.id).name if line else None for line in lines)
        self._names = [name for name in self._names_by_seat if name] or self._names
        box = pile.box if pile and pile.is_hosts and game is Game.SPOONS else None
        return Plan(game, match.rules, self._plan.settings, pile=box)

    def _answer_offer(self, resume: bool) -> None:
        if self._offer is None or self._running().roster.match.rounds:
            raise RefereeError("There is no match to carry on.")
        (path, roster), self._offer = self._offer, None
        if resume:
            self.log_path = path
            self._change_to(self._resumed(roster))

    def _change_to(self, plan: Plan) -> None:
        if self._current:
            self._current.game.stop()
        self._plan, self._current, self._failure = plan, None, None
        self._moving_on.set()


def _reopened(path: Path, hooks: Hooks) -> GameLog | None:
    try:
        return GameLog.reopen(path)
    except RefereeError as error:  # no reason to end the party
        hooks.on_failure(f"{error} Play goes on, but later scores are not saved.")
        return None
