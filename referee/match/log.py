"""The game log: every event as a line of JSON, on disk before the next one happens."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import Self

from referee.base.errors import RefereeError
from referee.base.files import data_folder, dated_names, open_input
from referee.match.events import Event, MatchChanged, Seated
from referee.match.log_format import FORMAT, Line, follow, to_line
from referee.match.roster import Roster

MAX_BYTES = 5_000_000  # a round takes about 1 kB, so this is thousands of rounds
CHATTER_BYTES = MAX_BYTES // 2  # past this only the scores are logged, to keep the log readable
_LOGS_SEARCHED = 10  # a few false starts may follow the match that matters
_HEADER = {"log": "referee", "format": FORMAT}
_RESUMED = {"event": "resumed"}


class GameLog:
    """An open log. Use `create` or `reopen`."""

    def __init__(self, path: Path, file: FileIO) -> None:
        self.path = path
        self._file = file

    @classmethod
    def create(cls, path: Path | None = None, copy_of: Path | None = None) -> Self:
        """A new log, by default in the user's data folder. It never replaces a file."""
        earlier = _read(copy_of) if copy_of else None
        try:
            path, file = (path, FileIO(path, "x")) if path else _create_dated()
        except FileExistsError:
            raise RefereeError(f"{path} already exists. Pick a new name.") from None
        except OSError as error:
            raise _unwritable(path or logs_folder(), error) from None
        log = cls(path, file)
        log._put(earlier + b"\n" + _stamped(_RESUMED) if earlier else _stamped(_HEADER))
        return log

    @classmethod
    def reopen(cls, path: Path) -> Self:
        """Carry on a log that `read_roster` has accepted."""
        try:
            log = cls(path, FileIO(path, "a"))
        except OSError as error:
            raise _unwritable(path, error) from None
        log._put(b"\n" + _stamped(_RESUMED))  # the newline ends a half-written line
        return log

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def write(self, events: Sequence[Event]) -> None:
        for event in events:
            keeps_score = isinstance(event, Seated | MatchChanged)
            if not keeps_score and self._file.tell() > CHATTER_BYTES:
                continue
            line = _encoded(to_line(event))
            if self._file.tell() + len(line) > MAX_BYTES:
                raise RefereeError(f"The game log {self.path} is full.")
            self._put(line, sync=keeps_score)

    def _put(self, data: bytes, sync: bool = False) -> None:
        try:
            while data:
                data = data[self._file.write(data) :]
            if sync:  # a flat battery must not lose the score either
                os.fsync(self._file.fileno())
        except OSError as error:
            raise _unwritable(self.path, error) from None


def logs_folder() -> Path:
    return data_folder() / "games"


def read_roster(path: Path) -> Roster:
    """The match as the log left it, with everything that could be undone."""
    header, *lines = _read(path).splitlines() or [b""]
    _check_header(path, _decoded(header))
    roster, torn = None, None
    for number, text in enumerate(lines, 2):
        line = _decoded(text)
        if line is None:
            torn = torn or (number if text.strip() else None)
            continue
        # A crash tears only the last line that it writes. Any other gap has lost some score.
        if torn and line.get("event") != _RESUMED["event"]:
            raise _damaged(path, torn)
        torn = None
        try:
            roster = follow(roster, line)
        except ValueError:
            raise _damaged(path, number) from None
    if roster is None:
        raise RefereeError(f"{path} has no match to resume: it ends before anyone was seated.")
    return roster


def unfinished_log() -> Path | None:
    """The latest log in the data folder that has a score, if its match has no winners yet."""
    for path, roster in _latest_matches():
        if roster.match.rounds_lost:
            return None if roster.match.is_over else path
    return None


def last_names() -> list[str]:
    """The names in the latest match in the data folder that had any, from left to right."""
    for _, roster in _latest_matches():
        if names := [line.name for line in roster.standings if roster.match.person(line.id).name]:
            return names
    return []


def _latest_matches() -> Iterator[tuple[Path, Roster]]:
    try:
        logs = sorted(logs_folder().glob("*.jsonl"), key=lambda path: -path.stat().st_mtime)
    except OSError:
        return
    for path in logs[:_LOGS_SEARCHED]:
        with suppress(RefereeError):
            yield path, read_roster(path)


def _create_dated() -> tuple[Path, FileIO]:
    logs_folder().mkdir(parents=True, exist_ok=True)
    paths = dated_names(logs_folder(), ".jsonl")
    while True:
        with suppress(FileExistsError):
            return (path := next(paths)), FileIO(path, "x")


def _read(path: Path) -> bytes:
    with open_input(path, "game log") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise RefereeError(
            f"{path} is too big for a game log: the limit is {MAX_BYTES / 1e6:g} MB."
        )
    return data


def _check_header(path: Path, header: Line | None) -> None:
    if header is None or header.get("log") != _HEADER["log"]:
        raise RefereeError(f"{path} is not a game log. Give a file that a live game wrote.")
    if header.get("format") != FORMAT:
        raise RefereeError(f"{path} is in a log format that this Referee cannot read. Upgrade it.")


def _stamped(line: Line) -> bytes:
    return _encoded({**line, "date": datetime.now().astimezone().isoformat(timespec="seconds")})


def _encoded(line: Line) -> bytes:
    return json.dumps(line, default=float).encode() + b"\n"


def _decoded(text: bytes) -> Line | None:
    try:
        line = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return line if isinstance(line, dict) else None


def _unwritable(path: Path, error: OSError) -> RefereeError:
    return RefereeError(f"Cannot write the game log {path}: {error.strerror}.")


def _damaged(path: Path, number: int) -> RefereeError:
    return RefereeError(
        f"{path} is damaged at line {number}. Keep only the lines before it to resume from there."
    )
