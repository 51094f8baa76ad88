"""What each game asks a player to do, measured and dated behind one protocol."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from referee.errors import RefereeError
from referee.rules.games import Game

if TYPE_CHECKING:
    from referee.signals.protocol import Sign

# Named, not imported, so that listing the games does not load the models.
_SIGNS = {Game.PIG: ("nose", "Nose"), Game.TONGUE: ("tongue", "Tongue")}


def playable_games() -> tuple[Game, ...]:
    return tuple(_SIGNS)


def sign_for(game: Game) -> Sign:
    if game not in _SIGNS:
        raise RefereeError(f"I cannot referee {game} yet. Choose {' or '.join(_SIGNS)}.")
    module, name = _SIGNS[game]
    sign: Sign = getattr(import_module(f"{__name__}.{module}"), name)()
    return sign
