import _thread
import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

from referee.web.play.screens import Pace
from tests.builders import ScriptedRoom
from tests.web.scripted import PATIENCE


def test_the_watched_demo_opens_a_browser_and_starts_by_itself(run, monkeypatch, referee_home):
    screens = []

    def browser(url):
        try:
            connection = HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
            connection.request("GET", urlsplit(url).path)
            with connection.getresponse() as way_in:
                root = way_in.headers["Location"]
            connection.request("GET", root + "events")
            for line in connection.getresponse():
                if line.startswith(b"data:"):
                    screens.append(json.loads(line.removeprefix(b"data:"))["screen"])
                if "play" in screens:
                    break
        finally:
            _thread.interrupt_main()

    room = ScriptedRoom()
    room.find(5)
    monkeypatch.setattr("referee.run.wiring.assemble", lambda *_: room.parts)
    monkeypatch.setattr("referee.web.play.page_game.DEMO_SET_UP", 0.3)
    monkeypatch.setattr("referee.web.play.page_game.FILE_PACE", Pace(0, 0.3, 1, 1))
    monkeypatch.setattr("webbrowser.open", browser)
    monkeypatch.setattr("cv2.VideoCapture", None)  # no camera may be opened
    done = run("demo", "--watch", "--port", 0)
    assert (done.status, screens[0], screens[-1]) == (0, "set_up", "play")
    assert "The game is at http://127.0.0.1:" in done.err
    assert not list(referee_home.iterdir())


def test_with_no_camera_to_offer_there_is_no_page_and_no_recording(run, monkeypatch, tmp_path):
    monkeypatch.setattr("referee.video.devices.enumerate_cameras", lambda _: [])
    monkeypatch.setattr("referee.run.wiring.assemble", lambda *_: ScriptedRoom().parts)
    done = run("play", "--camera", 999, "--port", 0, "--record", tmp_path / "party.mp4")
    assert (done.status, "http" in done.err) == (1, False)
    assert "referee demo" in done.err
    assert not list(tmp_path.iterdir())
