"""Rounds drawn as strips, ten looks a second: . bare, # signalling, ? unseen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games.gesture.holds import Holds, Look, Onset, State
from referee.games.gesture.umpire import Umpire
from referee.games.protocols import Race
from referee.rules.verdict import Outcome

STATES = {".": State.DOWN, "#": State.UP, "?": State.UNKNOWN}


def sighting(strip, look):
    mark = strip[min(look, len(strip) - 1)]
    is_dated = strip[look - 1 : look + 1] == ".#"
    return Look(look / 10, STATES[mark], Onset(look / 10 - 0.05, 0.03) if is_dated else None)


def play(*strips, armed_at=0.0, order=None):
    """The first verdict, with each strip's last mark carried on for a while."""
    holds = {seat: Holds(0.3) for seat in order or range(1, len(strips) + 1)}
    umpire = Umpire(holds)
    for look in range(max(map(len, strips)) + 40):
        for seat in holds:
            holds[seat].see(sighting(strips[seat - 1], look))
        if verdict := umpire.verdict(Race(frozenset(holds), armed_at), look / 10):
            return verdict
    return None


def after(looks, then="#"):
    return "." * looks + then


def test_a_signal_is_dated_from_its_start_and_the_last_need_never_signal():
    verdict = play(after(5), after(10), after(12), ".")
    assert verdict.loser == 4
    assert [signal.at for signal in verdict.signals] == pytest.approx([0.45, 0.95, 1.15])
    assert verdict.decided_at == pytest.approx(1.5)


def test_a_held_signal_waits_a_minute():
    verdict = play(after(5), after(600), after(602), after(605))
    assert (verdict.loser, verdict.signals[0].at) == (4, pytest.approx(0.45))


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


def test_one_slip_of_the_detector_does_not_restart_a_signal():
    verdict = play(after(2), after(5, "######.#"), after(9), after(10))
    assert verdict.loser == 4
    assert verdict.signals[1].at == pytest.approx(0.45)


def test_a_signal_stays_up_behind_a_passer_by():
    assert play(after(2, "#####" + "?" * 15 + "#"), after(15), after(17), ".").loser == 4


def test_someone_who_comes_back_signalling_has_a_wide_onset():
    verdict = play(after(2), after(10), after(14), after(5, "?" * 15 + "#"))
    assert (verdict.outcome, verdict.unseen) == (Outcome.UNSEEN, (4,))
    assert next(signal.error for signal in verdict.signals if signal.person == 4) > 0.7


def test_being_hidden_earlier_does_not_matter():
    assert play(after(2), after(30), after(34), after(5, "?" * 15 + "." * 20 + "#")).loser == 4


def test_a_signal_left_up_is_named_and_does_not_stall_the_round():
    assert play("#", after(40), after(45), after(50), armed_at=1.0).loser == 4
    holds = {1: Holds(0.3), 2: Holds(0.3)}
    for look in range(40):
        holds[1].see(sighting("#", look))
        holds[2].see(sighting(after(20), look))
    assert Umpire(holds).stuck(Race(frozenset(holds), 1.0), 3.9) == {1}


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
