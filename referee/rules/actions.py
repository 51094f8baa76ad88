"""Everything that can change a match. Players are named by their id, never by their seat.

The game log saves these, so a field keeps its name and meaning for ever.
"""

from dataclasses import dataclass

from referee.rules.house_rules import HouseRules
from referee.rules.verdict import Verdict

Seating = tuple[int | None, ...]  # who is in seat 1, 2, ...; None for an onlooker


@dataclass(frozen=True)
class Judge:
    """Score a round by the camera's verdict."""

    verdict: Verdict
    loser: int | None = None  # the host's word, where it is known beforehand


@dataclass(frozen=True)
class ScoreByHand:
    """Score a round that the camera did not judge."""

    loser: int


@dataclass(frozen=True)
class Overrule:
    """Give the last round to this loser, whatever the camera said."""

    loser: int


@dataclass(frozen=True)
class FalseStart:
    """The last round is lost by whoever signalled first without four of a kind."""

    player: int | None = None  # needed when the camera cannot say who was first


@dataclass(frozen=True)
class Void:
    """Nobody loses the last round."""


@dataclass(frozen=True)
class SitOut:
    """Miss the coming rounds, keeping the score."""

    player: int


@dataclass(frozen=True)
class ComeBack:
    """Return from sitting out."""

    player: int


@dataclass(frozen=True)
class Join:
    """An onlooker joins, level with whoever is doing worst."""

    seat: int
    name: str = ""


@dataclass(frozen=True)
class Leave:
    """Become an onlooker."""

    player: int


@dataclass(frozen=True)
class Rename:
    """Name a player. With an empty name they go by their seat."""

    player: int
    name: str


@dataclass(frozen=True)
class ChangeSeats:
    """Players have moved, taking their names and scores with them."""

    seating: Seating


@dataclass(frozen=True)
class Renumber:
    """The camera has numbered the seats afresh. That is a fact, so undo leaves it be."""

    seating: Seating


@dataclass(frozen=True)
class ChangeRules:
    """Choose other house rules, before anyone has lost a round."""

    rules: HouseRules


@dataclass(frozen=True)
class Rematch:
    """Start again with everyone who has not left."""


@dataclass(frozen=True)
class Undo:
    """Take back the latest action."""


Action = (
    Judge
    | ScoreByHand
    | Overrule
    | FalseStart
    | Void
    | SitOut
    | ComeBack
    | Join
    | Leave
    | Rename
    | ChangeSeats
    | Renumber
    | ChangeRules
    | Rematch
    | Undo
)
