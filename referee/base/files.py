"""Reading the files that people bring, and writing ours whole or not at all."""

import json
import locale
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from io import BufferedReader
from itertools import count
from pathlib import Path

import platformdirs

from referee.base.addresses import refuse_address
from referee.base.errors import RefereeError
from referee.base.names import printable

_RENAME_TRIES = 5


def config_folder() -> Path:
    """Where the saved settings live. Like the two folders below, it may not exist yet."""
    return _own_folder("", platformdirs.user_config_path)


def data_folder() -> Path:
    """For what the user would miss, such as game logs."""
    return _own_folder("data", platformdirs.user_data_path)


def cache_folder() -> Path:
    """For what can be worked out again."""
    return _own_folder("cache", platformdirs.user_cache_path)


def open_input(path: Path, what: str) -> BufferedReader:
    """Opens a file to read. `what` is its kind, for the error: "video", "settings file"."""
    refuse_address(str(path))
    name = printable(path)
    try:
        if path.is_dir():
            raise RefereeError(f"{name} is a folder, not a {what}. Name a file inside it.")
        if path.exists() and not path.is_file():  # opening a pipe could wait for ever
            raise RefereeError(f"{name} is not an ordinary file. Save the {what} as one first.")
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise RefereeError(f"There is no {what} at {name}. Check the name and folder.") from None
    except OSError as error:
        raise RefereeError(f"Cannot read {name}: {_reason(error)}.") from None


def read_small_text(path: Path, what: str, limit: int) -> str:
    """A text file of at most `limit` bytes, however it was saved, with plain line ends."""
    with open_input(path, what) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise RefereeError(
            f"{printable(path)} is too large for a {what}: the limit is {limit / 1000:g} kB."
            " Check that it is the right file."
        )
    from bs4 import UnicodeDammit  # it takes the first that fits, where others guess at a language

    # Older Windows editors save in the machine's own code page.
    encodings = [json.detect_encoding(data), locale.getencoding(), "cp1252", "latin-1"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    if "\0" in text:
        raise RefereeError(
            f"{printable(path)} is not plain text, so it is not a {what}. Save it as UTF-8 text."
        )
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuses, before any long work, an output that cannot be written or would replace an input."""
    try:
        fault = _why_not_writable(Path(os.path.realpath(path)), inputs)
    except OSError as error:
        fault = _reason(error)
    if fault:
        raise RefereeError(f"Cannot write {printable(path)}: {fault}.")


@contextmanager
def whole_file(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Gives a temporary path with the same suffix, which becomes `path` if the block succeeds."""
    check_writable(path, inputs)
    target = Path(os.path.realpath(path))  # write through a link, and keep the link
    draft = target.with_name(f".referee-{secrets.token_hex(6)}{path.suffix[:16]}")
    try:
        draft.touch(exist_ok=False)
        if target.exists():
            with suppress(OSError):  # memory cards and sticks have no permissions
                shutil.copymode(target, draft)
        yield draft
        with draft.open("rb+") as written:
            to_disk(written.fileno())  # else a power cut could leave an empty file in its place
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError):
            raise RefereeError(f"Cannot write {printable(path)}: {_reason(error)}.") from None
        raise
    for _ in range(_RENAME_TRIES):  # on Windows, a virus scanner opens a new file for a moment
        with suppress(OSError):
            draft.replace(target)
            return
        time.sleep(0.1)
    try:
        draft.replace(target)
    except OSError as error:
        raise RefereeError(
            f"Cannot write {printable(path)}: {_reason(error)}. It is kept as {printable(draft)}."
        ) from None


def to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where that stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # network drives have no such thing
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def check_new(path: Path, option: str, is_forced: bool) -> None:
    """Last week's party cannot be played again."""
    if os.path.lexists(path) and not is_forced:
        raise RefereeError(
            f"{printable(path)} already exists. Give {option} a new name, or add --force."
        )


def dated_names(folder: Path, suffix: str) -> Iterator[Path]:
    """Names for a file that is made now, each to be tried if the one before is taken."""
    stamp = datetime.now().strftime("%Y-%m-%d_%H-%M-%S")
    return (folder / f"{stamp}{f'_{n}' if n > 1 else ''}{suffix}" for n in count(1))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RefereeError(
            f"Cannot make the folder {printable(folder)}: {_reason(error)}."
        ) from None


def _own_folder(name: str, usual: Callable[..., Path]) -> Path:
    home = os.environ.get("REFEREE_HOME")
    try:
        return (Path(home, name) if home else usual("referee", appauthor=False)).expanduser()
    except RuntimeError:
        raise RefereeError(
            "This account has no home folder. Set REFEREE_HOME to a folder for Referee's files."
        ) from None


def _why_not_writable(target: Path, inputs: Iterable[Path]) -> str | None:
    if target.is_dir():
        return "it is a folder. Give a file name"
    if not target.parent.is_dir():
        return f"there is no folder {printable(target.parent)}. Make it first"
    if target.exists():
        if any(source.exists() and target.samefile(source) for source in inputs):
            return "that would replace the file being read. Choose another name"
        if not target.is_file():
            return "it is not an ordinary file. Choose another name"
        if not os.access(target, os.W_OK):
            return "it is read-only. Choose another name"
    if not os.access(target.parent, os.W_OK):
        return "its folder is read-only. Choose another folder"
    return None


def _reason(error: OSError) -> str:
    return (error.strerror or "the system refused").lower()


def camera_files(first: Path, cameras: int) -> list[Path]:
    """party.mp4, party-2.mp4 and so on."""
    return [first, *(first.with_stem(f"{first.stem}-{n}") for n in range(2, cameras + 1))]
