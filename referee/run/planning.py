"""Checks what a user asked for, from the command line or from Python, and makes it a plan."""

from collections.abc import Iterable

from referee.base.errors import RefereeError
from referee.base.names import check_names, parse_names
from referee.base.wording import counted, listed
from referee.games.pile import box_from
from referee.match.plan import Plan
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS, Game
from referee.rules.house_rules import HouseRules
from referee.settings.thresholds import Settings


def game_named(name: str) -> Game:
    try:
        return Game(str(name).strip().lower())
    except ValueError:
        raise RefereeError(f"There is no game {name!r}. Choose {listed(Game, 'or')}.") from None


def make_plan(
    game: str,
    *,
    players: str | Iterable[str] | None = None,
    lives: int | None = None,
    word: str | None = None,
    rounds: int | None = None,
    ignore: Iterable[int] = (),
    losers: Iterable[int | None] = (),
    pile: str | Iterable[float] | None = None,
    settings: Settings | None = None,
) -> Plan:
    rules = HouseRules.choose(lives, word, rounds)
    ignore, losers = frozenset(ignore), tuple(losers)
    for seat in (*ignore, *losers):
        if seat is not None and seat < 1:
            raise RefereeError(f"There is no seat {seat}: seats count from 1, left to right.")
    chosen = game_named(game)
    if pile is not None and chosen is not Game.SPOONS:
        raise RefereeError("--pile says where the spoons are, so it needs --game spoons.")
    box = None if pile is None else box_from(pile)
    names, advice = _names(players), "drop each onlooker with --ignore SEAT"
    return Plan(
        chosen, rules, settings or Settings(), names, ignore, losers, box, onlooker_advice=advice
    )


def _names(players: str | Iterable[str] | None) -> tuple[str, ...]:
    if players is None:
        return ()
    names = tuple(parse_names(players) if isinstance(players, str) else check_names(list(players)))
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise RefereeError(
            f"The game needs {MIN_PLAYERS} to {MAX_PLAYERS} players, but I have"
            f' {counted(len(names), "name")}. Give them from left to right, as in "Anna,Bo,Cy".'
        )
    return names
