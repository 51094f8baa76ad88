"""What the host can tell the pipeline: the match's own actions, and these."""

from dataclasses import dataclass

from referee.games.pile import Box
from referee.rules.actions import Action
from referee.settings.thresholds import Settings


@dataclass(frozen=True)
class Start:
    """End set-up, and play with the people found so far."""


@dataclass(frozen=True)
class Dealt:
    """The cards are dealt: signals count from now."""


@dataclass(frozen=True)
class SettleEarlyRace:
    """Say whether the race that was seen during the deal was a real round."""

    counts: bool


@dataclass(frozen=True)
class Redeal:
    """Void the round in progress."""


@dataclass(frozen=True)
class Pause:
    """Void the round in progress, and judge nothing until `Resume`."""


@dataclass(frozen=True)
class Resume:
    """Go on after a pause."""


@dataclass(frozen=True)
class FindSeats:
    """Look for the players afresh, after the chairs or the camera have moved."""


@dataclass(frozen=True)
class JoinNewcomer:
    """Deal in someone who has sat down since the seats were numbered."""

    index: int = 0  # among the newcomers, from the left
    name: str = ""


@dataclass(frozen=True)
class PointOutPile:
    """Say where the spoons are, or with no box leave that to the camera again."""

    box: Box | None = None


@dataclass(frozen=True)
class VouchForPile:
    """The right number of spoons is there, whatever the camera counts."""


@dataclass(frozen=True)
class UseSettings:
    settings: Settings


Command = (
    Action
    | Start
    | Dealt
    | SettleEarlyRace
    | Redeal
    | Pause
    | Resume
    | FindSeats
    | JoinNewcomer
    | PointOutPile
    | VouchForPile
    | UseSettings
)
