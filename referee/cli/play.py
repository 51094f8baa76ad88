"""`referee play`."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from referee.base.catalogue import choose
from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.base.names import one_name
from referee.base.wording import phrase
from referee.cli import keyboard, options, terminal
from referee.cli.narrator import Narrator
from referee.cli.page import Page
from referee.cli.recording import recording
from referee.cli.typed_commands import read_seats
from referee.match.events import Event
from referee.match.log import GameLog, read_log
from referee.match.past_logs import unfinished_log
from referee.match.plan import Plan, resumed
from referee.output.results import round_in
from referee.run.live import LiveGame
from referee.run.planning import make_plan
from referee.run.scribe import LogOpener, Scribe

if TYPE_CHECKING:
    from referee.video.frame import Frame

Camera = Annotated[
    list[str] | None,
    Option(
        "--camera",
        metavar="CAMERA",
        help="A camera's name or number, a stream's address, or a video to play at its own pace."
        " Give it once for each camera, or give `phones` to use only those."
        "  [default: the one last picked on the page, or 0]",
    ),
]
PhoneAddress = Annotated[
    str | None,
    Option("--phone-address", metavar="IP", help="This computer's address on the phones' Wi-Fi."),
]
NoPage = Annotated[bool, Option("--no-page", help="Stay in the terminal.")]
Log = Annotated[
    Path | None,
    Option("--log", metavar="FILE", help="A new file for the game log.  [default: data folder]"),
]
Resume = Annotated[
    Path | None, Option("--resume", metavar="FILE", help="Carry on the match in this game log.")
]
Seats = Annotated[
    str | None,
    Option("--seats", metavar="NAMES", help="With --resume: who now sits where, from the left."),
]
Record = Annotated[
    Path | None, Option("--record", metavar="FILE", help="Save each camera's picture as a new MP4.")
]


def play(
    camera: Camera = None,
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
    phone_address: PhoneAddress = None,
    record: Record = None,
    force: options.Force = False,
    group: options.Group = "",
    log: Log = None,
    resume: Resume = None,
    seats: Seats = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
    language: options.Language = None,
) -> None:
    """Referee a live game, on a page in your browser."""
    choose(language)
    if group and log:
        raise RefereeError("A group keeps its own logs. Give --group or --log, not both.")
    saved = read_log(resume) if resume else None
    roster = saved.roster if saved else None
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
    if saved and match:
        if game and plan.game is not match.game:
            raise RefereeError(f"{resume} is a match of {match.game}. Leave out --game.")
        if (players, lives, word, rounds, ignore or None) != (None,) * 5:
            terminal.warn(f"The players and house rules are those in {resume}.")
        plan = replace(resumed(saved.roster, saved.notes, plan.settings), pile=plan.pile)
    if seats is not None:
        if roster is None:
            raise RefereeError("--seats is for --resume. For a new match, use --players.")
        plan = replace(plan, seats=read_seats(roster, seats))
    plan = replace(plan, group=one_name(group))
    cameras = options.cameras_or_usual(camera)
    with (
        closing(Scribe(_log_opener(log, resume, plan.group))) as scribe,
        recording(record, force, cameras) as keep,
        _screen_on(),
    ):
        if no_page:
            narrator = _play_in_terminal(cameras, plan, scribe, keep, as_json)
        else:
            with loading_libraries():
                from referee.web.play.game_night import GameNight
            offer = None if log or resume else unfinished_log(plan.group)
            night = GameNight(cameras, plan, scribe, offer, phone_address=phone_address)
            narrator = Narrator(None if as_json else terminal.say, plan.resume)
            Page(port, not no_browser).run(night, teller(narrator, as_json), keep)
    _say_goodbye(narrator, scribe.path, as_json)


def teller(narrator: Narrator, as_json: bool) -> Callable[[Event], None]:
    def tell(event: Event) -> None:
        narrator(event)  # first, so that Ctrl-C straight after the JSON finds the score up to date
        if as_json and (played := round_in(event)):
            terminal.say_json(played.to_json())

    return tell


def _screen_on() -> AbstractContextManager[object]:
    """Nobody touches the laptop during a match."""
    from wakepy import keep

    return keep.presenting(on_fail="pass")


def _log_opener(log: Path | None, resume: Path | None, group: str) -> LogOpener:
    if resume and (log is None or os.path.realpath(log) == os.path.realpath(resume)):
        return partial(GameLog.reopen, resume)
    if log:
        if os.path.lexists(log):
            raise RefereeError(
                f"{log} already exists. Carry it on with --resume, or pick a new name."
            )
        return partial(GameLog.create, log, copy_of=resume)
    return partial(_default_log, group)


def _default_log(group: str) -> GameLog | None:
    try:
        return GameLog.create(group=group)
    except RefereeError as error:  # nobody asked for this log, so it is no reason not to play
        terminal.warn(f"{error} The scores will not be saved: use --log FILE to keep them.")
        return None


def _play_in_terminal(
    cameras: list[str],
    plan: Plan,
    scribe: Scribe,
    keep: Callable[["Frame | None"], None],
    as_json: bool,
) -> Narrator:
    has_host = keyboard.has_keyboard()
    say = terminal.aside if as_json else terminal.say
    narrator = Narrator(say if has_host or not as_json else None, plan.resume)
    earlier = None if plan.resume else unfinished_log(plan.group)

    ways = phrase("Type `seats`") if has_host else phrase("Carry on with --resume and --seats,")
    plan = replace(
        plan,
        seating_advice=phrase(
            "{ways} and their names from the left, with - for an onlooker.", ways=ways
        ),
        count_advice=phrase("Get every face in view, or type `all here`.")
        if has_host
        else plan.count_advice,
        picture_advice=" " + phrase("Without --no-page, you can see who I found."),
    )
    with loading_libraries():
        from referee.run.feeds import are_files, feed_from
    game = LiveGame(feed_from(plan.game, cameras), plan, teller(narrator, as_json), scribe)
    # Ctrl-C is how a live game is meant to end.
    with suppress(KeyboardInterrupt), game:
        terminal.aside(
            phrase("Watching {name}. Face the camera, everyone.", name=game.video.name), "dim"
        )
        if len(cameras) > 1 and not are_files(cameras):
            terminal.aside(
                phrase("Switch the light off and on, so that I can time the cameras."), "bold"
            )
        if earlier:
            terminal.aside(
                phrase(
                    'To finish the last match instead, add --resume "{earlier}"', earlier=earlier
                ),
                "dim",
            )
        narrator.score(phrase("Carrying on from this score:"))
        if has_host:
            keyboard.listen(game, narrator)
        for _ in game:
            keep(game.newest)
            # A host may yet undo the last round, or call a rematch.
            if game.engine.match.is_over and not has_host:
                break
    return narrator


def _say_goodbye(narrator: Narrator, log: Path | None, as_json: bool) -> None:
    roster = narrator.roster
    if roster and not roster.match.is_over:
        Narrator(terminal.aside if as_json else terminal.say, roster).score(
            phrase("The score so far:")
        )
        if log and roster.match.rounds:
            terminal.aside(phrase('To carry on later, add --resume "{log}"', log=log), "dim")
