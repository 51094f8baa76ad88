"""The public functions and types. A problem that the user can fix raises RefereeError."""

from collections import deque
from collections.abc import Generator, Iterable
from os import PathLike
from pathlib import Path

from referee.base.libraries import loading_libraries
from referee.match.events import Event
from referee.match.plan import Plan
from referee.output.inspection import Inspection
from referee.output.results import Player, Result, Round, Signal, round_in
from referee.run.live import LiveGame
from referee.run.planning import game_named, make_plan
from referee.run.replay import replay_file
from referee.settings.file import settings_in_force
from referee.settings.thresholds import Settings

__all__ = [
    "Inspection",
    "Player",
    "Result",
    "Round",
    "Settings",
    "Signal",
    "inspect",
    "play",
    "replay",
]


def replay(
    video: str | PathLike[str],
    game: str = "pig",
    *,
    players: Iterable[str] | None = None,
    lives: int | None = None,
    word: str | None = None,
    rounds: int | None = None,
    ignore: Iterable[int] = (),
    losers: Iterable[int | None] = (),
    pile: Iterable[float] | None = None,
    settings: Settings | str | PathLike[str] | None = None,
) -> Result:
    """Referee a recording of "pig", "tongue" or "spoons".

    `players` are names from left to right. `lives`, `word` and `rounds` are the house rules.
    `ignore` has the seats of onlookers. `losers` has the family's own verdict for each round: a
    seat, or None to leave it to the camera. `pile` is X, Y, width and height, in pixels, of a box
    round the spoons, if they are not found. `settings` is a `Settings` or a TOML file.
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
    return replay_file(Path(video), plan)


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
    camera: int | str | PathLike[str] = 0,
    game: str = "pig",
    *,
    players: Iterable[str] | None = None,
    lives: int | None = None,
    word: str | None = None,
    rounds: int | None = None,
    ignore: Iterable[int] = (),
    pile: Iterable[float] | None = None,
    settings: Settings | str | PathLike[str] | None = None,
) -> Generator[Round, None, None]:
    """Referee live, giving each round as it is decided, until the match or the video ends.

    `camera` is an index, a stream URL, or a file to play at its own pace. It opens at the first
    step, and closes with the generator. The other arguments are those of `replay`.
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
    return _live_rounds(camera if isinstance(camera, int | str) else Path(camera), plan)


def _live_rounds(camera: int | str | Path, plan: Plan) -> Generator[Round, None, None]:
    events: deque[Event] = deque()
    with LiveGame(camera, plan, events.append) as game:
        for _ in game:
            while events:
                if played := round_in(events.popleft()):
                    yield played
            if game.engine.match.is_over:
                return


def _settings(given: Settings | str | PathLike[str] | None) -> Settings:
    if given is None:
        return Settings()
    return given if isinstance(given, Settings) else settings_in_force(Path(given))[0]
