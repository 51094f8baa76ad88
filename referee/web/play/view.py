"""The match as the page is told it. Nothing here depends on a signal before its verdict."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from referee.base.wording import listed, phrase
from referee.games.pile import Pile
from referee.match import commands
from referee.match.engine import Engine
from referee.match.events import Phase
from referee.match.last_change import last_change
from referee.match.notes import Notes
from referee.match.roster import Roster, ScoreLine, UndoStep
from referee.match.standings import placings
from referee.match.states import Dealing
from referee.output.photo_finish import PhotoFinish
from referee.people.sighting import Claim
from referee.rules.cards import RANKS, ranks_for, spoons_for
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS, Game
from referee.rules.highlights import fastest_reaction, longest_unnoticed
from referee.rules.house_rules import letters_of
from referee.rules.match import Match, PlayedRound
from referee.rules.verdict import PersonId, Verdict
from referee.web.site import data_url

View = dict[str, Any]


def match_view(
    engine: Engine, portraits: Mapping[PersonId, str], finish: PhotoFinish | None
) -> View:
    roster, match, phase, state = engine.roster, engine.match, engine.phase, engine.state
    # While the cards are dealt, people duck under the table and keep their fingers up.
    is_playing = phase is Phase.PLAYING
    wait = max(state.until - engine.time, 0) if isinstance(state, Dealing) else 0
    own_faces = {roster.track_of.get(line.id) for line in roster.standings}
    return after_a_round(roster, portraits, finish) | {
        "phase": phase,
        "may_pass_on": match.game.allows_passing_on,
        "newcomers": [seen.track for seen in engine.newcomers if seen.claim is Claim.SEATED],
        "onlookers": [seen.track for seen in engine.seen.present if seen.track not in own_faces],
        "faceless": engine.warnings.faceless and engine.warnings.faceless.value,
        "playing_on": roster.in_row_order(engine.warnings.playing_on),
        "problem": _problem(engine),
        "rounds_lost": match.rounds_lost,
        "deal": _deal(match, engine.notes),
        "counts_in": None if math.isinf(wait) else math.ceil(wait),
        "early_race": engine.notes.early_race is not None,
        "out_of_sight": roster.in_row_order(engine.warnings.out_of_sight) if is_playing else [],
        "stuck": roster.in_row_order(engine.warnings.stuck) if is_playing else [],
        "pile_fault": _pile_fault(engine),
        "placings": list(placings(match).items()) if match.is_over else [],
        "fastest": fastest_reaction(match),
        "sneakiest": longest_unnoticed(match),
        # Names and rules are put right where they were chosen, so alone they offer no undo.
        "undo": last_change(roster) if any(map(_matters, roster.history)) else None,
    }


def after_a_round(
    roster: Roster, portraits: Mapping[PersonId, str], finish: PhotoFinish | None
) -> View:
    match = roster.match
    return {
        "game": match.game,
        "rules": asdict(match.rules) | {"letters": letters_of(match.rules.word)},
        "players": [_player(match, roster.standing(who.id), portraits) for who in match.people],
        "call": _call(roster, finish),
        "winners": [line.id for line in roster.winners],
    }


def tonight(matches: Sequence[Match]) -> View:
    wins = Counter(who for match in matches for who in match.winners)
    return {"matches": sum(match.is_over for match in matches), "wins": list(wins.items())}


def questions(engine: Engine) -> list[View]:
    return [{"track": face.track, "candidates": people} for face, people in engine.questions]


def pile(seen: Pile | None) -> View | None:
    """In the picture's own pixels."""
    if seen is None:
        return None
    bowls = [(round(x), round(y)) for x, y in seen.bowls]
    return {
        "box": asdict(seen.box) if seen.box else None,
        "bowls": bowls,
        "is_hosts": seen.is_hosts,
    }


def offer(roster: Roster) -> View:
    match = roster.match
    return {
        "game": match.game,
        "rounds_lost": match.rounds_lost,
        "rules": asdict(match.rules) | {"letters": letters_of(match.rules.word)},
        "players": [_player(match, line, {}) for line in roster.standings],
    }


