"""What the page sends, as {"do": NAME, ...fields}: a host's command, or one of these."""

import json
from typing import Any, ClassVar

from referee.base.errors import RefereeError
from referee.match.commands import COMMANDS, Command, Named, from_json
from referee.rules.games import Game


class _Request(Named):
    by_name: ClassVar[dict[str, type["PageRequest"]]] = {**COMMANDS}


class ChooseCamera(_Request, name="camera"):
    index: int  # in the list offered, so that the page can never name a file or an address


class ChooseGame(_Request, name="game"):
    game: Game


class ChooseRules(_Request, name="rules"):
    lives: int | None = None
    word: str | None = None
    rounds: int | None = None


class AnswerOffer(_Request, name="answer_offer"):
    """Whether to carry on the unfinished match."""

    resume: bool


class SetUpAgain(_Request, name="set_up_again"):
    """Go back to the set-up, with the same people."""


class UseLastNames(_Request, name="last_names"):
    """Give out last time's names, in last time's order."""


class Practise(_Request, name="practise"):
    on: bool


class MoveOn(_Request, name="move_on"):
    """Leave the verdict or the deal screen: the cards are dealt."""


class SaveFinish(_Request, name="save_finish"):
    """Write the last photo finish to a file."""


GameRequest = Command | ChooseRules | UseLastNames | Practise | MoveOn
PageRequest = GameRequest | ChooseCamera | ChooseGame | AnswerOffer | SetUpAgain | SaveFinish


def read_request(body: bytes) -> PageRequest:
    try:
        fields: Any = json.loads(body)
        return from_json(_Request.by_name[fields["do"]], fields)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise RefereeError("I did not understand that. Reload the page and try again.") from None
