"""The list of commands."""

from typing import Annotated

import typer

import referee
from referee.cli import terminal
from referee.cli.check import check
from referee.cli.demo import demo
from referee.cli.inspect import inspect
from referee.cli.play import play
from referee.cli.replay import replay
from referee.cli.scores import scores
from referee.cli.tune import tune

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (demo, play, replay, scores, inspect, tune, check):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"referee {referee.__version__}")
        raise typer.Exit


@app.callback()
def _referee(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A webcam referee for the card games Pig, Tongue and Spoons. Try `referee demo` first."""
