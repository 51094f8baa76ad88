from itertools import accumulate, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.video.frame import Frame
from referee.video.timeline import Arrivals, Timeline
from tests.video.clips import number_in, picture


@pytest.mark.parametrize(
    ("stamps", "times"),
    [
        ([5, 5.1, 5.5, 5.6], [0, 0.1, 0.5, 0.6]),
        ([None, None, None], [0, 0.1, 0.2]),
        ([7, 7.1, 7.2, 0, 0], [0, 0.1, 0.2, 0.3, 0.4]),  # last frames dated 0
        ([0, 0.1, 0.1, 0.3], [0, 0.1, 0.15, 0.3]),  # one stamp twice
        ([9, 9.1, 2, 2.1, 2.4], [0, 0.1, 0.2, 0.3, 0.6]),  # the clock is set back
        ([0, 0.1, 500, 500.1], [0, 0.1, 0.2, 0.3]),
        ([0, 0.1, 500, 0.3, 0.4], [0, 0.1, 0.2, 0.3, 0.4]),  # one wild stamp
    ],
)
def test_stamps_become_times(stamps, times):
    timeline = Timeline(rate=10, longest_gap=10)
    assert [timeline.date(stamp) for stamp in stamps] == pytest.approx(times)


def test_a_claim_of_1000_frames_a_second_is_not_believed():
    assert Timeline(rate=1000).step == pytest.approx(1 / 30)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.none() | st.floats(-1e6, 1e6) | st.floats(0, 1), min_size=1))
def test_times_start_at_zero_and_increase_whatever_the_stamps(stamps):
    times = list(map(Timeline(longest_gap=3600).date, stamps))
    assert times[0] == 0
    assert all(a < b for a, b in pairwise(times))


def dated(arrivals_at):
    """The time given to each picture that was kept, by its number; and how many were not."""
    arrivals, frames = Arrivals(), []
    for number, time in enumerate(arrivals_at):
        frames += arrivals.add(Frame.from_rgb(time, picture(number)))
    return {number_in(frame): frame.time for frame in frames + arrivals.flush()}, arrivals.dropped


@pytest.mark.parametrize("rate", [5, 15, 30])
def test_steady_frames_keep_their_arrival_times(rate):
    times = [number / rate for number in range(40)]
    assert dated(times) == (dict(enumerate(times)), 0)


@pytest.mark.parametrize("rate", [60, 120])
def test_a_fast_camera_is_not_taken_for_one_long_burst(rate):
    times, _ = dated([number / rate for number in range(120)])
    assert [times[number] for number in range(70, 120)] == [n / rate for n in range(70, 120)]


@pytest.mark.parametrize("rate", [15, 30])
def test_bursts_are_spread_over_the_time_in_which_they_were_taken(rate):
    times, _ = dated([(number // 5 * 5 + 4) / rate + number % 5 / 1000 for number in range(50)])
    assert [times[n] for n in range(10, 50)] == pytest.approx(
        [n / rate for n in range(10, 50)], abs=0.005
    )


def test_a_burst_after_lost_frames_leaves_the_gap_open():
    steady = [number / 30 for number in range(10)]
    times, dropped = dated([*steady, 1.0, 1.001, 1.002, 1.003, 1.036])
    assert list(times.values()) == [*steady, 1.003, 1.036]
    assert dropped == 3


def test_pictures_that_the_camera_kept_from_before_are_not_served():
    times, dropped = dated([1.0, 1.001, 1.002, 1.003, 1.036])
    assert (list(times), dropped) == ([3, 4], 0)


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(st.sampled_from([0.0001, 0.004, 0.02, 0.033, 0.2, 3]), min_size=1, max_size=80))
def test_mended_times_increase_up_to_the_last_arrival(waits):
    arrived = list(accumulate(waits))
    times, _ = dated(arrived)
    assert all(a < b for a, b in pairwise(times.values()))
    assert max(times.values()) == arrived[-1]
