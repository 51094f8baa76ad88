"""`referee demo`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from referee.base.bundled import sample_match
from referee.base.libraries import loading_libraries
from referee.cli import options, terminal
from referee.cli.narrator import Narrator
from referee.cli.page import Page
from referee.cli.play import teller
from referee.cli.replay import referee_recording
from referee.match.plan import Plan
from referee.run.planning import make_plan

Watch = Annotated[bool, Option("--watch", help="Play it on the page, in your browser.")]


def demo(
    game: options.GameName = None,
    players: options.Players = None,
    lives: options.Lives = None,
    word: options.Word = None,
    watch: Watch = False,
    port: options.Port = None,
    no_browser: options.NoBrowser = False,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Referee a bundled match. Needs no camera."""
    plan = make_plan(
        game or options.DEFAULT_GAME,
        players=players,
        lives=lives,
        word=word,
        settings=options.load_settings(settings),
    )
    video = sample_match(plan.game)
    if watch:
        _watch(video, plan, Page(port, not no_browser), as_json)
        return
    if not as_json:
        terminal.say(f"Refereeing {video}, a match between rendered people.", "dim")
        terminal.say()
    referee_recording(video, plan, as_json)
    if not as_json:
        terminal.say()
        terminal.say("Now try your own table: `referee play`, or `referee replay VIDEO`.", "dim")


def _watch(video: Path, plan: Plan, page: Page, as_json: bool) -> None:
    with loading_libraries():
        from referee.web.play.game_night import GameNight
    narrator = Narrator(None if as_json else terminal.say)
    page.run(GameNight(str(video), plan, by_itself=True), teller(narrator, as_json))
