import json
import os
import shutil
import time

import av
import cv2
import pytest

from referee.match.groups import logs_folder
from referee.match.log import read_roster
from referee.video.file import VideoFile
from tests.processes import interrupt
from tests.released.test_c8fe9b9 import FILES as RELEASED
from tests.video.clips import number_in, write_clip
from tests.video.server import camera_server

pytestmark = pytest.mark.slow


def verdict_of(played):
    return [played[key] for key in ("verdict", "loser", "between", "unseen")]


def streamed(video):
    """A script for the network camera, which shows the video at its own pace."""
    with av.open(str(video)) as file:
        pictures = [
            (frame.time, cv2.imencode(".jpg", frame.to_ndarray(format="bgr24"))[1].tobytes())
            for frame in file.decode(video=0)
        ]

    def script(viewer):
        viewer.begin()
        start = time.monotonic()
        for due, data in pictures:
            time.sleep(max(0, start + due - time.monotonic()))
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(data)}\r\n\r\n"
            viewer.wfile.write(head.encode() + data + b"\r\n")
        viewer.hang()

    return script


def test_a_round_over_a_stream_then_ctrl_c(launch, first_round, pig_replay):
    with camera_server(streamed(first_round)) as server:
        camera = server.url.replace("//", "//anna:hunter2@")
        play = launch("play", "--no-page", "--json", "--camera", camera)
        played = json.loads(play.stdout.readline())
        interrupt(play)
        out, err = play.communicate()
    (log,) = logs_folder().iterdir()
    assert verdict_of(played) == verdict_of(pig_replay.rounds[0].to_json())
    assert (play.returncode, out) == (0, "")
    assert "The score so far" in err
    assert f'--resume "{log}"' in err
    assert "Traceback" not in err
    assert "hunter2" not in err + log.read_text()


def test_after_a_crash_the_host_resumes_and_undoes_by_typing(
    run, without_models, launch, first_round, pig_match, names, tmp_path
):
    pty = pytest.importorskip(
        "pty", reason="Windows has no terminal to type into", exc_type=ImportError
    )
    log, loser = tmp_path / "evening.jsonl", pig_match.losers[0]
    options = ("--json", "--log", log, "--players", ",".join(names), "--lives", 3)
    first = run("play", "--no-page", "--camera", first_round, *options)
    assert json.loads(first.out)["loser"] == loser
    log.write_bytes(log.read_bytes() + b'{"event": "act')

    keys, terminal = pty.openpty()
    second = launch(
        "play", "--no-page", "--camera", pig_match.video, "--resume", log, stdin=terminal
    )
    assert any(names[loser - 1] in line and "P, 2 lives" in line for line in second.stdout)
    os.write(keys, "dance\nundo\nname 1 Zoë\nquit\n".encode())
    out, err = second.stdout.read(), second.stderr.read()
    assert second.wait() == 0
    os.close(keys)
    os.close(terminal)
    assert "Undone" in out
    assert 'I do not know "dance"' in err
    roster = read_roster(log)
    assert (roster.match.rounds, roster.at_seat(1).name) == ((), "Zoë")


def test_a_resumed_match_counts_nothing_until_it_is_told_who_sits_where(
    run, without_models, first_round, tmp_path
):
    log = shutil.copy(RELEASED / "part_played.jsonl", tmp_path / "log.jsonl")
    play = ("play", "--no-page", "--json", "--camera", first_round, "--resume", log)
    waiting = run(*play)
    assert (waiting.out, "--seats" in waiting.err) == ("", True)
    assert 'who "Flo" is' in run(*play, "--seats", "Ed,Flo").err
    played = json.loads(run(*play, "--seats", "Ed, Dīna, Katrīna, Anna, Bo").out)
    assert read_roster(log).at_seat(played["loser"]).id == read_roster(log).match.rounds[-1].loser


def test_record_keeps_every_picture_and_never_replaces_a_file(run, without_models, tmp_path):
    camera, kept = write_clip(tmp_path / "room.mp4", range(12)), tmp_path / "party.mp4"
    play = ("play", "--no-page", "--camera", camera, "--record", kept)
    assert run(*play).status == 0
    again = run(*play)
    assert (again.status, "already exists" in again.err) == (1, True)
    with VideoFile(kept) as video:
        assert [number_in(frame) for frame in video] == list(range(12))


def test_a_camera_that_is_not_there_leaves_no_log(run, referee_home):
    done = run("play", "--no-page", "--camera", "missing.mp4")
    assert (done.status, len(done.err.splitlines())) == (1, 1)
    assert "missing.mp4" in done.err
    assert not list(referee_home.iterdir())


@pytest.mark.parametrize(
    ("option", "message"), [("--log", "already exists"), ("--resume", "not a game log")]
)
def test_another_file_is_never_taken_for_the_log(run, tmp_path, option, message):
    precious = tmp_path / "notes.txt"
    precious.write_text("precious")
    done = run("play", "--no-page", "--camera", "missing.mp4", option, precious)
    assert done.status == 1
    assert message in done.err
    assert precious.read_text() == "precious"


@pytest.mark.parametrize("fault", ["is full", "Cannot write the game log"])
def test_play_goes_on_without_a_log_that_cannot_be_written(
    run, monkeypatch, tmp_path, referee_home, fault
):
    if fault == "is full":
        monkeypatch.setattr("referee.match.log.MAX_BYTES", 100)
    else:
        (referee_home / "data").write_text("a file where the folder should be")
    done = run("play", "--no-page", "--camera", write_clip(tmp_path / "room.mp4", range(5)))
    assert done.err.count(fault) == 1
    assert "nobody in" in done.err.splitlines()[-1]  # it watched to the end
