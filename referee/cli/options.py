"""The options that several commands share."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from typer import Option

from referee.base.addresses import refuse_address
from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.cli import terminal
from referee.settings.file import settings_in_force
from referee.settings.thresholds import Settings

GameName = Annotated[
    str | None,
    Option("--game", metavar="pig|tongue|spoons", help="Which game.  [default: pig]"),
]
Players = Annotated[
    str | None,
    Option(
        "--players",
        metavar="NAMES|N",
        help='From left to right as they first sit, as in "Anna,Bo,Cy", or just how many.',
    ),
]
Lives = Annotated[
    int | None,
    Option("--lives", metavar="N", help="Lives for each player. Three spell PIG.  [default: 1]"),
]
Word = Annotated[
    str | None,
    Option("--word", metavar="WORD", help="A word for losers to spell, a letter for each life."),
]
Rounds = Annotated[
    int | None,
    Option("--rounds", metavar="N", help="Play N rounds with nobody out; fewest losses wins."),
]
Ignore = Annotated[
    list[str] | None,
    Option("--ignore", metavar="SEAT", help="An onlooker's seat. May be given more than once."),
]
Pile = Annotated[
    str | None,
    Option("--pile", metavar="X,Y,W,H", help="In Spoons: a box round the spoons, in pixels."),
]
SettingsFile = Annotated[
    Path | None,
    Option("--settings", metavar="FILE", help="A TOML file to use instead of your saved settings."),
]
Port = Annotated[
    int | None,
    Option("--port", metavar="N", min=0, max=65535, help="The page's port.  [default: 7440]"),
]
Group = Annotated[
    str,
    Option("--group", metavar="NAME", show_default=False, help="Whose standings, such as club."),
]
Language = Annotated[
    str | None,
    Option("--lang", metavar="en|lv", help="The language that the players read and hear."),
]
NoBrowser = Annotated[bool, Option("--no-browser", help="Only print the page's address.")]
Force = Annotated[bool, Option("--force", help="Replace a video that is already there.")]
AsJson = Annotated[bool, Option("--json", help="Print only JSON on standard output.")]

DEFAULT_GAME = "pig"


def load_settings(given: Path | None) -> Settings:
    settings, path = settings_in_force(given)
    if given is None and path is not None:
        terminal.aside(f"Using your saved settings, from {path}.", "dim")
    return settings


def cameras_or_usual(given: list[str] | None) -> list[str]:
    with loading_libraries():
        from referee.video.devices import usual_camera
    return given or [usual_camera()]


def parse_seats(text: str, option: str) -> list[int | None]:
    """The seats in a list such as "2,,4", with None for each gap."""
    parts = [part.strip() for part in text.split(",")]
    for part in parts:
        if part and not (part.isdecimal() and len(part) <= 3):
            raise RefereeError(f"{option} takes seat numbers, as in 2,4, and {part!r} is not one.")
    return [int(part) if part else None for part in parts]


def ignored_seats(texts: Iterable[str] | None) -> list[int]:
    seats = (seat for text in texts or () for seat in parse_seats(text, "--ignore"))
    return [seat for seat in seats if seat is not None]


def refuse_stray_addresses(arguments: list[str]) -> None:
    """Before they are parsed, as the parser quotes whatever it cannot place."""
    for before, argument in pairwise(["", *arguments]):
        if before != "--camera" and not argument.startswith("--camera="):
            refuse_address(argument)
