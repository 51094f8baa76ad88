"""`referee tune`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from time import sleep
from typing import TYPE_CHECKING, Annotated

from rich.progress import Progress
from typer import Argument, Exit, Option

from referee.base.errors import RefereeError
from referee.base.files import check_writable, whole_file
from referee.base.libraries import loading_libraries
from referee.base.wording import listed
from referee.cli import options, terminal
from referee.cli.page import Page
from referee.games.kits import gesture_for
from referee.match.plan import Plan
from referee.output.results import result_of
from referee.rules.house_rules import MAX_ROUNDS, HouseRules
from referee.run.planning import make_plan
from referee.settings.file import reset_settings, saved_settings_path
from referee.tuning.saving import SettingsFiles
from referee.tuning.sliders import SCALES

if TYPE_CHECKING:
    from referee.tuning.footage import Footage
    from referee.tuning.trace import Trace

USUAL_PORT = 7441  # beside the game's, so that both pages can be open

Video = Annotated[
    list[Path] | None,
    Argument(metavar="[VIDEO]...", help="A recording from each camera. Without one, it is live."),
]
Camera = Annotated[
    list[str] | None,
    Option("--camera", metavar="CAMERA", help="Each camera's number or address.  [default: 0]"),
]
Losers = Annotated[
    str | None, Option("--losers", metavar="SEATS", help="Who really lost each round, as in 2,,4.")
]
Save = Annotated[
    Path | None,
    Option(
        "--save",
        metavar="FILE",
        help="Where to save the settings. With --losers, fit them and exit, without the page.",
    ),
]
Csv = Annotated[Path | None, Option("--csv", metavar="FILE", help="Export the traces, and exit.")]
Reset = Annotated[bool, Option("--reset", help="Set your saved settings aside, and exit.")]
Port = Annotated[
    int | None,
    Option("--port", metavar="N", min=0, max=65535, help="The page's port.  [default: 7441]"),
]


def tune(
    videos: Video = None,
    camera: Camera = None,
    game: options.GameName = None,
    players: options.Players = None,
    lives: options.Lives = None,
    word: options.Word = None,
    rounds: options.Rounds = None,
    ignore: options.Ignore = None,
    losers: Losers = None,
    save: Save = None,
    csv: Csv = None,
    reset: Reset = False,
    port: Port = None,
    no_browser: options.NoBrowser = False,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Tune the thresholds by looking, or by saying who really lost."""
    if reset:
        if videos or camera or losers or save or csv or settings or as_json:
            raise RefereeError("Give --reset on its own: `referee tune --reset`.")
        _reset()
        return
    _check_outputs(videos or [], settings, save, csv)
    files = SettingsFiles(settings, save)
    plan = make_plan(
        game or options.DEFAULT_GAME,
        players=players,
        lives=lives,
        word=word,
        rounds=rounds,
        ignore=options.ignored_seats(ignore),
        losers=options.parse_seats(losers or "", "--losers"),
        settings=options.load_settings(files.source),
        fewest_names=1,  # one child may have the camera to themselves
    )
    if plan.game not in SCALES:
        raise RefereeError(f"The tuner is for {' and '.join(SCALES)}, not {plan.game}.")
    if losers is not None and not any(plan.losing_seats):
        raise RefereeError("--losers names nobody. Give a seat for each round, as in 2,,4.")
    page = Page(port, not no_browser)
    if not videos:
        if losers or csv or as_json:
            raise RefereeError("--losers, --csv and --json need a video: `referee tune VIDEO`.")
        if (lives, word, rounds) == (None, None, None):  # nobody drops out of a trial
            plan = replace(plan, rules=HouseRules(rounds=MAX_ROUNDS))
        _tune_live(options.cameras_or_usual(camera), plan, files, page)
        return
    if camera:
        raise RefereeError("Give a video or --camera, not both.")
    if save and not losers and (csv or as_json):
        raise RefereeError("--save needs --losers here, to say what the settings must agree with.")
    plan = replace(plan, source=listed(map(str, videos)))
    trace = _measure(videos, plan)
    if (losers and save) or csv or as_json:
        _without_page(trace, plan, files, csv, as_json)
    else:
        _tune_video(videos, trace, plan, files, page)


def _reset() -> None:
    if backup := reset_settings():
        terminal.say(f"The defaults apply again. Your settings are kept in {backup}.")
    else:
        terminal.say("You have no saved settings, so the defaults apply already.")


def _check_outputs(
    videos: list[Path], settings: Path | None, save: Path | None, csv: Path | None
) -> None:
    if save and save != saved_settings_path():  # whose folder is made when it is needed
        check_writable(save, videos)
    if csv:
        check_writable(csv, filter(None, [*videos, settings, saved_settings_path()]))
    if csv and csv.exists() and csv.suffix.lower() not in (".csv", ".txt"):
        raise RefereeError(f"{csv} already exists, and is not a CSV file. Give --csv a new name.")
    if save and csv and save.resolve() == csv.resolve():
        raise RefereeError("--save and --csv name the same file. Give each its own.")


