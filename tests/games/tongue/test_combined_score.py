"""How the looks of a mouth and its movement are weighed, on made-up scores."""

import numpy as np
import pytest

from referee.games.gesture.holds import Onset, State
from referee.games.gesture.protocol import Reading
from referee.games.tongue.combined_score import CombinedScore
from referee.games.tongue.gesture import Tongue
from referee.games.tongue.motion import Odds
from referee.games.tongue.mouth import Mouth
from referee.games.tongue.rest import to_level
from referee.games.tongue.rise import agreed, rise
from referee.settings.thresholds import Settings

REST, CHANGES_AT = -6.0, 2.05
TIMES = np.arange(120) / 30


def step(to, until=9):
    """Frame by frame: at rest, and then that score."""
    ramp = [CHANGES_AT - 0.06, CHANGES_AT + 0.06, until, until + 0.06]
    return np.interp(TIMES, ramp, [REST, to, to, REST])


def weighed(looks, movement):
    combined, readings = CombinedScore(), []
    for n in range(3, len(TIMES), 3):
        mouth = Mouth(looks[n], covered=0, hanging=0)
        still = Reading(TIMES[n], to_level(mouth.evidence), in_view=True)
        readings.append(combined.weigh(still, mouth, Odds(TIMES[: n + 1], movement[: n + 1])))
    return readings


def states(readings, start, end=9):
    return {Tongue().state(r, Settings()) for r in readings if start < r.time < end}


@pytest.mark.parametrize(
    ("look", "movement", "state"),
    [
        pytest.param(0, 8, State.UP, id="a faint tongue that moved like one"),
        pytest.param(-0.5, -0.5, State.UP, id="a small step in both that lasts"),
        pytest.param(7, REST, State.UP, id="a plain tongue whose movement was missed"),
        pytest.param(-4, 8, State.UNKNOWN, id="a grin"),
        pytest.param(0, REST, State.UNKNOWN, id="lips that may hide one"),
        pytest.param(REST, REST, State.DOWN, id="rest"),
    ],
)
def test_the_movement_helps_but_neither_signals_alone_nor_overrules(look, movement, state):
    readings = weighed(step(look), step(movement))
    assert states(readings, 0, 1.9) == {State.DOWN}
    assert states(readings, 2.6) == {state}


def test_a_moment_of_talk_is_no_signal():
    assert State.UP not in states(weighed(step(1, 2.12), step(2, 2.12)), 0)


def test_a_score_that_fades_after_moving_like_a_tongue_proves_nothing_for_a_while():
    fading = np.where(TIMES > 2.15, -3.0, step(1))
    assert states(weighed(step(-4), fading), 2.1, 3.1) == {State.UNKNOWN}


def test_a_faint_tongue_is_dated_by_its_movement():
    onset = weighed(step(0), step(6))[-1].onset
    assert abs(onset.at - CHANGES_AT) < onset.error < 0.06


def test_a_rise_that_began_out_of_sight_is_not_dated():
    odds = Odds(TIMES[:75], step(6)[:75])
    assert rise(odds, hidden_at=1.0)
    assert rise(odds, hidden_at=CHANGES_AT) is None


def test_the_surer_dating_counts_for_more():
    moved = Onset(1.0, 0.03)
    assert agreed(moved, Onset(1.08, 0.02)).at > 1.05
    assert agreed(moved, Onset(1.08, 0.15)).at < 1.01


def test_a_late_movement_does_not_hide_an_earlier_look():
    onset = agreed(Onset(1.4, 0.03), Onset(1.0, 0.03))
    assert onset.at - onset.error < 1.03
