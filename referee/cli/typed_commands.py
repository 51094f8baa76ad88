"""What the host can type during `referee play`, and the command that each line means."""

from collections.abc import Callable
from typing import NamedTuple

from referee.base.errors import RefereeError
from referee.base.names import tidy_name
from referee.base.wording import counted
from referee.match import commands
from referee.match.engine import Engine
from referee.match.roster import Roster
from referee.rules.verdict import PersonId


class Wording(NamedTuple):
    words: str
    takes: str  # what follows the words
    does: str
    make: Callable[[Engine, str], commands.Command]


def parse(line: str, engine: Engine) -> commands.Command:
    text = tidy_name(line)
    for phrase in PHRASES:
        words, rest = text[: len(phrase.words)], text[len(phrase.words) :]
        if words.lower() == phrase.words and rest[:1] in ("", " "):
            is_needed = phrase.takes and not phrase.takes.startswith("[")
            if (rest and not phrase.takes) or (is_needed and not rest):
                raise RefereeError(f"Type it like this: {phrase.words} {phrase.takes}".strip())
            return phrase.make(engine, rest.strip())
    raise RefereeError(f'I do not know "{text}". Type `help` for the list.')


def _who(roster: Roster, text: str) -> PersonId:
    """A player's id, from their name, their seat, or the start of their name."""
    wanted, lines = text.strip().casefold(), roster.standings
    for found in (
        [line for line in lines if line.name.casefold() == wanted],
        [line for line in lines if line.seat and str(line.seat) == wanted],
        [line for line in lines if wanted and line.name.casefold().startswith(wanted)],
    ):
        if len(found) == 1:
            return found[0].id
    raise RefereeError(f'I cannot tell who "{text.strip()}" is. Give a name or a seat number.')


def _false_start(engine: Engine, text: str) -> commands.Command:
    return commands.FalseStart(_who(engine.roster, text) if text else None)


def _join(engine: Engine, text: str) -> commands.Command:
    seat, _, name = text.partition(" ")
    if seat.isdecimal() and len(seat) <= 3:
        return commands.Join(engine.roster.track_at(int(seat)), name)
    unknown = engine.newcomers or [question.face for question in engine.questions]
    if not unknown:
        raise RefereeError("I have not seen them sit down yet. Have them face the camera.")
    return commands.Join(unknown[0].track, text)


def _rename(engine: Engine, text: str) -> commands.Command:
    who, _, name = text.partition(" ")
    return commands.Rename(_who(engine.roster, who), name)


def _seats(engine: Engine, text: str) -> commands.Command:
    faces, seats = engine.seen.present, read_seats(engine.roster, text)
    if len(faces) != len(seats):
        raise RefereeError(
            f"I can see {counted(len(faces), 'person', 'people')}, not {len(seats)}."
        )
    return commands.Identify(tuple(seen.track for seen in faces), seats)


def read_seats(roster: Roster, text: str) -> commands.Seating:
    """Who each face is, from a list such as "Bo, -, Anna"."""
    names = tidy_name(text).split(",")
    seats = tuple(None if who.strip() == "-" else _who(roster, who) for who in names)
    if twice := [who for who in seats if who is not None and seats.count(who) > 1]:
        raise RefereeError(f"{roster.name(twice[0])} cannot sit in two seats.")
    return seats


def _plain(words: str, does: str, command: commands.Command) -> Wording:
    return Wording(words, "", does, lambda engine, text: command)


def _about(words: str, does: str, action: Callable[[PersonId], commands.Command]) -> Wording:
    return Wording(words, "WHO", does, lambda engine, text: action(_who(engine.roster, text)))


PHRASES = (
    _plain("undo", "Take back the last verdict or change", commands.Undo()),
    _about("overrule", "WHO lost the last round, whatever I said", commands.Overrule),
    Wording("false start", "[WHO]", "The first to signal loses the last round", _false_start),
    _plain("void", "Nobody loses the last round", commands.Void()),
    _plain("redeal", "Abandon the round in progress", commands.Redeal()),
    _about("lost", "WHO lost a round that I did not judge", commands.ScoreByHand),
    _plain("pause", "Judge nothing for now", commands.Pause()),
    _plain("resume", "Go on after a pause", commands.Resume()),
    _about("sit out", "WHO misses some rounds, and keeps their score", commands.SitOut),
    _about("back", "WHO returns from sitting out", commands.ComeBack),
    _about("leave", "WHO stops playing, or was only watching", commands.Leave),
    Wording("join", "[SEAT] [NAME]", "Deal in a newcomer, or the onlooker in SEAT", _join),
    Wording("name", "SEAT NAME", "Name a player", _rename),
    Wording("seats", "WHO, WHO, ...", "Who each face is, from the left; - is no player", _seats),
    _plain("all here", "Every player's face has been found", commands.VouchForPlayers()),
    _plain("start", "Play with whoever I have found", commands.Start()),
    _plain("rematch", "Start a new match with the same people", commands.Rematch()),
)
