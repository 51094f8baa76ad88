import json
import os
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given

from referee import RefereeError
from referee.match import commands
from referee.match import log as gamelog
from referee.match.events import MatchChanged, Notice, Seated, Topic
from referee.match.log import GameLog, read_roster
from referee.match.past_logs import unfinished_log
from referee.rules.house_rules import HouseRules
from tests.builders import NAMES, ScriptedGame, race
from tests.match.strategies import stories

# Logs like this are on people's disks, so it must be readable for ever.
FORMAT_1 = """\
{"log": "referee", "format": 1, "date": "2026-12-25T19:00:00+02:00"}
{"event": "seated", "game": "tongue", "rules": {"lives": 4, "word": "C\\u016aKA", "rounds": null},\
 "players": [{"id": 1, "name": "Anna"}, {"id": 2, "name": "Bo"}, {"id": 3, "name": ""}],\
 "seating": [1, null, 2, 3], "time": 2.0}
{"event": "action", "action": "judge", "verdict": {"outcome": "loser", "signals": [{"seat": 1,\
 "at": 3.0, "error": 0.02}, {"seat": 4, "at": 3.5, "error": 0.02}], "decided_at": 4.2, "loser": 3,\
 "between": [], "unseen": []}, "loser": null, "time": 4.2}
{"event": "action", "action": "score_by_hand", "loser": 2, "time": 9.0}
{"event": "something from a later release", "time": 9.5}
"""


def logged(path, *verdicts):
    game = ScriptedGame(5, names=NAMES)
    for verdict in verdicts:
        game.play(verdict)
    with GameLog.create(path) as log:
        log.write(game.events)
    return log.path, game.engine.roster


@pytest.fixture
def two_rounds(tmp_path):
    return logged(tmp_path / "ballīte.jsonl", race(1, 2, 3, 4, 5), race(1, 2, 3, 4))


@given(stories())
def test_a_log_rebuilds_the_match_with_its_undo_history(story):
    changes = (MatchChanged(1, done, was, now) for (_, was), (done, now) in pairwise(story))
    events = [Seated(0, story[0][1]), *changes]
    with tempfile.TemporaryDirectory() as folder, GameLog.create(Path(folder, "log")) as log:
        log.write(events)
        assert read_roster(log.path) == story[-1][1]  # while still open, as after a crash


def test_every_command_has_one_name_for_the_page_and_the_log():
    assert set(commands.COMMANDS.values()) == set(get_args(commands.Command))


def test_format_1_is_readable(tmp_path):
    (tmp_path / "log").write_text(FORMAT_1)
    bo = read_roster(tmp_path / "log").at_seat(3)
    assert (bo.name, bo.letters, bo.lives) == ("Bo", ("C", "Ū"), 2)


def test_a_log_that_was_mended_by_hand_reads_the_same(tmp_path):
    typed = FORMAT_1.replace('"event": "action"', '"Event": "Action"').replace(
        ': 1, "date', ': "1", "date'
    )
    (tmp_path / "typed").write_text(typed.replace('"name": ""', '"name": "\\u3164\\u2800"'))
    (tmp_path / "log").write_text(FORMAT_1)
    assert read_roster(tmp_path / "typed") == read_roster(tmp_path / "log")


def test_a_log_cut_anywhere_keeps_every_whole_round(two_rounds):
    path, match = two_rounds
    data = path.read_bytes()
    start = data.rindex(b'{"event": "action"')
    end = data.index(b"\n", start)
    for size in range(start, len(data), 17):
        path.write_bytes(data[:size])
        assert read_roster(path) == (match if size >= end else match.after(commands.Undo()))


def test_a_log_carries_on_after_half_written_lines(two_rounds):
    path, match = two_rounds
    for _ in range(2):
        path.write_bytes(path.read_bytes() + b'{"event": "act\0\0')
        undone = match.after(commands.Undo())
        with GameLog.reopen(path) as log:
            log.write([MatchChanged(0, commands.Undo(), match, undone)])
        assert read_roster(path) == undone
        match = undone


def test_resuming_into_a_new_log_leaves_the_old_one_alone(two_rounds, tmp_path):
    path, match = two_rounds
    before = path.read_bytes()
    with GameLog.create(tmp_path / "new.jsonl", copy_of=path) as log:
        assert read_roster(log.path) == match
    assert path.read_bytes() == before


