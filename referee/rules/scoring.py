"""What each action does to a match."""

from dataclasses import replace
from typing import Any, assert_never

from referee.rules import actions
from referee.rules.actions import Action, Seating
from referee.rules.games import MAX_PLAYERS, RuleError
from referee.rules.match import Match, Player, Round, Ruling, Status, Step
from referee.rules.verdict import Verdict

UNDO_DEPTH = 200  # more than anyone will take back, and it bounds the cost of a long log


def apply(match: Match, action: Action) -> Match:
    """The match after the action. Raises RuleError, changing nothing, if it is not allowed."""
    after = _after(match, action)
    if isinstance(action, actions.Undo | actions.Renumber):
        return after
    step = Step(action, replace(match, history=()))
    return replace(after, history=(*match.history, step)[-UNDO_DEPTH:])


def _after(match: Match, action: Action) -> Match:
    match action:
        case actions.Judge(verdict, loser):
            judged = _judge(match, verdict)
            agreed = loser in (None, judged.rounds[-1].loser)
            return judged if agreed else _rule(judged, Ruling.OVERRULED, loser)
        case actions.ScoreByHand(loser):
            played = Round(_dealt_in(match), None, Ruling.BY_HAND, None)
            return _rule(replace(match, rounds=(*match.rounds, played)), Ruling.BY_HAND, loser)
        case actions.Overrule(loser):
            return _rule(match, Ruling.OVERRULED, loser)
        case actions.FalseStart(player):
            return _rule(match, Ruling.FALSE_START, _first(match) if player is None else player)
        case actions.Void():
            return _rule(match, Ruling.VOID, None)
        case actions.SitOut(player):
            _expect(match, player, Status.PLAYING, "is not playing")
            return _edit(match, player, sitting_out=True)
        case actions.ComeBack(player):
            _expect(match, player, Status.SITTING_OUT, "is not sitting out")
            return _edit(match, player, sitting_out=False)
        case actions.Join(seat, name):
            return _join(match, seat, name)
        case actions.Leave(player):
            return _leave(match, player)
        case actions.Rename(player, name):
            _check_name_is_free(match, name, player)
            return _edit(match, player, name=name)
        case actions.ChangeSeats(seating):
            return _change_seats(match, seating)
        case actions.ChangeRules(rules):
            if match.rounds_lost:
                raise RuleError("House rules are chosen before the first round, or for a rematch.")
            return replace(match, rules=rules)
        case actions.Rematch():
            players = tuple(replace(player, handicap=0) for player in match.players)
            return replace(match, players=players, rounds=())
        case actions.Renumber(seating):
            steps = (Step(done, _reseated(before, seating)) for done, before in match.history)
            return replace(match, seating=seating, history=tuple(steps))
        case actions.Undo():
            if not match.history:
                raise RuleError("There is nothing to undo.")
            return replace(match.history[-1].before, history=match.history[:-1])
        case _:
            assert_never(action)


def _dealt_in(match: Match) -> Seating:
    if match.hitch:
        raise RuleError(match.hitch)
    playing = {line.id for line in match.playing}
    return tuple(player if player in playing else None for player in match.seating)


def _judge(match: Match, verdict: Verdict) -> Match:
    played = Round(_dealt_in(match), verdict, Ruling.CAMERA, None)
    for seat in (*(signal.seat for signal in verdict.signals), *verdict.between, *verdict.unseen):
        played.player_at(seat)  # refuses a verdict about someone who was not dealt in
    if verdict.loser is not None:
        played = replace(played, loser=played.player_at(verdict.loser))
    return replace(match, rounds=(*match.rounds, played))


def _last_round(match: Match) -> Round:
    if not match.rounds:
        raise RuleError("No round has been played yet.")
    return match.rounds[-1]


def _rule(match: Match, ruling: Ruling, loser: int | None) -> Match:
    last = _last_round(match)
    if loser is not None and loser not in last.seating:
        raise RuleError(f"{match.standing(loser).name} was not playing in that round.")
    return replace(match, rounds=(*match.rounds[:-1], replace(last, ruling=ruling, loser=loser)))


def _first(match: Match) -> int:
    first = _last_round(match).first
    if len(first) != 1:
        raise RuleError("I could not tell who signalled first. Say who made the false start.")
    return first[0]


def _join(match: Match, seat: int, name: str) -> Match:
    still_in = [line for line in match.standings if line.is_in]
    if match.is_over:
        raise RuleError("The match is over. Start a rematch, then join.")
    if not 1 <= seat <= len(match.seating):
        raise RuleError(f"There is no seat {seat}: the seats are 1 to {len(match.seating)}.")
    if sitter := match.at_seat(seat):
        raise RuleError(f"{sitter.name} is in seat {seat}.")
    if len(still_in) >= MAX_PLAYERS:
        raise RuleError(f"One deck is enough for {MAX_PLAYERS} players and no more.")
    _check_name_is_free(match, name)
    new_id = max((player.id for player in match.players), default=0) + 1
    player = Player(new_id, name, handicap=max((line.losses for line in still_in), default=0))
    seating = (*match.seating[: seat - 1], new_id, *match.seating[seat:])
    return replace(match, players=(*match.players, player), seating=seating)


def _leave(match: Match, player: int) -> Match:
    if match.is_over:
        raise RuleError("The match is over. Start a rematch, then leave.")
    if match.player(player).left:
        raise RuleError(f"{match.standing(player).name} has already left.")
    return _edit(match, player, left=True)


def _change_seats(match: Match, seating: Seating) -> Match:
    if len(seating) != len(match.seating):
        raise RuleError(f"There are {len(match.seating)} seats, not {len(seating)}.")
    return replace(match, seating=seating)


def _reseated(match: Match, seating: Seating) -> Match:
    """An earlier state in today's seats, less those who had not joined by then."""
    known = {player.id for player in match.players}
    return replace(match, seating=tuple(who if who in known else None for who in seating))


def _expect(match: Match, player: int, status: Status, otherwise: str) -> None:
    line = match.standing(player)
    if line.status is not status:
        raise RuleError(f"{line.name} {otherwise}.")


def _check_name_is_free(match: Match, name: str, owner: int | None = None) -> None:
    for line in match.standings:
        if line.id != owner and line.name.casefold() == name.casefold():
            raise RuleError(f"Somebody is already called {line.name}. Add an initial.")


def _edit(match: Match, player: int, **changes: Any) -> Match:
    edited = replace(match.player(player), **changes)
    return replace(match, players=tuple(edited if p.id == player else p for p in match.players))
