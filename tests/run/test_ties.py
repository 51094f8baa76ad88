"""Tying clocks, from sounds and lights whose true offsets are known."""

from random import Random

import numpy as np
import pytest
from scipy.signal import resample_poly

from referee.run.ties.light import LightWatch, by_light
from referee.run.ties.sound import by_sound
from referee.run.ties.tie import Tie, chained
from referee.video.frame import Frame
from referee.video.sound import RATE
from tools.scenes import sound


def heard(talk, since, seconds, seed):
    return resample_poly(sound.as_heard(talk, since, seconds, Random(seed)), RATE, sound.RATE)


def clock_of_second(tie, time=0.0, drift=0.0):
    return chained([1, 2], {(1, 2): tie}, drift)[2](time)


@pytest.mark.parametrize("later", [0.4, -7.3, 60.0])
def test_sound_ties_two_phones_that_started_apart(later):
    talk = sound.table_talk(0, 100, Random(1))
    tie = by_sound(heard(talk, 10, 80, 1), heard(talk, 10 + later, 20, 2))
    assert abs(clock_of_second(tie).shift - later) <= tie.error == 0.04


def test_sound_follows_clocks_that_drift_apart():
    ours = heard(sound.table_talk(0, 402, Random(1)), 1, 400, 1)
    ticks = np.arange(len(ours))
    tie = by_sound(ours, np.interp(2 * RATE + ticks * (1 + 4e-5), ticks, ours)[: -3 * RATE])
    for time in (20, 380):
        clock = clock_of_second(tie, time, 5e-5)
        assert clock.shift == pytest.approx(2 + 4e-5 * time, abs=0.002)
        assert clock.error < 0.022


def bang(at, seed):
    noise = np.random.default_rng(seed).standard_normal(10 * RATE)
    since = np.arange(len(noise)) / RATE - at
    return noise * (0.002 + (since > 0) * np.exp(-np.abs(since) / 0.03))


def test_one_clap_will_do():
    clap = resample_poly(bang(4, 1), sound.RATE, RATE)
    tie = by_sound(heard(clap, 0.5, 8, 1), heard(clap, 2.0, 7, 2))
    assert abs(clock_of_second(tie).shift - 1.5) <= tie.error


UNTIED = {
    "two games": [heard(sound.table_talk(0, 21, Random(n)), 0.5, 20, n) for n in (1, 2)],
    "a different bang in each": [bang(2, 1), bang(5, 2)],
    "a loop of music": [
        np.tile(bang(0.2, 1)[:RATE], 12) + bang(99, n).repeat(2)[: 12 * RATE] for n in (2, 3)
    ],
    "a muted phone": [bang(2, 1), np.zeros(5 * RATE)],
    "no track": [bang(2, 1), np.zeros(0)],
}


@pytest.mark.parametrize("sounds", UNTIED.values(), ids=UNTIED)
def test_sound_that_proves_nothing_ties_nothing(sounds):
    assert by_sound(*sounds) is None


def lit(start, rate, darks, share=1.0):
    """A camera that starts at that time, and a light that is off between each pair of times."""
    watch, room = LightWatch(), np.random.default_rng(0).integers(80, 220, (36, 64, 3), np.uint8)
    for time in np.arange(0, 8, 1 / rate):
        rgb = room.copy()
        if any(off < start + time < on for off, on in darks):
            rgb[:, : round(64 * share)] //= 3
        watch.see(Frame.from_rgb(time, rgb), time)
    return watch


@pytest.mark.parametrize("later", np.linspace(-1.2, 1.2, 11))
def test_a_light_ties_two_cameras_within_its_stated_error(later):
    tie = by_light(lit(0, 30, [(3.01, 3.52)]), lit(later, 24, [(3.01, 3.52)]), 70)
    assert abs(clock_of_second(tie).shift - later) <= tie.error < 0.04


@pytest.mark.parametrize(
    ("ours", "theirs", "share"),
    [
        ([(-9, 1)], [(-9, 3)], 1.0),  # a hand comes off each lens
        ([(2, 2.5)], [(2, 3.0)], 1.0),
        ([(2, 2.5)], [(2, 2.5), (5, 5.5)], 1.0),
        ([(2, 2.5)], [(2, 2.5)], 0.6),  # someone walks past
    ],
)
def test_light_that_proves_nothing_ties_nothing(ours, theirs, share):
    assert by_light(lit(0, 30, ours), lit(0, 30, theirs, share), 70) is None


def test_errors_add_up_along_a_chain_and_a_loose_camera_stays_loose():
    ties = {(1, 2): Tie([5], [3], 0.01, 0.02), (3, 2): Tie([1], [2], 0.04, 0.03)}
    first, second, third, loose = (each(0.0) for each in chained([1, 2, 3, 4], ties).values())
    assert (second.shift, third.shift, third.anchor, loose.anchor) == (2, 3, 1, 4)
    assert first.slack(second) == pytest.approx(0.03)
    assert first.slack(third) == pytest.approx(0.1)
    assert third.slack(third) == 0