def test_an_existing_file_is_never_overwritten(two_rounds):
    path, match = two_rounds
    with pytest.raises(RefereeError, match="already exists"):
        GameLog.create(path)
    assert read_roster(path) == match


def test_default_logs_each_get_a_file_in_the_data_folder(referee_home):
    paths = {logged(None)[0] for _ in range(3)}
    assert len(paths) == 3
    assert all(path.is_relative_to(referee_home) for path in paths)


def test_only_the_latest_match_with_a_deal_is_offered_if_unfinished():
    assert unfinished_log() is None
    unfinished, _ = logged(None, race(1, 2, 3, 4, 5))
    os.utime(unfinished, (0, 0))
    with GameLog.create() as false_start:
        false_start.write(ScriptedGame(5, wait_for_start=True).events)
    assert unfinished_log() == unfinished
    logged(None, race(1, 2, 3, 4, 5), race(1, 2, 3, 4), race(1, 2, 3))
    assert unfinished_log() is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a game log"),
        ("[" * 100_000, "not a game log"),
        ('{"format": 1, "game": "pig"}', "not a game log"),
        (FORMAT_1.replace('"format": 1', '"format": 2'), "Upgrade"),
        (FORMAT_1.replace('"format": 1', '"format": "one"'), "line 1"),
        (FORMAT_1.replace('"Bo"', '"Bo\\u001b[2J"'), "line 2.*control character"),
        (FORMAT_1.replace('"Bo"', '"anna"'), "line 2.*twice"),
        (FORMAT_1.replace('"event": "action", "action": "score', '"action": "score'), "line 4"),
        (FORMAT_1.partition("\n")[0], "no match to resume"),
        (FORMAT_1.replace('"judge", "verdict"', '"jud'), "line 3"),
        (FORMAT_1.replace('"loser": 3,', '"loser": 2,'), "line 3"),  # an onlooker's seat
        (FORMAT_1.replace('"seat": 4', '"seat": 9'), "line 3"),
        (FORMAT_1.replace('"score_by_hand"', '"pause"'), "line 4"),
        (FORMAT_1.replace('"loser": 2', '"loser": 9'), "line 4"),
        (FORMAT_1.replace('"lives": 4', '"lives": "many"'), "line 2"),
        (FORMAT_1 + " " * gamelog.MAX_BYTES, "too big"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_cannot_be_resumed_is_named(tmp_path, content, message):
    (tmp_path / "odd.jsonl").write_text(content)
    with pytest.raises(RefereeError, match=rf"odd\.jsonl.*{message}"):
        read_roster(tmp_path / "odd.jsonl")


def test_a_long_evening_stops_logging_chatter_so_that_the_scores_still_fit(two_rounds):
    path, match = two_rounds
    undone = match.after(commands.Undo())
    with GameLog.reopen(path) as log:
        log.write([Notice(0, Topic.CAMERA, "x" * 100_000)] * 60)
        log.write([MatchChanged(0, commands.Undo(), match, undone)])
    assert json.loads(path.read_bytes().splitlines()[-1])["action"] == "undo"
    assert read_roster(path) == undone


def test_the_log_gives_verdicts_and_joins_by_seat_and_everything_else_by_id(tmp_path):
    game = ScriptedGame(4, names=NAMES[:4], rules=HouseRules(lives=2))
    game.tell(commands.Identify(game.engine.roster.tracks, (4, 3, 2, 1)))
    newcomer = game.room.sit_down(x=900)
    game.wait(3)
    game.play(race(4, 3, 2, 1))
    game.tell(commands.Join(newcomer, "Ed"))
    with GameLog.create(tmp_path / "log") as log:
        log.write(game.events)
    lines = map(json.loads, log.path.read_text().splitlines())
    _, judge, renumber, join = (line for line in lines if line.get("event") == "action")
    assert game.engine.match.rounds[0].loser == 4
    assert (judge["verdict"]["loser"], judge["verdict"]["signals"][0]["seat"]) == (1, 4)
    assert (renumber["seating"], join["seat"], join["name"]) == ([4, 3, 2, 1, None], 5, "Ed")
    assert read_roster(log.path).at_seat(5).id == 5
