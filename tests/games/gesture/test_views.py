"""Evidence from two cameras that see one person, and from cameras whose clocks are in doubt."""

import pytest

from referee.games.gesture.evidence import State
from referee.games.gesture.views import GestureViews
from referee.people.sighting import Place, Sighting, TrackId
from referee.rules.verdict import Outcome
from referee.video.clock import Clock
from tests.games.gesture.strips import RATE, drawn, judged, rising

FRONT = Sighting(TrackId(1, 1), Place(0, 0, 60))
SIDE = Sighting(TrackId(2, 2), Place(0, 0, 110), turn=0.8)
MARKS = {State.UP: "#", State.DOWN: ".", State.UNKNOWN: "?", None: " "}


@pytest.mark.parametrize(
    ("front", "side", "expected"),
    [
        ("......##########", ".........#######", "......##########"),
        ("....????????????", "..........######", "....????..######"),
        ("................", "......##########", "......??????????"),
        ("......", "............####", "............####"),  # the better camera drops out
    ],
)
def test_the_better_view_is_used_unless_the_other_belies_it(front, side, expected):
    views, told = GestureViews(), []
    own = {FRONT.track: drawn(front, len(front)), SIDE.track: drawn(side, len(side))}
    for tenth in range(1, len(expected) + 1):
        views.note({track: each[: tenth * RATE // 10] for track, each in own.items()}, set(own))
        views.better(FRONT.track, [FRONT, SIDE], tenth / 10)
        told += views.evidence(FRONT.track, [FRONT, SIDE], is_seated=True)
    assert [seen.time for seen in told] == sorted({seen.time for seen in told})
    states = {round(seen.time * RATE): seen.state for seen in told}
    assert "".join(MARKS[states.get(6 * n + 3)] for n in range(len(expected))) == expected


def verdict_with(clocks, last_onset):
    table = [rising(1.0, until=9), rising(1.5, until=9), rising(2.0, until=9)]
    return judged([*table, rising(last_onset, until=9)], clocks=dict(enumerate(clocks, 1)))[1]


ONE, TIED, ROUGH = Clock(1, error=0.02), Clock(2, error=0.02), Clock(2, error=0.15)
LOOSE = Clock(2, anchor=2, lag=1.5)


@pytest.mark.parametrize(
    ("clocks", "last_onset", "outcome"),
    [
        ((ONE, ONE, ONE, TIED), 2.15, Outcome.LOSER),
        ((ONE, ONE, ONE, ROUGH), 2.15, Outcome.TOO_CLOSE),
        ((ONE, ONE, ROUGH, ROUGH), 2.15, Outcome.LOSER),  # one camera's error is shared
        ((LOOSE, ONE, ONE, ONE), 2.15, Outcome.TOO_CLOSE),  # the first may have been last
        ((ONE, ONE, ONE, LOOSE), 3.2, Outcome.TOO_CLOSE),
        ((ONE, ONE, ONE, LOOSE), 99, Outcome.LOSER),
    ],
)
def test_a_clocks_error_is_carried_into_the_verdict(clocks, last_onset, outcome):
    verdict = verdict_with(clocks, last_onset)
    assert (verdict.outcome, verdict.loser) == (outcome, 4 if outcome is Outcome.LOSER else None)


def test_a_stated_error_includes_the_clocks():
    own, other = verdict_with((ONE, ROUGH, ONE, ONE), 2.5).signals[:2]
    assert other.error - own.error == pytest.approx(0.17, abs=0.005)
