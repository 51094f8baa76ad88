"""The lines of a game log, to and from events. docs/formats.md describes them.

Programs read the log, so like any output it gives a verdict or a join by seat. Those are turned
from and into people here, by the roster as it stood at that line.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, assert_never

from referee.match import commands
from referee.match.commands import COMMANDS, Action, Seating, from_json
from referee.match.events import (
    DealCalled,
    Event,
    MatchChanged,
    MatchWon,
    Notice,
    PhaseChanged,
    Seated,
)
from referee.match.roster import Roster
from referee.people.sighting import TrackId
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.rules.match import Match, Person

FORMAT = 1
Line = dict[str, Any]


@dataclass(frozen=True)
class _SeatedLine:
    game: Game
    rules: HouseRules
    players: tuple[Person, ...]
    seating: Seating


def to_line(event: Event) -> Line:
    fields: Line
    match event:
        case Seated(roster=Roster(match, seating)):
            kind, fields = (
                "seated",
                asdict(_SeatedLine(match.game, match.rules, match.people, seating)),
            )
        case MatchChanged(action=action, before=before):
            kind, fields = (
                "action",
                {"action": action.kind, **_action_fields(action, before)},
            )
        case MatchWon(roster=roster):
            kind, fields = "won", {"winners": [line.id for line in roster.winners]}
        case DealCalled():
            kind, fields = "deal", asdict(event)
        case PhaseChanged():
            kind, fields = "phase", asdict(event)
        case Notice(topic=topic, message=message, about=about):
            seats = [about.seat] if about else []
            kind, fields = "notice", {"topic": topic, "message": message, "seats": seats}
        case _:
            assert_never(event)
    return {"event": kind, **fields, "time": round(event.time, 3)}


def follow(roster: Roster | None, line: Line) -> Roster | None:
    """The roster after this line. Raises ValueError if the line makes no sense there."""
    if line.get("event") == "seated":
        start = from_json(_SeatedLine, line)
        return Roster(
            Match(start.game, start.rules, start.players), start.seating, _stand_ins(start.seating)
        )
    if line.get("event") != "action":
        return roster
    if roster is None:
        raise ValueError("an action before the players were seated")
    try:
        return roster.after(_read_action(line, roster))
    except (LookupError, TypeError) as error:
        raise ValueError("an unknown action, or one without its keys") from error


def _action_fields(action: Action, roster: Roster) -> Line:
    match action:
        case commands.ScoreVerdict(verdict, loser):
            return {
                "verdict": _rekeyed(asdict(verdict), "person", "seat", roster.seat),
                "loser": loser,
            }
        case commands.Join(track, name):
            return {"seat": roster.tracks.index(track) + 1, "name": name}
        case commands.FacesFound(_, seating):
            return {"seating": seating}
    return asdict(action)


def _read_action(line: Line, roster: Roster) -> Action:
    kind = COMMANDS[line["action"]]
    if kind is commands.ScoreVerdict:
        at_seat = {roster.seat(who): who for who in roster.track_of}.__getitem__
        line = line | {"verdict": _rekeyed(line["verdict"], "seat", "person", at_seat)}
    elif kind is commands.Join:
        line = line | {"track": roster.track_at(line["seat"])}
    elif kind is commands.FacesFound:
        line = line | {"tracks": _stand_ins(line["seating"])}
    action = from_json(kind, line)
    if not isinstance(action, Action):
        raise ValueError("that command is not one that is logged")
    return action


def _rekeyed(verdict: Line, old: str, new: str, convert: Callable[[Any], Any]) -> Line:
    """The same verdict by seat instead of by person, or the other way round."""
    return verdict | {
        "signals": [
            {new: convert(signal[old]), "at": signal["at"], "error": signal["error"]}
            for signal in verdict["signals"]
        ],
        "loser": None if verdict["loser"] is None else convert(verdict["loser"]),
        "between": list(map(convert, verdict["between"])),
        "unseen": list(map(convert, verdict["unseen"])),
    }


def _stand_ins(seating: Seating) -> tuple[TrackId, ...]:
    """The log holds nothing of faces, so each seat gets a track from no camera."""
    return tuple(TrackId(0, seat) for seat in range(1, len(seating) + 1))