def photo_finish(finish: PhotoFinish) -> View:
    return {
        "lanes": [
            {
                "player": lane.person,
                "arrival": asdict(lane.arrival) if lane.arrival else None,
                "was_hidden": lane.person in finish.verdict.unseen,
            }
            for lane in finish.lanes
        ],
        "shots": [
            {"time": shot.time, "pictures": [data_url(jpeg) for jpeg in shot.pictures]}
            for shot in finish.shots
        ],
    }


def _matters(step: UndoStep) -> bool:
    return not isinstance(step.action, commands.Rename | commands.ChangeRules | commands.ChangeGame)


def _player(match: Match, line: ScoreLine, portraits: Mapping[PersonId, str]) -> View:
    return asdict(line) | {
        "is_named": bool(match.person(line.id).name),
        "photo": portraits.get(line.id),
    }


def _problem(engine: Engine) -> str | None:
    """What stops the deal, in the page's terms rather than the command line's."""
    match = engine.match
    if engine.phase is Phase.SEATING or match.is_over or engine.questions:
        return None
    if unfound := [line.name for line in engine.roster.playing if line.id not in engine.sightings]:
        return phrase(
            "I cannot find {names}. Get them in view, or have them sit out.", names=listed(unfound)
        )
    if len(match.playing) > MAX_PLAYERS:
        return phrase(
            "One deck is enough for {most} players. Choose who is only watching.", most=MAX_PLAYERS
        )
    return engine.roster.hitch


def _pile_fault(engine: Engine) -> View | None:
    fault, pile = engine.warnings.pile_fault, engine.seen.pile
    return None if fault is None else {"words": fault, "is_miscount": bool(pile and pile.bowls)}


def _deal(match: Match, notes: Notes) -> View | None:
    players = len(match.playing)
    if match.is_over or not MIN_PLAYERS <= players <= MAX_PLAYERS:
        return None
    ranks, held = ranks_for(players), RANKS[: notes.held(players)]
    return {
        "number": len(match.rounds) + 1,
        "ranks": ranks,
        "take_out": held[len(ranks) :],
        "put_in": ranks[len(held) :],
        "spoons": spoons_for(players) if match.game is Game.SPOONS else 0,
    }


def _call(roster: Roster, finish: PhotoFinish | None) -> View | None:
    """The last round."""
    if not roster.match.rounds:
        return None
    played = roster.match.rounds[-1]
    verdict, dealt_in = played.verdict, roster.in_row_order(played.dealt_in)
    return {
        "number": len(roster.match.rounds),
        "outcome": verdict.outcome if verdict else None,
        "ruling": played.ruling,
        "loser": played.loser,
        "doubtful": roster.in_row_order(verdict.doubtful if verdict else ()),
        "first": played.first,
        "new_letters": _new_letters(roster.match, played.loser),
        "dealt_in": dealt_in,
        "order": _order(verdict, played, dealt_in, finish) if verdict else [],
        "finish": finish and ("complete" if finish.is_complete else "growing"),
    }


def _new_letters(match: Match, loser: PersonId | None) -> tuple[str, ...]:
    losses = 0 if loser is None else match.standing(loser).losses
    return match.rules.spelled(losses)[len(match.rules.spelled(max(losses - 1, 0))) :]


def _order(
    verdict: Verdict, played: PlayedRound, dealt_in: list[PersonId], finish: PhotoFinish | None
) -> list[View]:
    """Everyone dealt in: first those with a place, and their seconds behind the earliest."""
    signals = {signal.person: signal for signal in played.in_order}
    for lane in finish.lanes if finish else ():
        if lane.arrival and lane.person == verdict.loser:
            signals.setdefault(lane.person, lane.arrival)
    order: list[View] = []
    start, behind = min((signal.at for signal in signals.values()), default=0), 0.0
    for signal in signals.values():
        behind = max(round(signal.at - start, 2), behind)
        order.append({"player": signal.person, "behind": behind, "error": signal.error})
    unseen = {*verdict.unseen, *(signal.person for signal in verdict.signals)} - {verdict.loser}
    rest = sorted(
        set(dealt_in) - set(signals), key=lambda who: (who not in unseen, dealt_in.index(who))
    )
    return order + [
        {"player": who, "missing": "unseen" if who in unseen else "late"} for who in rest
    ]
