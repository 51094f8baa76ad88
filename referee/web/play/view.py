"""The match as the page is told it. Nothing here depends on a signal before its verdict."""

import math
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from referee.games.pile import NONE_IN_VIEW, Pile
from referee.match.engine import Pipeline
from referee.match.events import Phase
from referee.match.log_format import ACTIONS
from referee.output.photo_finish import PhotoFinish
from referee.rules.cards import ranks_for, spoons_for
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS, Game
from referee.rules.highlights import fastest_reaction, longest_unnoticed
from referee.rules.house_rules import letters_of
from referee.rules.match import Match, Round, Standing

View = dict[str, Any]

_ACTION_NAMES = {kind: name for name, kind in ACTIONS.items()}


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def match_view(
    pipeline: Pipeline, portraits: Mapping[int, str], finish: PhotoFinish | None
) -> View:
    match, phase = pipeline.match, pipeline.phase
    # While the cards are dealt, people duck under the table and keep their fingers up.
    is_playing = phase is Phase.PLAYING
    wait = math.ceil(pipeline.dealt_by - pipeline.time) if phase is Phase.DEALING else 0
    return {
        "phase": phase,
        "game": match.game,
        "may_pass_on": match.game.allows_passing_on,
        "rules": asdict(match.rules) | {"letters": letters_of(match.rules.word)},
        "players": [
            _player(match, match.standing(player.id), portraits) for player in match.players
        ],
        "seating": match.seating,
        "problem": _problem(pipeline),
        "rounds_lost": match.rounds_lost,
        "deal": _deal(match),
        "counts_in": max(wait, 0),
        "early_race": pipeline.early_race is not None,
        "out_of_sight": sorted(pipeline.reminders.out_of_sight) if is_playing else [],
        "stuck": sorted(pipeline.reminders.stuck) if is_playing else [],
        "pile_fault": _pile_fault(pipeline),
        "call": _call(match, finish),
        "winners": [line.id for line in match.winners],
        "fastest": fastest_reaction(match),
        "sneakiest": longest_unnoticed(match),
        "undo": _ACTION_NAMES[type(match.history[-1].action)] if match.history else None,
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


def offer(match: Match) -> View:
    return {
        "game": match.game,
        "rounds_lost": match.rounds_lost,
        "rules": asdict(match.rules) | {"letters": letters_of(match.rules.word)},
        "players": [_player(match, line, {}) for line in match.standings],
    }


def photo_finish(finish: PhotoFinish, match: Match) -> View:
    played = match.rounds[-1]
    return {
        "lanes": [
            {
                "player": played.player_at(lane.seat),
                "arrival": asdict(lane.arrival) if lane.arrival else None,
                "was_hidden": lane.seat in finish.verdict.unseen,
            }
            for lane in finish.lanes
        ],
        "shots": [
            {"time": shot.time, "pictures": [data_url(jpeg) for jpeg in shot.pictures]}
            for shot in finish.shots
        ],
    }


def _player(match: Match, line: Standing, portraits: Mapping[int, str]) -> View:
    return asdict(line) | {
        "is_named": bool(match.player(line.id).name),
        "photo": portraits.get(line.id),
    }


def _problem(pipeline: Pipeline) -> str | None:
    """What stops the deal, in the page's terms rather than the command line's."""
    match = pipeline.match
    if pipeline.phase is Phase.SEATING or match.is_over or not match.hitch:
        return None
    if len(match.playing) > MAX_PLAYERS:
        return f"One deck is enough for {MAX_PLAYERS} players. Choose who is only watching."
    return match.hitch


def _pile_fault(pipeline: Pipeline) -> View | None:
    fault = pipeline.reminders.pile_fault
    return None if fault is None else {"words": fault, "is_miscount": fault != NONE_IN_VIEW}


def _deal(match: Match) -> View | None:
    players = len(match.playing)
    if match.is_over or not MIN_PLAYERS <= players <= MAX_PLAYERS:
        return None
    ranks = held = ranks_for(players)
    if match.rounds:
        held = ranks_for(len(_dealt_in(match.rounds[-1])))
    return {
        "number": len(match.rounds) + 1,
        "ranks": ranks,
        "take_out": held[len(ranks) :],
        "put_in": ranks[len(held) :],
        "spoons": spoons_for(players) if match.game is Game.SPOONS else 0,
    }


def _call(match: Match, finish: PhotoFinish | None) -> View | None:
    """The last round."""
    if not match.rounds:
        return None
    played, verdict = match.rounds[-1], match.rounds[-1].verdict
    doubtful = (*verdict.between, *verdict.unseen) if verdict else ()
    return {
        "number": len(match.rounds),
        "outcome": verdict.outcome if verdict else None,
        "ruling": played.ruling,
        "loser": played.loser,
        "doubtful": [played.player_at(seat) for seat in doubtful],
        "first": played.first,
        "dealt_in": _dealt_in(played),
        "order": _order(played, finish),
        "finish": finish and ("complete" if finish.is_complete else "growing"),
    }


def _order(played: Round, finish: PhotoFinish | None) -> list[View]:
    """Everyone dealt in, in finishing order, with the seconds behind the first."""
    if played.verdict is None:
        return []
    signals = {signal.seat: signal for signal in played.verdict.signals}
    for lane in finish.lanes if finish else ():
        if lane.arrival and lane.seat == played.verdict.loser:
            signals.setdefault(lane.seat, lane.arrival)
    order: list[View] = []
    first = next((signal.at for signal in signals.values()), 0.0)
    behind = None
    for signal in signals.values():
        behind = max(round(signal.at - first, 2), behind or 0.0) if order else None
        order.append(
            {"player": played.player_at(signal.seat), "behind": behind, "error": signal.error}
        )
    for seat, player in enumerate(played.seating, 1):
        if player is not None and seat not in signals:
            missing = "unseen" if seat in played.verdict.unseen else "late"
            order.append({"player": player, "missing": missing})
    return order


def _dealt_in(played: Round) -> list[int]:
    return [player for player in played.seating if player is not None]
