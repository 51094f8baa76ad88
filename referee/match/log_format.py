"""The lines of a game log, to and from events. docs/formats.md describes them."""

from dataclasses import asdict, dataclass
from typing import Any, TypeVar, assert_never

from pydantic import TypeAdapter

from referee.match.events import (
    DealCalled,
    Event,
    MatchChanged,
    MatchWon,
    Notice,
    PhaseChanged,
    Seated,
)
from referee.rules import actions
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.rules.match import Match, Player
from referee.rules.scoring import apply

FORMAT = 1
Line = dict[str, Any]
Read = TypeVar("Read")

# Spelled out, so that renaming a class cannot change the format.
ACTIONS: dict[str, type[actions.Action]] = {
    "judge": actions.Judge,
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
    "renumber": actions.Renumber,
    "change_rules": actions.ChangeRules,
    "rematch": actions.Rematch,
    "undo": actions.Undo,
}
_ACTION_NAMES = {kind: name for name, kind in ACTIONS.items()}


@dataclass(frozen=True)
class _Start:
    game: Game
    rules: HouseRules
    players: tuple[Player, ...]
    seating: actions.Seating


def to_line(event: Event) -> Line:
    fields: Line
    match event:
        case Seated(match=match):
            start = _Start(match.game, match.rules, match.players, match.seating)
            kind, fields = "seated", asdict(start)
        case MatchChanged(action=action):
            kind, fields = "action", {"action": _ACTION_NAMES[type(action)], **asdict(action)}
        case MatchWon(match=match):
            kind, fields = "won", {"winners": [line.id for line in match.winners]}
        case DealCalled():
            kind, fields = "deal", asdict(event)
        case PhaseChanged():
            kind, fields = "phase", asdict(event)
        case Notice():
            kind, fields = "notice", asdict(event)
        case _:
            assert_never(event)
    return {"event": kind, **fields, "time": round(event.time, 3)}


def follow(match: Match | None, line: Line) -> Match | None:
    """The match after this line. Raises ValueError if the line makes no sense there."""
    if line.get("event") == "seated":
        start = _read(_Start, line)
        return Match(start.game, start.rules, start.players, start.seating)
    if line.get("event") != "action":
        return match
    kind = ACTIONS.get(str(line.get("action")))
    if kind is None or match is None:
        raise ValueError("an unknown action, or one before the players were seated")
    return apply(match, _read(kind, line))


_readers: dict[type, TypeAdapter[Any]] = {}  # each takes milliseconds to build


def _read(kind: type[Read], line: Line) -> Read:
    if kind not in _readers:
        _readers[kind] = TypeAdapter(kind)
    value: Read = _readers[kind].validate_python(line)
    return value
