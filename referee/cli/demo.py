"""`referee demo`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from referee.base.bundled import sample_match, sample_ring
from referee.base.catalogue import choose
from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.base.wording import listed, phrase
from referee.cli import options, terminal
from referee.cli.narrator import Narrator
from referee.cli.page import Page
from referee.cli.play import teller
from referee.cli.replay import referee_recording
from referee.match.plan import Plan
from referee.rules.games import Game
from referee.run.planning import make_plan

Watch = Annotated[bool, Option("--watch", help="Play it on the page, in your browser.")]
Ring = Annotated[
    bool, Option("--ring", help="A round of Pig in a full circle, seen by three cameras.")
]
RING_PLAYERS = "6"  # its pictures do not overlap, so only a count shows that nobody is left out


def demo(
    game: options.GameName = None,
    players: options.Players = None,
    lives: options.Lives = None,
    word: options.Word = None,
    ring: Ring = False,
    watch: Watch = False,
    port: options.Port = None,
    no_browser: options.NoBrowser = False,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
    language: options.Language = None,
) -> None:
    """Referee a bundled match. Needs no camera."""
    choose(language)
    plan = make_plan(
        game or options.DEFAULT_GAME,
        players=players or (RING_PLAYERS if ring else None),
        lives=lives,
        word=word,
        settings=options.load_settings(settings),
    )
    if ring and plan.game is not Game.PIG:
        raise RefereeError("The bundled circle plays Pig. Leave out --game.")
    videos = sample_ring() if ring else [sample_match(plan.game)]
    if watch:
        _watch(videos, plan, Page(port, not no_browser), as_json)
        return
    if not as_json:
        files = listed(map(str, videos))
        terminal.say(phrase("Refereeing {files}, with rendered people.", files=files), "dim")
        terminal.say()
    referee_recording(videos, plan, as_json)
    if not as_json:
        terminal.say()
        terminal.say(
            phrase("Now try your own table: `referee play`, or `referee replay VIDEO`."), "dim"
        )


def _watch(videos: list[Path], plan: Plan, page: Page, as_json: bool) -> None:
    with loading_libraries():
        from referee.web.play.game_night import GameNight
    narrator = Narrator(None if as_json else terminal.say)
    page.run(GameNight(list(map(str, videos)), plan, by_itself=True), teller(narrator, as_json))
