"""What the page sends, as {"do": NAME, "turn": N, ...fields}: a host's command, or one of these."""

import json
from typing import Any, ClassVar

from referee.base.errors import RefereeError
from referee.base.wording import phrase
from referee.match.commands import COMMANDS, Command, Named, PointOutPile, PointOutSpoon, from_json


class _Request(Named):
    by_name: ClassVar[dict[str, type["PageRequest"]]] = {**COMMANDS}


class ChooseCamera(_Request, name="camera"):
    index: int  # in the list offered, so that the page can never name a file or an address


class AddPhone(_Request, name="add_phone"):
    """Listen on the home network, and show a code that lets one phone in."""


class RemovePhone(_Request, name="remove_phone"):
    number: int


class ChooseRules(_Request, name="rules"):
    lives: int | None = None
    word: str | None = None
    rounds: int | None = None


class AnswerOffer(_Request, name="answer_offer"):
    """Whether to carry on the unfinished match."""

    resume: bool


class NewMatch(_Request, name="new_match"):
    """Go back to set-up with the same people, and no score. It can be undone."""


class HoldPlay(_Request, name="hold"):
    """A tab has opened a dispute or a ruling, or has closed it."""

    tab: str
    on: bool


class UseLastNames(_Request, name="last_names"):
    """Give out last time's names, in last time's order."""


class Practise(_Request, name="practise"):
    on: bool


class MoveOn(_Request, name="move_on"):
    """Leave the verdict or the deal screen: the cards are dealt."""


class SaveFinish(_Request, name="save_finish"):
    """Write the last photo finish to a file."""


class LookAt(_Request, name="look_at"):
    index: int  # among a recording's rounds


class SaveScores(_Request, name="save_scores"):
    """Add a recording's matches to the standings."""


GameRequest = Command | ChooseRules | UseLastNames | Practise | MoveOn | NewMatch | HoldPlay
CameraRequest = ChooseCamera | AddPhone | RemovePhone
PageRequest = GameRequest | CameraRequest | AnswerOffer | SaveFinish | LookAt | SaveScores
# These mean the same on any screen.
AT_ANY_TIME = (HoldPlay, AddPhone, RemovePhone, SaveFinish, PointOutPile, PointOutSpoon)


def check_turn(request: PageRequest, given_in: int | None, turn: int) -> None:
    if given_in not in (None, turn) and not isinstance(request, AT_ANY_TIME):
        raise RefereeError(phrase("The screen had just changed, so I did nothing."))


def read_request(body: bytes) -> tuple[PageRequest, int]:
    """With the turn of the screen that it was given on."""
    try:
        fields: Any = json.loads(body)
        return from_json(_Request.by_name[fields["do"]], fields), int(fields["turn"])
    except (ValueError, LookupError, TypeError, RecursionError, OverflowError):
        raise RefereeError(
            phrase("I did not understand that. Reload the page and try again.")
        ) from None
