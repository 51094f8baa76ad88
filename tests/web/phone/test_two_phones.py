"""Two Chromiums as phones, each with half of a rendered table as its camera."""

import json
import re
import time
from contextlib import ExitStack, closing
from itertools import takewhile

import cv2
import pytest
from playwright.sync_api import expect

from referee.video.file import VideoFile
from tests.web.browsing import press
from tests.web.conftest import start_browser
from tests.web.scripted import PATIENCE

pytestmark = pytest.mark.browser

RATE, SECONDS, LIGHTS_OUT = 15, 7, (0.5, 1.0)
LAG = 0.7  # seconds by which the second phone's film is behind
HALVES = slice(0, 760), slice(520, 1280)  # both have the middle player

# This phone's clock is an hour out, and jumps when told to. Its Wi-Fi holds some batches back.
AWKWARD = """
window.skew = 3600e3;
window.statuses = [];
const trueNow = performance.now.bind(performance);
performance.now = () => trueNow() + skew;
const onFrame = HTMLVideoElement.prototype.requestVideoFrameCallback;
HTMLVideoElement.prototype.requestVideoFrameCallback = function (take) {
  onFrame.call(this, (now, frame) => take(now, { captureTime: frame.captureTime + skew }));
};
const trueFetch = fetch;
let batches = 0;
window.fetch = async (path, options) => {
  if (!path.startsWith("pictures")) return trueFetch(path, options);
  const number = ++batches;
  const delay = number === 12 ? 2100 : number % 7 === 0 ? 300 : 0;
  await new Promise((wake) => setTimeout(wake, delay));
  const response = await trueFetch(path, { ...options, signal: null });
  statuses.push([number, response.status]);
  return response;
};
"""
OVERSIZED = """async () => {
  const headers = { Authorization: `Bearer ${JSON.parse(sessionStorage.phone).key}` };
  const body = new Uint8Array(2_000_001);
  return (await fetch("/pictures", { method: "POST", headers, body })).status;
}"""


def film_half(video, columns, path):
    """Chromium plays it round and round. Each lap has a blink of the light, and then a round."""
    with closing(VideoFile(video)) as frames, path.open("wb") as film:
        film.write(f"YUV4MPEG2 W760 H480 F{RATE}:1 Ip A1:1 C420jpeg\n".encode())
        for frame in list(takewhile(lambda frame: frame.time < SECONDS, frames))[:: 30 // RATE]:
            rgb = frame.rgb()[100:580, columns] // (
                3 if LIGHTS_OUT[0] < frame.time < LIGHTS_OUT[1] else 1
            )
            film.write(b"FRAME\n" + cv2.cvtColor(rgb, cv2.COLOR_RGB2YUV_I420).tobytes())
    return path


@pytest.fixture
def phones(browser, pig_match, tmp_path):
    with ExitStack() as started:
        tabs = []
        for number, columns in enumerate(HALVES):
            film = film_half(pig_match.video, columns, tmp_path / f"{number}.y4m")
            camera = [
                "--use-fake-device-for-media-stream",
                f"--use-file-for-fake-video-capture={film}",
            ]
            own = started.enter_context(closing(start_browser(browser.browser_type, *camera)))
            size = {"width": 780, "height": 360}
            context = own.new_context(
                ignore_https_errors=True, permissions=["camera"], viewport=size
            )
            context.set_default_timeout(PATIENCE * 1000)
            tabs.append(context.new_page())
        yield tabs


def new_link(host):
    host.keyboard.press("7")
    link = host.locator(".link").inner_text()
    expect(host.get_by_alt_text("A QR code")).to_be_visible()
    return link


def join(phone, link, host, in_step_with=None):
    """Returns when its film began. Left to chance, two could be further apart than any lag."""
    phone.goto(link)
    start = phone.get_by_role("button", name="Start the camera")
    expect(start).to_be_visible()
    if in_step_with:
        time.sleep((in_step_with + LAG - time.monotonic()) % SECONDS)
    began = time.monotonic()
    start.click()
    expect(phone.get_by_role("status")).to_contain_text("is sending")
    expect(host.get_by_role("button", name="Show a new code")).to_be_visible()
    host.keyboard.press("Escape")
    return began


def test_two_phones_pair_and_a_round_is_judged_rightly(launch, page, phones, pig_match):
    options = "--camera", "phones", "--phone-address", "127.0.0.1", "--port", 0, "--no-browser"
    game = launch("play", *options, "--json")
    page.goto(next(found[0] for line in game.stderr if (found := re.search(r"http://\S+", line))))
    expect(page.get_by_text("No phone has joined yet")).to_be_visible()
    steady, awkward = phones
    awkward.add_init_script(AWKWARD)

    link = new_link(page)
    steady.goto(link[:-4] + "oops")
    expect(steady.get_by_role("status")).to_contain_text("That code is wrong")
    began = join(steady, link, page)
    expect(page.locator(".roster .seat")).to_have_count(3)
    join(awkward, new_link(page), page, in_step_with=began)
    assert steady.evaluate(OVERSIZED) == 413

    awkward.wait_for_function("() => statuses.some(([number]) => number === 12)")
    statuses = dict(awkward.evaluate("statuses"))
    assert statuses[12] == 400  # too late
    assert any(
        list(statuses).index(n + 1) < list(statuses).index(n)
        for n in (7, 14)
        if n + 1 in statuses and n in statuses
    )

    awkward.context.set_offline(True)
    expect(page.get_by_text("Phone 2 has stopped sending")).to_be_visible()
    expect(page.locator("main")).to_have_attribute("data-screen", "set_up")
    awkward.evaluate("skew -= 5000")  # as if it had slept
    awkward.context.set_offline(False)
    expect(page.get_by_text("Phone 2 has stopped sending")).to_be_hidden()

    expect(page.locator(".ring .chair .portrait")).to_have_count(5)
    expect(page.get_by_text("Does anyone sit at")).to_be_visible()  # so the lags are measured
    page.keyboard.press("e")
    # A lap on which a busy machine lost the finish is undecided, and is played again.
    for _ in range(5):
        page.get_by_role("button", name="Dealt!").click()
        played = json.loads(game.stdout.readline())
        if played["verdict"] == "loser":
            break
    assert played["loser"] == pig_match.losers[0]
    assert [place["camera"] for place in played["places"] if place["seat"] == 3] == [2, 3]
    page.get_by_role("button", name="I wasn't last!").click()
    expect(page.get_by_role("dialog").locator("img, canvas").first).to_be_visible()
    press(page, "Escape", "h", "k", "7")
    page.get_by_role("button", name="Remove").last.click()
    expect(awkward.get_by_role("status")).to_contain_text("not in the game")
