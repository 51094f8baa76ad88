import json
import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from referee.match.plan import Plan
from referee.rules.games import Game
from referee.settings.file import load_settings, saved_settings_path
from referee.settings.thresholds import Settings
from referee.tuning.footage import LiveFootage, VideoFootage
from referee.video.trouble import Trouble, TroubleKind
from referee.video.writer import VideoWriter
from referee.web.server import LocalServer
from referee.web.tune.app import make_app
from referee.web.tune.tuner import Draft, Tuner
from tests.builders import save_whole
from tests.footage import column, frames
from tests.processes import interrupt
from tests.tuning.traces import SAMPLE, sample_trace

NAMES = ("Anna", "__proto__", "<b>Cy</b>", "Katrīna")
QUESTIONS = ("/frame", "/judge", "/fit", "/save", "/csv")


@pytest.fixture
def server():
    with (
        closing(VideoFootage([SAMPLE], sample_trace())) as footage,
        LocalServer(make_app(Tuner(footage, Plan(names=NAMES))), 0) as server,
    ):
        yield server


def ask(server, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        text = body if body is None or isinstance(body, str) else json.dumps(body)
        headers["Content-Type"] = "application/json"
        connection.request(
            "GET" if body is None else "POST", urlsplit(server.url).path + path[1:], text, headers
        )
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


def test_a_page_that_was_opened_on_another_video_is_told_so(server):
    about = json.loads(ask(server, "/set-up")[1])["about"]
    assert ask(server, "/judge", {"settings": {}, "about": about})[0] == 200
    status, reply = ask(server, "/save", {"settings": {}, "about": "another"})
    assert (status, "Reload" in json.loads(reply)["error"]) == (400, True)
    assert not saved_settings_path().exists()


def test_a_camera_is_looked_at_before_it_is_said_to_be_empty_and_a_lost_one_shows_no_signal():
    footage = LiveFootage(Game.PIG)
    tuner, draft = (
        Tuner(footage, Plan(names=NAMES)),
        Draft(settings=Settings(), time=frames()[-1].time),
    )
    assert tuner.judge(draft)["problem"] == "I am looking for faces."

    def meters(*news):
        for item in news:
            footage.feed(item)
        tuner.traces()
        return {player["now"] for player in tuner.judge(draft)["players"]}

    assert meters(*frames()) == {"up"}
    assert meters(Trouble(TroubleKind.FROZEN, "It has frozen.", draft.time)) == {"unknown"}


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
def test_answers_survive_a_reload_and_a_failure_stays_on_show(page, server):
    page.goto(server.url)
    page.get_by_label("Who really lost round 1?").select_option("2")
    page.locator("#hold").fill("0.4")
    page.on("dialog", lambda question: question.accept())
    page.reload()
    expect(page.locator(".said")).to_contain_text("__proto__ lost")
    expect(page.locator("#hold")).to_have_value("0.4")

    page.route("**/csv?*", lambda request: request.abort())
    page.get_by_text("Export CSV").click()
    with page.expect_response("**/frame?*"):
        page.get_by_label("Next frame").click()
    expect(page.get_by_role("status").first).to_have_text(
        "Referee did not answer. Check that it is still running. Not saved yet."
    )


@pytest.mark.browser
def test_one_child_alone_gets_a_line_under_their_own_name(page, launch, tmp_path):
    alone, saved = tmp_path / "alone.mp4", tmp_path / "by seat.toml"
    with VideoWriter(alone) as video:
        for frame in frames():
            video.write(frame.time, frame.rgb()[:, column(1)])
    save_whole(Settings(players={"1": {"nose": {"reach": 0.3}}}), saved)
    options = "--settings", saved, "--save", saved, "--port", 0, "--no-browser"
    tuner = launch("tune", alone, "--players", "Anna", *options)
    page.goto(re.search(r"http\S+", tuner.stderr.readline())[0])
    page.get_by_label("Reach for Anna", exact=True).press("ArrowDown")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status").first).to_contain_text("Saved.")
    assert load_settings(saved) == Settings(players={"Anna": {"nose": {"reach": 0.31}}})


@pytest.mark.browser
def test_a_camera_gets_a_meter_for_each_player(page, launch):
    tuner = launch("tune", "--camera", SAMPLE, "--port", 0, "--no-browser")
    page.goto(re.search(r"http\S+", tuner.stderr.readline())[0])
    expect(page.get_by_role("meter")).to_have_text(["Signal!"] * 4)
    expect(page.get_by_role("status").first).to_have_text("The video has ended.")
    page.locator("#reach").fill("0.01")
    expect(page.get_by_role("meter")).to_have_text(["Not sure"] * 4)
    interrupt(tuner)
    assert (tuner.wait(), tuner.stderr.read()) == (0, "")
