"""Reading and dating a touch from how things moved."""

import numpy as np
import pytest

from referee.games.gesture.holds import Onset
from referee.games.pig.nose_cover import Cover
from referee.games.pig.nose_dating import TouchDate, agreed
from referee.games.pig.nose_meter import together
from referee.games.pig.nose_motion import Movement, NoseMotion, landing
from referee.video.recent import RecentFrames
from referee.vision.models import models
from tests.footage import ONSETS, SEATS, at, faces, frames

TIMES = np.arange(25) / 30


def watched(seat, start, end, every=1):
    kept = [frame for frame in frames()[::every] if start < frame.time < end]
    return NoseMotion().see(kept, models().faces.fit(kept[-1], faces()[seat].region))


def rising(start, end, times=TIMES):
    return landing(times, np.interp(times, [start, end], [-8, 8]))


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("every", [1, 2], ids=["30 a second", "15 a second"])
def test_a_finger_is_seen_to_land_within_its_error(seat, every):
    moved = watched(seat, ONSETS[seat] - 0.4, ONSETS[seat] + 0.3, every)
    assert moved.cover.touched > 0
    assert abs(moved.onset.at - ONSETS[seat]) <= moved.onset.error < 0.05 * every


@pytest.mark.parametrize("seat", SEATS)
def test_nothing_lands_on_a_bare_nose(seat):
    moved = watched(seat, 0, 0.6)
    assert moved.cover.touched < -3
    assert moved.onset is None


def test_a_slow_landing_or_lost_frames_widen_the_error():
    brisk, slow = rising(0.35, 0.45), rising(0.2, 0.6)
    across_a_gap = rising(0.35, 0.45, TIMES[np.abs(TIMES - 0.4) > 0.11])
    assert brisk.at == pytest.approx(0.4, abs=0.005)
    assert brisk.error < slow.error < 0.2 < across_a_gap.error


@pytest.mark.parametrize("rise", [(-0.3, -0.2), (0.7, 0.76)], ids=["already there", "only just"])
def test_a_landing_is_dated_only_if_seen_from_before_to_after(rise):
    assert rising(*rise) is None


def test_the_surer_dating_counts_for_more_and_a_dispute_widens_the_error():
    sure = Onset(1.0, 0.02)
    alike, apart = agreed(sure, Onset(1.0, 0.06)), agreed(sure, Onset(1.07, 0.06))
    assert 1.0 < apart.at < 1.02
    assert alike.error < sure.error < apart.error
    assert agreed(None, sure) == agreed(sure, None) == sure


@pytest.mark.parametrize(("touched", "may_be_earlier"), [(1.0, True), (7.0, False)])
def test_a_faint_touch_may_date_from_when_the_nose_was_last_bare(touched, may_be_earlier):
    date = TouchDate(RecentFrames())
    date.see_bare(1.0)
    date.see(at(2), faces()[1], True, Movement(Cover(5, touched), Onset(1.8, 0.03)))
    assert (date.onset.at - date.onset.error < 1.2) is may_be_earlier
    assert date.onset.at + date.onset.error == pytest.approx(1.83)


@pytest.mark.parametrize(
    ("still", "moved", "is_touch"),
    [
        pytest.param(Cover(2, -1), Cover(7, 7), True, id="a faint finger that landed like one"),
        pytest.param(Cover(8, 1), Cover(7, -7), False, id="a cup that arrived like one"),
        pytest.param(Cover(8, 1), Cover(-6, -7), True, id="a hand whose movement was missed"),
    ],
)
def test_movement_overrules_a_picture_only_on_what_it_saw(still, moved, is_touch):
    assert (together(still, Movement(moved, None), faces()[1]).touched > 0) is is_touch
