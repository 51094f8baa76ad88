"""No video is lost to a command, a kill or a refused rename."""

import signal
from pathlib import Path

import pytest

from referee.base.errors import RefereeError
from referee.video.frame import Frame
from referee.video.recorder import Recorder
from referee.video.writer import VideoWriter
from tests.video.clips import number_in, picture, read, write_clip
from tests.video.server import camera_server, steady
from tests.web.scripted import until


@pytest.mark.usefixtures("without_models")
def test_a_video_is_replaced_only_by_force(run, tmp_path):
    video, old = write_clip(tmp_path / "a.mp4"), write_clip(tmp_path / "b.mp4", range(3))
    for command in (
        ("replay", video, "--annotate", old),
        ("play", "--no-page", "--camera", video, "--record", old),
        ("tune", video, "--csv", old),
        ("tune", video, "--save", old),
        ("play", "--no-page", "--camera", old, "--record", old, "--force"),
    ):
        assert (run(*command).status, len(read(old)[0])) == (1, 3), command
    assert run("replay", video, "--annotate", old, "--force").status == 0
    assert len(read(old)[0]) == 20


def test_a_recording_plays_after_a_kill(launch, tmp_path):
    path = tmp_path / "party.mp4"
    with camera_server(steady) as camera:
        play = launch("play", "--no-page", "--camera", camera.url, "--record", path)
        until(lambda: path.exists() and path.read_bytes().count(b"moof") >= 3)
        play.kill()
        play.wait()
    numbers = [number_in(frame) for frame in read(path)[0]]
    assert len(numbers) > 10
    assert numbers == sorted(numbers)


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows cannot send it")
def test_closing_the_terminal_leaves_no_draft_of_an_annotated_video(launch, pig_match, tmp_path):
    replay = launch("replay", pig_match.video, "--annotate", tmp_path / "out.mp4")
    until(lambda: list(tmp_path.iterdir()))
    replay.send_signal(signal.SIGHUP)
    assert (replay.wait(), list(tmp_path.iterdir())) == (130, [])


def test_a_finished_video_outlives_a_refused_rename(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(RefereeError, match="kept as") as refusal:  # noqa: SIM117
        with VideoWriter(tmp_path / "out.mp4") as writer:
            writer.write(0, picture(7))
    (kept,) = tmp_path.iterdir()
    assert (kept.name in str(refusal.value), number_in(read(kept)[0][0])) == (True, 7)


def test_frames_that_a_recording_leaves_out_are_counted(tmp_path):
    recorder = Recorder(tmp_path / "party.mp4")
    for number in range(45):  # before its thread has started, as if that had fallen behind
        recorder.add(Frame.from_rgb(number / 30, picture(number)))
    with recorder:
        pass
    assert (len(read(tmp_path / "party.mp4")[0]), recorder.dropped) == (30, 15)
