"""One run of the page. It outlives each camera, game and match."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event as Flag
from threading import RLock

from referee.base.errors import RefereeError
from referee.games.kits import playable_games
from referee.match.events import Event
from referee.match.log import GameLog, last_names, read_match
from referee.match.plan import Plan
from referee.output.finish_card import save_finish
from referee.rules import actions
from referee.rules.games import Game
from referee.run.live import LogOpener
from referee.video import snapshots
from referee.video.frame import Frame
from referee.web.play import requests, view
from referee.web.play.cameras import Cameras
from referee.web.play.page_game import Line, PageGame

PREVIEW_WIDTH = 1280  # pixels
_POLL = 0.1  # seconds; every wait has an end, so that Ctrl-C gets through on Windows too


@dataclass(frozen=True)
class Hooks:
    """What the command that runs the evening does besides."""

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
        self._plan = plan  # for the next sitting
        self._first_log = open_log
        self._offer = (unfinished, read_match(unfinished)) if unfinished else None
        self._by_itself = by_itself
        self._names = list(plan.names) or last_names()
        self._line_up: Line = ()
        self._lock = RLock()
        self._sitting: PageGame | None = None
        self._failure: str | None = None
        self._moving_on = Flag()
        self._has_opened = self._is_stopping = False

    def run(self, hooks: Hooks) -> None:
        """Referee until `stop` or Ctrl-C."""
        self._cameras.look()
        while not self._is_stopping:
            try:
                self._sit(hooks)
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
            sitting = self._sitting
            shown = (
                sitting.state() if sitting else {"screen": "camera" if self._failure else "wait"}
            )
            may_offer = self._offer and shown["screen"] == "set_up"
            return shown | {
                "failure": self._failure,
                "cameras": self._cameras.labels,
                "camera": self._cameras.chosen,
                "games": list(playable_games()),
                "last_names": self._names,
                "offer": view.offer(self._offer[1]) if self._offer and may_offer else None,
            }

    def picture(self) -> bytes | None:
        """The live picture, unless it could give a signal away."""
        with self._lock:
            sitting = self._sitting
            frame = sitting.game.frame if sitting and sitting.may_show_picture else None
        return snapshots.whole(frame, PREVIEW_WIDTH) if frame else None

    def photo_finish(self) -> view.View:
        with self._lock:
            sitting = self._seated()
            return view.photo_finish(sitting.photo_finish(), sitting.match)

    def obey(self, order: requests.Order) -> str | None:
        """Returns anything to tell the host. Raises RefereeError if it cannot be done."""
        if isinstance(order, requests.SaveFinish):
            with self._lock:
                finish, match = self._seated().photo_finish(), self._seated().match
            return f"Saved as {save_finish(finish, match)}"  # slow, so not under the lock
        with self._lock:
            match order:
                case requests.ChooseCamera(index):
                    self._cameras.choose(index)
                    self._change_to(replace(self._carried_on(), pile=None))
                case requests.ChooseGame(game):
                    self._set_up_again(game)
                case requests.SetUpAgain():
                    self._set_up_again(self._seated().match.game)
                case requests.AnswerOffer(resume):
                    self._answer_offer(resume)
                case _:
                    sitting = self._seated()
                    sitting.obey(order, self._names)
                    if isinstance(order, actions.Rematch) and sitting.file:
                        self._set_up_again(sitting.match.game)  # which rewinds it
        return None

    def _sit(self, hooks: Hooks) -> None:
        with self._lock:
            self._moving_on.clear()
            camera, plan = self._cameras.wanted, self._plan
        open_log = partial(_reopened, self.log_path, hooks) if self.log_path else self._first_log
        sitting = PageGame(camera, plan, hooks.on_event, open_log, self._lock)
        sitting.line_up, sitting.by_itself = self._line_up, self._by_itself
        with sitting.game:
            try:
                with self._lock:
                    if self._moving_on.is_set():
                        return
                    self._sitting = sitting
                    self.log_path = sitting.game.log.path if sitting.game.log else None
                    self._first_log = None
                self._announce(hooks)
                for _ in sitting.game:
                    with self._lock:
                        sitting.follow()
                    hooks.on_frame(sitting.game.frame)
                with self._lock:
                    sitting.run_out()
                self._wait()
            finally:
                with self._lock:
                    if self._sitting:  # it has failed, and the scores must outlive it
                        self._plan, self._sitting = self._carried_on(), None

    def _wait(self) -> None:
        while not self._moving_on.wait(_POLL):
            pass

    def _announce(self, hooks: Hooks) -> None:
        if not self._has_opened:
            self._has_opened = True
            hooks.on_open()

    def _seated(self) -> PageGame:
        if self._sitting is None:
            raise RefereeError("The camera is not ready yet.")
        return self._sitting

    def _carried_on(self) -> Plan:
        """The plan for going on with this match under another camera."""
        if self._sitting is None:
            return self._plan
        match = self._sitting.match
        if match.rounds:
            self._line_up = ()
            return Plan(match.game, match.rules, self._plan.settings, resume=match)
        return self._fresh_plan(match.game)

    def _set_up_again(self, game: Game) -> None:
        match = self._seated().match
        if game not in playable_games():
            raise RefereeError(f"I cannot referee {game} yet.")
        if match.rounds_lost and not match.is_over:
            raise RefereeError("Finish this match first, or call a rematch.")
        self._change_to(self._fresh_plan(game))

    def _fresh_plan(self, game: Game) -> Plan:
        match = self._seated().match
        if not match.standings:
            return replace(self._plan, game=game, rules=match.rules, resume=None)
        lines = (match.at_seat(seat) for seat in range(1, len(match.seating) + 1))
        self._line_up = tuple(match.player(line.id).name if line else None for line in lines)
        self._names = [name for name in self._line_up if name] or self._names
        pile = self._seated().game.lookout.pile
        box = pile.box if pile and pile.is_hosts and game is Game.SPOONS else None
        return Plan(game, match.rules, self._plan.settings, pile=box)

    def _answer_offer(self, resume: bool) -> None:
        if self._offer is None or self._seated().match.rounds:
            raise RefereeError("There is no match to carry on.")
        (path, match), self._offer = self._offer, None
        if resume:
            self.log_path, self._line_up = path, ()
            self._change_to(Plan(match.game, match.rules, self._plan.settings, resume=match))

    def _change_to(self, plan: Plan) -> None:
        if self._sitting:
            self._sitting.game.stop()
        self._plan, self._sitting, self._failure = plan, None, None
        self._moving_on.set()


def _reopened(path: Path, hooks: Hooks) -> GameLog | None:
    try:
        return GameLog.reopen(path)
    except RefereeError as error:  # no reason to end the party
        hooks.on_failure(f"{error} Play goes on, but later scores are not saved.")
        return None
