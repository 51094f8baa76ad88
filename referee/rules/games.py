"""The three games, and how many can play."""

from enum import StrEnum

from referee.base.errors import RefereeError
from referee.base.wording import phrase

MIN_PLAYERS = 3
MAX_PLAYERS = 13  # one rank each


class Game(StrEnum):
    """Which signal the players race to copy."""

    PIG = "pig"
    TONGUE = "tongue"
    SPOONS = "spoons"

    @property
    def called(self) -> str:
        return _NAMES[self]

    @property
    def allows_passing_on(self) -> bool:
        """Whether a player who has signalled may go on passing. In Pig that hand is busy."""
        return self is not Game.PIG


_NAMES = {Game.PIG: phrase("Pig"), Game.TONGUE: phrase("Tongue"), Game.SPOONS: phrase("Spoons")}


class RuleError(RefereeError, ValueError):
    """A move that the rules do not allow."""
