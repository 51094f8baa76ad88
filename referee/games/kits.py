"""What each game asks a player to do, measured and dated behind one protocol."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from referee.base.errors import RefereeError
from referee.rules.games import Game

if TYPE_CHECKING:
    from referee.games.gesture.protocol import Gesture

# Named, not imported, so that listing the games does not load the models.
_SIGNS = {Game.PIG: ("pig.gesture", "Nose"), Game.TONGUE: ("tongue.gesture", "Tongue")}


def playable_games() -> tuple[Game, ...]:
    return (*_SIGNS, Game.SPOONS)


def sign_for(game: Game) -> Gesture:
    """The signal that is read from a face. Spoons has none: see `referee.signals.spoons`."""
    if game not in _SIGNS:
        raise RefereeError(
            "Spoons has no thresholds to tune. If its spoons are not found, raise the camera, or"
            " point them out with --pile X,Y,W,H in `play` or `replay`."
        )
    module, name = _SIGNS[game]
    sign: Gesture = getattr(import_module(f"referee.games.{module}"), name)()
    return sign
