"""What the host can type during `referee play`, and the command that each line means."""

from collections.abc import Callable
from typing import NamedTuple

from referee.base.errors import RefereeError
from referee.base.names import tidy_name
from referee.match import commands
from referee.match.engine import Engine
from referee.rules.verdict import PersonId


class Phrase(NamedTuple):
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


def _who(engine: Engine, text: str) -> PersonId:
    """A player's id, from their name, their seat, or the start of their name."""
    wanted, lines = text.strip().casefold(), engine.roster.standings
    for found in (
        [line for line in lines if line.name.casefold() == wanted],
        [line for line in lines if line.seat and str(line.seat) == wanted],
        [line for line in lines if wanted and line.name.casefold().startswith(wanted)],
    ):
        if len(found) == 1:
            return found[0].id
    raise RefereeError(f'I cannot tell who "{text.strip()}" is. Give a name or a seat number.')


def _false_start(engine: Engine, text: str) -> commands.Command:
    return commands.FalseStart(_who(engine, text) if text else None)


def _join(engine: Engine, text: str) -> commands.Command:
    seat, _, name = text.partition(" ")
    if seat.isdecimal() and len(seat) <= 3:
        return commands.Join(engine.roster.track_at(int(seat)), name)
    if not engine.newcomers:
        raise RefereeError("I have not seen them sit down yet. Have them face the camera.")
    return commands.Join(engine.newcomers[0].track, text)


def _rename(engine: Engine, text: str) -> commands.Command:
    who, _, name = text.partition(" ")
    return commands.Rename(_who(engine, who), name)


def _swap(engine: Engine, text: str) -> commands.Command:
    pair = text.split(",") if "," in text else text.split()
    if len(pair) != 2:
        raise RefereeError("Type it like this: swap Anna, Bo")
    one, other = (_who(engine, who) for who in pair)
    swapped: dict[PersonId | None, PersonId] = {one: other, other: one}
    return commands.ChangeSeats(
        tuple(swapped.get(player, player) for player in engine.roster.seating)
    )


def _seats(engine: Engine, text: str) -> commands.Command:
    order = (None if who.strip() == "-" else _who(engine, who) for who in text.split(","))
    return commands.ChangeSeats(tuple(order))


def _plain(words: str, does: str, command: commands.Command) -> Phrase:
    return Phrase(words, "", does, lambda engine, text: command)


def _about(words: str, does: str, action: Callable[[PersonId], commands.Command]) -> Phrase:
    return Phrase(words, "WHO", does, lambda engine, text: action(_who(engine, text)))


PHRASES = (
    _plain("undo", "Take back the last verdict or change", commands.Undo()),
    _about("overrule", "WHO lost the last round, whatever I said", commands.Overrule),
    Phrase("false start", "[WHO]", "The first to signal loses the last round", _false_start),
    _plain("void", "Nobody loses the last round", commands.Void()),
    _plain("redeal", "Abandon the round in progress", commands.Redeal()),
    _about("lost", "WHO lost a round that I did not judge", commands.ScoreByHand),
    _plain("pause", "Judge nothing for now", commands.Pause()),
    _plain("resume", "Go on after a pause", commands.Resume()),
    _about("sit out", "WHO misses some rounds, and keeps their score", commands.SitOut),
    _about("back", "WHO returns from sitting out", commands.ComeBack),
    _about("leave", "WHO stops playing, or was only watching", commands.Leave),
    Phrase("join", "[SEAT] [NAME]", "Deal in a newcomer, or the onlooker in SEAT", _join),
    Phrase("name", "SEAT NAME", "Name a player", _rename),
    Phrase("swap", "WHO, WHO", "Two players have changed places", _swap),
    Phrase("seats", "WHO, WHO, ...", "Who sits where, from the left; - is an onlooker", _seats),
    _plain("find seats", "Look again, after chairs or the camera moved", commands.FindSeats()),
    _plain("start", "Play with whoever I have found", commands.Start()),
    _plain("rematch", "Start a new match with the same people", commands.Rematch()),
)
