import json
import subprocess
import sys

import pytest

import referee
from referee.base.libraries import loading_libraries
from referee.video.live import LiveVideo


def verdicts(rounds):
    return [(played.verdict, played.loser, played.between, played.unseen) for played in rounds]


def test_a_replay_finds_the_true_losers_and_winners(pig_match, pig_replay):
    assert len(pig_replay.players) == pig_match.truth["players"]
    assert [played.loser for played in pig_replay.rounds] == pig_match.losers
    assert list(pig_replay.winners) == pig_match.truth["winners"]
    assert [p.seat for p in pig_replay.players if p.lives] == pig_match.truth["winners"]
    assert pig_replay.warnings == ()


def test_a_replay_dates_each_signal(pig_match, pig_replay):
    for played, truth in zip(pig_replay.rounds, pig_match.truth["rounds"], strict=True):
        true_at = {signal["seat"]: signal["at"] for signal in truth["signals"]}
        assert {signal.seat for signal in played.signals} >= set(true_at) - {played.loser}
        for signal in played.signals:
            assert signal.at == pytest.approx(true_at[signal.seat], abs=0.2)
            assert signal.error > 0
            assert signal.at < played.decided_at


def test_the_json_keeps_its_shape(pig_replay):
    result = pig_replay.to_json()
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    assert list(result) == [
        "format",
        "game",
        "players",
        "rounds",
        "winners",
        "warnings",
        "later_matches",
    ]
    assert (result["format"], result["game"]) == (1, "pig")
    assert list(result["players"][0]) == ["seat", "name", "lives", "losses"]
    played = result["rounds"][0]
    assert list(played) == [
        *("signals", "verdict", "loser", "between", "unseen", "decided_at", "overruled"),
        *("places", "loser_signal"),
    ]
    assert list(played["places"][0]) == ["seat", "camera", "x", "y"]
    assert list(played["signals"][0]) == ["seat", "at", "error"]


@pytest.mark.slow
def test_live_play_of_a_match_gives_the_verdicts_of_its_replay(
    pig_match, pig_replay, referee_home, monkeypatch
):
    deliver = LiveVideo._deliver

    def deliver_when_ready(video, frame):  # or an overloaded machine would lose frames
        while video.backlog > 0.5 and not video._stopped.wait(0.02):
            pass
        deliver(video, frame)

    monkeypatch.setattr(LiveVideo, "_deliver", deliver_when_ready)
    assert verdicts(referee.play(pig_match.video)) == verdicts(pig_replay.rounds)
    assert not list(referee_home.iterdir())


@pytest.mark.parametrize("function", [referee.replay, referee.play])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "snap"}, "pig, tongue or spoons"),
        ({"players": ["Anna", "Bo"]}, "2 names"),
        ({"players": ["Anna", "Bo", "anna"]}, "twice"),
        ({"lives": 0}, "Lives must be"),
        ({"ignore": [0]}, "count from 1"),
        ({"settings": "missing.toml"}, "missing.toml"),
    ],
)
def test_bad_arguments_are_refused_before_any_video_is_opened(function, arguments, message):
    with pytest.raises(referee.RefereeError, match=message):
        function("never-opened.mp4", **arguments)


def test_the_api_ignores_the_users_saved_settings(referee_home):
    (referee_home / "settings.toml").write_text("not settings")
    with pytest.raises(referee.RefereeError, match=r"missing\.mp4"):
        referee.replay("missing.mp4")


def test_the_public_names_are_these_and_all_exist():
    public = "Inspection Player Position RefereeError Result Round Score Scores Settings Signal"
    assert referee.__all__ == [
        *public.split(),
        "__version__",
        "inspect",
        "play",
        "replay",
        "scores",
    ]
    assert all(getattr(referee, name) for name in referee.__all__)
    assert not hasattr(referee, "Engine")


def test_importing_and_asking_for_help_load_no_heavy_library():
    script = """
import atexit, sys
heavy = {"mediapipe", "cv2", "av", "numpy", "scipy"}
atexit.register(lambda: print("loaded:", sorted(heavy & set(sys.modules))))
from referee import replay
from referee.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True)
    assert done.returncode == 0
    assert "Referee a recording." in done.stdout
    assert done.stdout.endswith("loaded: []\n")


def test_a_missing_libgl_names_the_package_to_install():
    with pytest.raises(referee.RefereeError, match="apt install libgl1"), loading_libraries():
        raise ImportError("libGL.so.1: cannot open shared object file: No such file or directory")
