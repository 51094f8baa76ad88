import json
from collections import Counter
from random import Random

import numpy as np
import pytest

from tools.scenes.cache import set_folder
from tools.scenes.script import Action, Race
from tools.scenes.sets import SAMPLES, SETS, recipes
from tools.scenes.stage import SMALLEST_FACE, set_stage
from tools.scenes.timing import TOUCHING, progress, progress_at_touch
from tools.scenes.writer import COVERING_DECOYS, LEAD_IN, SIGNAL, run_on, write


@pytest.fixture(scope="module")
def sets():
    return {name: [write(recipe) for recipe in recipes(name)] for name in SETS}


@pytest.fixture(scope="module")
def scenes(sets):
    """Those of Pig and Tongue."""
    return [scene for group in sets.values() for scene in group if scene.recipe.game in SIGNAL]


@pytest.mark.parametrize(
    ("race", "expected"),
    [
        (Race((1, 2, 3), {1: 1.0, 2: 2.1, 3: 2.0}), {"verdict": "loser", "loser": 2}),
        (Race((1, 2, 5), {1: 1.0, 2: 2.0}), {"verdict": "loser", "loser": 5}),
        (Race((1, 2, 3), {1: 2.004, 2: 1.0, 3: 2.0}), {"verdict": "too_close", "between": [1, 3]}),
        (Race((1, 2, 3), {1: 1.0, 2: 1.5, 3: 2.0}, 2), {"loser": None, "unseen": [2]}),
    ],
)
def test_a_races_truth(race, expected):
    assert expected.items() <= race.truth().items()


def test_every_signal_in_the_truth_is_acted_and_held_until_the_verdict(scenes):
    for scene in scenes:
        for seat, part in enumerate(scene.parts, 1):
            acted = [a for a in part.actions if a.kind == SIGNAL[scene.recipe.game]]
            races = [race for race in scene.races if seat in race.onsets]
            if scene.recipe.kind != "held":
                assert [action.at for action in acted] == [race.onsets[seat] for race in races]
            for action, race in zip(acted, races, strict=False):
                verdict_by = max(race.onsets.values()) + run_on(race)
                assert action.at >= LEAD_IN
                assert min(action.until, scene.seconds) >= verdict_by - 0.001


def test_no_decoy_makes_a_verdict_doubtful(scenes):
    for scene in scenes:
        actions = [action for part in scene.parts for action in part.actions]
        assert all(a.until - a.at < 0.2 for a in actions if a.kind == "brush nose")
        if scene.races and scene.recipe.kind not in ("match", "moves"):
            first = min(scene.races[0].onsets.values())
            assert all(a.until < first for a in actions if a.kind in COVERING_DECOYS)


def test_people_move_only_between_rounds_and_never_share_a_chair(scenes):
    moving = [scene for scene in scenes if scene.recipe.kind == "moves"]
    assert sum(scene.recipe.alike for scene in moving) == len(moving) / 3
    for scene in moving:
        assert any(part.walks for part in scene.parts)
        for race in scene.races:
            first, last, chairs = min(race.onsets.values()), max(race.onsets.values()), {}
            for seat, part in enumerate(scene.parts, 1):
                assert all(walk.until < first or walk.at > last for walk in part.walks)
                chairs[seat] = [seat, *(walk.chair for walk in part.walks if walk.at < first)][-1]
            taken = [chair for chair in chairs.values() if chair]
            assert len(set(taken)) == len(taken)
            assert all(chairs[seat] for seat in race.seats)


def test_a_hidden_player_is_out_of_sight_whenever_it_matters(scenes):
    hidden = [(s, race) for s in scenes for race in s.races if race.hidden]
    assert hidden
    for scene, race in hidden:
        signal, hiding = scene.parts[race.hidden - 1].actions
        assert hiding.at <= signal.start + 1e-9
        assert hiding.until > max(race.onsets.values()) + 0.4


@pytest.mark.parametrize("name", ["pig-report", "tongue-report"])
def test_a_report_set_is_large_and_varied_enough(sets, name):
    rounds = [race for scene in sets[name] for race in scene.truth()["rounds"]]
    assert Counter(race["verdict"] for race in rounds) == {"loser": 60, "too_close": 6, "unseen": 6}
    assert all(r["gap"] is None or r["gap"] >= 0.1 for r in rounds if r["verdict"] == "loser")
    assert {len(scene.parts) for scene in sets[name]} == set(range(3, 14))
    assert sum(scene.seconds for scene in sets[name] if not scene.races) >= 120


def test_nobody_plays_in_two_scenes(sets):
    looks = [part.look for group in sets.values() for scene in group for part in scene.parts]
    assert len(set(looks)) == len(looks)


@pytest.mark.parametrize("recipe", SAMPLES, ids=lambda recipe: recipe.name)
def test_a_samples_recipe_still_gives_its_committed_truth(recipe):
    committed = json.loads((set_folder("samples") / f"{recipe.name}.json").read_text())
    assert write(recipe).truth().items() <= committed.items()


@pytest.mark.parametrize("brisk", [0, 0.5, 1])
@pytest.mark.parametrize("reach", [0.3, 0.9])
def test_a_fingertip_first_touches_at_its_onset(reach, brisk):
    def distance(share):
        return 0.4 * (1 - share)

    action = Action("nose", at=2.0, until=3.0, reach=reach, brisk=brisk)
    times = np.arange(4000) / 1000 + 0.0005
    to_go = distance(progress(action, times, progress_at_touch(distance)))
    assert times[to_go <= TOUCHING][0] == pytest.approx(2.0005)
    assert to_go[0] == to_go[-1] == 0.4
    assert abs(np.diff(to_go)).max() < 0.003


@pytest.mark.parametrize("players", range(3, 14))
def test_even_a_table_of_children_is_in_view_and_large_enough(players):
    widths = np.full(players, 0.115)
    stage = set_stage(widths, Random(players), showpiece=False)
    columns = stage.lens.project(stage.places[:, :3, 3] + [0, 1.15, 0])[:, 0]
    assert stage.face_px(widths).min() >= SMALLEST_FACE
    assert (np.diff([0, *columns, stage.lens.width]) > 50).all()
