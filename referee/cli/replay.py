"""`referee replay`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from referee.base.libraries import loading_libraries
from referee.cli import INTERRUPTED, options, terminal
from referee.cli.narrator import Narrator
from referee.cli.progress import ProgressBar
from referee.match.events import Event
from referee.match.plan import Plan
from referee.output.results import Result
from referee.run.planning import make_plan
from referee.run.replay import replay_file

Losers = Annotated[
    str,
    Option(
        "--losers",
        metavar="SEATS",
        show_default=False,
        help="Who really lost each round, as in 2,,4. A gap leaves that round to the camera.",
    ),
]
Annotate = Annotated[
    Path | None,
    Option("--annotate", metavar="OUT.mp4", help="Write the video with names and verdicts on it."),
]


def replay(
    video: Annotated[Path, Argument(metavar="VIDEO", help="A recording of the game.")],
    game: options.GameName = None,
    players: options.Players = None,
    lives: options.Lives = None,
    word: options.Word = None,
    rounds: options.Rounds = None,
    ignore: options.Ignore = None,
    pile: options.Pile = None,
    losers: Losers = "",
    annotate: Annotate = None,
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
        pile=pile,
        settings=options.load_settings(settings),
    )
    referee_recording(video, plan, as_json, annotate)


def referee_recording(video: Path, plan: Plan, as_json: bool, annotate: Path | None = None) -> None:
    narrator, progress = Narrator(None if as_json else terminal.say), ProgressBar()

    def tell(event: Event) -> None:
        progress.hide()
        narrator(event)

    try:
        with progress:
            if annotate:
                result = _replay_and_annotate(video, plan, tell, progress, annotate)
            else:
                result = replay_file(video, plan, tell, progress)
    except KeyboardInterrupt:
        # No JSON, since a program could take it for the whole match.
        say = terminal.aside if as_json else terminal.say
        Narrator(say, narrator.roster).score("Stopped. The score so far:")
        raise Exit(INTERRUPTED) from None
    if as_json:
        terminal.say_json(result.to_json())
    elif not result.rounds:
        terminal.say()
        terminal.say("The video ends with no round settled. `referee inspect` shows each signal.")
    elif not result.winners:
        narrator.score("The video ends before the match is won. The score:")


def _replay_and_annotate(
    video: Path, plan: Plan, tell: Callable[[Event], None], progress: ProgressBar, out: Path
) -> Result:
    with loading_libraries():
        from referee.output.annotated_video import annotate
        from referee.output.annotations import Annotations
        from referee.output.lettering import can_draw
        from referee.video.writer import VideoWriter
    notes = Annotations()
    with VideoWriter(out, [video]) as writer:  # first, so that a bad name is refused at once
        for text in (*plan.names, plan.rules.word):
            if not can_draw(text):
                terminal.warn(f"No font here has all of {text}. Install Noto's fonts to show it.")
        result = replay_file(video, plan, tell, progress, notes)
        annotate(video, notes, writer, progress)
    progress.hide()
    terminal.aside(f"The annotated video is in {out}.", "dim")
    return result
