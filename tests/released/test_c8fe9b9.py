"""What users stored and wrote with release c8fe9b9. The files beside this one never change."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from referee.match import commands
from referee.match.events import MatchChanged, Seated
from referee.match.log import GameLog, read_roster
from referee.match.log_format import _read_action, follow, to_line
from referee.match.standings import Matches
from referee.settings.file import load_settings
from tests.builders import ScriptedGame, race

FILES = Path(__file__).with_name("c8fe9b9")


def scores(roster):
    return [(line.name, line.lives) for line in roster.standings]


def test_a_part_played_match_comes_back_with_its_undo_history():
    roster = read_roster(FILES / "part_played.jsonl")
    assert (roster.match.game, roster.match.rules.word) == ("pig", "PIG")
    assert scores(roster) == [("Bo", 3), ("Anna", 1), ("Katrīna", 3), ("Dīna", 2), ("Ed", 3)]
    assert scores(roster.after(commands.Undo()))[:2] == [("Anna", 1), ("Bo", 3)]
    for _ in range(10):
        roster = roster.after(commands.Undo())
    assert scores(roster) == [(name, 3) for name in ("Anna", "Bo", "Katrīna", "Di", "Ed")]
    assert not roster.history


def test_play_carries_on_in_the_same_log(tmp_path):
    path = shutil.copy(FILES / "part_played.jsonl", tmp_path / "log.jsonl")
    roster = read_roster(path)
    game = ScriptedGame(5, resume=roster, seats=roster.seating)
    game.play(race(1, 3, 4, 5, 2))
    with GameLog.reopen(path) as log:
        log.write(game.events)
    assert read_roster(path) == game.engine.roster
    assert scores(game.engine.roster)[:2] == [("Bo", 3), ("Anna", 0)]


def test_a_finished_match_keeps_its_winners():
    assert [line.name for line in read_roster(FILES / "finished.jsonl").winners] == ["Bo", "Di"]


@pytest.mark.parametrize("name", ["part_played.jsonl", "finished.jsonl"])
def test_the_same_match_is_still_logged_in_the_very_same_lines(name):
    lines = map(json.loads, (FILES / name).read_text().splitlines())
    start, *actions = (line for line in lines if line.get("event") in ("seated", "action"))
    saved = follow(None, start, matches := Matches())
    roster = saved.roster
    events = [Seated(start["time"], roster)]
    for line in actions:
        saved = follow(saved, line, matches)
        before, roster = roster, saved.roster
        events.append(MatchChanged(line["time"], _read_action(line, before), before, roster))
    assert [json.dumps(to_line(event)) for event in events] == list(
        map(json.dumps, [start, *actions])
    )


def test_the_settings_keep_their_values():
    settings = load_settings(FILES / "settings.toml")
    assert (settings.nose.reach, settings.timing.hold) == (0.25, 0.35)
    assert settings.for_player(3, "Katrīna").nose.reach == 0.3
    assert settings.for_player(2).tongue.threshold == 0.4


def test_a_program_that_uses_every_public_name_still_runs():
    done = subprocess.run(
        [sys.executable, FILES / "api_example.py"],
        cwd=FILES.parents[2],
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "player 2 Bo 2 1" in done.stdout
