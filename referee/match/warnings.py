"""Warnings about the table during play. None of them may give a signal away."""

from collections.abc import Iterator, Mapping
from typing import Any

from referee.games.pile import Pile
from referee.games.protocols import STUCK_AFTER, Judge, Race
from referee.match.events import Notice, Topic
from referee.match.roster import Roster
from referee.people.sighting import Sighting
from referee.rules.cards import spoons_for
from referee.rules.games import MIN_PLAYERS
from referee.rules.verdict import PersonId

PILE_NAMED_AFTER = 2.5  # seconds; while the spoons are being put back, the count keeps changing
OUT_OF_SIGHT_AFTER = 5.0  # seconds; a look under the table or a long drink takes less
# An old signal that comes to light any later may really be a new one, which is a secret.
STUCK_NAMED_WITHIN = STUCK_AFTER + 1.0

_WORDS = {
    Topic.OUT_OF_SIGHT: "I cannot see {}.",
    Topic.BACK_IN_SIGHT: "I can see {} again.",
    Topic.STUCK: "{} is still signalling from before, which does not count.",
}


class Warnings:
    """Says each thing once, when it starts to be true."""

    def __init__(self, judge: Judge[Any]) -> None:
        self._judge = judge
        self._newcomers = 0
        self._problem: str | None = None
        self.forget_round()
        self.forget_pile()

    def forget_round(self) -> None:
        self.out_of_sight: frozenset[PersonId] = frozenset()
        self.stuck: frozenset[PersonId] = frozenset()

    def forget_pile(self, is_vouched_for: bool = False) -> None:
        self.pile_fault: str | None = None
        self._fault_since: tuple[str | None, float] = None, 0.0
        self._is_vouched_for = is_vouched_for

    def about_waiting(self, problem: str | None, is_looking: bool, time: float) -> Iterator[Notice]:
        before, self._problem = self._problem, problem
        if problem and problem != before:
            yield Notice(time, Topic.WAITING, problem + " I am still looking." * is_looking)

    def about_pile(self, pile: Pile, players: int, time: float) -> Iterator[Notice]:
        if players < MIN_PLAYERS:
            return
        fault = None if self._is_vouched_for and pile.bowls else pile.fault(spoons_for(players))
        if fault != self._fault_since[0]:
            self._fault_since = fault, time
        if fault is None:
            self.pile_fault = None
        elif fault != self.pile_fault and time - self._fault_since[1] >= PILE_NAMED_AFTER:
            self.pile_fault = fault
            yield Notice(time, Topic.SPOONS, fault)

    def about_newcomers(self, newcomers: int, time: float) -> Iterator[Notice]:
        before, self._newcomers = self._newcomers, newcomers
        if newcomers > before:
            yield Notice(time, Topic.ONLOOKER, "Someone new has sat down, and is only watching.")

    def about_race(
        self, race: Race, roster: Roster, sightings: Mapping[PersonId, Sighting], time: float
    ) -> Iterator[Notice]:
        hidden = frozenset(
            person
            for person in race.racers
            if time - max(sightings[person].last_seen, race.start) >= OUT_OF_SIGHT_AFTER
            # The signalling hand may be what hides the face, and a warning would point at it.
            and (person in self.out_of_sight or not self._judge.is_signalling(person, time))
        )
        stuck = self._judge.stuck(race, time)
        if time - race.start > STUCK_NAMED_WITHIN:
            stuck &= self.stuck
        for topic, people in (
            (Topic.OUT_OF_SIGHT, hidden - self.out_of_sight),
            (Topic.BACK_IN_SIGHT, self.out_of_sight - hidden),
            (Topic.STUCK, stuck - self.stuck),
        ):
            for line in map(roster.standing, roster.in_row_order(people)):
                yield Notice(time, topic, _WORDS[topic].format(line.name), line)
        self.out_of_sight, self.stuck = hidden, stuck
