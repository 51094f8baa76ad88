"""What every source of frames promises."""

import threading
from contextlib import contextmanager
from itertools import islice, pairwise

import numpy as np
import pytest

from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.live import LiveVideo
from tests.video.clips import SIZE, looks_right, number_in, write_clip
from tests.video.server import camera_server, steady


@contextmanager
def file(clip):
    with VideoFile(clip) as video:
        yield video


@contextmanager
def paced_file(clip):
    with LiveVideo(str(clip)) as video:
        yield video


@contextmanager
def mjpeg_stream(_):
    with camera_server(steady) as server, LiveVideo(server.url) as video:
        yield video


@pytest.mark.parametrize("source", [file, paced_file, mjpeg_stream])
def test_frames_are_upright_in_order_and_dated_from_zero(source, tmp_path, capfd):
    before = set(threading.enumerate())
    with source(write_clip(tmp_path / "clip.mp4", range(100))) as video:
        frames = list(islice((item for item in video if isinstance(item, Frame)), 10))
        ours = [t for t in set(threading.enumerate()) - before if t.name in ("decode", "capture")]

    assert len(frames) == 10
    assert frames[0].time == 0
    assert all(a.time < b.time and number_in(a) < number_in(b) for a, b in pairwise(frames))
    for frame in frames:  # still whole, though their source is closed
        assert (frame.width, frame.height) == SIZE
        assert frame.u.shape == frame.v.shape == (32, 64)
        assert frame.y.dtype == np.uint8
        assert looks_right(frame)
    assert ours
    for thread in ours:
        thread.join(10)
        assert not thread.is_alive()
    assert list(video) == []
    assert capfd.readouterr().err == ""
