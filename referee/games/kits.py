"""Each game's parts. They are imported when asked for, as they load the vision libraries."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from referee.base.errors import RefereeError
from referee.games.protocols import Judge, Observer, PhotoReading
from referee.rules.games import Game
from referee.settings.thresholds import Settings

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
    kept_seconds: float = 3.0  # of video: a slow reach, the hold, and the wait for the verdict
    players_lunge: bool = False


def kit_for(game: Game) -> Kit:
    if game is Game.SPOONS:
        from referee.games.spoons.judge import SpoonsJudge
        from referee.games.spoons.observer import SpoonsObserver, read_spoons

        # A verdict waits for the last spoon to be laid down.
        return Kit(SpoonsObserver, lambda _: SpoonsJudge(), read_spoons, 4.0, players_lunge=True)
    from referee.games.gesture.judge import GestureJudge
    from referee.games.gesture.observer import GestureObserver, read_faces

    gesture = gesture_for(game)
    return Kit(
        partial(GestureObserver, gesture),
        partial(GestureJudge, gesture),
        partial(read_faces, gesture),
    )


def gesture_for(game: Game) -> Gesture:
    if game is Game.PIG:
        from referee.games.pig.gesture import Nose

        return Nose()
    if game is Game.TONGUE:
        from referee.games.tongue.gesture import Tongue

        return Tongue()
    raise RefereeError(f"{game.title()} has no thresholds to tune.")
