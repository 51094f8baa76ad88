from itertools import accumulate

import pytest

from referee.video.backlog import Backlog
from referee.video.frame import Frame
from referee.video.trouble import Health, Trouble, TroubleKind
from tests.video.clips import picture


def kinds_told(steps):
    health = Health("camera 0")
    return [news.kind for time in accumulate(steps) for news in health.saw(time, now=time)]


@pytest.mark.parametrize(
    ("steps", "kinds"),
    [
        ([1 / 15] * 100, []),
        ([1 / 15] * 60 + [1.9] + [1 / 15] * 60, []),
        ([1 / 30] * 10 + [2.1] + [1 / 30] * 100, ["frozen", "back"]),
        ([1 / 6] * 60, ["slow"]),
        ([1 / 6] * 30 + [1 / 9] * 40 + [1 / 7] * 30, ["slow"]),
        ([1 / 6] * 30 + [1 / 30] * 100, ["slow", "back"]),
    ],
)
def test_each_change_is_told_once(steps, kinds):
    assert kinds_told(steps) == kinds


def test_a_camera_that_never_sends_a_picture_is_frozen():
    health = Health("camera 0")
    health.opened(now=0)
    assert health.waited(now=3) == []
    assert [news.kind for news in health.waited(now=7) + health.waited(now=8)] == ["frozen"]


def test_every_trouble_voids_the_round_but_coming_back_does_not():
    assert [kind for kind in TroubleKind if not Trouble(kind, "", 0).voids_round] == ["back"]


def test_the_backlog_holds_three_seconds_of_1080p_and_then_drops_the_oldest():
    still = Frame.from_rgb(0, picture(0, (1920, 1080)))
    backlog, trouble = Backlog(), Trouble(TroubleKind.FROZEN, "", 0)
    backlog.put(trouble)
    for number in range(300):
        backlog.put(Frame(number / 30, still.y, still.u, still.v))
    assert backlog.take() is trouble
    assert 3 <= backlog.seconds < 3.5
    kept = list(iter(backlog.take, None))
    assert kept[-1].time == 299 / 30
    assert backlog.dropped == 300 - len(kept)
    assert (backlog.nbytes, backlog.seconds) == (0, 0)
