from contextlib import closing

import pytest

from referee import RefereeError
from referee.match.plan import Plan
from referee.rules.games import Game
from referee.tuning.footage import LiveFootage
from referee.tuning.measuring import checksum
from referee.tuning.pictures import Pictures
from referee.tuning.rejudging import rejudge
from referee.tuning.trace import Reel
from referee.video.file import VideoFile
from referee.video.trouble import Trouble, TroubleKind
from tests.tuning.traces import SAMPLE
from tests.video.clips import number_in, read, write_clip


def pictures_of(path):
    frames, _ = read(path)
    times, checksums = [frame.time for frame in frames], list(map(checksum, frames))
    return closing(Pictures(path, Reel(times, checksums)))


@pytest.mark.parametrize(
    ("name", "codec", "can_seek"),
    [
        ("phone.mp4", "libx264", True),
        ("camcorder.ts", "mpeg2video", False),
        ("old.avi", "mpeg4", True),
        ("bare.h264", "libx264", False),
    ],
)
def test_any_frame_of_any_video_can_be_shown(tmp_path, monkeypatch, name, codec, can_seek):
    with pictures_of(write_clip(tmp_path / name, range(200), codec)) as pictures:
        if can_seek:
            monkeypatch.delattr(Pictures, "_from_the_start")
        wanted = [150, 151, 149, 3, 199, 0, 77]
        assert [number_in(pictures.frame(index)) for index in wanted] == wanted


def test_a_video_that_has_been_replaced_is_not_passed_off_as_the_old_one(tmp_path):
    with pictures_of(write_clip(tmp_path / "game.mp4")) as pictures:
        write_clip(tmp_path / "game.mp4", range(100, 120))
        with pytest.raises(RefereeError, match="has changed"):
            pictures.frame(10)


def test_a_camera_keeps_only_its_last_seconds_and_says_when_it_fails(monkeypatch):
    monkeypatch.setattr("referee.tuning.footage.LIVE_SECONDS", 1.0)
    footage = LiveFootage(Game.PIG)
    with VideoFile(SAMPLE) as video:
        for frame in video:
            footage.feed(frame)
    footage.feed(Trouble(TroubleKind.FROZEN, "It has frozen.", frame.time))
    assert not footage.trace().looks  # it stays as it was, until it is asked to catch up
    footage.catch_up()
    trace = footage.trace()
    assert trace.is_stalled
    assert trace.warnings == ("It has frozen.",)
    assert [person.evidence[0].time >= frame.time - 1 for person in trace.people] == [True] * 4
    assert len(rejudge(trace, Plan()).players) == 4
    assert len(trace.looks) <= 11
    oldest = footage.still(0, 0, with_frame=True)
    assert (oldest.time, oldest.frame.width) == (trace.looks[0], frame.width)
