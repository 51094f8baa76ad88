import csv
import io
import json
import shutil

import pytest

import referee
from referee.match import commands
from referee.match.groups import logs_folder
from referee.match.log import GameLog
from referee.match.past_logs import last_names
from referee.match.standings import placings
from referee.rules.house_rules import HouseRules
from tests.builders import NAMES, ScriptedGame, dead_heat, race
from tests.released.test_c8fe9b9 import FILES as RELEASED


def saved(game, group=""):
    with GameLog.create(group=group) as log:
        log.write(game.events)
    return log.path


def won_by_anna_and_bo(names=NAMES[:3]):
    game = ScriptedGame(3, names=names)
    game.play(race(1, 2, 3))
    return game


def table(found):
    return {one.name: (one.matches, one.wins, one.rounds, one.losses) for one in found.players}


def test_a_log_from_the_first_release_counts(run):
    players = json.loads(run("scores", RELEASED / "finished.jsonl", "--json").out)["players"]
    assert {one["name"] for one in players if one["wins"] == 1} == {"Bo", "Di"}
    assert {"name": "Di", "matches": 1, "wins": 1, "rounds": 3, "losses": 0} in players
    lines = run("scores", RELEASED / "finished.jsonl").out.splitlines()
    assert lines[0].split() == ["Name", "Matches", "Wins", "Rounds", "Losses"]
    assert lines[1].split() == ["Bo", "1", "1", "3", "0"]


def test_rulings_renames_rematches_and_undoing_are_all_applied():
    game = won_by_anna_and_bo()
    game.tell(commands.Overrule(1))
    for command in (commands.Rematch(), commands.Undo(), commands.Rematch()):
        game.tell(command)
    game.wait(3)
    game.play(dead_heat(1, 2, 3))
    game.play(race(1, 2, 3))
    game.tell(commands.Rename(2, "Bob"))
    assert table(referee.scores(saved(game))) == {
        "Bob": (2, 2, 2, 0),
        "Anna": (2, 1, 2, 1),
        "Cy": (2, 1, 2, 1),
    }


def test_groups_are_kept_apart_with_their_own_names(run):
    saved(won_by_anna_and_bo())
    saved(won_by_anna_and_bo(("ANNA", "Di", "Ed")))
    saved(won_by_anna_and_bo(("Flo", "Di", "Ed")), "../Club")
    assert (len(referee.scores().players), referee.scores().players[0].wins) == (5, 2)
    assert set(table(referee.scores(group="../club"))) == {"Flo", "Di", "Ed"}
    assert last_names("../CLUB") == ["Flo", "Di", "Ed"]
    assert logs_folder("../Club").parent == logs_folder()
    assert "There is ../club" in run("scores", "--group", "clubb").err


def test_a_damaged_log_is_named_and_a_copy_that_was_carried_on_counts_once(run):
    first = saved(won_by_anna_and_bo())
    GameLog.create(logs_folder() / "copy.jsonl", copy_of=first).close()
    (logs_folder() / "torn.jsonl").write_bytes(first.read_bytes().replace(b'"seated"', b"?"))
    done = run("scores", "--json")
    assert (done.status, "torn.jsonl is damaged" in done.err) == (0, True)
    assert json.loads(done.out)["players"][0]["wins"] == 1
    assert run("scores", logs_folder() / "torn.jsonl").status == 1
    shutil.rmtree(logs_folder())
    assert "No scores yet" in run("scores").out


def test_in_the_csv_a_name_stays_text(run):
    saved(won_by_anna_and_bo(("=1+1", 'Bo, "B"', "Katrīna")))
    rows = list(csv.reader(io.StringIO(run("scores", "--csv").out.lstrip("\ufeff"))))
    assert [row[0] for row in rows] == ["name", "'=1+1", 'Bo, "B"', "Katrīna"]


@pytest.mark.parametrize(
    ("rules", "places"),
    [(HouseRules(), {1: 1, 2: 1, 3: 3, 4: 4}), (HouseRules(rounds=2), {1: 1, 2: 1, 3: 3, 4: 3})],
)
def test_everyone_gets_a_placing(rules, places):
    game = ScriptedGame(4, rules=rules)
    game.play(race(1, 2, 3, 4))
    game.play(race(1, 2, 4, 3) if rules.rounds else race(1, 2, 3))
    assert placings(game.engine.match) == places
