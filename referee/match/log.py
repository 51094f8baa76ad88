"""The game log: every event as a line of JSON, on disk before the next one happens."""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from referee.base.errors import RefereeError
from referee.base.files import (
    cache_folder,
    dated_names,
    open_input,
    to_disk,
    whole_file,
)
from referee.match.events import Event, MatchChanged, Noted, Seated
from referee.match.groups import logs_folder
from referee.match.log_format import DECLINED, FORMAT, RESUMED, Line, Saved, follow, to_line
from referee.match.roster import Roster
from referee.match.standings import Matches

MAX_BYTES = 5_000_000  # a round takes about 1 kB, so this is thousands of rounds
CHATTER_BYTES = MAX_BYTES // 2  # past this only the scores are logged, to keep the log readable
_HEADER = {"log": "referee", "format": FORMAT}


class GameLog:
    """An open log, which no other may write to. Use `create` or `reopen`.

    What cannot be written waits in memory and goes in ahead of anything later, so that the file
    may fall behind but never has a hole.
    """

    def __init__(self, path: Path, mode: str) -> None:
        self.path = path
        self.fault: str | None = None  # why the file is behind, if it is
        self._unwritten = b""
        with ExitStack() as opened:
            opened.enter_context(_claimed(path))
            self._file = opened.enter_context(FileIO(path, mode))
            self._opened = opened.pop_all()

    @classmethod
    def create(cls, path: Path | None = None, copy_of: Path | None = None, group: str = "") -> Self:
        """A new log, by default in the user's data folder. It never replaces a file."""
        earlier = log_bytes(copy_of) if copy_of else None
        try:
            log = cls(path, "x") if path else cls._dated(logs_folder(group))
        except FileExistsError:
            raise RefereeError(f"{path} already exists. Pick a new name.") from None
        except OSError as error:
            raise RefereeError(_unwritable(path or logs_folder(group), error)) from None
        log._put(earlier + b"\n" + _stamped(event=RESUMED) if earlier else _stamped(**_HEADER))
        return log

    @classmethod
    def reopen(cls, path: Path) -> Self:
        """Carry on a log that `read_log` has accepted."""
        try:
            if json.detect_encoding(_read_as_saved(path)).startswith(("utf-16", "utf-32")):
                with _claimed(path), whole_file(path) as draft:  # or it would hold two encodings
                    draft.write_bytes(log_bytes(path))
            log = cls(path, "a")
        except OSError as error:
            raise RefereeError(_unwritable(path, error)) from None
        log._put(b"\n" + _stamped(event=RESUMED))  # the newline ends a half-written line
        return log

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._file.closed:
            self._put(b"")
            self._opened.close()

    def write(self, events: Sequence[Event]) -> None:
        """With none, it only tries to catch up."""
        for event in events:
            keeps_score = isinstance(event, Seated | MatchChanged | Noted)
            if keeps_score or (not self.fault and self._file.tell() < CHATTER_BYTES):
                self._put(_encoded(to_line(event)), keeps_score)
        self._put(b"")

    def start_again(self) -> None:
        """The times that follow are from 0 again."""
        self._put(_stamped(event=RESUMED))

    def decline(self) -> None:
        """Its match is not to be offered again."""
        self._put(_stamped(event=DECLINED), sync=True)

    @classmethod
    def _dated(cls, folder: Path) -> Self:
        folder.mkdir(parents=True, exist_ok=True)
        paths = dated_names(folder, ".jsonl")
        while True:
            with suppress(FileExistsError, _InUseError):
                return cls(next(paths), "x")

    def _put(self, data: bytes, sync: bool = False) -> None:
        self._unwritten += data
        if self._file.tell() + len(self._unwritten) > MAX_BYTES:
            self.fault = f"The game log {self.path} is full."
            return
        try:
            while self._unwritten:
                self._unwritten = self._unwritten[self._file.write(self._unwritten) :]
            if sync or self.fault:  # a flat battery must not lose the score either
                to_disk(self._file.fileno())
            self.fault = None
        except OSError as error:
            self.fault = _unwritable(self.path, error)


