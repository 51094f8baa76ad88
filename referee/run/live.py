"""Referees from a camera, logging as it goes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Self

from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.match.commands import Command
from referee.match.events import Event, Notice, Topic
from referee.match.log import GameLog
from referee.match.plan import Plan
from referee.run.wiring import Table

if TYPE_CHECKING:
    from referee.video.frame import Frame
    from referee.video.live import LiveVideo
    from referee.video.looping_file import LoopingFile

LogOpener = Callable[[], GameLog | None]


class LiveGame:
    """A camera and the table that it shows, open for the length of a `with` block.

    Enter and iterate it on the main thread, where macOS wants the camera opened. Other threads
    may call `command` and `stop`, and may read `engine` while they hold `lock`.
    `on_event` is called with that lock held, in order, once the event is in the log.
    """

    def __init__(
        self,
        camera: int | str | Path | LoopingFile,
        plan: Plan,
        on_event: Callable[[Event], None],
        open_log: LogOpener | None = None,
        lock: RLock | None = None,
    ) -> None:
        self._camera = camera
        self._plan = plan
        self._on_event = on_event
        self._open_log = open_log
        self._is_open = False
        self.lock = lock or RLock()
        self.frame: Frame | None = None  # the newest
        self.log: GameLog | None = None

    def __enter__(self) -> Self:
        with loading_libraries():
            from referee.video.live import LiveVideo
        camera = self._camera
        with ExitStack() as stack:
            video = LiveVideo(str(camera)) if isinstance(camera, int | str | Path) else camera
            self.video: LiveVideo | LoopingFile = video
            # The models first, or the camera would run unwatched while they load.
            self.table = stack.enter_context(closing(Table(replace(self._plan, source=video.name))))
            self.engine = self.table.engine
            stack.enter_context(video)
            # Last, so that a missing camera leaves no empty log.
            if self._open_log and (log := self._open_log()):
                self.log = stack.enter_context(log)
            self._stack = stack.pop_all()
        self._is_open = True
        return self

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self._is_open = False
            self._stack.close()

    def __iter__(self) -> Iterator[None]:
        """Referee one frame, or one fault of the camera, for each step."""
        from referee.video.frame import Frame

        for item in self.video:
            with self.lock:
                if isinstance(item, Frame):
                    self.frame = item
                    self._publish(self.table.feed(item, self.video.backlog))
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
                raise RefereeError("The game has stopped.")
            self._publish(self.table.command(command))

    def stop(self) -> None:
        self._is_open = False
        self.video.stop()

    def _publish(self, events: list[Event]) -> None:
        try:
            if self.log:
                self.log.write(events)
        except RefereeError as error:  # a full disk must not end the party
            self.log = None
            message = f"{error} Play goes on, but later scores are not saved."
            events = [*events, Notice(self.engine.time, Topic.LOG, message)]
        for event in events:
            self._on_event(event)
