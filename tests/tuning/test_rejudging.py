from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.match.plan import Plan
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.run.replay import replay_file
from referee.settings.thresholds import Settings
from referee.tuning.corrections import Corrections, Loss, Moment, race_time
from referee.tuning.rejudging import rejudge
from referee.tuning.report import leftover
from tests.tuning.traces import (
    SAMPLE,
    SAMPLE_LOSER,
    losers,
    race,
    result,
    sample_trace,
    scripted,
    seated,
)


@pytest.mark.parametrize(
    "values",
    [{}, {"nose": {"reach": 0.06}}, {"nose": {"reach": 0.45}, "timing": {"margin": 0.5}}],
)
def test_the_verdicts_are_those_of_a_replay(values):
    plan = Plan(settings=Settings(**values))
    judged = rejudge(sample_trace(), plan)
    assert values or losers(judged) == [SAMPLE_LOSER]
    ours, theirs = result(judged), replay_file([SAMPLE], plan)
    rounds = [
        [replace(one, places=(), loser_signal=None) for one in each.rounds]
        for each in (ours, theirs)
    ]
    assert (ours.players, rounds[0]) == (theirs.players, rounds[1])


@st.composite
def evenings(draw):
    """Races, with scratches, long holds and hidden faces among them."""
    game = draw(st.sampled_from([Game.PIG, Game.TONGUE]))
    chance = draw(st.randoms(use_true_random=True))
    spells = [[] for _ in range(chance.randint(3, 5))]
    for own in spells:
        for _ in range(chance.randint(0, 4)):
            start, length = chance.uniform(0, 50), chance.choice([0.1, 0.25, 0.5, 2, 12])
            own.append((start, start + length, chance.choice([None, None, 0.1, 0.23, 0.4, 0.6])))
    for at in (chance.uniform(0, 50) for _ in range(4)):
        for own in spells:
            start = at + chance.choice([0, 0.02, 0.3, 0.6, 1.5])
            own.append((start, start + chance.uniform(0.3, 3), 0.1 if game is Game.PIG else 0.9))
    thresholds = Settings(
        nose={"reach": chance.choice([0.15, 0.2, 0.45])},
        tongue={"threshold": chance.choice([0.3, 0.5])},
        timing={"hold": chance.choice([0.1, 0.3, 1]), "pause": chance.choice([0, 2, 5])},
        players=chance.choice([{}, {"2": {"nose": {"reach": 0.5}, "tongue": {"threshold": 0.05}}}]),
    )
    everyone = tuple(range(len(spells)))
    late = [seated(1.5, everyone[1:]), seated(chance.uniform(2, 20), everyone)]
    trace = scripted(spells, 50, chance.choice([None, late]), game)
    return trace, Plan(game, HouseRules(lives=chance.choice([1, 5])), thresholds)


@settings(max_examples=40)
@given(evenings())
def test_skipping_the_lulls_never_changes_a_verdict(evening):
    assert rejudge(*evening) == rejudge(*evening, skip_lulls=False)


def people(judged):
    return tuple(judged.players.values())


def test_someone_who_sits_down_before_the_first_verdict_plays_and_anyone_later_watches():
    def judged(arrival, **plan):
        rows = [seated(1.5, (0, 1, 2)), seated(arrival, (3, 0, 1, 2))]
        trace = scripted(race(0.1, 0.1, 0.1, 0.1, at=5), 12, rows)
        return rejudge(trace, Plan(rules=HouseRules(lives=3), **plan))

    assert (people(judged(3)), losers(judged(3))) == ((3, 0, 1, 2), [1])
    assert (people(judged(10)), losers(judged(10))) == ((0, 1, 2), [3])
    assert people(judged(3, names=("A", "B", "C"))) == (0, 1, 2)


def test_on_a_camera_a_visitor_takes_nobodys_name_however_long_ago_it_began():
    rows = [seated(1.5, (0, 1, 2)), seated(3, (3, 0, 1, 2))]
    trace = scripted([[]] * 4, 70, rows)
    last_minute = replace(trace, looks=trace.looks[100:], has_ended=False)
    judged = rejudge(last_minute, Plan(names=("Anna", "Bo", "Cy")))
    assert (people(judged), judged.name(1)) == ((0, 1, 2), "Anna")


def test_an_answer_stays_with_its_round_when_a_loose_line_moves_the_first_signals():
    spells = race(0.95, 0.95, 0.95, at=9)
    spells = [[*own, (4, 9.9, 0.3)] for own in spells[:2]] + [spells[2], []]
    trace, loose = scripted(spells, 14, game=Game.TONGUE), Settings(tongue={"threshold": 0.2})
    [verdict] = rejudge(trace, Plan(Game.TONGUE, settings=loose)).verdicts
    said = Corrections((Loss(4, time=race_time(verdict)),))
    assert verdict.signals[1].at < 5
    assert rejudge(trace, Plan(Game.TONGUE), said).unmet == ()


def test_the_users_word_decides_who_plays_the_next_round():
    rounds = zip(race(0.1, 0.1, 0.1, 0.1), race(0.1, 0.1, 0.1, 0.1, at=12), strict=True)
    trace = scripted([first + second for first, second in rounds], 20)
    assert losers(rejudge(trace, Plan())) == [4, 3]
    for loss in (Loss(1, number=1), Loss(1, time=3.6)):
        judged = rejudge(trace, Plan(), Corrections((loss,)))
        assert (losers(judged), judged.unmet) == ([4, 4], (loss,))
        assert result(judged).winners == (2, 3)


def test_a_marked_moment_is_met_by_a_held_signal_under_that_players_own_threshold():
    trace = scripted([[(3, 5, 0.3)], [(3, 3.15, 0.1)], []], 8)
    held, brief, rest = Moment(1, 4, True), Moment(2, 3.1, False), Moment(1, 6, False)
    marks, plan = Corrections(moments=(held, brief, rest)), Plan(names=("Anna", "Bo", "Cy"))
    assert rejudge(trace, plan, marks).unmet == (held,)
    own = Settings(players={"Anna": {"nose": {"reach": 0.35}}})
    assert rejudge(trace, replace(plan, settings=own), marks).unmet == ()


def test_much_video_after_the_win_is_explained():
    def note(seconds, **plan):
        trace = scripted(race(0.1, 0.1, 0.1), seconds)
        return leftover(trace, rejudge(trace, Plan(**plan)))

    assert "won at 0:04" in note(60)
    assert note(20) is note(60, rules=HouseRules(lives=3)) is None


def test_too_few_people_is_a_problem_and_their_traces_are_still_there():
    judged = rejudge(scripted(race(0.1, 0.1), 8), Plan())
    assert "needs 3" in judged.problem
    assert judged.players == {1: 0, 2: 1}
