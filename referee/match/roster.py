"""The match, who sits where, and what can be undone. Seat numbers are made here, for output."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import assert_never

from referee.base.wording import listed, phrase
from referee.match import commands
from referee.match.commands import Action, Seating
from referee.people.sighting import TrackId
from referee.rules import scoring
from referee.rules.games import RuleError
from referee.rules.match import Match, Ruling, Standing, Status
from referee.rules.verdict import PersonId

UNDO_DEPTH = 200  # more than anyone will take back, and it bounds the cost of a long log


@dataclass(frozen=True)
class ScoreLine(Standing):
    """A standing as it is shown."""

    seat: int | None
    name: str


@dataclass(frozen=True)
class UndoStep:
    """An action, and how things stood before it."""

    action: Action = field(compare=False)  # a log keeps none of its faces
    match: Match
    seating: Seating


@dataclass(frozen=True)
class Roster:
    match: Match
    seating: Seating = ()
    # The face of whoever has each seat. After a restart these are stand-ins, from no camera.
    tracks: tuple[TrackId, ...] = field(default=(), compare=False)
    history: tuple[UndoStep, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        ids = [who.id for who in self.match.people]
        seated = [person for person in self.seating if person is not None]
        if len(set(ids)) < len(ids) or not set(seated) <= set(ids):
            raise RuleError(phrase("Every seat needs a player of this match, or an onlooker."))
        if len(set(seated)) < len(seated):
            raise RuleError(phrase("Nobody can sit in two seats."))

    @cached_property
    def track_of(self) -> dict[PersonId, TrackId]:
        pairs = zip(self.seating, self.tracks, strict=False)
        return {person: track for person, track in pairs if person is not None}

    @cached_property
    def standings(self) -> tuple[ScoreLine, ...]:
        """Everyone who has not left, in the order of their seats."""
        present = (self.standing(who.id) for who in self.match.people if not who.left)
        return tuple(sorted(present, key=lambda line: line.seat or len(self.seating) + 1))

    @cached_property
    def playing(self) -> tuple[ScoreLine, ...]:
        return tuple(line for line in self.standings if line.status is Status.PLAYING)

    @cached_property
    def winners(self) -> tuple[ScoreLine, ...]:
        return tuple(line for line in self.standings if line.id in self.match.winners)

    @cached_property
    def hitch(self) -> str | None:
        """Why the next round cannot be dealt, if it cannot."""
        seatless = [line.name for line in self.playing if line.seat is None]
        if seatless and not self.match.is_over:
            return phrase(
                "There is no seat for {names}. Say who sits where.", names=listed(seatless)
            )
        return self.match.hitch

    def seat(self, person: PersonId) -> int:
        """Of someone who has one, as everyone has in the round that they have just played."""
        return self.seating.index(person) + 1

    def name(self, person: PersonId) -> str:
        return self.standing(person).name

    def in_row_order(self, people: Iterable[PersonId]) -> list[PersonId]:
        return sorted(people, key=lambda who: self.standing(who).seat or len(self.seating) + who)

    def at_seat(self, seat: int) -> ScoreLine | None:
        return next((line for line in self.standings if line.seat == seat), None)

    def track_at(self, seat: int) -> TrackId:
        if not 1 <= seat <= len(self.tracks):
            raise RuleError(
                phrase(
                    "There is no seat {seat}: I can see {number}.",
                    seat=seat,
                    number=len(self.tracks),
                )
            )
        return self.tracks[seat - 1]

    def standing(self, person: PersonId) -> ScoreLine:
        seat = self.seat(person) if person in self.seating else None
        unnamed = (
            phrase("Player {seat}", seat=seat)
            if seat
            else phrase("Absent player {person}", person=person)
        )
        name = self.match.person(person).name or unnamed
        return ScoreLine(**vars(self.match.standing(person)), seat=seat, name=name)

    def whose(self, track: TrackId) -> PersonId | None:
        return dict(zip(self.tracks, self.seating, strict=False)).get(track)

    def with_seat_for(self, track: TrackId, person: PersonId | None = None) -> commands.FacesFound:
        """A latecomer gets the next number, wherever they sit, so that nobody else's changes."""
        return commands.FacesFound((*self.tracks, track), (*self.seating, person))

    def after(self, action: Action) -> "Roster":
        """Raises RuleError if it is not allowed."""
        match, seating = self.match, self.seating
        if isinstance(action, commands.ScoreVerdict | commands.ScoreByHand) and self.hitch:
            raise RuleError(self.hitch)
        match action:
            case commands.ScoreVerdict(verdict, loser):
                match = scoring.add_round(match, verdict, loser)
            case commands.ScoreByHand(loser):
                match = scoring.add_round(match, None, loser)
            case commands.Overrule(loser):
                match = scoring.rule(match, Ruling.OVERRULED, loser)
            case commands.FalseStart(player):
                match = scoring.false_start(match, player)
            case commands.Void():
                match = scoring.rule(match, Ruling.VOID, None)
            case commands.SitOut(player):
                match = scoring.sit_out(match, player)
            case commands.ComeBack(player):
                match = scoring.come_back(match, player)
            case commands.Join(track, name, stays_level):
                seating = self._with_joiner(track)
                match = scoring.join(match, self._if_free(name), stays_level)
            case commands.Leave(player):
                match = scoring.leave(match, player)
            case commands.Rename(player, name):
                match = scoring.rename(match, player, self._if_free(name, player))
            case commands.ChangeSeats(seating):
                if len(seating) != len(self.seating):
                    raise RuleError(
                        phrase(
                            "There are {number} seats, not {number2}.",
                            number=len(self.seating),
                            number2=len(seating),
                        )
                    )
            case commands.ChangeRules(rules):
                match = scoring.change_rules(match, rules)
            case commands.ChangeGame(game):
                match = scoring.change_game(match, game)
            case commands.Rematch():
                match = scoring.rematch(match)
            case commands.FacesFound(tracks, seating):
                history = tuple(_reseated(step, self.seating, seating) for step in self.history)
                return Roster(match, seating, tracks, history)
            case commands.Undo():
                if not self.history:
                    raise RuleError(phrase("There is nothing to undo."))
                last = self.history[-1]
                return Roster(last.match, last.seating, self.tracks, self.history[:-1])
            case _:
                assert_never(action)
        history = (*self.history, UndoStep(action, self.match, self.seating))
        return Roster(match, seating, self.tracks, history[-UNDO_DEPTH:])

    def _with_joiner(self, track: TrackId) -> Seating:
        if track not in self.tracks:
            raise RuleError(phrase("I have not seen them sit down yet. Have them face the camera."))
        index = self.tracks.index(track)
        if sitter := self.at_seat(index + 1):
            raise RuleError(phrase("{name} is in seat {seat}.", name=sitter.name, seat=sitter.seat))
        return *self.seating[:index], self.match.next_id, *self.seating[index + 1 :]

    def _if_free(self, name: str, owner: PersonId | None = None) -> str:
        for line in self.standings:
            if line.id != owner and line.name.casefold() == name.casefold():
                raise RuleError(
                    phrase("Somebody is already called {name}. Add an initial.", name=line.name)
                )
        return name


def stand_in(number: int) -> TrackId:
    return TrackId(0, number)


def _reseated(step: UndoStep, before: Seating, seating: Seating) -> UndoStep:
    """An earlier state in today's seats, less those who had not joined by then."""
    known = {who.id for who in step.match.people}
    if seating[: len(before)] == before:  # seats have only been added
        added = (who if who not in step.seating else None for who in seating[len(before) :])
        seating = (*step.seating, *added)
    return replace(step, seating=tuple(who if who in known else None for who in seating))
