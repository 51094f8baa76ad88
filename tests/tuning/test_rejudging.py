from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.match.plan import Plan
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.run.replay import replay_file
from referee.settings.thresholds import Settings
from referee.tuning.corrections import Corrections, Loss, Moment
from referee.tuning.rejudging import rejudge
from referee.tuning.report import leftover
from referee.tuning.trace import Row
from tests.tuning.traces import SAMPLE, SAMPLE_LOSER, losers, race, result, sample_trace, scripted


@pytest.mark.parametrize(
    ("values", "loser"),
    [({}, SAMPLE_LOSER), ({"nose": {"reach": 0.25}, "timing": {"margin": 0.5, "hold": 0.2}}, None)],
)
def test_the_verdicts_are_those_of_a_replay(values, loser):
    plan = Plan(settings=Settings(**values))
    judged = rejudge(sample_trace(), plan)
    assert losers(judged) == [loser]
    assert result(judged) == replace(replay_file(SAMPLE, plan), warnings=())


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
    late = [Row(1.5, everyone[1:]), Row(chance.uniform(2, 20), everyone)]
    trace = scripted(spells, 50, chance.choice([None, late]), game)
    return trace, Plan(game, HouseRules(lives=chance.choice([1, 5])), thresholds)


@settings(max_examples=40)
@given(evenings())
def test_skipping_the_lulls_never_changes_a_verdict(evening):
    assert rejudge(*evening) == rejudge(*evening, skip_lulls=False)


def test_a_lull_is_not_read(monkeypatch):
    read = []
    monkeypatch.setattr(
        "referee.games.gesture.holds.Holds._see_down", lambda _, now: read.append(now)
    )
    rejudge(scripted(race(0.1, 0.1, 0.1, 0.1, at=50), 60), Plan())
    assert 48 < min(time for time in read if time > 1.5) < 50  # the faces are found at 1.5 s


def people(judged):
    return tuple(judged.players.values())


def test_someone_who_sits_down_before_the_first_verdict_plays_and_anyone_later_watches():
    def judged(arrival, **plan):
        rows = [Row(1.5, (0, 1, 2)), Row(arrival, (3, 0, 1, 2))]
        trace = scripted(race(0.1, 0.1, 0.1, 0.1, at=5), 12, rows)
        return rejudge(trace, Plan(rules=HouseRules(lives=3), **plan))

    assert (people(judged(3)), losers(judged(3))) == ((3, 0, 1, 2), [1])
    assert (people(judged(10)), losers(judged(10))) == ((0, 1, 2), [3])
    assert people(judged(3, names=("A", "B", "C"))) == (0, 1, 2)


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
