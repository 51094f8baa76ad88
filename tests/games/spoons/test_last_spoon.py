from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games.protocols import Race
from referee.games.spoons.clues import Laid, Lift, Reacher
from referee.games.spoons.judge import SpoonsJudge, TableEvidence
from referee.games.spoons.last_spoon import GIVE_UP_AFTER, GRIP, judge_spoons
from referee.games.spoons.leans import Leans
from referee.games.spoons.stories import share_out
from referee.people.sighting import Place
from referee.rules.verdict import Outcome

LATE = 3.0 + GIVE_UP_AFTER
ON_TIME = {4: [0.4], 1: [1.8], 2: [2.6]}  # when the takers set off


def racers(set_offs=None, reaching=(), bearings=(1, 2, 3, 4)):
    return {n: Reacher(n, (set_offs or {}).get(n, ()), n not in reaching) for n in bearings}


def lift(at, *arms):
    return Lift(at, 0.03, tuple(map(float, arms)))


RACERS = racers()
LIFTS = [lift(1.0, 4), lift(2.2, 1), lift(3.0, 2)]
LAID = [Laid(1.8, 4.1), Laid(2.8, 0.9), Laid(3.6, 2.1)]


def test_the_one_left_without_loses_and_each_lift_goes_to_its_taker():
    verdict = judge_spoons(racers(ON_TIME), LIFTS, LAID, 3.8)
    assert verdict.loser == 3
    assert [(s.person, s.at, round(s.error - GRIP, 3)) for s in verdict.signals] == [
        (4, 1.0, 0.03),
        (1, 2.2, 0.03),
        (2, 3.0, 0.03),
    ]


def test_the_losers_hand_on_the_last_spoon_does_not_outweigh_where_it_is_laid():
    assert judge_spoons(RACERS, [*LIFTS[:2], lift(3.0, 2, 3)], LAID, 3.8).loser == 3


def test_something_that_lay_there_before_the_last_lifts_does_not_save_the_loser():
    lifts = [lift(1.0, 1), lift(2.2, 4), lift(2.6, 2.6)]
    laid = [Laid(1.8, 1.0), Laid(1.8, 3.3), Laid(2.8, 4.1)]
    assert judge_spoons(RACERS, lifts, laid, 3.0) is None
    assert judge_spoons(RACERS, lifts, laid, LATE).loser is None


def test_nobody_loses_while_they_and_a_taker_still_reach_over_the_table():
    assert judge_spoons(racers(reaching={2, 3}), LIFTS, LAID, 3.8) is None
    assert judge_spoons(racers(reaching={2, 3}), LIFTS, LAID, LATE).between == (2, 3)
    assert judge_spoons(racers(reaching={3}), LIFTS, LAID, 3.8).loser == 3


def test_however_many_still_reach_over_the_table_each_has_one_signal():
    verdict = judge_spoons(racers(reaching={1, 2, 3}), LIFTS, LAID, LATE)
    assert verdict.between == (1, 2, 3)
    assert [(s.person, s.at) for s in verdict.signals] == [(4, 1.0), (1, 2.2), (2, 3.0), (3, 3.0)]


def test_a_faint_spoon_counts_after_a_wait():
    laid = [*LAID[:2], Laid(3.6, 2.1, is_faint=True)]
    assert judge_spoons(RACERS, LIFTS, laid, 3.8) is None
    assert judge_spoons(RACERS, LIFTS, laid, LATE).loser == 3


def test_a_faint_spoon_does_not_save_the_loser_from_clear_ones():
    assert judge_spoons(RACERS, LIFTS, [*LAID, Laid(3.7, 3.0, is_faint=True)], 3.8).loser == 3


def test_a_knock_is_no_take():
    verdict = judge_spoons(RACERS, [*LIFTS, lift(2.5, 3)], LAID, 3.8)
    assert (verdict.loser, verdict.signals[-1].at) == (3, 3.0)


def test_a_last_spoon_that_is_never_laid_is_too_close_whichever_arm_seemed_to_take_it():
    assert judge_spoons(RACERS, LIFTS, LAID[:2], 3.8) is None
    verdict = judge_spoons(RACERS, LIFTS, LAID[:2], LATE)
    assert (verdict.outcome, verdict.between) == (Outcome.TOO_CLOSE, (2, 3))


def test_a_spoon_that_is_kept_in_the_hand_counts_if_the_loser_set_off_too_late_for_it():
    field = racers(ON_TIME | {3: [2.9]})
    assert judge_spoons(field, LIFTS, LAID[1:], 3.8) is None
    assert judge_spoons(field, LIFTS, LAID[1:], LATE).loser == 3


