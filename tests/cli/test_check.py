import re

import pytest

from tests.cli.test_play import streamed
from tests.video.server import camera_server
from tests.video.webcams import Computer, Webcam


def test_it_reports_on_a_stream_and_gives_nothing_away(run, first_round, pig_match, monkeypatch):
    monkeypatch.setattr("referee.run.check.SECONDS", 4)
    with camera_server(streamed(first_round)) as server:
        done = run("check", "--camera", server.url.replace("//", "//anna:hunter2@"))
    assert done.status == 0
    for words in ("a network camera", "Size: 1280x720", "Jitter:", "Light:", "This computer:"):
        assert words in done.out
    assert f"Faces: {pig_match.truth['players']}, " in done.out
    assert not re.search(r"anna|hunter2|127\.0", done.out + done.err)


def test_a_slow_webcam_in_an_empty_room_gets_advice(run, monkeypatch):
    monkeypatch.setattr("referee.run.check.SECONDS", 1)
    monkeypatch.setattr("referee.video.modes.SIZES", [(640, 480)])
    Computer(monkeypatch, "win32", Webcam("Sofa Cam", {(640, 480): 15}), Webcam("Anna’s iPhone"))
    out = run("check").out
    for words in ("Camera: Sofa Cam", "True rate: 15.0", "Jitter: 0 ms", "more light", "3 faces"):
        assert words in out
    assert "Anna" not in out


@pytest.mark.parametrize("camera", ["Anna/party.mp4", "Anna’s iPhone", "2"])
def test_a_camera_that_will_not_open_is_reported_without_its_owner(run, monkeypatch, camera):
    phone = Webcam("Anna’s iPhone")
    Computer(monkeypatch, "darwin", phone)
    phone.is_free = False
    done = run("check", "--camera", camera)
    assert (done.status, len(done.err) > 0, "Anna" in done.out + done.err) == (1, True, False)
