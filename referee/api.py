"""The public functions and types. A problem that the user can fix raises RefereeError."""

from collections import deque
from collections.abc import Generator, Iterable
from os import PathLike, fspath
from pathlib import Path

from referee.base.libraries import loading_libraries
from referee.match.events import Event
from referee.match.plan import Plan
from referee.match.standings import Score
from referee.output.inspection import Inspection
from referee.output.results import Player, Position, Result, Round, Signal, round_in
from referee.output.scores import Scores, saved_scores, scores_in
from referee.run.live import LiveGame
from referee.run.planning import game_named, make_plan
from referee.run.replay import replay_file
from referee.settings.file import settings_in_force
from referee.settings.thresholds import Settings

__all__ = [
    "Inspection",
    "Player",
    "Position",
    "Result",
    "Round",
    "Score",
    "Scores",
    "Settings",
    "Signal",
    "inspect",
    "play",
    "replay",
    "scores",
]


def replay(
    video: str | PathLike[str] | Iterable[str | PathLike[str]],
    game: str = "pig",
    *,
    then: Iterable[str | PathLike[str]] = (),
    players: int | Iterable[str] | None = None,
    lives: int | None = None,
    word: str | None = None,
    rounds: int | None = None,
    ignore: Iterable[int] = (),
    losers: Iterable[int | str | None] = (),
    pile: Iterable[float] | None = None,
    settings: Settings | str | PathLike[str] | None = None,
) -> Result:
    """Referee a recording of "pig", "tongue" or "spoons", or a list with one from each camera.

    `then` has the files in which the recording goes on. `players` are names from left to right, as
    everyone first sits, or just their number. `lives`, `word` and `rounds` are the house rules.
    `ignore` has the seats of onlookers. `losers` has the family's own verdict for each round: a
    seat, a name, "void", or None to leave it to the camera. `pile` is X, Y, width and height, in
    pixels, of a box round the spoons, if they are not found.
    `settings` is a `Settings` or a TOML file.
    """
    plan = make_plan(
        game,
        players=players,
        lives=lives,
        word=word,
        rounds=rounds,
        ignore=ignore,
        losers=losers,
        pile=pile,
        settings=_settings(settings),
    )
    with loading_libraries():
        from referee.run.recording import one_game
    paths, timings = one_game(plan.game, _paths(video), _paths(then))
    return replay_file(paths, plan, timings=timings)


def inspect(
    file: str | PathLike[str],
    game: str = "pig",
    *,
    settings: Settings | str | PathLike[str] | None = None,
) -> Inspection:
    """Say what the referee sees in a photo or a clip of one or more people."""
    with loading_libraries():
        from referee.run.inspect import inspect_file
    return inspect_file(Path(file), game_named(game), _settings(settings))


def play(
    camera: int | str | PathLike[str] | Iterable[int | str | PathLike[str]] = 0,
    game: str = "pig",
    *,
    players: int | Iterable[str] | None = None,
    lives: int | None = None,
    word: str | None = None,
    rounds: int | None = None,
    ignore: Iterable[int] = (),
    pile: Iterable[float] | None = None,
    settings: Settings | str | PathLike[str] | None = None,
) -> Generator[Round, None, None]:
    """Referee live, giving each round as it is decided, until the match or the video ends.

    `camera` is an index, a stream URL, or a file to play at its own pace, or a list of them. It
    opens at the first step, and closes with the generator. The rest are as for `replay`.
    """
    plan = make_plan(
        game,
        players=players,
        lives=lives,
        word=word,
        rounds=rounds,
        ignore=ignore,
        pile=pile,
        settings=_settings(settings),
    )
    cameras = [camera] if isinstance(camera, int | str | PathLike) else camera
    return _live_rounds([fspath(c) if isinstance(c, PathLike) else str(c) for c in cameras], plan)


def scores(
    logs: str | PathLike[str] | Iterable[str | PathLike[str]] | None = None, *, group: str = ""
) -> Scores:
    """The standings over these game logs, or else over all that the group has saved."""
    return saved_scores(group) if logs is None else scores_in(_paths(logs))


def _live_rounds(cameras: list[str], plan: Plan) -> Generator[Round, None, None]:
    with loading_libraries():
        from referee.run.feeds import feed_from
    events: deque[Event] = deque()
    with LiveGame(feed_from(plan.game, cameras), plan, events.append) as game:
        for _ in game:
            while events:
                if played := round_in(events.popleft()):
                    yield played
            if game.engine.match.is_over:
                return


def _paths(given: str | PathLike[str] | Iterable[str | PathLike[str]]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))


def _settings(given: Settings | str | PathLike[str] | None) -> Settings:
    if given is None:
        return Settings()
    return given if isinstance(given, Settings) else settings_in_force(Path(given))[0]
