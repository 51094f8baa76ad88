"""Opens a page in the browser, and runs the game-night page for `play` and `demo --watch`."""

from __future__ import annotations

import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from threading import Thread
from typing import TYPE_CHECKING

from referee.base.wording import phrase
from referee.cli import terminal
from referee.match.events import Event, Notice, PhaseChanged, Topic

if TYPE_CHECKING:
    from referee.video.frame import Frame
    from referee.web.play.game_night import GameNight
    from referee.web.server import LocalServer

USUAL_PORT = 7440
# On the page these are kept quiet during a deal, so the terminal must not blurt them out.
_FOR_THE_PAGE = (Topic.STUCK, Topic.OUT_OF_SIGHT, Topic.BACK_IN_SIGHT, Topic.WAITING, Topic.SPOONS)


@dataclass(frozen=True)
class Page:
    port: int | None
    opens_browser: bool

    def run(
        self,
        night: GameNight,
        tell: Callable[[Event], None],
        on_frame: Callable[[Frame | None], None] = lambda frame: None,
    ) -> None:
        """Until Ctrl-C."""
        from referee.web.play.app import make_app
        from referee.web.play.game_night import Hooks
        from referee.web.server import LocalServer

        def on_event(event: Event) -> None:
            is_quiet = isinstance(event, Notice) and event.topic in _FOR_THE_PAGE
            if not (is_quiet or isinstance(event, PhaseChanged)):
                tell(event)

        with (
            suppress(KeyboardInterrupt),
            LocalServer(make_app(night), self.port, USUAL_PORT) as server,
        ):
            night.run(
                Hooks(
                    lambda: self.announce(phrase("The game"), server),
                    on_event,
                    on_frame,
                    terminal.fail,
                )
            )

    def announce(self, what: str, server: LocalServer) -> None:
        terminal.aside(
            phrase("{what} is at {url} (Ctrl-C here stops it).", what=what, url=server.url), "bold"
        )
        if self.opens_browser:  # on a thread, as some browsers do not return until they close
            url = server.one_time_url
            Thread(target=webbrowser.open, args=(url,), name="browser", daemon=True).start()
