"""Rounds as strips, ten marks a second: . clear, # signalling, ~ faintly, - perhaps, ? unseen.

A comma is a hint of a signal on a face that seems clear.
"""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games.protocols import Race
from referee.games.tongue.gesture import Tongue
from referee.rules.verdict import Outcome
from referee.settings.thresholds import Settings
from tests.games.gesture.strips import drawn, judged


def play(*strips, **how):
    """The first verdict, with each strip's last mark carried on for a while."""
    tenths = max(map(len, strips)) + 40
    return judged([drawn(strip, tenths) for strip in strips], **how)[1]


def after(looks, then="#"):
    return "." * looks + then


def test_a_signal_is_dated_from_its_start_and_the_last_need_never_signal():
    verdict = play(after(5), after(10), after(12), ".")
    assert verdict.loser == 4
    assert [signal.at for signal in verdict.signals] == pytest.approx([0.5, 1, 1.2], abs=0.01)
    assert verdict.decided_at <= 1.6


def test_a_held_signal_waits_a_minute():
    verdict = play(after(5), after(600), after(602), after(605))
    assert (verdict.loser, verdict.signals[0].at) == (4, pytest.approx(0.5, abs=0.01))


def test_a_touch_that_is_not_held_is_no_signal():
    assert play(after(5), after(10), after(12, "##."), ".") is None


def test_three_players_must_hold_for_longer():
    assert play(after(5), after(10, "#####."), ".") is None
    assert play(after(5), after(10), ".").loser == 3


def test_a_dropped_signal_counts_if_the_round_settles_soon():
    assert play(after(5), after(10, "#####."), after(30), ".").loser == 4


def test_a_dropped_signal_is_forgotten_if_it_does_not():
    assert play(after(5), after(10, "#####."), after(60), ".") is None


def test_a_scratch_before_the_race_cannot_save_the_player_who_is_last():
    assert play("..#####" + after(23), after(15), after(20), after(22)).loser == 1


def test_a_moment_of_doubt_does_not_restart_a_signal():
    verdict = play(after(2), after(5, "######?#"), after(9), after(10))
    assert verdict.loser == 4
    assert verdict.signals[1].at == pytest.approx(0.5, abs=0.01)


def test_a_signal_stays_up_behind_a_passer_by():
    assert play(after(2, "#####" + "?" * 15 + "#"), after(15), after(17), ".").loser == 4


def test_someone_who_comes_back_signalling_has_a_wide_onset():
    verdict = play(after(2), after(10), after(14), after(5, "?" * 15 + "#"))
    assert (verdict.outcome, verdict.unseen) == (Outcome.UNSEEN, (4,))
    assert next(signal.error for signal in verdict.signals if signal.person == 4) > 0.7


def test_being_hidden_earlier_does_not_matter():
    assert play(after(2), after(30), after(34), after(5, "?" * 15 + "." * 20 + "#")).loser == 4


def test_a_faint_signal_that_is_held_counts_like_any_other():
    assert play(after(5), after(10), after(12, "~"), after(14)).loser == 4


def test_someone_whose_face_is_in_doubt_is_not_blamed():
    assert play(after(5), after(10), after(12), after(8, "~~?")).loser is None


def test_a_signal_that_flickers_under_the_line_is_not_taken_for_none():
    assert play(after(5), after(10), after(14), after(11, "-.")).loser is None
    assert play(after(5), after(10), after(34), after(11, "-.")).loser == 4


@pytest.mark.parametrize("later", [".", ".....#"], ids=["never plain", "plain too late"])
def test_a_hint_of_a_tongue_in_time_spares_its_owner(later):
    others = after(5), after(10), after(14)
    assert play(*others, after(11, "," + later), gesture=Tongue).loser is None
    assert play(*others, after(11, "." + later), gesture=Tongue).loser == 4


def test_a_race_that_ended_out_of_sight_is_reported_once_hands_are_down():
    assert play(after(5, "#" * 15 + "."), after(10, "#" * 9 + "."), "?", ".").unseen == (3,)


@pytest.mark.parametrize("third", [after(50), "."], ids=["all the rest signal", "one does not"])
@pytest.mark.parametrize("stuck", ["#", "#" * 46 + "."], ids=["stays up", "comes down too late"])
def test_a_signal_left_up_neither_shields_its_owner_nor_puts_another_out(stuck, third):
    verdict = play(stuck, after(40), after(45), third, armed_at=1.0)
    assert (verdict.outcome, verdict.unseen) == (Outcome.UNSEEN, (1,))


def test_a_signal_left_up_is_named():
    judge, _ = judged([drawn("#", 40), drawn(after(20), 40)], armed_at=1.0)
    assert judge.stuck(Race(frozenset({1, 2}), 1.0), 3.9) == {1}


def test_practice_lowers_the_line_only_for_a_faint_signal():
    judge, _ = judged([drawn(after(20), 40), drawn(after(20, "~"), 40)], armed_at=9)
    assert judge.fit_to_practice(1, Settings()) is None
    assert judge.fit_to_practice(2, Settings()).nose.reach == 0.25


def test_a_seat_is_armed_again_once_its_signal_is_down():
    assert play("#" * 20 + after(40), after(40), after(45), after(50), armed_at=1.0).loser == 1


runs = st.tuples(st.sampled_from(".#?"), st.integers(1, 15))
strips = st.lists(runs, min_size=1, max_size=4).map(lambda parts: "".join(m * n for m, n in parts))
tables = st.lists(strips, min_size=3, max_size=5)


@given(tables, st.randoms(use_true_random=False))
def test_the_order_in_which_seats_are_looked_at_never_changes_the_verdict(table, random):
    order = random.sample(range(1, len(table) + 1), len(table))
    assert play(*table, order=order) == play(*table)


@given(tables)
def test_a_loser_was_seen_bare(table):
    *others, last = table
    table = [
        *(strip.ljust(70, strip[-1]) + after(20) for strip in others),
        last,
    ]  # so it is settled
    verdict = play(*table)
    assert (
        verdict.loser is None
        or "." in table[verdict.loser - 1][: round(10 * verdict.decided_at) + 1]
    )
