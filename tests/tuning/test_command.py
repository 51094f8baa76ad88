import csv
import json

import pytest

from referee.settings.file import load_settings, saved_settings_path
from referee.settings.thresholds import Settings
from tests.builders import save_whole
from tests.tuning.traces import SAMPLE, SAMPLE_LOSER, sample_trace

pytestmark = pytest.mark.usefixtures("measurings")


def test_it_fits_and_saves_and_shows_before_and_after(run, tmp_path):
    start, fitted = tmp_path / "start.toml", tmp_path / "fitted.toml"
    start.write_text("nose.reach = 0.02")
    done = run("tune", SAMPLE, "--settings", start, "--losers", SAMPLE_LOSER, "--save", fitted)
    assert done.status == 0
    assert "Before: No round. After: Player 3 loses." in done.out
    assert load_settings(fitted).nose.reach > 0.1
    [played] = json.loads(run("tune", SAMPLE, "--settings", fitted, "--json").out)["rounds"]
    assert (played["loser"], played["overruled"]) == (SAMPLE_LOSER, False)


def test_nothing_is_saved_when_nothing_agrees(run, tmp_path):
    done = run("tune", SAMPLE, "--losers", "3,1", "--save", tmp_path / "fitted.toml")
    assert (done.status, list(tmp_path.iterdir())) == (1, [])
    assert "no settings" in done.err
    assert "There is no round 2" in done.err


def test_a_round_that_is_not_there_is_named(run):
    assert "There is no round 2" in run("tune", SAMPLE, "--losers", "3,1", "--json").err


def test_saved_settings_apply_and_say_so_until_a_reset(run):
    save_whole(Settings(nose={"reach": 0.02}), saved_settings_path())
    before = run("tune", SAMPLE, "--json")
    assert ("saved settings" in before.err, json.loads(before.out)["rounds"]) == (True, [])
    assert "settings-backup-1.toml" in run("tune", "--reset").out
    after = run("tune", SAMPLE, "--json")
    assert (after.err, len(json.loads(after.out)["rounds"])) == ("", 1)


def test_the_csv_has_every_reading_and_no_formula(run, tmp_path):
    path = tmp_path / "traces.csv"
    assert run("tune", SAMPLE, "--csv", path, "--players", "=1+1,@Bo,-Cy,Katrīna").status == 0
    rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == sum(len(person.evidence) for person in sample_trace().people)
    assert {row["name"] for row in rows} == {"'=1+1", "'@Bo", "'-Cy", "Katrīna"}
    assert {"up", "down"} <= {row["state"] for row in rows}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.mp4"], "no video at missing.mp4"),
        ([SAMPLE, "--losers", "3", "--save", SAMPLE], "replace the file being read"),
        ([SAMPLE, "--csv", SAMPLE], "replace the file being read"),
        ([SAMPLE, "--losers", ","], "names nobody"),
        ([SAMPLE, "--losers", "9"], "seat 9"),
        ([SAMPLE, "--json", "--players", "A,B,C"], "have 3 names"),
        ([SAMPLE, "--camera", "1"], "not both"),
        ([SAMPLE, "--reset"], "on its own"),
        ([SAMPLE, "--game", "spoons"], "not spoons"),
        (["--losers", "2"], "need a video"),
    ],
)
def test_a_mistake_gets_a_short_error(run, arguments, words):
    done = run("tune", *arguments, "--no-browser")
    assert (done.status, done.out, done.err.count("\n")) == (1, "", 1)
    assert words in done.err