def _measure(videos: list[Path], plan: Plan) -> Trace:
    with loading_libraries():
        gesture_for(plan.game)
        from referee.tuning.cache import trace_of
    # Even a short video gets a bar, since nothing else is printed until it is measured.
    is_hidden = not terminal.errors.is_interactive
    with Progress(console=terminal.errors, transient=True, disable=is_hidden) as bar:
        task = bar.add_task("Measuring, once", total=None)

        def show(time: float, duration: float | None) -> None:
            bar.update(task, completed=time, total=duration)

        trace = trace_of(videos, plan.game, show, terminal.warn)
    for warning in trace.warnings:
        terminal.warn(warning)
    return trace


def _without_page(
    trace: Trace, plan: Plan, files: SettingsFiles, csv: Path | None, as_json: bool
) -> None:
    from referee.tuning.corrections import Corrections
    from referee.tuning.export import as_csv
    from referee.tuning.rejudging import rejudge
    from referee.tuning.report import leftover, missing_round

    corrections = Corrections.of_losers(plan.losing_seats)
    judged = rejudge(trace, plan, corrections)
    if judged.problem:
        raise RefereeError(judged.problem)
    judged.check_seats(filter(None, plan.losing_seats))
    if warning := leftover(trace, judged):
        terminal.warn(warning)
    if files.save:
        plan = _fit_and_save(trace, plan, files, as_json)
        judged = rejudge(trace, plan, corrections)
    for warning in filter(None, (missing_round(loss, judged) for loss in corrections.losses)):
        terminal.warn(warning)
    if csv:
        with whole_file(csv) as draft:
            draft.write_bytes(as_csv(trace, judged, plan.settings))
        terminal.aside(f"The traces are in {csv}.", "dim")
    if as_json:
        terminal.say_json(result_of(judged.roster, trace.warnings).to_json())


def _fit_and_save(trace: Trace, plan: Plan, files: SettingsFiles, as_json: bool) -> Plan:
    from referee.tuning import report
    from referee.tuning.corrections import Corrections
    from referee.tuning.fitting import fit

    say = terminal.aside if as_json else terminal.say
    corrections = Corrections.of_losers(plan.losing_seats)
    fitted = fit(trace, plan, corrections)
    for loss in corrections.losses:
        said, before, after = report.comparison(fitted, loss)
        say(f"{said}. Before: {before}. {'After' if fitted.agrees else 'At best'}: {after}.")
    if not fitted.agrees:
        terminal.fail("\n".join(report.conclusion(fitted)) + " Nothing was saved.")
        raise Exit(1)
    for line in report.conclusion(fitted):
        say(line, "bold")
    files.keep(plan.game, plan.settings, fitted.settings)
    say(report.saved_words(files.target))
    return replace(plan, settings=fitted.settings)


def _tune_video(
    videos: list[Path], trace: Trace, plan: Plan, files: SettingsFiles, page: Page
) -> None:
    from referee.tuning.footage import VideoFootage
    from referee.tuning.rejudging import rejudge

    # With one or two people there is no game, but their traces are still worth a look.
    judged = rejudge(trace, plan)
    if judged.problem and not trace.people:
        raise RefereeError(judged.problem)
    judged.check_seats(filter(None, plan.losing_seats))
    with (
        closing(VideoFootage(videos, trace)) as footage,
        _page(footage, plan, files, page),
    ):
        _wait()


def _tune_live(cameras: list[str], plan: Plan, files: SettingsFiles, page: Page) -> None:
    with loading_libraries():
        from referee.run.feeds import feed_from
        from referee.run.ties.lags import Lags
        from referee.tuning.footage import LiveFootage
        from referee.video.frame import Frame
    video = feed_from(plan.game, cameras)
    footage = LiveFootage(plan.game, video.cameras)
    lags = Lags(footage.ring, video)
    with video, _page(footage, replace(plan, source=video.name), files, page):
        for item in video:
            footage.feed(item, video.backlog)
            if isinstance(item, Frame):
                lags.see(item)
        footage.run_out()
        _wait()  # a file that stood in for the camera has ended, but nothing is saved yet


@contextmanager
def _page(footage: Footage, plan: Plan, files: SettingsFiles, page: Page) -> Iterator[None]:
    from referee.web.server import LocalServer
    from referee.web.tune.app import make_app
    from referee.web.tune.tuner import Tuner

    app = make_app(Tuner(footage, plan, files))
    with suppress(KeyboardInterrupt), LocalServer(app, page.port, USUAL_PORT) as server:
        page.announce("The tuning page", server)
        yield


def _wait() -> None:
    while True:  # until Ctrl-C, which on Windows cannot interrupt a wait that has no end
        sleep(0.2)
