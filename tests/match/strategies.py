"""Matches that have had all sorts of things done to them."""

from contextlib import suppress
from random import Random

from hypothesis import strategies as st

from referee.match import commands
from referee.rules.games import Game, RuleError
from referee.rules.house_rules import HouseRules
from tests.builders import dead_heat, race, roster_of

HOUSE_RULES = [HouseRules(), HouseRules(2), HouseRules.choose(word="CŪKA"), HouseRules(rounds=3)]


@st.composite
def new_matches(draw):
    names = [""] * draw(st.integers(3, 6)) + [None] * draw(st.integers(0, 2))
    game, rules = draw(st.sampled_from(Game)), draw(st.sampled_from(HOUSE_RULES))
    return roster_of(game, rules, draw(st.permutations(names)))


def any_action(roster, rng):
    """An action that fits the match's players and seats. The rules may still refuse it."""
    player = rng.choice(roster.match.people).id
    name = rng.choice(["", "Anna", "Katrīna", "[b]"])
    seating = tuple(rng.sample(roster.seating, len(roster.seating)))
    order = [line.id for line in roster.playing] or [1]
    rng.shuffle(order)
    about_a_player = (commands.ScoreByHand, commands.Overrule, commands.FalseStart, commands.Leave)
    return rng.choice(
        [
            *[commands.ScoreVerdict(race(*order))] * 4,  # often enough that matches get won
            commands.ScoreVerdict(race(*order), player),
            commands.ScoreVerdict(dead_heat(*order)),
            *(kind(player) for kind in (*about_a_player, commands.SitOut, commands.ComeBack)),
            commands.Join(rng.choice(roster.tracks), name),
            commands.Rename(player, name),
            commands.ChangeSeats(seating),
            commands.FacesFound(roster.tracks, seating),
            commands.ChangeGame(rng.choice(list(Game))),
            commands.ChangeRules(rng.choice(HOUSE_RULES)),
            *(commands.FalseStart(), commands.Void(), commands.Undo(), commands.Rematch()),
        ]
    )


@st.composite
def stories(draw):
    """Each state of a roster, with the action that led to it."""
    story = [(None, draw(new_matches()))]
    rng = Random(draw(st.integers(0, 10**6)))  # a draw for each choice is ten times slower
    for _ in range(draw(st.integers(1, 40))):
        roster = story[-1][1]
        action = any_action(roster, rng)
        with suppress(RuleError):
            story.append((action, roster.after(action)))
    return story
