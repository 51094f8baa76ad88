from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games.spoons.last_spoon import GIVE_UP_AFTER, Laid, Lift, _share_out, judge_spoons
from referee.rules.verdict import Outcome

RACERS = {bearing: bearing for bearing in (1, 2, 3, 4)}
LATE = 3.0 + GIVE_UP_AFTER


def lift(at, *arms):
    return Lift(at, 0.03, tuple(map(float, arms)))


LIFTS = [lift(1.0, 4), lift(2.2, 1), lift(3.0, 2)]
LAID = [Laid(1.8, 4.1), Laid(2.8, 0.9), Laid(3.6, 2.1)]


def test_the_one_left_without_loses_and_each_lift_goes_to_its_taker():
    verdict = judge_spoons(RACERS, LIFTS, LAID, 3.8)
    assert verdict.loser == 3
    assert [(s.person, s.at, s.error) for s in verdict.signals] == [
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
    assert judge_spoons(RACERS, LIFTS, LAID, 3.8, leaning={2, 3}) is None
    assert judge_spoons(RACERS, LIFTS, LAID, LATE, leaning={2, 3}).between == (2, 3)
    assert judge_spoons(RACERS, LIFTS, LAID, 3.8, leaning={3}).loser == 3


def test_however_many_still_reach_over_the_table_each_has_one_signal():
    verdict = judge_spoons(RACERS, LIFTS, LAID, LATE, leaning={1, 2, 3})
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


def test_a_plain_arm_stands_in_for_an_earlier_spoon_that_is_kept_in_the_hand():
    assert judge_spoons(RACERS, LIFTS, LAID[1:], 3.8) is None
    assert judge_spoons(RACERS, LIFTS, LAID[1:], LATE).loser == 3


def test_but_not_while_another_spoon_may_still_be_fought_over():
    assert judge_spoons(RACERS, LIFTS, LAID[1:], LATE, leaning={2}).loser is None


def test_but_not_if_the_losers_arm_was_there_too():
    verdict = judge_spoons(RACERS, [lift(1.0, 3, 4), *LIFTS[1:]], LAID[1:], LATE)
    assert (verdict.outcome, verdict.unseen) == (Outcome.UNSEEN, (3, 4))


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
    errors = {s.person: s.error for s in judge_spoons(RACERS, lifts, laid, 3.2).signals}
    assert errors == pytest.approx({4: 0.03, 1: 0.23, 2: 0.23})


def test_a_spoon_in_front_of_an_onlooker_is_nobodys():
    assert (
        judge_spoons(
            {n: n for n in (1, 2, 4, 5)},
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

    cost, chosen = _share_out(costs, going_without=99)
    assert len(set(chosen.values())) == len(costs)
    assert cost == total(chosen.values()) == min(map(total, permutations(range(5), len(costs))))


def test_a_verdict_names_the_people_at_those_bearings():
    verdict = judge_spoons({1: 7, 2: 5, 3: 9, 4: 2}, LIFTS, LAID, 3.8)
    assert (verdict.loser, [signal.person for signal in verdict.signals]) == (9, [2, 7, 5])


def test_a_spoon_between_two_is_not_the_one_who_sat_back():
    laid = [LAID[0], Laid(2.8, 2.4), Laid(3.6, 1.0)]
    lifts = [LIFTS[0], Lift(2.2, 0.03, (2.4,), {3: 1, 4: 1}), lift(3.0, 1)]
    assert judge_spoons(RACERS, lifts, laid, LATE).loser == 3


def test_nor_is_it_the_one_who_was_still_reaching_when_it_lay():
    lifts = [LIFTS[0], lift(2.2, 2, 3), lift(3.0, 1)]
    others = [LAID[0], Laid(3.6, 1.0)]
    assert judge_spoons(RACERS, lifts, [*others, Laid(2.8, 2.45)], LATE).loser is None
    laid = Laid(2.8, 2.45, stayed={2: 0, 3: 0}, reaching={2: 0, 3: 1})
    assert judge_spoons(RACERS, lifts, [*others, laid], LATE).loser == 3


def test_a_last_spoon_kept_in_the_hand_will_do_if_the_other_player_never_went_for_it():
    last = Lift(3.0, 0.03, (2.0,), {2: 0, 3: 1})
    assert judge_spoons(RACERS, [*LIFTS[:2], last], LAID[:2], LATE).loser == 3
