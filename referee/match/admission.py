"""Which of the faces at the table are players, and what they are called."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from referee.base.wording import counted
from referee.match.commands import Seating
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.people.sighting import TrackId
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS
from referee.rules.match import Person
from referee.rules.verdict import PersonId


class Admission:
    """Makes players of the people found before the match begins, by the plan's wishes."""

    def __init__(self, plan: Plan) -> None:
        self.is_open = plan.resume is None  # once it has closed, newcomers only watch
        self._plan = plan
        self._wanted = len(plan.names) or MAX_PLAYERS
        self._names = plan.names  # until they are given out
        self._ignore = set(plan.ignore)

    def admit(self, roster: Roster, faces: Sequence[TrackId]) -> Roster | None:
        """The roster to start again from, if these faces add a player or settle the names."""
        if not self.is_open or not faces:
            return None
        if roster.tracks:
            is_wanted = len(faces) > len(roster.tracks) and len(roster.standings) < self._wanted
        else:  # names that have been given must not land on other faces
            is_wanted = not any(who.name for who in roster.match.people)
        if not is_wanted:
            return self._named(roster) if roster.tracks else None
        roster = self._seated(roster, faces)
        return self._named(roster) or roster

    def stop_ignoring(self, seat: int) -> None:
        self._ignore.discard(seat)

    def settle_for(self, roster: Roster) -> None:
        """The host is content with these people, so what the plan still asks for is dropped."""
        self._names = ()
        self._ignore = {seat for seat in self._ignore if seat <= len(roster.seating)}

    def is_overfull(self, roster: Roster) -> bool:
        """Whether there are too many people, which no newcomer can put right."""
        return len(roster.standings) > self._wanted

    def problem(self, roster: Roster) -> str | None:
        """What keeps these people from being the planned players, and what to do about it."""
        seats, players, source = len(roster.tracks), len(roster.standings), self._plan.source
        if not seats:
            return f"I found nobody in {source}. Faces must be lit and turned to the camera."
        if not self.is_open:
            return None
        found = f"I found {counted(players, 'player')} in {source}"
        if missing := [seat for seat in self._ignore if seat > seats]:
            return f"There is no seat {max(missing)} to ignore: {source} has {seats}."
        if players < MIN_PLAYERS:
            return f"{found}, and the game needs {MIN_PLAYERS}. Get every face in view and lit."
        if players > MAX_PLAYERS:
            return f"{found}, and the most is {MAX_PLAYERS}: {self._plan.onlooker_advice}."
        if self._names:
            spare = players > len(self._names)
            remedy = self._plan.onlooker_advice if spare else "get every face in view"
            names = counted(len(self._names), "name")
            return f"{found} but have {names}. Name each from left to right, or {remedy}."
        return None

    def _seated(self, roster: Roster, faces: Sequence[TrackId]) -> Roster:
        """Ignored seats go by the new numbers, which are the ones that the user will be shown."""
        match, unused = roster.match, count(roster.match.next_id)
        known = {roster.track_of.get(line.id): match.person(line.id) for line in roster.standings}
        watching = {
            track for seat, track in enumerate(roster.tracks, 1) if seat not in self._ignore
        }
        people = {
            track: known.get(track) or Person(PersonId(next(unused)))
            for seat, track in enumerate(faces, 1)
            if seat not in self._ignore and (track in known or track not in watching)
        }
        seating = tuple(people[track].id if track in people else None for track in faces)
        return Roster(replace(match, people=tuple(people.values())), seating, tuple(faces))

    def _named(self, roster: Roster) -> Roster | None:
        """With the plan's names, once there is just one player for each."""
        if not self._names or len(self._names) != len(roster.standings):
            return None
        names, self._names = self._names, ()
        named = {line.id: name for line, name in zip(roster.standings, names, strict=True)}
        people = tuple(replace(who, name=named.get(who.id, "")) for who in roster.match.people)
        return replace(roster, match=replace(roster.match, people=people), history=())


def same_order(roster: Roster, faces: int) -> Seating | None:
    """Who sits where now, if everyone kept their order and only non-players have gone."""
    if faces == len(roster.seating):
        return roster.seating
    still_in = [line for line in roster.standings if line.is_in]
    for group in (roster.standings, still_in, roster.playing):
        if len(group) == faces and all(line.seat for line in group):
            return tuple(line.id for line in group)
    return None