class _InUseError(RefereeError):
    """Another Referee has the log."""


def whole_log(events: Sequence[Event]) -> bytes:
    """Of a game that is over, and so is not to be offered for carrying on."""
    lines = (_encoded(to_line(event)) for event in events)
    return b"".join([_stamped(**_HEADER), *lines, _stamped(event=DECLINED)])


def is_in_use(path: Path) -> bool:
    try:
        with _claimed(path):
            return False
    except _InUseError:
        return True


def read_roster(path: Path) -> Roster:
    return read_log(path).roster


def read_log(path: Path) -> Saved:
    """The match as the log left it, with everything that could be undone."""
    if saved := follow_log(path, log_bytes(path), Matches()):
        return saved
    raise RefereeError(f"{path} has no match to resume: it ends before anyone was seated.")


def follow_log(path: Path, data: bytes, matches: Matches) -> Saved | None:
    header, *lines = data.splitlines() or [b""]
    _check_header(path, _decoded(header))
    saved, torn = None, None
    for number, text in enumerate(lines, 2):
        line = _decoded(text)
        if line is None:
            torn = torn or (number if text.strip() else None)
            continue
        # A crash tears only the last line that it writes. Any other gap has lost some score.
        if torn and line.get("event") != RESUMED:
            raise _damaged(path, torn)
        torn = None
        try:
            saved = follow(saved, line, matches)
        except ValueError:
            raise _damaged(path, number) from None
        except RefereeError as error:
            raise _damaged(path, number, f" {error}") from None
    return saved


def _claimed(path: Path) -> ExitStack:
    """The lock is elsewhere, as on Windows a locked file cannot even be read."""
    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()[:32]
    held = ExitStack()
    try:
        held.enter_context(FileLock(cache_folder() / "locks" / name, timeout=0, thread_local=False))
    except Timeout:
        raise _InUseError(f"{path} is in use by another Referee. Stop that one first.") from None
    except (
        OSError,
        RefereeError,
    ):  # with no cache folder, a log without a lock is better than none
        pass
    return held


def _read_as_saved(path: Path) -> bytes:
    with open_input(path, "game log") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise RefereeError(
            f"{path} is too big for a game log: the limit is {MAX_BYTES / 1e6:g} MB."
        )
    return data


def log_bytes(path: Path) -> bytes:
    """In UTF-8, whatever an editor has saved it as."""
    data = _read_as_saved(path)
    return data.decode(json.detect_encoding(data), "replace").encode()


def _check_header(path: Path, header: Line | None) -> None:
    if header is None or header.get("log") != _HEADER["log"]:
        raise RefereeError(f"{path} is not a game log. Give a file that a live game wrote.")
    version = str(header.get("format"))
    if version.isdecimal() and len(version) < 9 and int(version) > FORMAT:
        raise RefereeError(f"{path} is in a log format that this Referee cannot read. Upgrade it.")
    if version != str(FORMAT):
        raise RefereeError(f'{path} is damaged at line 1, which should have "format": {FORMAT}.')


def _stamped(**line: object) -> bytes:
    return _encoded({**line, "date": datetime.now().astimezone().isoformat(timespec="seconds")})


def _encoded(line: Line) -> bytes:
    return json.dumps(line, default=float).encode() + b"\n"


def _decoded(text: bytes) -> Line | None:
    """Someone who mends a line by hand may use capitals."""
    try:
        line = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(line, dict):
        return None
    line = {key.lower(): value for key, value in line.items()}
    return line | {key: str(line[key]).strip().lower() for key in {"event", "action"} & set(line)}


def _unwritable(path: Path, error: OSError) -> str:
    return f"Cannot write the game log {path}: {error.strerror}."


def _damaged(path: Path, number: int, why: str = "") -> RefereeError:
    return RefereeError(
        f"{path} is damaged at line {number}.{why} Keep only the lines before it to resume from"
        " there."
    )
