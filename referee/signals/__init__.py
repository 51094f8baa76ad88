"""What each game asks a player to do, measured and dated behind one protocol."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from referee.errors import RefereeError
from referee.rules.games import Game

if TYPE_CHECKING:
    from referee.signals.protocol import Sign

# Named, not imported, so that listing the games does not load the models.
_SIGNS = {Game.PIG: ("nose", "Nose"), Game.TONGUE: ("tongue.sign", "Tongue")}


def playable_games() -> tuple[Game, ...]:
    return (*_SIGNS, Game.SPOONS)


def sign_for(game: Game) -> Sign:
    """The signal that is read from a face. Spoons has none: see `referee.signals.spoons`."""
    if game not in _SIGNS:
        raise RefereeError(
            "Spoons has no thresholds to tune. If its spoons are not found, raise the camera, or"
            " point them out with --pile X,Y,W,H in `play` or `replay`."
        )
    module, name = _SIGNS[game]
    sign: Sign = getattr(import_module(f"{__name__}.{module}"), name)()
    return sign
