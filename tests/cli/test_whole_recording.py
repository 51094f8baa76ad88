"""Every match of a recording, and the films that are made of it."""

import json
import re

import av
import numpy as np
import pytest

from referee.output.lettering import CREAM, INK, PINK
from referee.video.sound import FULL_RATE, RATE, read_sound
from referee.video.writer import VideoWriter
from tests.builders import HEIGHT, WIDTH

pytestmark = pytest.mark.slow


def test_a_match_joined_to_itself_is_two_and_each_loser_has_their_own_time(run, pig_match):
    result = json.loads(run("replay", pig_match.video, "--then", pig_match.video, "--json").out)
    (later,) = result["later_matches"]
    for match in (result, later):
        assert [played["loser"] for played in match["rounds"]] == pig_match.losers
        assert match["winners"] == pig_match.truth["winners"]
    for played, truth in zip(result["rounds"], pig_match.truth["rounds"], strict=True):
        own, true = played["loser_signal"], truth["signals"][-1]
        assert (own["seat"], own["at"]) == (true["seat"], pytest.approx(true["at"], abs=0.1))


def test_losers_takes_names_and_voids(run, without_models, pig_match):
    names = ("--players", "Anna,Bo,Katrīna,Di,Ed", "--rounds", 9)
    done = run("replay", pig_match.video, *names, "--losers", "katrina, -, 2", "--json")
    rounds = [(each["verdict"], each["loser"]) for each in json.loads(done.out)["rounds"]]
    assert (rounds, done.err) == ([("loser", 3), ("void", None), ("loser", 2)], "")
    assert "The players are Anna, Bo" in run("replay", "any.mp4", *names, "--losers", "Flo").err


def test_the_demo_in_latvian_has_no_english(run, without_models):
    done = run("demo", "--lang", "lv")
    english = run("demo").out
    words = [
        set(re.findall(r"[a-zA-Zā-ž]{2,}", re.sub("`.*?`", "", out))) for out in (done.out, english)
    ]
    assert (words[0] & words[1], done.err) == (set(), "")
    assert "Uzvar Spēlētājs 2 un Spēlētājs 4!" in done.out
    assert run("demo", "--lang", "lv", "--json").out == run("demo", "--json").out
    assert "Choose en or lv" in run("demo", "--lang", "xx").err


@pytest.fixture
def party(pig_match, tmp_path):
    """A grey room, with a beep at the first round's first signal."""
    first, *_, last = (signal["at"] for signal in pig_match.truth["rounds"][0]["signals"])
    times = np.arange(round((last + 2) * FULL_RATE)) / FULL_RATE
    beep = np.sin(3000 * times) * (abs(times - first - 0.1) < 0.1) / 2
    with VideoWriter(tmp_path / "party.mp4") as writer:
        writer.has_sound = True
        for time in np.arange(0, last + 2, 0.1):
            writer.write(time, np.full((HEIGHT, WIDTH, 3), 90, np.uint8))
        writer.write_sound(times[-1], np.tile(beep, (2, 1)).astype(np.float32))
    return tmp_path / "party.mp4", first


def beep_in(video):
    return np.flatnonzero(abs(read_sound(video)) > 0.2)[0] / RATE


def test_a_highlight_has_the_race_with_its_sound_then_slow_motion_then_the_verdict(
    run, without_models, party, tmp_path
):
    (video, first), short, whole = party, tmp_path / "short.mp4", tmp_path / "whole.mp4"
    assert run("replay", video, "--highlights", short, "--annotate", whole).status == 0
    assert (beep_in(whole), beep_in(short)) == pytest.approx((first, 1.2), abs=0.11)
    parts = []
    with av.open(str(short)) as film:
        for frame in film.decode(video=0):
            rgb = frame.to_ndarray(format="rgb24")[::2, ::2].astype(int)
            shows = [(np.abs(rgb - each).max(axis=2) < 20).sum() for each in (INK, PINK, CREAM)]
            assert shows[2] > 50  # the names
            parts.append("finish" if shows[0] > 3000 else "verdict" if shows[1] > 50 else "race")
    assert parts == sorted(parts, key=["race", "finish", "verdict"].index)
    assert len(set(parts)) == 3


def test_a_round_that_was_not_played_leaves_no_film(run, without_models, party, tmp_path):
    done = run("replay", party[0], "--highlights", tmp_path / "out.mp4", "--round", 2)
    assert (done.status, "I found 1 round" in done.err) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["party.mp4"]
