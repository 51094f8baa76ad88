"""The lines of a game log, to and from events. docs/formats.md describes them.

Programs read the log, so like any output it gives a verdict or a join by seat. Those are turned
from and into people here, by the roster as it stood at that line.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, assert_never

from referee.base.names import check_names, one_name
from referee.match import commands
from referee.match.commands import COMMANDS, Action, Seating, from_json
from referee.match.events import (
    DealCalled,
    Event,
    MatchChanged,
    MatchWon,
    Noted,
    Notice,
    PhaseChanged,
    Seated,
)
from referee.match.notes import Notes
from referee.match.roster import Roster, stand_in
from referee.match.standings import Matches
from referee.people.sighting import TrackId
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.rules.match import Match, Person

FORMAT = 1
RESUMED, DECLINED = "resumed", "declined"
Line = dict[str, Any]


class Saved(NamedTuple):
    roster: Roster
    notes: Notes = Notes()
    is_declined: bool = False  # the host has chosen a new match instead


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
        case Noted(notes=notes):
            race = notes.early_race and replace(notes.early_race, places=())
            kind, fields = "notes", asdict(replace(notes, early_race=race))
        case PhaseChanged():
            kind, fields = "phase", asdict(event)
        case Notice(topic=topic, message=message, about=about):
            seats = [about.seat] if about else []
            kind, fields = "notice", {"topic": topic, "message": message, "seats": seats}
        case _:
            assert_never(event)
    return {"event": kind, **fields, "time": round(event.time, 3)}


def follow(saved: Saved | None, line: Line, matches: Matches) -> Saved | None:
    """How things stand after this line. Raises ValueError if the line makes no sense there."""
    event = line.get("event")
    if event == "seated":
        start = from_json(_SeatedLine, line)
        people = tuple(replace(who, name=one_name(who.name)) for who in start.players)
        check_names([who.name for who in people if who.name and not who.left])
        match = Match(start.game, start.rules, people)
        roster = Roster(match, start.seating, _stand_ins(start.seating))
        matches.see(roster, None)
        return Saved(roster, saved.notes if saved else Notes())
    if event is None or (event == "action" and saved is None):
        raise ValueError("no event, or an action before the players were seated")
    if saved and event == "action":
        try:
            roster = saved.roster.after(action := _read_action(line, saved.roster))
        except (LookupError, TypeError) as error:
            raise ValueError("an unknown action, or one without its keys") from error
        matches.see(roster, action)
        return Saved(roster, saved.notes)
    if saved and event == "notes":
        return saved._replace(notes=from_json(Notes, line))
    return saved._replace(is_declined=True) if saved and event == DECLINED else saved


def _action_fields(action: Action, roster: Roster) -> Line:
    match action:
        case commands.ScoreVerdict(verdict, loser):
            fields = {key: value for key, value in asdict(verdict).items() if key != "places"}
            return {"verdict": _rekeyed(fields, "person", "seat", roster.seat), "loser": loser}
        case commands.Join(track, name, stays_level):
            level = {"stays_level": True} if stays_level else {}
            return {"seat": roster.tracks.index(track) + 1, "name": name, **level}
        case commands.FacesFound(_, seating):
            return {"seating": seating}
    return asdict(action)


def _read_action(line: Line, roster: Roster) -> Action:
    kind = COMMANDS[line["action"]]
    if kind is commands.ScoreVerdict:
        at_seat = {roster.seat(who): who for who in roster.track_of}.__getitem__
        line = line | {"verdict": _rekeyed(line["verdict"], "seat", "person", at_seat)}
    elif kind is commands.Join:
        line = {"stays_level": False} | line | {"track": roster.track_at(line["seat"])}
    elif kind is commands.FacesFound:
        line = line | {"tracks": _stand_ins(line["seating"])}
    action = from_json(kind, line)
    if not isinstance(action, Action):
        raise ValueError("that command is not one that is logged")
    if isinstance(action, commands.Join | commands.Rename):
        return replace(action, name=one_name(action.name))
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
    return tuple(map(stand_in, range(1, len(seating) + 1)))
