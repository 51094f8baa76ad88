"""The `referee` command. `app.py` lists the commands, and each has a module of its own."""

import os
import sys

from referee.base.errors import RefereeError

INTERRUPTED = 130  # the shell's status for Ctrl-C


def main() -> None:
    """Runs a command, and turns whatever goes wrong into a line or two."""
    try:
        _run()
    except KeyboardInterrupt:  # it can come while the command line is still being imported
        sys.exit(INTERRUPTED)


def _run() -> None:
    from referee.cli import terminal
    from referee.cli.app import app

    terminal.prepare()
    try:
        app(prog_name="referee")
    except Exception as error:
        if os.environ.get("REFEREE_DEBUG"):
            raise
        terminal.fail(str(error) if isinstance(error, RefereeError) else _surprise(error))
        sys.exit(1)


def _surprise(error: Exception) -> str:
    cause = f"{type(error).__name__}: {error}".partition("\n")[0]
    return f"Referee has a bug ({cause}). Set REFEREE_DEBUG=1 to get the details for a report."
