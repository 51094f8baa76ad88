"""Turns the host's word on who is who into changes of the roster."""

from dataclasses import replace
from itertools import count

from referee.base.wording import phrase
from referee.match import commands
from referee.match.roster import Roster, stand_in
from referee.rules.games import RuleError


def identified(roster: Roster, word: commands.Identify) -> tuple[Roster, list[commands.Action]]:
    """The roster with the right faces, and whatever must then be done to its seats.

    Giving a missing player their face is a fact, which undo leaves be. Taking a name from one
    seated face to another is a correction, which can be undone.
    """
    people = [who for who in word.players if who is not None]
    if len(word.tracks) != len(word.players) or len(set(word.tracks)) < len(word.tracks):
        raise RuleError(phrase("Say once who each face is."))
    if len(set(people)) < len(people):
        raise RuleError(phrase("Nobody can sit in two seats."))
    present = {line.id for line in roster.standings}
    if not present.issuperset(people):
        raise RuleError(phrase("There is no such player in this match."))
    seatless = [who for who in people if who not in roster.seating]
    unused = (each for each in map(stand_in, count(1)) if each not in roster.tracks)
    tracks = [*roster.tracks, *(next(unused) for _ in seatless)]
    before = (*roster.seating, *seatless)
    seating = list(before)
    for track, person in zip(word.tracks, word.players, strict=True):
        held = tracks.index(track) if track in tracks else None
        if person is None:
            if held is not None and seating[held] in present:
                tracks[held] = next(unused)
        elif held is None:
            tracks[seating.index(person)] = track
        else:
            own = seating.index(person)
            seating[own], seating[held] = seating[held], person
    actions: list[commands.Action] = []
    if seatless or tuple(tracks) != roster.tracks:
        actions.append(commands.FacesFound(tuple(tracks), before))
    if tuple(seating) != before:
        actions.append(commands.ChangeSeats(tuple(seating)))
    return replace(roster, tracks=tuple(tracks[: len(roster.tracks)])), actions
