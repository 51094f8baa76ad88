import json
import os
from itertools import takewhile

import av
import numpy as np
import pytest
from PIL import Image

from referee.output.lettering import CREAM, GOLD, INK, PINK
from tests.builders import HEIGHT, WIDTH
from tests.processes import interrupt
from tests.video.clips import write_clip


def test_the_demo_reads_like_a_referee(run, without_models, pig_match, names):
    done = run("demo", "--players", ",".join(names))
    assert (done.status, done.err) == (0, "")
    rulings = [line.strip() for line in done.out.splitlines() if "is out" in line]
    assert rulings == [f"{names[seat - 1]} loses, and is out." for seat in pig_match.losers]
    assert (done.out.count("Round "), "Deal" in done.out) == (len(rulings), False)
    assert " and ".join(names[s - 1] for s in pig_match.truth["winners"]) + " win!" in done.out


def test_ctrl_c_gives_the_score_so_far_even_on_a_console_without_unicode(launch, names):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    demo = launch("demo", "--players", ",".join(names), env=environment, encoding="cp1252")
    assert any("1 [red]Katr?na, 2 :pig:Bo, 3 ??" in line for line in demo.stdout)
    interrupt(demo)
    assert "The score so far" in demo.stdout.read()
    assert (demo.wait(), demo.stderr.read()) == (130, "")


def test_json_stands_alone_and_takes_the_familys_word(
    run, without_models, first_round, pig_match, referee_home
):
    (referee_home / "settings.toml").write_text("[timing]\npause = 3\n")
    blamed = pig_match.truth["rounds"][0]["signals"][0]["seat"]
    done = run("replay", first_round, "--json", "--word", "CŪKA", "--losers", blamed)
    result = json.loads(done.out)
    assert done.status == 0
    (played,) = result["rounds"]
    assert (played["loser"], played["overruled"]) == (blamed, True)
    assert played["signals"][0]["seat"] == blamed
    assert {p["seat"]: p["lives"] for p in result["players"] if p["lives"] != 4} == {blamed: 3}
    assert result["winners"] == []
    assert "saved settings" in done.err


def test_an_annotated_video_marks_names_then_signals_then_the_verdict(
    run, without_models, pig_match, names, tmp_path
):
    signals = pig_match.truth["rounds"][0]["signals"]
    first, verdict = signals[0]["at"], signals[-1]["at"]
    grey = np.full((HEIGHT, WIDTH, 3), 90, np.uint8)
    numbers = range(0, round(30 * (verdict + 2)), 6)
    video, out = (
        write_clip(tmp_path / "party.mp4", numbers, draw=lambda _: grey),
        tmp_path / "o.mp4",
    )
    before = video.read_bytes()
    assert "would replace" in run("replay", video, "--annotate", video).err
    assert video.read_bytes() == before

    done = run("replay", video, "--annotate", out, "--players", ",".join(names), "--json")
    assert (done.status, len(json.loads(done.out)["rounds"])) == (0, 1)
    first_seen = {}
    with av.open(str(out)) as annotated:
        assert annotated.streams.video[0].codec.name == "h264"
        for frame in takewhile(lambda frame: frame.time < verdict + 1, annotated.decode(video=0)):
            rgb = frame.to_ndarray(format="rgb24")[::2, ::2].astype(int)
            for colour in (CREAM, GOLD, PINK, INK):
                least = 400 if colour == INK else 50  # the letters are of ink too
                if (np.abs(rgb - colour).max(axis=2) < 20).sum() > least:
                    first_seen.setdefault(colour, frame.time)
    expected = {CREAM: 0, GOLD: first, PINK: verdict, INK: verdict}  # INK is the photo finish
    assert first_seen == pytest.approx(expected, abs=0.21)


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
        (["--pile", "1,2,30,40"], "needs --game spoons"),
        (["--game", "spoons", "--pile", "1,2,30"], "four numbers"),
        (["--game", "spoons", "--pile", "1,2,nan,40"], "inside the picture"),
        (["--game", "spoons", "--pile", "1,2,0,40"], "8 pixels or more"),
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
    monkeypatch.setattr("referee.cli.replay.replay_file", lambda *_, **__: 1 / 0)
    done = run("replay", "any.mp4")
    assert (done.status, len(done.err.splitlines())) == (1, 1)
    assert "ZeroDivisionError" in done.err
    monkeypatch.setenv("REFEREE_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        run("replay", "any.mp4")


def test_a_count_that_does_not_fit_says_how_to_see_who_was_found(
    run, without_models, first_round, tmp_path
):
    assert "--faces who.png" in run("replay", first_round, "--players", 4).err
    out = tmp_path / "who.png"
    refused = run("replay", first_round, "--players", " 4 ", "--faces", out)
    assert (refused.status, "found 5 players" in refused.err) == (1, True)
    rgb = np.asarray(Image.open(out))
    assert (rgb == GOLD[:3]).all(axis=2).sum() > 1000
    assert "new name" in run("replay", first_round, "--faces", out).err
    assert len(json.loads(run("replay", first_round, "--players", 5, "--json").out)["rounds"]) == 1


@pytest.mark.parametrize("count", ["2", "14", "-3"])
def test_a_count_outside_the_rules_is_refused(run, count):
    assert f"3 to 13 players, not {count}" in run("replay", "any.mp4", f"--players={count}").err


def test_a_bad_later_file_is_refused_before_the_first_is_played(run, first_round, tmp_path):
    done = run("replay", first_round, "--then", tmp_path / "part 2.mp4")
    assert (done.status, done.out, "part 2.mp4" in done.err) == (1, "", True)
