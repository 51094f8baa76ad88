"""One run of the page. It outlives each camera, game and match."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event as Flag
from threading import RLock
from time import time_ns

from referee.base.errors import RefereeError
from referee.base.wording import phrase
from referee.games.kits import check_cameras
from referee.match import commands
from referee.match.events import Event, MatchChanged, Phase, Seated
from referee.match.past_logs import last_names
from referee.match.plan import Plan
from referee.match.standings import Matches
from referee.people.recognition import Memories
from referee.rules.games import Game
from referee.run.feeds import feed_from
from referee.run.scribe import Scribe
from referee.video import snapshots
from referee.video.frame import Frame
from referee.web.phone.listener import PhoneListener
from referee.web.play import requests, view
from referee.web.play.cameras import Cameras
from referee.web.play.offer import Offer
from referee.web.play.page_game import PageGame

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
        cameras: Sequence[str],
        plan: Plan,
        scribe: Scribe | None = None,
        unfinished: Path | None = None,
        by_itself: bool = False,
        phone_address: str | None = None,
    ) -> None:
        """`unfinished` is a log to offer. `by_itself` starts without waiting for a host."""
        self._cameras = Cameras(cameras)
        self._phones = PhoneListener(len(cameras) + 1, phone_address, self._use_the_phones)
        self._plan = plan  # for the next camera or game
        self._scribe = scribe or Scribe()
        self._offer = Offer(unfinished) if unfinished else None
        self._by_itself = by_itself
        self._names = list(plan.names) or last_names(plan.group)
        self._memories: Memories = {}  # so that the next camera or game knows the same people
        self._tonight = Matches()
        if plan.resume:
            self._tonight.see(plan.resume, None)
        self._lock = RLock()
        self._current: PageGame | None = None
        self._failure: str | None = None
        self._moving_on = Flag()
        self._has_opened = self._is_stopping = False
        # An order counts only in the turn that it was given in. No two runs share a number.
        self._turn, self._moment = time_ns() // 1_000_000, object()

    def run(self, hooks: Hooks) -> None:
        """Referee until `stop` or Ctrl-C."""
        self._cameras.look()
        with closing(self._phones):
            self._run_games(hooks)

    def _run_games(self, hooks: Hooks) -> None:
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
            may_offer = (
                shown["screen"] == "set_up" and current and not current.game.engine.notes.deck
            )
            return shown | {
                "failure": self._failure,
                "cameras": self._cameras.labels,
                "camera": self._cameras.chosen,
                "phones": self._phones.view(),
                "games": list(Game),
                "last_names": self._names,
                "offer": self._offer.view if self._offer and may_offer else None,
                "tonight": view.tonight(self._tonight.played) if shown["screen"] == "end" else None,
                "turn": self._turn_now(),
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

    def obey(
        self, request: requests.PageRequest, turn: int | None = None, language: str | None = None
    ) -> str | None:
        """Returns anything to tell the host. Raises RefereeError if it cannot be done."""
        if isinstance(request, requests.SaveFinish):
            from referee.output.finish_card import save_finish  # its fonts are slow to load

            with self._lock:
                finish, roster = self._running().photo_finish(), self._running().roster
            return phrase(
                "Saved as {path}", path=save_finish(finish, roster, language)
            )  # slow, so not under the lock
        if isinstance(request, requests.AddPhone | requests.RemovePhone):
            self._obey_about_phones(request)  # whose server takes the lock itself
            return None
        with self._lock:
            requests.check_turn(request, turn, self._turn_now())
            match request:
                case requests.ChooseCamera(index):
                    return self._choose_camera(index)
                case requests.AnswerOffer(resume):
                    self._answer_offer(resume)
                    return None
                case requests.LookAt() | requests.SaveScores():
                    raise RefereeError("That is only for a recording.")
                case commands.ChangeGame(game):
                    check_cameras(game, self._cameras.count + len(self._phones.cameras))
            current = self._running()
            reply = current.obey(request, self._names)
            is_rewound = current.file and isinstance(request, commands.Rematch | requests.NewMatch)
            if is_rewound or current.is_another_game:
                self._change_to(self._carried_on())
            return reply

    def _turn_now(self) -> int:
        moment = (self._current, self._current.moment) if self._current else self._failure
        self._turn, self._moment = self._turn + (moment != self._moment), moment
        return self._turn

    def _obey_about_phones(self, request: requests.AddPhone | requests.RemovePhone) -> None:
        if isinstance(request, requests.AddPhone):
            check_cameras(self._plan.game, self._cameras.count + 1)
            self._phones.invite()
            return
        was_in_use = request.number in self._phones.cameras
        self._phones.remove(request.number)
        if was_in_use:
            self._use_the_phones()

    def _choose_camera(self, index: int) -> str | None:
        is_another, current, plan = self._cameras.choose(index), self._current, self._carried_on()
        if current and not (is_another or current.file):
            is_down = current.game.engine.phase is Phase.NO_PICTURE
            return phrase("I keep trying that camera by myself.") if is_down else None
        if is_another:
            plan = replace(plan, pile=None, notes=replace(plan.notes, pile=None))
        self._change_to(plan)
        return None

    def _run_one_game(self, hooks: Hooks) -> None:
        def hear(event: Event) -> None:
            if isinstance(event, Seated | MatchChanged):
                self._tonight.see(event.roster, getattr(event, "action", None))
            hooks.on_event(event)

        with self._lock:
            self._moving_on.clear()
            cameras, phones, plan = self._cameras.in_use, self._phones.cameras, self._plan
            if phones:
                self._cameras.offer_only_phones()
        # Once there is a match, the host must be able to rule on it with no picture.
        feed = feed_from(
            plan.game,
            cameras,
            phones,
            loops=True,
            is_patient=bool(plan.resume) and self._has_opened,
        )
        current = PageGame(feed, plan, hear, self._scribe, self._lock, self._memories)
        current.by_itself = self._by_itself
        with current.game:
            try:
                with self._lock:
                    if self._moving_on.is_set():
                        return
                    self._current = current
                self._announce(hooks)
                for _ in current.game:
                    with self._lock:
                        current.follow()
                    hooks.on_frame(current.game.newest)
                with self._lock:
                    current.run_out()
                self._wait()
            finally:
                with self._lock:
                    if self._current:  # it has failed, and the scores must outlive it
                        self._plan, self._current = self._carried_on(), None
                    self._memories = current.game.table.memories

    def _use_the_phones(self) -> None:
        with self._lock:
            self._change_to(self._carried_on())

    def _wait(self) -> None:
        while not self._moving_on.wait(_POLL):
            pass

    def _announce(self, hooks: Hooks) -> None:
        if not self._has_opened:
            self._has_opened = True
            hooks.on_open()

    def _running(self) -> PageGame:
        if self._current is None:
            raise RefereeError(phrase("The camera is not ready yet."))
        return self._current

    def _carried_on(self) -> Plan:
        return self._current.game.engine.plan_to_carry_on if self._current else self._plan

    def _answer_offer(self, resume: bool) -> None:
        if self._offer is None or self._running().roster.match.rounds:
            raise RefereeError(phrase("There is no match to carry on."))
        offer, self._offer = self._offer, None
        if resume:
            log, plan = offer.take(self._plan.settings)
            assert plan.resume is not None
            self._tonight.see(plan.resume, None)
            self._change_to(plan)
            self._scribe.change_to(log)
        else:
            offer.decline()

    def _change_to(self, plan: Plan) -> None:
        if self._current:
            self._current.game.stop()
        self._plan, self._current, self._failure = plan, None, None
        self._moving_on.set()
