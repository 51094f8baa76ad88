"""The match as the page is told it. Nothing here depends on a signal before its verdict."""

import math
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from referee.games.pile import NONE_IN_VIEW, Pile
from referee.match.engine import Engine
from referee.match.events import Phase
from referee.match.roster import Roster, ScoreLine
from referee.match.states import Dealing
from referee.output.photo_finish import PhotoFinish
from referee.rules.cards import ranks_for, spoons_for
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS, Game
from referee.rules.highlights import fastest_reaction, longest_unnoticed
from referee.rules.house_rules import letters_of
from referee.rules.match import Match
from referee.rules.verdict import PersonId, Verdict
from referee.web.site import data_url

View = dict[str, Any]


def match_view(
    engine: Engine, portraits: Mapping[PersonId, str], finish: PhotoFinish | None
) -> View:
    roster, match, phase, state = engine.roster, engine.match, engine.phase, engine.state
    # While the cards are dealt, people duck under the table and keep their fingers up.
    is_playing = phase is Phase.PLAYING
    wait = math.ceil(state.until - engine.time) if isinstance(state, Dealing) else 0
    return {
        "phase": phase,
        "game": match.game,
        "may_pass_on": match.game.allows_passing_on,
        "rules": asdict(match.rules) | {"letters": letters_of(match.rules.word)},
        "players": [_player(match, roster.standing(who.id), portraits) for who in match.people],
        "seating": roster.seating,
        "tracks": roster.tracks,
        "newcomers": [seen.track for seen in engine.newcomers],
        "problem": _problem(engine),
        "rounds_lost": match.rounds_lost,
        "deal": _deal(match),
        "counts_in": max(wait, 0),
        "early_race": state.early_race is not None,
        "out_of_sight": roster.in_row_order(engine.warnings.out_of_sight) if is_playing else [],
        "stuck": roster.in_row_order(engine.warnings.stuck) if is_playing else [],
        "pile_fault": _pile_fault(engine),
        "call": _call(roster, finish),
        "winners": [line.id for line in roster.winners],
        "fastest": fastest_reaction(match),
        "sneakiest": longest_unnoticed(match),
        "undo": roster.history[-1].action if roster.history else None,
    }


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


def _player(match: Match, line: ScoreLine, portraits: Mapping[PersonId, str]) -> View:
    return asdict(line) | {
        "is_named": bool(match.person(line.id).name),
        "photo": portraits.get(line.id),
    }


def _problem(engine: Engine) -> str | None:
    """What stops the deal, in the page's terms rather than the command line's."""
    match = engine.match
    if engine.phase is Phase.SEATING or match.is_over or not engine.roster.hitch:
        return None
    if len(match.playing) > MAX_PLAYERS:
        return f"One deck is enough for {MAX_PLAYERS} players. Choose who is only watching."
    return engine.roster.hitch


def _pile_fault(engine: Engine) -> View | None:
    fault = engine.warnings.pile_fault
    return None if fault is None else {"words": fault, "is_miscount": fault != NONE_IN_VIEW}


def _deal(match: Match) -> View | None:
    players = len(match.playing)
    if match.is_over or not MIN_PLAYERS <= players <= MAX_PLAYERS:
        return None
    ranks = held = ranks_for(players)
    if match.rounds:
        held = ranks_for(len(match.rounds[-1].dealt_in))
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
        "dealt_in": dealt_in,
        "order": _order(verdict, dealt_in, finish) if verdict else [],
        "finish": finish and ("complete" if finish.is_complete else "growing"),
    }


def _order(verdict: Verdict, dealt_in: list[PersonId], finish: PhotoFinish | None) -> list[View]:
    """Everyone dealt in, in finishing order, with the seconds behind the first."""
    signals = {signal.person: signal for signal in verdict.signals}
    for lane in finish.lanes if finish else ():
        if lane.arrival and lane.person == verdict.loser:
            signals.setdefault(lane.person, lane.arrival)
    order: list[View] = []
    behind = None
    for signal in signals.values():
        behind = max(round(signal.at - verdict.signals[0].at, 2), behind or 0.0) if order else None
        order.append({"player": signal.person, "behind": behind, "error": signal.error})
    return order + [
        {"player": person, "missing": "unseen" if person in verdict.unseen else "late"}
        for person in dealt_in
        if person not in signals
    ]
