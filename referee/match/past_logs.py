"""What earlier evenings' logs have to offer: an unfinished match, and the players' names."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from referee.base.errors import RefereeError
from referee.match.groups import logs_folder
from referee.match.log import is_in_use, read_log
from referee.match.log_format import Saved

_LOGS_SEARCHED = 10  # a few false starts may follow the match that matters


def unfinished_log(group: str = "") -> Path | None:
    """The latest log in which cards were dealt, unless its match is won or has been given up."""
    for path, saved in _latest(group):
        if saved.notes.deck or saved.roster.match.rounds:
            is_done = saved.roster.match.is_over or saved.is_declined or is_in_use(path)
            return None if is_done else path
    return None


def last_names(group: str = "") -> list[str]:
    """Those of the latest match in which all had names, from left to right, and any given since."""
    since: list[str] = []
    for _, saved in _latest(group):
        names = [saved.roster.match.person(line.id).name for line in saved.roster.standings]
        if names and all(names):
            return list(dict.fromkeys([*names, *since]))
        since += filter(None, names)
    return list(dict.fromkeys(since))


def _latest(group: str) -> Iterator[tuple[Path, Saved]]:
    try:
        logs = sorted(logs_folder(group).glob("*.jsonl"), key=lambda path: -path.stat().st_mtime)
    except (OSError, RefereeError):
        return
    for path in logs[:_LOGS_SEARCHED]:
        with suppress(RefereeError):
            yield path, read_log(path)
