import pytest

from referee.match import states
from referee.match.events import Phase
from referee.match.plan import Plan
from referee.match.states import Dealing, Playing, Stopped

NOW = 10.0
LIVE, PAGE, RECORDING = Plan(), Plan(wait_for_start=True, deal_time=20), Plan(recording=True)


def stopped(*reasons, is_opening=False):
    return Stopped(frozenset(reasons), is_opening)


@pytest.mark.parametrize(
    ("state", "obstacles", "plan", "then"),
    [
        (states.first(LIVE), [Phase.SEATING], LIVE, stopped(Phase.SEATING, is_opening=True)),
        (states.first(LIVE), [], LIVE, Playing(0.0)),
        (states.first(LIVE), [Phase.WAITING], LIVE, stopped(Phase.WAITING)),
        (states.first(LIVE), [Phase.WAITING], RECORDING, stopped(Phase.WAITING, is_opening=True)),
        (states.first(PAGE), [], PAGE, stopped(Phase.SET_UP)),
        (stopped(Phase.PAUSED, Phase.WAITING), [], LIVE, stopped(Phase.PAUSED)),
        (stopped(Phase.OVER), [], PAGE, Dealing(NOW + 2, NOW + 20)),
        (Dealing(9, 11), [], PAGE, Dealing(9, 11)),
        (Dealing(11, 9), [], PAGE, Dealing(11, 9)),
        (Dealing(9, 10), [], PAGE, Playing(9)),
        (Playing(0), [], LIVE, Playing(0)),
        (Playing(0), [Phase.WAITING], LIVE, stopped(Phase.WAITING)),
    ],
)
def test_the_moves_that_nobody_asks_for(state, obstacles, plan, then):
    assert states.advanced(state, frozenset(obstacles), NOW, plan) == then


def test_play_is_stopped_until_every_reason_has_been_lifted():
    state = states.stopped(states.stopped(Playing(0), Phase.PAUSED), Phase.NO_PICTURE)
    assert state.phase is Phase.NO_PICTURE
    state = states.lifted(state, Phase.NO_PICTURE)
    assert states.advanced(state, frozenset(), NOW, LIVE).phase is Phase.PAUSED
    state = states.lifted(state, Phase.PAUSED)
    assert states.advanced(state, frozenset(), NOW, LIVE) == Dealing(NOW + 2, NOW)
