"""`referee scores`."""

from dataclasses import astuple
from pathlib import Path
from typing import Annotated

from rich.cells import cell_len
from typer import Argument, Exit, Option

from referee.base.catalogue import choose, translated
from referee.base.errors import RefereeError
from referee.base.wording import phrase
from referee.cli import options, terminal
from referee.output.scores import Scores, saved_scores, scores_in

Logs = Annotated[
    list[Path] | None,
    Argument(metavar="[LOG]...", help="Game logs.  [default: all of the group's saved ones]"),
]
AsCsv = Annotated[bool, Option("--csv", help="Print only CSV, for a spreadsheet.")]
_HEADINGS = phrase("Name"), phrase("Matches"), phrase("Wins"), phrase("Rounds"), phrase("Losses")


def scores(
    logs: Logs = None,
    group: options.Group = "",
    as_json: options.AsJson = False,
    as_csv: AsCsv = False,
    language: options.Language = None,
) -> None:
    """Show the standings over saved games."""
    choose(language)
    if (logs and group) or (as_json and as_csv):
        raise RefereeError("Give logs or --group, and --json or --csv, but not both of either.")
    found = scores_in(logs) if logs else saved_scores(group)
    for warning in found.warnings:
        terminal.warn(warning)
    if logs and len(found.warnings) >= len(set(logs)):
        raise Exit(1)
    if as_json:
        terminal.say_json(found.to_json())
    elif as_csv:
        terminal.say_csv(found.to_csv())
    elif found.players:
        _show(found)
    else:
        terminal.say(phrase("No scores yet. Name the players and play a round."))


def _show(found: Scores) -> None:
    rows = [translated(_HEADINGS), *([*map(str, astuple(one))] for one in found.players)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for place, (name, *figures) in enumerate(rows):
        cells = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=True))
        line = "  ".join([name + " " * (widths[0] - cell_len(name)), *cells])
        terminal.say(line, None if place else "bold")
