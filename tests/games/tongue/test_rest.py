import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.games.tongue.rest import USUAL_REST, RestingMouth, practice_threshold


def mouth_after(looks):
    mouth = RestingMouth()
    for log_odds in looks:
        mouth.see(log_odds)
    return mouth


def test_a_score_stands_until_the_resting_mouth_is_known():
    assert mouth_after([-1, -1]).steady(2.5) == 2.5


def test_lips_that_look_like_a_tongue_must_score_higher():
    assert mouth_after([-1] * 20).steady(0.3) < 0 < mouth_after([-6] * 20).steady(-0.3)


def test_a_tongue_that_is_out_from_the_start_is_not_the_resting_mouth():
    assert mouth_after([3] * 600).log_odds == USUAL_REST


@given(st.floats(-7, -2), st.lists(st.floats(2, 9), min_size=1, max_size=10))
def test_a_held_tongue_never_becomes_the_resting_mouth(rest, rises):
    held = [rest + rise for rise in rises] * 60
    assert mouth_after([rest] * 10 + held).log_odds == rest


@pytest.mark.parametrize(
    ("rest", "held", "least", "most"),
    [(0.02, 0.4, 0.15, 0.3), (0.4, 0.99, 0.7, 0.9), (0.03, 0.99, 0.4, 0.7)],
    ids=["shy tongue", "pink lips", "plain"],
)
def test_practice_puts_the_threshold_between_rest_and_tongue(rest, held, least, most):
    assert least <= practice_threshold([rest] * 30 + [held] * 8 + [rest] * 3) <= most


@pytest.mark.parametrize(
    "levels",
    [[], [0.03] * 40, [0.99] * 40, [0.03] * 40 + [0.99] * 2, [0.2] * 20 + [0.35] * 20],
    ids=["nothing", "no tongue", "no rest", "a slip", "too alike"],
)
def test_practice_that_shows_nothing_sets_no_threshold(levels):
    assert practice_threshold(levels) is None
