"""All printing. Text is never read as markup, and cannot steer the terminal."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console

from referee.base.catalogue import translated
from referee.base.names import printable

_out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
errors = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def prepare() -> None:
    """A console that cannot show a name shows question marks instead of failing."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def say(text: str = "", style: str | None = None) -> None:
    with _until_the_reader_leaves():
        _out.print(printable(translated(text)), style=style)


def say_json(value: dict[str, Any]) -> None:
    with _until_the_reader_leaves():
        print(json.dumps(value), flush=True)


def say_csv(text: str) -> None:
    """In UTF-8, with a mark for Excel if it would otherwise guess wrong."""
    with _until_the_reader_leaves():
        sys.stdout.buffer.write(text.encode("utf-8" if text.isascii() else "utf-8-sig"))
        sys.stdout.flush()


def aside(text: str = "", style: str | None = None) -> None:
    """Like `say`, on standard error."""
    errors.print(printable(translated(text)), style=style)


def warn(text: str) -> None:
    aside(text, "yellow")


def fail(text: str) -> None:
    for line in translated(text).splitlines():
        aside(line, "red")


@contextmanager
def _until_the_reader_leaves() -> Iterator[None]:
    try:
        yield
    except OSError as error:  # a closed pipe is EPIPE, but EINVAL on Windows
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            fail(f"Cannot write the output: {error.strerror}.")
        # Otherwise Python complains again when it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
