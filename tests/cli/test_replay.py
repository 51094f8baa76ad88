import json
import os
import signal

import pytest

from tests.video.clips import write_clip


def test_the_demo_reads_like_a_referee_even_on_a_console_without_unicode(launch, pig_match, names):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    demo = launch("demo", "--players", ",".join(names), env=environment, encoding="cp1252")
    out, err = demo.communicate()
    shown = {seat: name.encode("cp1252", "replace").decode() for seat, name in enumerate(names, 1)}
    assert (demo.returncode, err) == (0, "")
    assert "1 [red]Katr?na, 2 :pig:Bo, 3 ??" in out
    rulings = [line.strip() for line in out.splitlines() if "is out" in line]
    assert rulings == [f"{shown[seat]} loses, and is out." for seat in pig_match.losers if seat]
    assert out.count("Take out the") == len(rulings) - 1
    assert " and ".join(shown[seat] for seat in pig_match.truth["winners"]) + " win!" in out


def test_json_stands_alone_and_takes_the_familys_word(run, first_round, pig_replay, referee_home):
    (referee_home / "settings.toml").write_text("[timing]\npause = 3\n")
    by_camera = pig_replay.rounds[0].to_json()
    blamed = by_camera["signals"][0]["seat"]
    done = run("replay", first_round, "--json", "--word", "CŪKA", "--losers", blamed)
    result = json.loads(done.out)
    assert done.status == 0
    assert result["rounds"] == [by_camera | {"loser": blamed, "overruled": True}]
    assert {p["seat"]: p["lives"] for p in result["players"] if p["lives"] != 4} == {blamed: 3}
    assert result["winners"] == []
    assert "saved settings" in done.err


def test_ctrl_c_gives_the_score_so_far(launch):
    demo = launch("demo")
    assert any("Round 1" in line for line in demo.stdout)
    demo.send_signal(signal.SIGINT)
    assert "The score so far" in demo.stdout.read()
    assert (demo.wait(), demo.stderr.read()) == (130, "")


def test_a_closed_pipe_ends_it_quietly(launch):
    demo = launch("demo")
    demo.stdout.close()
    assert demo.stderr.read() == ""
    assert demo.wait() == 1


def test_a_video_of_nobody_is_a_short_error_that_names_it(run, tmp_path):
    done = run("replay", write_clip(tmp_path / "empty room.mp4"), "--json")
    assert (done.status, done.out, len(done.err.splitlines())) == (1, "", 1)
    assert "nobody in" in done.err
    assert "empty room.mp4" in done.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "[b]missing.mp4"),
        (["--game", "snap"], "pig, tongue or spoons"),
        (["--losers", "2,Bo"], "'Bo' is not one"),
        (["--losers", "0"], "count from 1"),
        (["--ignore", "left"], "--ignore takes seat numbers"),
        (["--players", "Anna Bo Cy"], "1 name"),
        (["--lives", "99"], "from 1 to 20"),
        (["--rounds", "5", "--word", "PIG"], "nobody is out"),
        (["--settings", "missing.toml"], "missing.toml"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, message):
    done = run("replay", "[b]missing.mp4", *arguments)
    assert (done.status, done.out, len(done.err.splitlines())) == (1, "", 1)
    assert message in done.err


def test_a_bug_shows_no_traceback_unless_asked(run, monkeypatch):
    monkeypatch.setattr("referee.cli.replay.replay_file", lambda *_: 1 / 0)
    done = run("replay", "any.mp4")
    assert (done.status, len(done.err.splitlines())) == (1, 1)
    assert "ZeroDivisionError" in done.err
    monkeypatch.setenv("REFEREE_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        run("replay", "any.mp4")
