import shutil

import numpy as np

from referee.rules.games import Game
from referee.tuning import cache
from tests.tuning.traces import SAMPLE, sample_trace


def test_a_video_is_known_by_its_content_and_comes_back_exactly(measurings, tmp_path):
    cache.trace_of([SAMPLE], Game.PIG)
    copy = shutil.copy(SAMPLE, tmp_path / "copy.mp4")
    saved, measured = cache.trace_of([copy], Game.PIG), sample_trace()
    assert measurings == [SAMPLE]
    for part in ("size", "looks", "rows", "warnings"):
        assert tuple(getattr(saved, part)) == getattr(measured, part)
    assert [tuple(map(tuple, reel[:3])) for reel in saved.reels] == [measured.reels[0][:3]]
    for ours, theirs in zip(saved.people, measured.people, strict=True):
        for part in ("evidence", "told_at", "seen_at"):
            assert tuple(getattr(ours, part)) == getattr(theirs, part)
        np.testing.assert_array_equal(ours.faces, theirs.faces)

    copy.write_bytes(SAMPLE.read_bytes() + bytes(8))
    cache.trace_of([copy], Game.PIG)
    cache.trace_of([SAMPLE], Game.TONGUE)
    assert measurings == [SAMPLE, copy, SAMPLE]


def test_a_broken_trace_is_measured_again(measurings, referee_home):
    cache.trace_of([SAMPLE], Game.PIG)
    [saved] = referee_home.rglob("*.npz")
    whole = saved.read_bytes()
    for damaged in (b"", b"nonsense", whole[:2000], whole[:900] + bytes(200) + whole[1100:]):
        saved.write_bytes(damaged)
        measurings.clear()
        cache.trace_of([SAMPLE], Game.PIG)
        cache.trace_of([SAMPLE], Game.PIG)
        assert measurings == [SAMPLE]


def test_a_new_model_makes_a_trace_stale(measurings, monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "model_path", lambda name: tmp_path / name)
    (tmp_path / "nose").mkdir()
    for weights in (b"old", b"old", b"new"):
        (tmp_path / "nose" / "look.onnx").write_bytes(weights)
        cache.trace_of([SAMPLE], Game.PIG)
    assert len(measurings) == 2


def test_a_cache_that_cannot_be_written_is_only_a_warning(measurings, referee_home):
    (referee_home / "cache").touch()
    warnings = []
    assert cache.trace_of([SAMPLE], Game.PIG, warn=warnings.append) is sample_trace()
    assert "measured again" in warnings[0]
