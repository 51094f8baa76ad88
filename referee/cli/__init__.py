"""The `referee` command. `app.py` lists the commands, and each has a module of its own."""

import atexit
import gc
import os
import sys

from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.cli.endings import ending_gently

INTERRUPTED = 130  # the shell's status for Ctrl-C


def main() -> None:
    """Runs a command, and turns whatever goes wrong into a line or two."""
    atexit.register(gc.freeze)  # or Python spends a fifth of a second tidying up before it exits
    try:
        with ending_gently():
            _run()
    except KeyboardInterrupt:  # it can come while the command line is still being imported
        sys.exit(INTERRUPTED)


def _run() -> None:
    with loading_libraries():
        from referee.cli import terminal
        from referee.cli.app import app
        from referee.cli.options import refuse_stray_addresses

    terminal.prepare()
    try:
        refuse_stray_addresses(sys.argv[1:])
        app(prog_name="referee")
    except Exception as error:
        if os.environ.get("REFEREE_DEBUG"):
            raise
        terminal.fail(str(error) if isinstance(error, RefereeError) else _surprise(error))
        sys.exit(1)


def _surprise(error: Exception) -> str:
    cause = f"{type(error).__name__}: {error}".partition("\n")[0]
    return f"Referee has a bug ({cause}). Set REFEREE_DEBUG=1 to get the details for a report."
