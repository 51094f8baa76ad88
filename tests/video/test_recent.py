from itertools import pairwise

from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from tests.video.clips import picture

STILL = Frame.from_rgb(0, picture(0))


def filled(count, **limits):
    recent = RecentFrames(**{"seconds": 3.0} | limits)
    for number in range(count):
        recent.add(Frame(number / 32, STILL.y, STILL.u, STILL.v))
    return recent


def numbers(frames):
    return [round(frame.time * 32) for frame in frames]


def test_only_the_last_seconds_are_kept():
    recent = filled(101, seconds=1)
    assert numbers(recent) == list(range(68, 101))
    assert recent.nbytes == len(recent) * STILL.nbytes


def test_between_includes_both_ends():
    assert numbers(filled(32).between(0.25, 0.5)) == list(range(8, 17))


def test_past_the_byte_limit_older_frames_are_thinned_evenly():
    recent = filled(300, seconds=3, max_bytes=50 * STILL.nbytes)
    kept = numbers(recent)
    assert recent.nbytes <= 50 * STILL.nbytes
    assert kept[-20:] == list(range(280, 300))
    assert kept[-1] - kept[0] > 2.5 * 32
    assert max(b - a for a, b in pairwise(kept)) <= 6
