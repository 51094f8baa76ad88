"""Everything that the host can say. The page, the terminal and the log all use these.

An `Action` changes the roster, so it is logged and can be undone. The rest steer the round. The
log uses these names, and `loser`, `player`, `name`, `seating` and `rules` as its keys.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, TypeVar, cast, dataclass_transform

from pydantic import TypeAdapter

from referee.games.pile import Box
from referee.people.sighting import TrackId
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.rules.verdict import PersonId, Verdict

Seating = tuple[PersonId | None, ...]  # who has each seat; None for an onlooker


@dataclass_transform(frozen_default=True)
class Named:
    """Each subclass is a frozen dataclass, listed in its family's `by_name` under its `kind`."""

    kind: ClassVar[str]
    by_name: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, name: str | None = None) -> None:
        if name:
            cls.kind, cls.by_name[name] = name, dataclass(frozen=True)(cls)


class _Command(Named):
    by_name: ClassVar[dict[str, type["Command"]]] = {}


COMMANDS = _Command.by_name


class ScoreByHand(_Command, name="score_by_hand"):
    """Score a round that the camera did not judge."""

    loser: PersonId


class Overrule(_Command, name="overrule"):
    """Give the last round to this loser, whatever the camera said."""

    loser: PersonId


class FalseStart(_Command, name="false_start"):
    """The last round is lost by whoever signalled first without four of a kind."""

    player: PersonId | None = None  # needed when the camera cannot say who was first


class Void(_Command, name="void"):
    """Nobody loses the last round."""


class SitOut(_Command, name="sit_out"):
    """Miss the coming rounds, keeping the score."""

    player: PersonId


class ComeBack(_Command, name="come_back"):
    player: PersonId


class Join(_Command, name="join"):
    """Deal in an onlooker or a newcomer."""

    track: TrackId
    name: str = ""
    stays_level: bool = True  # with the worst off, if the last round's loser is then changed


class Leave(_Command, name="leave"):
    """Become an onlooker."""

    player: PersonId


class Rename(_Command, name="rename"):
    player: PersonId
    name: str  # if empty, they go by their seat


class ChangeSeats(_Command, name="change_seats"):
    """The names were on the wrong faces. `Identify` works this out."""

    seating: Seating


class ChangeRules(_Command, name="change_rules"):
    rules: HouseRules


class ChangeGame(_Command, name="change_game"):
    game: Game


class Rematch(_Command, name="rematch"):
    """Start again with everyone who has not left."""


class Undo(_Command, name="undo"):
    """Take back the latest action."""


class ScoreVerdict(_Command, name="judge"):
    """The camera's action: score a round by its verdict."""

    verdict: Verdict
    loser: PersonId | None = None  # the host's word, where it is known beforehand


class FacesFound(_Command, name="renumber"):
    """The camera's action: these are the seats now. That is a fact, so undo leaves it be."""

    tracks: tuple[TrackId, ...]
    seating: Seating


class Start(_Command, name="start"):
    """End set-up, and play with the people found so far."""


class Dealt(_Command, name="dealt"):
    """The cards are dealt: signals count from now."""


class SettleEarlyRace(_Command, name="early_race"):
    """Say whether the race that was seen during the deal was a real round."""

    counts: bool


class Redeal(_Command, name="redeal"):
    """Void the round in progress."""


class Pause(_Command, name="pause"):
    """Void the round in progress, and judge nothing until `Resume`."""


class Resume(_Command, name="resume"):
    """Go on after a pause."""


class Confer(_Command, name="confer"):
    """Judge nothing while the host is making up their mind, and deal afresh afterwards."""

    on: bool


class SetUp(_Command, name="set_up"):
    """Go back to set-up, until `Start`."""


class Identify(_Command, name="identify"):
    """Say who each of these faces is, or with None that it is no player's."""

    tracks: tuple[TrackId, ...]
    players: tuple[PersonId | None, ...]


class VouchForPlayers(_Command, name="all_here"):
    """Every player's face has been found, whoever else may be in the picture."""


class PointOutPile(_Command, name="pile"):
    """Say where the spoons are, or with no box leave that to the camera again."""

    box: Box | None = None


class PointOutSpoon(_Command, name="spoon"):
    """There is one here, in pixels, that the camera has missed."""

    x: float
    y: float


class VouchForPile(_Command, name="vouch_for_pile"):
    """The right number of spoons is there, whatever the camera counts."""


class FitToPractice(_Command, name="fit_to_practice"):
    """Give them thresholds of their own, if the signal that they are showing needs it."""

    player: PersonId


Action = (
    ScoreByHand | Overrule | FalseStart | Void | SitOut | ComeBack | Join | Leave | Rename
    | ChangeSeats | ChangeRules | ChangeGame | Rematch | Undo | ScoreVerdict | FacesFound
)  # fmt: skip
Command = (
    Action | Start | Dealt | SettleEarlyRace | Redeal | Pause | Resume | Identify | VouchForPlayers
    | PointOutPile | VouchForPile | FitToPractice | Confer | SetUp | PointOutSpoon
)  # fmt: skip

_Read = TypeVar("_Read")
_reader = cache(TypeAdapter)  # each takes milliseconds to build


def from_json(kind: type[_Read], fields: Mapping[str, Any]) -> _Read:
    """Raises ValueError if they do not fit. Keys that it does not know are passed over."""
    return cast(_Read, _reader(cast(type, kind)).validate_python(fields))
