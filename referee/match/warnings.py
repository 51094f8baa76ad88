"""Warnings about the table during play. None of them may give a signal away."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from referee.base.wording import joined, phrase
from referee.games.pile import Pile
from referee.games.protocols import STUCK_AFTER, Judge, Race
from referee.match.attendance import Question, in_doubt
from referee.match.events import Notice, Topic
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.people.sighting import Faceless, Sighting
from referee.rules.cards import spoons_for
from referee.rules.games import MIN_PLAYERS
from referee.rules.match import Status
from referee.rules.verdict import PersonId

PILE_NAMED_AFTER = 2.5  # seconds; while the spoons are being put back, the count keeps changing
OUT_OF_SIGHT_AFTER = 5.0  # seconds; a look under the table or a long drink takes less
# An old signal that comes to light any later may really be a new one, which is a secret.
STUCK_NAMED_WITHIN = STUCK_AFTER + 1.0
PLAYING_ON_WITHIN = 2.0  # seconds after a verdict, for a signal by someone who was out
FACELESS_NAMED_AFTER = 2.5  # seconds; a face that has just turned up takes two to be seated

_WORDS: dict[Topic, Callable[[str], str]] = {
    Topic.OUT_OF_SIGHT: lambda name: phrase("I cannot see {name}.", name=name),
    Topic.BACK_IN_SIGHT: lambda name: phrase("I can see {name} again.", name=name),
    Topic.STUCK: lambda name: phrase(
        "{name} is still signalling from before, which does not count.", name=name
    ),
}


class Warnings:
    """Says each thing once, when it starts to be true."""

    def __init__(self, judge: Judge[Any]) -> None:
        self._judge = judge
        self._newcomers = 0
        self._problem: str | None = None
        self._asked_about: frozenset[PersonId] = frozenset()
        self._nobody_faceless_at = 0.0
        self._round_watched = 0  # the number of the one that `playing_on` is about
        self.faceless: Faceless | None = None
        self.playing_on: frozenset[PersonId] = frozenset()  # in the last round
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
            yield Notice(
                time,
                Topic.WAITING,
                joined([problem, *[phrase("I am still looking.")] * is_looking]),
            )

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
            yield Notice(
                time, Topic.ONLOOKER, phrase("Someone new has sat down, and is only watching.")
            )

    def about_who(self, roster: Roster, questions: list[Question], time: float) -> Iterator[Notice]:
        before = self._asked_about
        self._asked_about = frozenset(who for each in questions for who in each.candidates)
        if self._asked_about - before:
            doubt = in_doubt(roster, questions)
            yield Notice(
                time,
                Topic.WHO,
                phrase("I cannot tell {doubt}, so they count as unseen.", doubt=doubt),
            )

    def about_faceless(self, why: Faceless | None, plan: Plan, time: float) -> Iterator[Notice]:
        if why is None:
            self.faceless, self._nobody_faceless_at = None, time
        elif self.faceless is None and time - self._nobody_faceless_at >= FACELESS_NAMED_AFTER:
            self.faceless = why
            yield Notice(
                time,
                Topic.FACELESS,
                phrase("I can't blame anyone while {why}.", why=why.value)
                + " "
                + plan.count_advice,
            )

    def about_playing_on(self, roster: Roster, time: float) -> Iterator[Notice]:
        rounds = roster.match.rounds
        if len(rounds) != self._round_watched:
            self._round_watched, self.playing_on = len(rounds), frozenset()
        verdict = rounds[-1].verdict if rounds else None
        if verdict is None or not 0 <= time - verdict.decided_at <= PLAYING_ON_WITHIN:
            return
        for line in roster.standings:
            was_out = line.status is Status.OUT and line.id not in rounds[-1].dealt_in
            is_news = was_out and line.id not in self.playing_on
            if is_news and self._judge.arrival(line.id, verdict.signals[0].at):
                self.playing_on |= {line.id}
                words = phrase(
                    "{name} is out, but signalled in round {number}.",
                    name=line.name,
                    number=len(rounds),
                )
                advice = phrase("If they are still playing, the score is wrong.")
                yield Notice(time, Topic.PLAYS_ON, joined((words, advice)), line)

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
                yield Notice(time, topic, _WORDS[topic](line.name), line)
        self.out_of_sight, self.stuck = hidden, stuck
