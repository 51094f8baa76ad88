import json

import pytest

from tools.bench import accuracy
from tools.bench.baseline import drops, figures_for
from tools.bench.figures import SPLITS, sum_up
from tools.bench.scoring import score_scene
from tools.bench.tables import markdown

SIGNALS = [{"seat": 2, "at": 1.3}, {"seat": 1, "at": 2.0}, {"seat": 3, "at": 2.2}]
RACE = {"signals": SIGNALS, "verdict": "loser", "loser": 3, "gap": 0.2}
HEAT = RACE | {"verdict": "too_close", "loser": None, "between": [1, 3]}
HIDDEN = RACE | {"verdict": "unseen", "loser": None, "unseen": [1]}


def scene(*rounds, seconds=4):
    looks = {"face_px": [60, 60, 35], "skin": ["light", "light", "dark"], "light": "dim", "fps": 15}
    return {"game": "pig", "players": 3, "seconds": seconds, "rounds": list(rounds), **looks}


def said(verdict="loser", loser=None, late=(0, 0, 0), decided_at=2.8, **seats):
    pairs = zip(SIGNALS, late, strict=True)
    signals = [signal | {"at": signal["at"] + off, "error": 0.03} for signal, off in pairs]
    fields = {"signals": signals, "verdict": verdict, "loser": loser, "decided_at": decided_at}
    return {"between": [], "unseen": [], **fields, **seats}


def result(*rounds, players=3):
    return {"players": [{}] * players, "rounds": list(rounds)}


@pytest.mark.parametrize(
    ("truth", "found", "outcome"),
    [
        (RACE, result(said(loser=3)), "right"),
        (RACE, result(said(loser=1)), "wrong"),
        (RACE, result(said("too_close", between=[1, 3])), "undecided"),
        (RACE, result(), "missed"),
        (RACE, {"error": "nobody there"}, "missed"),
        (RACE, result(said(loser=3), players=4), "missed"),
        (HEAT, result(said("too_close", between=[1, 3])), "right"),
        (HEAT, result(said("too_close", between=[1, 2])), "undecided"),
        (HEAT, result(said(loser=3)), "wrong"),
        (HIDDEN, result(said("unseen", unseen=[1])), "right"),
        (HIDDEN, result(said(loser=1)), "wrong"),
    ],
)
def test_outcomes(truth, found, outcome):
    score = score_scene("", scene(truth), found)
    assert [race.outcome for race in score.rounds] == [outcome]
    assert bool(score.faults()) == (outcome != "right")


def test_a_false_round_does_not_displace_the_true_one():
    early, true, again = said(loser=1, decided_at=0.9), said(loser=3), said(loser=2, decided_at=3.9)
    score = score_scene("", scene(RACE), result(early, true, again))
    assert score.rounds[0].outcome == "right"
    assert score.false_rounds == (early, again)


def test_timing_figures():
    found = result(said(loser=3, late=(0.02, 0.02, 0.07)))
    figures = sum_up(score_scene("", scene(RACE), found).rounds)
    assert (figures.bias, figures.error_p90, figures.spread_p90) == (20, 60, 40)
    assert figures.covered == pytest.approx(2 / 3)
    assert figures.delay_median == 800


def test_a_hidden_players_onset_is_not_timed():
    found = result(said("unseen", unseen=[1], late=(0, 0.9, 0)))
    assert sum_up(score_scene("", scene(HIDDEN), found).rounds).error_p90 == 0


def test_splits_go_by_the_loser():
    rounds = score_scene("", scene(RACE), result()).rounds
    labels = [label for split in SPLITS for label in split.groups(rounds)]
    assert labels == ["3 or 4", "under 40 px", "dim", "dark", "150 to 249 ms", "15"]


def test_false_rounds_are_counted_over_footage_that_was_watched():
    noisy = score_scene("", scene(seconds=120), result(said(loser=1)))
    refused = score_scene("", scene(seconds=500), {"error": "nobody there"})
    assert "| Play in which no round ends | 120 | 1 | 5.0 |" in markdown([noisy, refused])


@pytest.mark.parametrize(
    "worse",
    [
        result(),
        result(said(loser=1)),
        result(said("too_close", between=[1, 3])),
        result(said(loser=3, late=(0, 0, 0.05))),
        result(said(loser=3, decided_at=3.2)),
        result(said(loser=3), said(loser=3, decided_at=3.9)),
    ],
)
def test_the_baseline_notices_each_kind_of_drop(worse):
    baseline = figures_for(scene(RACE), result(said(loser=3)))
    assert not drops(baseline, baseline)
    assert drops(baseline, figures_for(scene(RACE), worse))


def test_saved_results_are_scored_without_the_video(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    files = {"pig-tune": scene(RACE), "results/pig-tune": result(said(loser=1))}
    for folder, content in files.items():
        path = tmp_path / "referee/scenes" / folder / "01_race_4.json"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(content))

    accuracy.main(["pig-tune", "--reuse"])
    printed = capsys.readouterr()
    assert "pig-tune/01_race_4: wrong: said loser 1, truth loser 3" in printed.out
    assert "| With a loser | 1 | 0 | 0 | 0 | 1 |" in printed.out
    assert "python -m tools.scenes pig-tune" in printed.err

    accuracy.main(["pig-tune"])
    assert "| With a loser | 1 | 0 | 0 | 1 | 0 |" in capsys.readouterr().out
