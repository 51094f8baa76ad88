"""Each game's parts. They are imported when asked for, as they load the vision libraries."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from referee.base.errors import RefereeError
from referee.base.wording import phrase
from referee.games.protocols import Judge, Observer, PhotoReading, Views
from referee.rules.games import Game
from referee.settings.thresholds import Settings
from referee.video.clock import MOST_CAMERAS

if TYPE_CHECKING:
    from referee.games.gesture.protocol import Gesture
    from referee.video.frame import Frame
    from referee.video.recent import RecentFrames
    from referee.vision.face import Face


@dataclass(frozen=True)
class Kit:
    observer: Callable[[RecentFrames], Observer[Any]]
    judge: Callable[[Settings], Judge[Any]]
    read_photo: Callable[[Frame, Sequence[Face], Sequence[Settings]], PhotoReading]
    kept_seconds: float = 0.9  # of video, for measuring to look back on
    players_lunge: bool = False
    views: Callable[[], Views[Any]] | None = None  # if the game can be seen by several cameras


def kit_for(game: Game) -> Kit:
    if game is Game.SPOONS:
        from referee.games.spoons.judge import SpoonsJudge
        from referee.games.spoons.observer import KEPT_SECONDS, SpoonsObserver, read_spoons

        return Kit(
            SpoonsObserver, lambda _: SpoonsJudge(), read_spoons, KEPT_SECONDS, players_lunge=True
        )
    from referee.games.gesture.judge import GestureJudge
    from referee.games.gesture.observer import GestureObserver, read_faces
    from referee.games.gesture.views import GestureViews

    gesture = gesture_for(game)
    return Kit(
        partial(GestureObserver, gesture),
        partial(GestureJudge, gesture),
        partial(read_faces, gesture),
        views=GestureViews,
    )


def gesture_for(game: Game) -> Gesture:
    if game is Game.PIG:
        from referee.games.pig.gesture import Nose

        return Nose()
    if game is Game.TONGUE:
        from referee.games.tongue.gesture import Tongue

        return Tongue()
    raise RefereeError(f"{game.title()} has no thresholds to tune.")


def check_cameras(game: Game, cameras: int) -> None:
    if cameras > 1 and game is Game.SPOONS:
        raise RefereeError(
            phrase(
                "Spoons is refereed from one camera, which sees the pile and every player."
                " Use only that one."
            )
        )
    if cameras > MOST_CAMERAS:
        raise RefereeError(
            phrase(
                "That makes {cameras} cameras, and the most is {most_cameras}.",
                cameras=cameras,
                most_cameras=MOST_CAMERAS,
            )
        )
