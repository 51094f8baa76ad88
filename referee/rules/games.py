"""The three games, and how many can play."""

from enum import StrEnum

from referee.base.errors import RefereeError

MIN_PLAYERS = 3
MAX_PLAYERS = 13  # one rank each


class Game(StrEnum):
    """Which signal the players race to copy."""

    PIG = "pig"
    TONGUE = "tongue"
    SPOONS = "spoons"

    @property
    def allows_passing_on(self) -> bool:
        """Whether a player who has signalled may go on passing. In Pig that hand is busy."""
        return self is not Game.PIG


class RuleError(RefereeError, ValueError):
    """A move that the rules do not allow."""
