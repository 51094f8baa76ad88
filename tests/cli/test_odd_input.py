"""What a command says to odd input, an odd computer, and Ctrl-C at a bad moment."""

import json
import shutil
import signal
import sys
from contextlib import suppress

import pytest
from PIL import Image

import referee
from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.match.log import GameLog, read_roster
from referee.vision import mediapipe_networks
from referee.vision.classifier import Classifier
from tests.released.test_c8fe9b9 import FILES as RELEASED
from tests.video.clips import write_clip

ADDRESS = "rtsp://anna:hunter2@127.0.0.1:9/live?key=hunter2"


@pytest.mark.parametrize(
    "command",
    [
        *([name, ADDRESS] for name in ("replay", "tune", "inspect", "play", "check", "demo")),
        [ADDRESS],
        ["replay", "anna:hunter2@127.0.0.1/live"],
        ["replay", "--camera", ADDRESS],
        ["play", f"--cam={ADDRESS}"],
        ["play", "--settings", ADDRESS],
    ],
)
def test_a_streams_password_is_not_printed_wherever_it_is_given(run, command):
    done = run(*command)
    assert done.status != 0
    assert "--camera" in done.err
    assert "hunter2" not in done.out + done.err


@pytest.mark.parametrize("function", [referee.replay, referee.inspect])
def test_nor_is_it_in_the_apis_error(function):
    with pytest.raises(RefereeError) as refusal:
        function(ADDRESS)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 45_000 + "a = 1", "at most 100 full stops"),
        (" " * 99_000 + "x", "line 1"),
        ("\u201c" * 30_000, "line 1"),
        ('[players."' + "\u0316\u0301" * 20_000 + '"]', "too long"),
    ],
    ids=["dots", "spaces", "quotes", "accents"],
)
def test_a_runaway_settings_file_is_refused(run, tmp_path, text, cause):
    (tmp_path / "s.toml").write_text(text, encoding="utf-8")
    done = run("demo", "--settings", tmp_path / "s.toml")
    assert (done.status, cause in done.err, len(done.err) < 400) == (1, True, True)


@pytest.mark.parametrize("option", ["--players", "--word"])
def test_a_runaway_option_is_refused(run, option):
    assert "the limit is 2,000 characters" in run("demo", option, "a" + " " * 100_000 + "b").err


def test_a_ribbon_of_a_photo_is_refused_or_read(run, tmp_path):
    for width in (32_000, 700_000):
        Image.new("1", (width, 16)).save(tmp_path / f"{width}.png")
    assert run("inspect", tmp_path / "32000.png").status == 0
    assert "limit is 32000 a side" in run("inspect", tmp_path / "700000.png").err


def test_with_no_home_folder_it_plays_and_says_that_nothing_is_saved(
    run, without_models, monkeypatch, tmp_path
):
    def homeless(*_, **__):
        raise RuntimeError("Could not determine home directory.")

    monkeypatch.delenv("REFEREE_HOME")
    for kind in ("config", "data", "cache"):
        monkeypatch.setattr(f"platformdirs.user_{kind}_path", homeless)
    done = run("play", "--no-page", "--camera", write_clip(tmp_path / "room.mp4", range(5)))
    assert "no home folder" in done.err
    assert "bug" not in done.err


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_log_that_an_editor_has_saved_is_read_and_carried_on(tmp_path, encoding):
    clean, saved = RELEASED / "part_played.jsonl", tmp_path / "log.jsonl"
    saved.write_text(clean.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert read_roster(saved) == read_roster(clean)
    GameLog.reopen(saved).close()
    assert read_roster(saved) == read_roster(clean)
    assert json.loads(saved.read_bytes().splitlines()[-1])["event"] == "resumed"


@pytest.mark.parametrize("manners", ["swallows it", "prints it", "calls it an ImportError"])
def test_ctrl_c_stays_ctrl_c_whatever_a_loading_library_does(manners, capsys):
    def load():
        with loading_libraries():
            with suppress(KeyboardInterrupt):
                signal.raise_signal(signal.SIGINT)
            if manners == "prints it":
                print("Traceback", file=sys.stderr)
            if manners == "calls it an ImportError":
                raise ImportError("initialization failed")

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        load()
    assert capsys.readouterr().err == ""
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_missing_windows_runtime_is_named():
    with pytest.raises(RefereeError, match=r"Visual C\+\+"), loading_libraries():
        raise ImportError("DLL load failed while importing _framework_bindings: not found.")


def test_mediapipe_gets_bytes_and_never_a_path_and_a_bad_model_is_named(monkeypatch, tmp_path):
    home, package = tmp_path / "Katrīna 美咲", mediapipe_networks.mp
    (home / "modules").mkdir(parents=True)
    model = package.__path__[0] + "/modules/face_landmark/face_landmark.tflite"
    shutil.copy(model, home / "modules" / "good.tflite")
    (home / "modules" / "bad.tflite").write_bytes(b"not a model" * 99)
    monkeypatch.setattr(package, "__file__", str(home / "__init__.py"))
    assert "Katr" not in mediapipe_networks.Network("good", 192)._graph.text_config
    for name in ("bad", "gone"):
        with pytest.raises(RefereeError, match=f"{name}.tflite is damaged"):
            mediapipe_networks.Network(name, 192)
    monkeypatch.setattr(
        "referee.vision.classifier.model_path", lambda _: home / "modules/bad.tflite"
    )
    with pytest.raises(RefereeError, match="damaged"):
        Classifier("nose.onnx")


def test_the_screen_is_kept_on_while_a_camera_is_watched(
    run, without_models, monkeypatch, tmp_path
):
    from wakepy import current_mode

    modes = []
    monkeypatch.setattr("referee.run.scribe.Scribe.begin", lambda _: modes.append(current_mode()))
    run("play", "--no-page", "--camera", write_clip(tmp_path / "room.mp4", range(3)))
    assert [mode.name for mode in modes] == ["keep.presenting"]
    assert not modes[0].active
