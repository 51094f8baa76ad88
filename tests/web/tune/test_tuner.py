import json
import re
import signal
from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from referee.match.plan import Plan
from referee.settings.file import load_settings, saved_settings_path
from referee.settings.thresholds import Settings
from referee.tuning.footage import VideoFootage
from referee.web.server import LocalServer
from referee.web.tune.app import make_app
from referee.web.tune.tuner import Tuner
from tests.tuning.traces import SAMPLE, sample_trace

NAMES = ("Anna", "__proto__", "<b>Cy</b>", "Katrīna")
QUESTIONS = ("/frame", "/judge", "/fit", "/save", "/csv")


@pytest.fixture
def server():
    with (
        closing(VideoFootage(SAMPLE, sample_trace())) as footage,
        LocalServer(make_app(Tuner(footage, Plan(names=NAMES))), 0) as server,
    ):
        yield server


def ask(server, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        text = body if body is None or isinstance(body, str) else json.dumps(body)
        headers["Content-Type"] = "application/json"
        connection.request("GET" if body is None else "POST", path, text, headers)
        response = connection.getresponse()
        return response.status, response.read()


def test_other_sites_are_refused_and_bad_questions_save_nothing(server):
    for stranger in ({"Host": "elsewhere.test"}, {"Origin": "http://elsewhere.test"}):
        for path in ("/", "/set-up", "/traces"):
            assert ask(server, path, **stranger)[0] == 403
        for path in QUESTIONS:
            assert ask(server, path, {"settings": {}}, **stranger)[0] == 403
    for body in ("", "[]", '{"time": NaN}', {"settings": {"nose": {"reach": 9}}}):
        for path in QUESTIONS:
            status, reply = ask(server, path, body)
            assert (status, 0 < len(json.loads(reply)["error"]) < 200) == (400, True)
    assert not saved_settings_path().exists()


def test_a_frame_comes_with_faces_and_the_hands_at_them(server):
    picture = json.loads(ask(server, "/frame", {"time": 3, "step": -1, "hands": True})[1])
    assert picture["time"] == pytest.approx(3 - 1 / 30)
    brows = [face[0][0] for face in picture["faces"]]
    assert (len(brows), sorted(brows)) == (4, brows)
    assert len(picture["hands"]) >= 2


def test_a_changed_verdict_says_what_it_was_until_it_is_saved(server):
    def cards(settings):
        judged = json.loads(ask(server, "/judge", {"settings": settings})[1])
        return [(card["words"][:9], card["was"]) for card in judged["rounds"]]

    kinder = {"timing": {"margin": 0.5}}
    assert cards({}) == [("<b>Cy</b>", None)]
    assert cards(kinder) == [("Too close", "<b>Cy</b> loses")]
    assert cards({"nose": {"reach": 0.01}}) == [("No round", "<b>Cy</b> loses")]
    ask(server, "/save", {"settings": kinder})
    assert load_settings(saved_settings_path()) == Settings(**kinder)
    assert cards(kinder) == [("Too close", None)]


def test_the_meters_show_the_moment_in_the_picture(server):
    def meters(time):
        judged = json.loads(ask(server, "/judge", {"settings": {}, "time": time})[1])
        return {player["now"] for player in judged["players"]}

    assert (meters(0.8), meters(3.2)) == ({"down"}, {"up"})


def drag_line(page, row, to):
    """`to` runs from 0 at the top of the plot to 1 at its foot."""
    plot = page.locator("#plots canvas").nth(row)
    box, share = plot.bounding_box(), float(plot.get_attribute("aria-valuenow")) / 0.5
    page.mouse.move(box["x"] + 50, box["y"] + 6 + share * (box["height"] - 12))
    page.mouse.down()
    page.mouse.move(box["x"] + 50, box["y"] + to * box["height"], steps=3)
    page.mouse.up()


@pytest.mark.browser
def test_dragging_a_threshold_changes_a_verdict_and_a_fit_brings_it_back(page, server):
    page.goto(server.url)
    verdict = page.locator(".verdict")
    expect(verdict).to_have_text("<b>Cy</b> loses")
    page.get_by_label("Who really lost round 1?").select_option("3")
    drag_line(page, 0, to=0)
    expect(verdict).to_have_text("No round")
    expect(page.locator(".changed")).to_contain_text("Was: <b>Cy</b> loses")
    expect(page.locator("#reach")).to_have_value("0.01")

    plot = page.locator("#plots canvas").first
    plot.click(position={"x": plot.bounding_box()["width"] * 0.8, "y": 50})
    expect(page.locator("#picture")).to_have_attribute("data-time", re.compile(r"^2\.6"))
    page.get_by_role("button", name="Signalling", exact=True).click()
    expect(page.locator(".unmet")).to_have_count(2)
    page.get_by_text("Fit to what I said").click()
    page.get_by_text("Use them").click()
    expect(verdict).to_have_text("<b>Cy</b> loses")
    expect(page.locator(".unmet, .changed")).to_have_count(0)

    page.get_by_label("__proto__ has their own reach").check()
    drag_line(page, 1, to=1)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status").first).to_contain_text("Saved in")
    saved = load_settings(saved_settings_path())
    assert [saved.for_player(2, name).nose.reach == 0.5 for name in NAMES[:2]] == [False, True]
    with page.expect_download() as download:
        page.get_by_text("Export CSV").click()
    assert "Katrīna" in download.value.path().read_text(encoding="utf-8-sig")


@pytest.mark.browser
def test_a_camera_gets_a_meter_for_each_player(page, launch):
    tuner = launch("tune", "--camera", SAMPLE, "--port", 0, "--no-browser")
    page.goto(re.search(r"http\S+", tuner.stderr.readline())[0])
    expect(page.get_by_role("meter")).to_have_text(["Signal!"] * 4)
    expect(page.get_by_role("status").first).to_have_text("The video has ended.")
    page.locator("#reach").fill("0.01")
    expect(page.get_by_role("meter")).to_have_text(["Not sure"] * 4)
    tuner.send_signal(signal.SIGINT)
    assert (tuner.wait(), tuner.stderr.read()) == (0, "")
