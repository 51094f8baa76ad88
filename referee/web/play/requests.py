"""What the page can ask for: {"do": NAME, ...fields}."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from referee.base.errors import RefereeError
from referee.match import commands
from referee.rules import actions
from referee.rules.games import Game


@dataclass(frozen=True)
class ChooseCamera:
    index: int  # in the list offered, so that the page can never name a file or an address


@dataclass(frozen=True)
class ChooseGame:
    game: Game


@dataclass(frozen=True)
class ChooseRules:
    lives: int | None = None
    word: str | None = None
    rounds: int | None = None


@dataclass(frozen=True)
class AnswerOffer:
    """Whether to carry on the unfinished match."""

    resume: bool


@dataclass(frozen=True)
class SetUpAgain:
    """Go back to the set-up, with the same people."""


@dataclass(frozen=True)
class UseLastNames:
    """Give out last time's names, in last time's order."""


@dataclass(frozen=True)
class Practise:
    on: bool


@dataclass(frozen=True)
class MoveOn:
    """Leave the verdict or the deal screen: the cards are dealt."""


@dataclass(frozen=True)
class SaveFinish:
    """Write the last photo finish to a file."""


TableOrder = commands.Command | ChooseRules | UseLastNames | Practise | MoveOn
Order = TableOrder | ChooseCamera | ChooseGame | AnswerOffer | SetUpAgain | SaveFinish

_KINDS: dict[str, type[Order]] = {
    "camera": ChooseCamera,
    "game": ChooseGame,
    "rules": ChooseRules,
    "answer_offer": AnswerOffer,
    "set_up_again": SetUpAgain,
    "last_names": UseLastNames,
    "practise": Practise,
    "move_on": MoveOn,
    "save_finish": SaveFinish,
    "start": commands.Start,
    "early_race": commands.SettleEarlyRace,
    "redeal": commands.Redeal,
    "pause": commands.Pause,
    "resume": commands.Resume,
    "find_seats": commands.FindSeats,
    "pile": commands.PointOutPile,
    "vouch_for_pile": commands.VouchForPile,
    "join_newcomer": commands.JoinNewcomer,
    "score_by_hand": actions.ScoreByHand,
    "overrule": actions.Overrule,
    "false_start": actions.FalseStart,
    "void": actions.Void,
    "sit_out": actions.SitOut,
    "come_back": actions.ComeBack,
    "join": actions.Join,
    "leave": actions.Leave,
    "rename": actions.Rename,
    "change_seats": actions.ChangeSeats,
    "rematch": actions.Rematch,
    "undo": actions.Undo,
}


def read_order(body: bytes) -> Order:
    try:
        fields: Any = json.loads(body)
        kind = _KINDS[fields["do"]]
        order: Order = TypeAdapter(kind).validate_python(fields)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise RefereeError("I did not understand that. Reload the page and try again.") from None
    return order
