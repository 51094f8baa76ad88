"""The changes that can be made to a match. Each returns a new one, or raises RuleError."""

from dataclasses import replace
from typing import Any

from referee.base.wording import phrase
from referee.rules.games import MAX_PLAYERS, Game, RuleError
from referee.rules.house_rules import HouseRules
from referee.rules.match import Match, Person, PlayedRound, Ruling, Status
from referee.rules.verdict import PersonId, Verdict

WHO_WAS_FIRST = phrase("I could not tell who signalled first. Say who made the false start.")


def add_round(match: Match, verdict: Verdict | None, hosts_loser: PersonId | None) -> Match:
    """A round as the camera judged it, or as the host did, or both. The host's word wins."""
    if match.hitch:
        raise RuleError(match.hitch)
    played = PlayedRound(match.playing, verdict, Ruling.CAMERA, verdict.loser if verdict else None)
    if verdict:
        _check_dealt_in(match, played, *(signal.person for signal in verdict.signals))
        _check_dealt_in(match, played, *verdict.doubtful, verdict.loser)
    match = replace(match, rounds=(*match.rounds, played), latecomers=frozenset())
    if hosts_loser in (None, played.loser):
        return match
    return rule(match, Ruling.OVERRULED if verdict else Ruling.BY_HAND, hosts_loser)


def rule(match: Match, ruling: Ruling, loser: PersonId | None) -> Match:
    """Give the last round to this loser, or to nobody."""
    last = _last_round(match)
    _check_dealt_in(match, last, loser)
    match = replace(match, rounds=(*match.rounds[:-1], replace(last, ruling=ruling, loser=loser)))
    for person in match.latecomers:
        match = _edit(match, person, handicap=_most_losses(match, match.latecomers))
    return match


def false_start(match: Match, person: PersonId | None) -> Match:
    suspects = _last_round(match).first_seen if person is None else (person,)
    if len(suspects) != 1:
        raise RuleError(WHO_WAS_FIRST)
    return rule(match, Ruling.FALSE_START, suspects[0])


def sit_out(match: Match, person: PersonId) -> Match:
    if match.standing(person).status is not Status.PLAYING:
        raise RuleError(phrase("{name} is not playing.", name=_called(match, person)))
    return _edit(match, person, sitting_out=True)


def come_back(match: Match, person: PersonId) -> Match:
    if match.standing(person).status is not Status.SITTING_OUT:
        raise RuleError(phrase("{name} is not sitting out.", name=_called(match, person)))
    return _edit(match, person, sitting_out=False)


def join(match: Match, name: str, stays_level: bool = True) -> Match:
    """They get the match's `next_id`, and start level with whoever is doing worst."""
    if match.is_over:
        raise RuleError(phrase("The match is over. Start a rematch, then join."))
    if len(match.still_in) >= MAX_PLAYERS:
        raise RuleError(
            phrase("One deck is enough for {most} players and no more.", most=MAX_PLAYERS)
        )
    newcomer = Person(match.next_id, name, _most_losses(match))
    latecomers = match.latecomers | {newcomer.id} if stays_level else match.latecomers
    return replace(match, people=(*match.people, newcomer), latecomers=latecomers)


def leave(match: Match, person: PersonId) -> Match:
    if match.is_over:
        raise RuleError(phrase("The match is over. Start a rematch, then leave."))
    if match.person(person).left:
        raise RuleError(phrase("{name} has already left.", name=_called(match, person)))
    return _edit(match, person, left=True)


def rename(match: Match, person: PersonId, name: str) -> Match:
    return _edit(match, person, name=name)


def change_rules(match: Match, rules: HouseRules) -> Match:
    if match.rounds_lost:
        raise RuleError(phrase("House rules are chosen before the first round, or for a rematch."))
    return replace(match, rules=rules)


def change_game(match: Match, game: Game) -> Match:
    if match.rounds_lost:
        raise RuleError(phrase("Finish this match first, or start a new one."))
    return replace(match, game=game)


def rematch(match: Match) -> Match:
    return Match(match.game, match.rules, tuple(replace(who, handicap=0) for who in match.people))


def _most_losses(match: Match, but: frozenset[PersonId] = frozenset()) -> int:
    return max((line.losses for line in match.still_in if line.id not in but), default=0)


def _last_round(match: Match) -> PlayedRound:
    if not match.rounds:
        raise RuleError(phrase("No round has been played yet."))
    return match.rounds[-1]


def _check_dealt_in(match: Match, played: PlayedRound, *people: PersonId | None) -> None:
    for person in people:
        if person is not None and person not in played.dealt_in:
            raise RuleError(
                phrase("{name} was not playing in that round.", name=_called(match, person))
            )


def _called(match: Match, person: PersonId) -> str:
    return match.person(person).name or phrase("That player")


def _edit(match: Match, person: PersonId, **changes: Any) -> Match:
    edited = replace(match.person(person), **changes)
    return replace(match, people=tuple(edited if who.id == person else who for who in match.people))