def test_but_not_while_it_may_still_be_fought_over():
    field = racers(ON_TIME | {3: [2.9]}, reaching={2, 4})
    assert judge_spoons(field, LIFTS, LAID[1:], LATE).loser is None


@pytest.mark.parametrize(("out_until", "loser"), [(2.6, 3), (4.0, None)])
def test_someone_who_went_early_and_stayed_out_may_have_fumbled(out_until, loser):
    """Player 1 went for the second spoon, and player 3 for the last or for none."""
    field = racers(ON_TIME | {3: [2.7]}) | {1: Reacher(1, [1.8], True, out_until)}
    lifts = [LIFTS[0], lift(2.2, 1, 1, 3), lift(3.0, 2)]
    assert judge_spoons(field, lifts, LAID[::2], LATE).loser == loser


def test_a_spoon_that_was_not_seen_carried_home_may_only_have_been_knocked():
    field = racers({3: [2.25], 1: [2.65, 3.65], 2: [3.15]}, bearings=(1, 2, 3))
    lifts = [lift(2.57, 3), Lift(2.92, 0.04, (), {2: 0.9, 3: 1})]
    assert judge_spoons(field, lifts, [Laid(3.1, 2.7)], 4.3) is None
    assert judge_spoons(field, lifts, [Laid(3.1, 2.7)], LATE).loser is None


def test_nor_if_they_set_off_together():
    verdict = judge_spoons(racers(ON_TIME | {3: [2.65]}), LIFTS, LAID[:2], LATE)
    assert (verdict.outcome, verdict.between) == (Outcome.TOO_CLOSE, (2, 3))


def test_nor_on_the_word_of_an_arm_alone():
    verdict = judge_spoons(RACERS, LIFTS, LAID[1:], LATE)
    assert (verdict.outcome, verdict.unseen) == (Outcome.UNSEEN, (3, 4))


def test_two_who_tug_are_too_close_though_they_hide_the_other_spoons():
    field = racers(ON_TIME | {3: [2.6]}, reaching={2, 3})
    assert judge_spoons(field, LIFTS, [], LATE).between == (2, 3)


def test_a_take_whose_lift_was_missed_is_dated_by_the_lunge():
    verdict = judge_spoons(racers(ON_TIME | {3: [2.9]}), LIFTS[::2], LAID, LATE)
    (own,) = (signal for signal in verdict.signals if signal.person == 1)
    assert (verdict.loser, own.at) == (3, pytest.approx(2.2, abs=0.05))


def test_a_stealthy_first_take_is_dated_by_its_lift_though_the_taker_hardly_leant():
    lifts = [Lift(1.0, 0.03, (4.0,), {4: 0.8}), *LIFTS[1:]]
    verdict = judge_spoons(racers(ON_TIME | {4: [1.3]}), lifts, [Laid(1.85, 4.1), *LAID[1:]], LATE)
    assert (verdict.signals[0].person, verdict.signals[0].at) == (4, 1.0)


def test_a_lunge_begins_when_the_face_leaves_its_place_or_is_lost():
    class Head:
        def __init__(self, x):
            self.centre = (x, 0)

    leans = Leans()
    for tenth, x in enumerate((0, 2, 30, 60, 5, 0, None, None)):
        leans.see(tenth / 10, [Place(0, 0, 50, None if x is None else Head(x))])
    assert leans.set_offs(1) == pytest.approx([0.15, 0.55])
    assert leans.out_until(1) == pytest.approx(0.7)


@pytest.mark.parametrize(
    ("lifts", "laid"),
    [
        pytest.param(
            [*LIFTS[:2], lift(3.0, 2, 3)], [*LAID[:2], Laid(3.6, 2.5)], id="a spoon between two"
        ),
        pytest.param(LIFTS, [*LAID, Laid(3.7, 3.0)], id="everyone has one"),
        pytest.param(LIFTS, [*LAID, Laid(0.2, 3.0)], id="the one without had one already"),
        pytest.param(LIFTS, [], id="none is laid down"),
    ],
)
def test_nobody_is_blamed_on_doubtful_evidence(lifts, laid):
    verdict = judge_spoons(RACERS, lifts, laid, LATE)
    assert verdict.loser is None
    assert 3 in verdict.between + verdict.unseen


