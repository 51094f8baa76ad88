"""Referees from a camera, logging as it goes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from threading import RLock
from typing import TYPE_CHECKING, Self

from referee.base.errors import RefereeError
from referee.base.wording import phrase
from referee.match.commands import Command
from referee.match.events import Event, Notice, Topic
from referee.match.plan import Plan
from referee.run.scribe import Scribe
from referee.run.wiring import Table

if TYPE_CHECKING:
    from referee.people.recognition import Memories
    from referee.run.feeds import Feed
    from referee.video.frame import Frame


class LiveGame:
    """Cameras and the table that they show, open for the length of a `with` block.

    Enter and iterate it on one thread. Others may call `command` and `stop`, and may read `engine`
    while they hold `lock`. `on_event` is called with it held, in order, once the event is logged.
    """

    def __init__(
        self,
        feed: Feed,
        plan: Plan,
        on_event: Callable[[Event], None],
        scribe: Scribe | None = None,
        lock: RLock | None = None,
        memories: Memories | None = None,
    ) -> None:
        self._memories = memories
        self.video = feed
        self._plan = plan
        self._on_event = on_event
        self._scribe = scribe or Scribe()
        self._is_open = False
        self.lock = lock or RLock()
        self.newest: Frame | None = None  # from any one camera

    def __enter__(self) -> Self:
        video = self.video
        with ExitStack() as stack:
            # The models first, or the camera would run unwatched while they load.
            plan = replace(self._plan, source=video.name)
            table = Table(plan, memories=self._memories, cameras=video.cameras)
            self.table = stack.enter_context(closing(table))
            self.engine = self.table.engine
            stack.enter_context(video)
            self._scribe.begin()
            self._stack = stack.pop_all()
        self._is_open = True
        return self

    @property
    def frame(self) -> Frame | None:
        """The newest picture of the whole table. It needs the lock."""
        return self.table.watchers.mosaic.frame

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self._is_open = False
            self._stack.close()

    def __iter__(self) -> Iterator[None]:
        """Referee one frame, or one fault of the camera, for each step."""
        from referee.run.ties.lags import Lags
        from referee.video.frame import Frame
        from referee.vision.straightening import Straightener

        straighteners: dict[int, Straightener] = defaultdict(Straightener)
        lags = Lags(self.table.watchers.ring, self.video)
        for taken in self.video:
            item = straighteners[taken.camera](taken) if isinstance(taken, Frame) else taken
            with self.lock:
                if not self._is_open:  # the match has been handed on, and must not change here
                    break
                if isinstance(item, Frame):
                    self.newest = item
                    self._publish(self.table.feed(item, self.video.backlog))
                    lags.see(item)
                else:
                    self._publish(self.engine.trouble(item))
            yield
        with self.lock:
            if self._is_open:  # the file has ended, and nobody asked to stop
                time = self.engine.time
                self._publish([Notice(time, Topic.CAMERA, text) for text in self.video.warnings])
                self._publish(self.table.finish())
        yield

    def command(self, command: Command) -> None:
        with self.lock:
            if not self._is_open:
                raise RefereeError(phrase("The game has stopped."))
            self._publish(self.table.command(command))

    def stop(self) -> None:
        self._is_open = False
        self.video.stop()

    def _publish(self, events: list[Event]) -> None:
        for event in (*events, *self._scribe.write(events, self.engine.time)):
            self._on_event(event)
