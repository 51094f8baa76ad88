"""One evening's log, which outlives each camera and game."""

from collections.abc import Callable
from pathlib import Path

from referee.base.wording import joined, phrase
from referee.match.events import Event, Notice, Topic
from referee.match.log import GameLog

LogOpener = Callable[[], GameLog | None]


class Scribe:
    """It opens the log when first needed, so that a missing camera leaves no empty one."""

    def __init__(self, open_log: LogOpener | None = None) -> None:
        self._open_log = open_log
        self._log: GameLog | None = None
        self._told: str | None = None

    @property
    def path(self) -> Path | None:
        return self._log.path if self._log else None

    def begin(self) -> None:
        """Call as each run of the cameras starts."""
        if self._open_log:
            self._log, self._open_log = self._open_log(), None
        elif self._log:
            self._log.start_again()
        self._told = None

    def write(self, events: list[Event], time: float) -> list[Notice]:
        """Anything that the host should be told of it. A full disk must not end the party."""
        if self._log is None or not (events or self._log.fault):
            return []
        self._log.write(events)
        before, self._told = self._told, self._log.fault
        if self._told == before:
            return []
        if self._told is None:
            return [Notice(time, Topic.LOG_BACK, phrase("The game log is up to date again."))]
        advice = phrase("Play goes on, and I will save the scores as soon as I can.")
        return [Notice(time, Topic.LOG, joined((self._told, advice)))]

    def change_to(self, log: GameLog) -> None:
        self.close()
        self._log, self._open_log = log, None

    def close(self) -> None:
        if self._log:
            self._log.close()
