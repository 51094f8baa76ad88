"""Checks what a user asked for, from the command line or from Python, and makes it a plan."""

import re
from collections.abc import Iterable
from numbers import Integral
from typing import cast

from referee.base.errors import RefereeError
from referee.base.names import check_length, check_names, parse_names
from referee.base.wording import counted, listed, phrase
from referee.games.pile import box_from
from referee.match.plan import Plan
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS, Game
from referee.rules.house_rules import HouseRules
from referee.run.family_verdicts import check_losers, losers_from
from referee.settings.thresholds import Settings


def game_named(name: str) -> Game:
    try:
        return Game(str(name).strip().lower())
    except ValueError:
        raise RefereeError(f"There is no game {name!r}. Choose {listed(Game, 'or')}.") from None


def make_plan(
    game: str,
    *,
    players: int | str | Iterable[str] | None = None,
    lives: int | None = None,
    word: str | None = None,
    rounds: int | None = None,
    ignore: Iterable[int] = (),
    losers: str | Iterable[int | str | None] = (),
    pile: str | Iterable[float] | None = None,
    settings: Settings | None = None,
    fewest_names: int = MIN_PLAYERS,
) -> Plan:
    check_length(word or "")
    rules = HouseRules.choose(lives, word, rounds)
    ignore, words = frozenset(ignore), losers_from(losers)
    for seat in (*ignore, *(word for word in words if not isinstance(word, str | None))):
        if not (isinstance(cast(object, seat), Integral) and seat >= 1):
            raise RefereeError(f"There is no seat {seat}: seats count from 1, left to right.")
    chosen = game_named(game)
    if pile is not None and chosen is not Game.SPOONS:
        raise RefereeError("--pile says where the spoons are, so it needs --game spoons.")
    box = None if pile is None else box_from(pile)
    count = _count(players)
    names: tuple[str, ...] = ()
    if not (players is None or isinstance(players, int) or count):
        names = _names(players, fewest_names)
    check_losers(words, names)
    return Plan(
        chosen,
        rules,
        settings or Settings(),
        names,
        count,
        ignore,
        words,
        pile=box,
        onlooker_advice=phrase("drop each onlooker with --ignore SEAT"),
        count_advice=phrase(
            "Get every face in view, or say how many are playing, as in --players 5."
        ),
    )


def _count(players: object) -> int | None:
    """If they are given as a bare number."""
    text = str(players).strip(" \t\r\n\"'") if isinstance(players, int | str) else ""
    if not re.fullmatch(r"[+-]?\d{1,9}", text):
        return None
    if not MIN_PLAYERS <= int(text) <= MAX_PLAYERS:
        raise RefereeError(f"The game needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {text}.")
    return int(text)


def _names(players: str | Iterable[str], fewest: int) -> tuple[str, ...]:
    names = tuple(parse_names(players) if isinstance(players, str) else check_names(list(players)))
    if not fewest <= len(names) <= MAX_PLAYERS:
        raise RefereeError(
            f"The game needs {MIN_PLAYERS} to {MAX_PLAYERS} players, but I have"
            f' {counted(len(names), "name")}. Give them from left to right, as in "Anna,Bo,Cy".'
        )
    return names
