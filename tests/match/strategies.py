"""Matches that have had all sorts of things done to them."""

from contextlib import suppress
from random import Random

from hypothesis import strategies as st

from referee.rules import actions
from referee.rules.games import Game, RuleError
from referee.rules.house_rules import HouseRules
from referee.rules.match import Match
from referee.rules.scoring import apply
from tests.builders import dead_heat, race

HOUSE_RULES = [HouseRules(), HouseRules(2), HouseRules.choose(word="CŪKA"), HouseRules(rounds=3)]


@st.composite
def new_matches(draw):
    names = [""] * draw(st.integers(3, 6)) + [None] * draw(st.integers(0, 2))
    game, rules = draw(st.sampled_from(Game)), draw(st.sampled_from(HOUSE_RULES))
    return Match.start(game, rules, draw(st.permutations(names)))


def any_action(match, rng):
    """An action that fits the match's players and seats. The rules may still refuse it."""
    player = rng.choice(match.players).id
    name = rng.choice(["", "Anna", "Katrīna", "[b]\u2028"])
    seating = tuple(rng.sample(match.seating, len(match.seating)))
    order = [line.seat for line in match.playing] or [1]
    rng.shuffle(order)
    about_a_player = (actions.ScoreByHand, actions.Overrule, actions.FalseStart, actions.Leave)
    return rng.choice(
        [
            *[actions.Judge(race(*order))] * 4,  # often enough that matches get won
            actions.Judge(race(*order), player),
            actions.Judge(dead_heat(*order)),
            *(kind(player) for kind in (*about_a_player, actions.SitOut, actions.ComeBack)),
            actions.Join(rng.randint(1, len(seating)), name),
            actions.Rename(player, name),
            actions.ChangeSeats(seating),
            actions.Renumber(seating),
            actions.ChangeRules(rng.choice(HOUSE_RULES)),
            *(actions.FalseStart(), actions.Void(), actions.Undo(), actions.Rematch()),
        ]
    )


@st.composite
def stories(draw):
    """Each state of a match, with the action that led to it."""
    story = [(None, draw(new_matches()))]
    rng = Random(draw(st.integers(0, 10**6)))  # a draw for each choice is ten times slower
    for _ in range(draw(st.integers(1, 40))):
        match = story[-1][1]
        action = any_action(match, rng)
        with suppress(RuleError):
            story.append((action, apply(match, action)))
    return story
