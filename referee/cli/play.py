"""`referee play`."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.cli import keyboard, options, terminal
from referee.cli.narrator import Narrator
from referee.cli.page import Page
from referee.cli.recording import recording
from referee.match.events import Event
from referee.match.log import GameLog, read_roster, unfinished_log
from referee.match.plan import Plan
from referee.output.results import round_in
from referee.run.live import LiveGame, LogOpener
from referee.run.planning import make_plan

Camera = Annotated[
    str,
    Option(
        "--camera",
        metavar="CAMERA",
        help="A camera's number, a stream's address, or a video to play at its own pace.",
    ),
]
NoPage = Annotated[bool, Option("--no-page", help="Stay in the terminal.")]
Log = Annotated[
    Path | None,
    Option("--log", metavar="FILE", help="A new file for the game log.  [default: data folder]"),
]
Resume = Annotated[
    Path | None, Option("--resume", metavar="FILE", help="Carry on the match in this game log.")
]
Record = Annotated[
    Path | None, Option("--record", metavar="FILE", help="Save the picture as a new MP4 video.")
]


def play(
    camera: Camera = "0",
    game: options.GameName = None,
    players: options.Players = None,
    lives: options.Lives = None,
    word: options.Word = None,
    rounds: options.Rounds = None,
    ignore: options.Ignore = None,
    pile: options.Pile = None,
    no_page: NoPage = False,
    port: options.Port = None,
    no_browser: options.NoBrowser = False,
    record: Record = None,
    log: Log = None,
    resume: Resume = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Referee a live game, on a page in your browser."""
    roster = read_roster(resume) if resume else None
    match = roster and roster.match
    plan = make_plan(
        game or (match.game if match else options.DEFAULT_GAME),
        players=players,
        lives=lives,
        word=word,
        rounds=rounds,
        ignore=options.ignored_seats(ignore),
        pile=pile,
        settings=options.load_settings(settings),
    )
    if match:
        if game and plan.game is not match.game:
            raise RefereeError(f"{resume} is a match of {match.game}. Leave out --game.")
        if (players, lives, word, rounds, ignore or None) != (None,) * 5:
            terminal.warn(f"The players and house rules are those in {resume}.")
        plan = Plan(match.game, match.rules, plan.settings, pile=plan.pile, resume=roster)
    open_log = _log_opener(log, resume)
    if no_page:
        _play_in_terminal(camera, plan, open_log, record, as_json)
        return
    with loading_libraries():
        from referee.web.play.game_night import GameNight
    night = GameNight(camera, plan, open_log, None if log or resume else unfinished_log())
    narrator = Narrator(None if as_json else terminal.say, plan.resume)
    with recording(record) as keep:
        Page(port, not no_browser).run(night, teller(narrator, as_json), keep)
    _say_goodbye(narrator, night.log_path, as_json)


def teller(narrator: Narrator, as_json: bool) -> Callable[[Event], None]:
    def tell(event: Event) -> None:
        narrator(event)  # first, so that Ctrl-C straight after the JSON finds the score up to date
        if as_json and (played := round_in(event)):
            terminal.say_json(played.to_json())

    return tell


def _log_opener(log: Path | None, resume: Path | None) -> LogOpener:
    if resume and (log is None or os.path.realpath(log) == os.path.realpath(resume)):
        return partial(GameLog.reopen, resume)
    if log:
        if os.path.lexists(log):
            raise RefereeError(
                f"{log} already exists. Carry it on with --resume, or pick a new name."
            )
        return partial(GameLog.create, log, copy_of=resume)
    return _default_log


def _default_log() -> GameLog | None:
    try:
        return GameLog.create()
    except RefereeError as error:  # nobody asked for this log, so it is no reason not to play
        terminal.warn(f"{error} The scores will not be saved: use --log FILE to keep them.")
        return None


def _play_in_terminal(
    camera: str, plan: Plan, open_log: LogOpener, record: Path | None, as_json: bool
) -> None:
    has_host = keyboard.has_keyboard()
    say = terminal.aside if as_json else terminal.say
    narrator = Narrator(say if has_host or not as_json else None, plan.resume)
    earlier = None if plan.resume else unfinished_log()

    game = LiveGame(camera, plan, teller(narrator, as_json), open_log)
    # Ctrl-C is how a live game is meant to end.
    with recording(record) as keep, suppress(KeyboardInterrupt), game:
        terminal.aside(f"Watching {game.video.name}. Face the camera, everyone.", "dim")
        if earlier:
            terminal.aside(f'To finish the last match instead, add --resume "{earlier}"', "dim")
        narrator.score("Carrying on from this score. Sit in the same order:")
        if has_host:
            keyboard.listen(game, narrator)
        for _ in game:
            keep(game.frame)
            # A host may yet undo the last round, or call a rematch.
            if game.engine.match.is_over and not has_host:
                break
    _say_goodbye(narrator, game.log.path if game.log else None, as_json)


def _say_goodbye(narrator: Narrator, log: Path | None, as_json: bool) -> None:
    roster = narrator.roster
    if roster and not roster.match.is_over:
        Narrator(terminal.aside if as_json else terminal.say, roster).score("The score so far:")
        if log and roster.match.rounds:
            terminal.aside(f'To carry on later, add --resume "{log}"', "dim")
