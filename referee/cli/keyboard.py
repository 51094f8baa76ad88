"""Listens to the host's typing while the game goes on."""

import io
import os
import sys
from contextlib import suppress
from threading import Thread

from referee.base.errors import RefereeError
from referee.cli import terminal
from referee.cli.narrator import Narrator
from referee.cli.typed_commands import PHRASES, parse
from referee.run.live import LiveGame

_LONGEST_LINE = 4096  # bytes, as for the terminal itself


def has_keyboard() -> bool:
    """Whether standard input is a terminal that we may read. A background job may not."""
    if not sys.stdin or not sys.stdin.isatty():
        return False
    try:
        return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:  # not our controlling terminal, so job control does not apply
        return True


def listen(game: LiveGame, narrator: Narrator) -> None:
    terminal.aside("Type `help` for what you can tell me, such as `undo`. Ctrl-C stops.", "dim")
    Thread(target=_read_lines, args=(game, narrator), name="keyboard", daemon=True).start()


def obey(line: str, game: LiveGame, narrator: Narrator) -> None:
    with game.lock:
        match line.strip().lower():
            case "":
                pass
            case "help" | "?":
                _help()
            case "score":
                narrator.score()
            case "quit" | "exit":
                game.stop()
            case _:
                try:
                    game.command(parse(line, game.engine))
                except RefereeError as error:
                    terminal.fail(str(error))


def _read_lines(game: LiveGame, narrator: Narrator) -> None:
    # Unbuffered, since Python aborts at exit if a thread is waiting inside a buffered read.
    assert isinstance(sys.stdin.buffer, io.BufferedReader)
    with suppress(OSError, ValueError):  # the terminal has gone
        while typed := sys.stdin.buffer.raw.read(_LONGEST_LINE):
            for line in typed.decode(sys.stdin.encoding, "replace").splitlines():
                obey(line, game, narrator)


def _help() -> None:
    lines = [(f"{phrase.words} {phrase.takes}", phrase.does) for phrase in PHRASES]
    for usage, does in (*lines, ("score", "Show the score"), ("quit", "Stop")):
        terminal.aside(f"  {usage:<22}{does}")
    terminal.aside("  WHO is a name, the start of one, or a seat number.")
