"""`referee replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from referee.cli import INTERRUPTED, options, terminal
from referee.cli.narrator import Narrator
from referee.cli.progress import ProgressBar
from referee.events import Event
from referee.plan import Plan
from referee.planning import make_plan
from referee.replaying import replay_file

Losers = Annotated[
    str,
    Option(
        "--losers",
        metavar="SEATS",
        show_default=False,
        help="Who really lost each round, as in 2,,4. A gap leaves that round to the camera.",
    ),
]


def replay(
    video: Annotated[Path, Argument(metavar="VIDEO", help="A recording of the game.")],
    game: options.GameName = None,
    players: options.Players = None,
    lives: options.Lives = None,
    word: options.Word = None,
    rounds: options.Rounds = None,
    ignore: options.Ignore = None,
    losers: Losers = "",
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Referee a recording."""
    plan = make_plan(
        game or options.DEFAULT_GAME,
        players=players,
        lives=lives,
        word=word,
        rounds=rounds,
        ignore=options.ignored_seats(ignore),
        losers=options.parse_seats(losers, "--losers"),
        settings=options.load_settings(settings),
    )
    referee_recording(video, plan, as_json)


def referee_recording(video: Path, plan: Plan, as_json: bool) -> None:
    narrator, progress = Narrator(None if as_json else terminal.say), ProgressBar()

    def tell(event: Event) -> None:
        progress.hide()
        narrator(event)

    try:
        with progress:
            result = replay_file(video, plan, tell, progress)
    except KeyboardInterrupt:
        # No JSON, since a program could take it for the whole match.
        say = terminal.aside if as_json else terminal.say
        Narrator(say, narrator.match).score("Stopped. The score so far:")
        raise Exit(INTERRUPTED) from None
    if as_json:
        terminal.say_json(result.to_json())
    elif not result.rounds:
        terminal.say()
        terminal.say("The video ends with no round settled. `referee inspect` shows each signal.")
    elif not result.winners:
        narrator.score("The video ends before the match is won. The score:")
