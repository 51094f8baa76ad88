"""The unfinished match that the page offers to carry on."""

from contextlib import suppress
from pathlib import Path

from referee.base.errors import RefereeError
from referee.match.log import GameLog, read_log
from referee.match.plan import Plan, resumed
from referee.settings.thresholds import Settings
from referee.web.play import view


class Offer:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.view = view.offer(read_log(path).roster)

    def take(self, settings: Settings) -> tuple[GameLog, Plan]:
        """It is read again once it is ours, as another Referee may have played on in it."""
        log = GameLog.reopen(self._path)
        try:
            saved = read_log(self._path)
        except RefereeError:
            log.close()
            raise
        return log, resumed(saved.roster, saved.notes, settings)

    def decline(self) -> None:
        with suppress(RefereeError), GameLog.reopen(self._path) as log:
            log.decline()
