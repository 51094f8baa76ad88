"""`referee replay`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from referee.base.catalogue import choose
from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.base.names import one_name
from referee.base.wording import phrase
from referee.cli import INTERRUPTED, options, terminal
from referee.cli.films import Films
from referee.cli.narrator import Narrator
from referee.cli.page import USUAL_PORT, Page
from referee.cli.progress import ProgressBar
from referee.match.events import Event
from referee.match.plan import Plan
from referee.run.planning import make_plan
from referee.run.replay import replay_file

if TYPE_CHECKING:
    from referee.output.line_up import LineUp

Videos = Annotated[
    list[Path], Argument(metavar="VIDEO...", help="A recording of the game, from each camera.")
]
Losers = Annotated[
    str,
    Option(
        "--losers",
        metavar="WHO",
        show_default=False,
        help="Who really lost each round, as in Bo,,4,-. A gap leaves that round to the camera, and"
        " - voids it.",
    ),
]
Annotate = Annotated[
    Path | None,
    Option("--annotate", metavar="OUT.mp4", help="Write the video with names and verdicts on it."),
]
Highlights = Annotated[
    Path | None,
    Option("--highlights", metavar="OUT.mp4", help="Write each race, with its slow-motion finish."),
]
RoundNumber = Annotated[
    int | None, Option("--round", metavar="N", min=1, help="With --highlights: just this round.")
]
Watch = Annotated[bool, Option("--watch", help="Take a second look at each round, on the page.")]
Then = Annotated[
    list[Path] | None,
    Option("--then", metavar="VIDEO", help="The recording's next file. Give it once for each."),
]
Faces = Annotated[
    Path | None,
    Option("--faces", metavar="OUT.png", help="Save a numbered picture of who was found."),
]


def replay(
    videos: Videos,
    then: Then = None,
    game: options.GameName = None,
    players: options.Players = None,
    lives: options.Lives = None,
    word: options.Word = None,
    rounds: options.Rounds = None,
    ignore: options.Ignore = None,
    pile: options.Pile = None,
    losers: Losers = "",
    annotate: Annotate = None,
    highlights: Highlights = None,
    number: RoundNumber = None,
    force: options.Force = False,
    watch: Watch = False,
    group: options.Group = "",
    port: options.Port = None,
    no_browser: options.NoBrowser = False,
    faces: Faces = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
    language: options.Language = None,
) -> None:
    """Referee a recording."""
    choose(language)
    plan = make_plan(
        game or options.DEFAULT_GAME,
        players=players,
        lives=lives,
        word=word,
        rounds=rounds,
        ignore=options.ignored_seats(ignore),
        losers=losers,
        pile=pile,
        settings=options.load_settings(settings),
    )
    films = Films(annotate, highlights, number)
    films.check([*videos, *(then or ())], force)
    if watch and (films.are_wanted or faces or as_json):
        raise RefereeError("--watch writes nothing. Leave out the other outputs.")
    if group and not watch:
        raise RefereeError("--group needs --watch, where the result is checked and then saved.")
    if watch:
        _watch(videos, then or [], replace(plan, group=one_name(group)), Page(port, not no_browser))
    else:
        referee_recording(videos, plan, as_json, films, faces, then or ())


def _watch(videos: list[Path], then: list[Path], plan: Plan, page: Page) -> None:
    with loading_libraries():
        from referee.run.recording import Recording, one_game
        from referee.web.play.app import make_app
        from referee.web.play.second_look import SecondLook
        from referee.web.server import LocalServer
    videos, timings = one_game(plan.game, videos, then)
    with Recording(videos, timings):  # so that a bad file is refused here
        look = SecondLook(videos, timings, plan)
    with suppress(KeyboardInterrupt), LocalServer(make_app(look), page.port, USUAL_PORT) as server:
        page.announce(phrase("The game"), server)
        look.run()


def referee_recording(
    videos: list[Path],
    plan: Plan,
    as_json: bool,
    films: Films | None = None,
    faces: Path | None = None,
    then: Sequence[Path] = (),
) -> None:
    with loading_libraries():
        from referee.run.recording import Recording, one_game
    videos, timings = one_game(plan.game, videos, then)
    narrator, progress = Narrator(None if as_json else terminal.say, is_live=False), ProgressBar()

    def tell(event: Event) -> None:
        progress.hide()
        narrator(event)

    try:
        with _line_up(faces, videos) as line_up, progress:
            run = partial(
                replay_file, videos, plan, tell, progress, line_up=line_up, timings=timings
            )
            again = partial(Recording, videos, timings)
            result = films.made(run, again, plan, progress) if films and films.are_wanted else run()
    except KeyboardInterrupt:
        # No JSON, since a program could take it for the whole match.
        say = terminal.aside if as_json else terminal.say
        Narrator(say, narrator.roster).score(phrase("Stopped. The score so far:"))
        raise Exit(INTERRUPTED) from None
    if as_json:
        terminal.say_json(result.to_json())
    elif not result.rounds:
        terminal.say()
        terminal.say(
            phrase("The video ends with no round settled. `referee inspect` shows each signal.")
        )
    elif not (result, *result.later_matches)[-1].winners:
        narrator.score(phrase("The video ends before the match is won. The score:"))


@contextmanager
def _line_up(out: Path | None, videos: list[Path]) -> Iterator["LineUp | None"]:
    """Saved even if the replay is refused, which is when it is most wanted."""
    if out is None:
        yield None
        return
    if out.suffix.lower() != ".png" or os.path.lexists(out):
        raise RefereeError(f"--faces needs a new name that ends in .png, and {out} is not one.")
    with loading_libraries():
        from referee.output.line_up import LineUp
    line_up = LineUp()
    try:
        yield line_up
    finally:
        if line_up.save(out, videos):
            terminal.aside(f"The numbered picture is in {out}.", "dim")
