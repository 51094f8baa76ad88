from collections import Counter
from random import Random

import numpy as np
import pytest

from tools.scenes.sets import recipes
from tools.scenes.stage import SMALLEST_FACE, set_spoons_stage
from tools.scenes.writer import write


@pytest.fixture(scope="module")
def scenes():
    return [write(recipe) for recipe in recipes("spoons-report")]


def test_the_report_set_is_large_and_varied_enough(scenes):
    truths = [scene.truth() for scene in scenes]
    assert Counter(r["verdict"] for truth in truths for r in truth["rounds"]) == {
        "loser": 60,
        "too_close": 4,
    }
    assert {truth["players"] for truth in truths} == set(range(3, 14)) - {11}
    races = [scene.recipe for scene in scenes if scene.recipe.kind in ("race", "never")]
    assert min(sum(r.players > 8 for r in races), sum(r.is_cluttered for r in races)) >= 19
    assert sum(bool(recipe.tokens) for recipe in races) >= 14
    decoys = Counter(decoy for truth in truths if truth["rounds"] for decoy in truth["decoys"])
    assert min(decoys[kind] for kind in ("feint", "knock", "crossed arms", "spoon held up")) >= 5


def test_each_spoon_is_taken_once_and_at_the_time_in_the_truth(scenes):
    for scene in scenes:
        takes = [
            (seat, action)
            for seat, part in enumerate(scene.parts, 1)
            for action in part.actions
            if action.kind in ("take", "tug", "tug too")
        ]
        onsets = scene.races[0].onsets if scene.races else {}
        assert {seat: take.at for seat, take in takes} == onsets
        spoons = sorted(take.spoon for _, take in takes if take.kind != "tug too")
        assert spoons == list(range(len(scene.parts) - 1 if onsets else 0))


@pytest.mark.parametrize("players", range(3, 9))
def test_the_faces_and_the_middle_are_in_view(players):
    widths = np.full(players, 0.115)
    stage = set_spoons_stage(widths, Random(players), showpiece=False)
    points = np.vstack([stage.places[:, :3, 3] + [0, 1.15, 0], stage.middle])
    pixels = stage.lens.project(points)[:, :2]
    assert stage.face_px(widths).min() >= SMALLEST_FACE
    assert ((pixels > 40) & (pixels < [stage.lens.width - 40, stage.lens.height - 40])).all()
    assert (np.diff(pixels[:-1, 0]) > 0).all()