def test_lifts_that_could_be_swapped_get_errors_that_cover_both():
    lifts = [lift(1.0, 4), lift(2.2, 1, 2), lift(2.4, 1, 2)]
    laid = [LAID[0], Laid(3.0, 1.0), Laid(3.0, 2.0)]
    field = racers({4: [0.4], 1: [1.85], 2: [1.9]})
    errors = {s.person: s.error - GRIP for s in judge_spoons(field, lifts, laid, 3.2).signals}
    assert errors == pytest.approx({4: 0.03, 1: 0.23, 2: 0.23})


def test_a_spoon_in_front_of_an_onlooker_is_nobodys():
    assert (
        judge_spoons(
            racers(bearings=(1, 2, 4, 5)),
            [*LIFTS[:2], lift(3.0, 3)],
            [*LAID[:2], Laid(3.6, 3.0)],
            LATE,
        ).loser
        is None
    )


@given(st.permutations(LIFTS), st.permutations(LAID))
def test_the_order_of_the_evidence_changes_nothing(lifts, laid):
    assert judge_spoons(RACERS, lifts, laid, 3.8) == judge_spoons(RACERS, LIFTS, LAID, 3.8)


@given(st.lists(st.lists(st.integers(0, 9), min_size=5, max_size=5), min_size=1, max_size=4))
def test_a_pairing_is_the_cheapest_there_is(costs):
    def total(columns):
        return sum(row[column] for row, column in zip(costs, columns, strict=True))

    chosen = share_out(np.array([[*row, 99] for row in costs]))
    assert len(set(chosen)) == len(costs)
    assert total(chosen) == min(map(total, permutations(range(5), len(costs))))


def test_a_verdict_names_the_people_at_those_bearings():
    verdict = judge_spoons(dict(enumerate(map(Reacher, (7, 5, 9, 2)), 1)), LIFTS, LAID, 3.8)
    assert (verdict.loser, [signal.person for signal in verdict.signals]) == (9, [2, 7, 5])


def test_a_spoon_between_two_is_not_the_one_who_sat_back():
    laid = [LAID[0], Laid(2.8, 2.4), Laid(3.6, 1.0)]
    lifts = [LIFTS[0], Lift(2.2, 0.03, (2.4,), {3: 1, 4: 1}), lift(3.0, 1)]
    assert judge_spoons(racers({4: [0.4], 2: [1.8], 1: [2.6]}), lifts, laid, LATE).loser == 3


def test_a_last_spoon_kept_in_the_hand_will_do_if_the_other_player_never_went_for_it():
    last = Lift(3.0, 0.03, (), {2: 0, 3: 1})
    assert judge_spoons(racers(ON_TIME), [*LIFTS[:2], last], LAID[:2], LATE).loser == 3


def test_two_may_keep_theirs_in_their_fists():
    lifts = [Lift(1.0, 0.03, (4.0,), {3: 1}), Lift(2.2, 0.03, (1.0,), {3: 1}), LIFTS[2]]
    assert judge_spoons(racers(ON_TIME | {3: [2.9]}), lifts, LAID[2:], LATE).loser == 3


def judged(spoons, is_emptied=True, out_until=0.0):
    judge = SpoonsJudge()
    table = 0.0, spoons, is_emptied, LIFTS, LAID
    judge.see({n: TableEvidence(n, True, *table, out_until=out_until) for n in RACERS}, {})
    return judge.decide(Race(frozenset(RACERS), 0.0), 12.0), judge.excuse()


@pytest.mark.parametrize(
    ("spoons", "is_emptied", "cause"),
    [(4, False, "I counted 4 spoons"), (4, True, "should have been 3"), (3, False, "still in the")],
)
def test_a_spoon_too_many_ends_the_race_and_is_named_as_the_cause(spoons, is_emptied, cause):
    verdict, excuse = judged(spoons, is_emptied)
    assert (verdict.loser, verdict.doubtful, cause in excuse) == (None, (), True)


@pytest.mark.parametrize(("is_emptied", "loser"), [(False, 3), (True, None)])
def test_a_thing_that_the_loser_reached_past_and_left_is_no_spoon(is_emptied, loser):
    assert judged(4, is_emptied, out_until=3.6)[0].loser == loser


def test_a_race_ends_though_the_box_was_round_only_some_of_the_spoons():
    five = frozenset(range(1, 6))
    laid = [*LAID, Laid(3.7, 5.0)]
    judge = SpoonsJudge()
    judge.see({n: TableEvidence(n, True, 0.0, 2, True, LIFTS[:2], laid) for n in five}, {})
    assert judge.decide(Race(five, 0.0), 12.0).loser == 3
