"""The real command, models and browser, with a network camera on loopback."""

import re
import threading
import time
from itertools import cycle

import av
import cv2
import pytest
from playwright.sync_api import expect

from referee.match.groups import logs_folder
from referee.match.log import read_roster
from referee.web.play.screens import TABLE_PACE
from tests.builders import NAMES
from tests.processes import interrupt
from tests.video.server import camera_server

pytestmark = pytest.mark.browser

RATE = 30
CALM = 45  # frames before a round's first signal, at which the players wait for the deal


def table_that_waits(sample, deals):
    """A camera's script: before each round, the picture goes to and fro until it is dealt."""
    with av.open(str(sample.video)) as file:
        frames = (frame.to_ndarray(format="bgr24") for frame in file.decode(video=0))
        jpegs = [cv2.imencode(".jpg", frame)[1].tobytes() for frame in frames]
    waits = [round(RATE * played["signals"][0]["at"]) - CALM for played in sample.truth["rounds"]]

    def pictures():
        for number, jpeg in enumerate(jpegs):
            yield jpeg
            while number in waits and not deals.acquire(blocking=False):
                yield from jpegs[number - 1 : number - 16 : -1] + jpegs[number - 14 : number + 1]
        yield from cycle(jpegs[-2:-16:-1] + jpegs[-14:])

    def script(viewer):
        viewer.begin()
        start = time.monotonic()
        for number, jpeg in enumerate(pictures()):
            time.sleep(max(0, start + number / RATE - time.monotonic()))
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
            viewer.wfile.write(head.encode() + jpeg + b"\r\n")

    return script


def test_a_match_of_pig_with_a_dispute_and_names_that_are_put_right(launch, page, pig_match):
    deals, main = threading.Semaphore(0), page.locator("main")
    names = list(NAMES)
    with camera_server(table_that_waits(pig_match, deals)) as camera:
        options = ("--players", ",".join(names), "--no-browser", "--port", 0)
        play = launch("play", "--camera", camera.url, *options)
        page.add_init_script("localStorage.mirror = false")
        page.goto(re.search(r"http://\S+", play.stderr.readline())[0])
        expect(page.locator(".seat .name")).to_have_text(names)
        page.keyboard.press("e")
        for number, loser in enumerate(pig_match.losers, 1):
            if number == 2:  # Anna and Bo were named the wrong way round
                page.keyboard.press("p")
                page.locator(".mark", has_text="Anna").click()
                page.get_by_role("button", name="Wrong face").click()
                page.locator(".answers").get_by_text("Bo").click()
                expect(page.get_by_role("button", name="Undo who is who")).to_be_visible()
                page.locator("footer").get_by_role("button", name="Play on").click()
                names[:2] = names[1::-1]
            page.get_by_role("button", name="Dealt!").click()
            expect(main).to_have_attribute("data-screen", "play")
            deals.release()
            expect(page.locator("h1")).to_have_text(f"{names[loser - 1]} was last!")
            if number == 1:  # they argue for longer than a deal takes, and the call stands
                page.get_by_role("button", name="I wasn't last!").click()
                expect(page.locator(".lane h2").last).to_have_text(names[loser - 1])
                page.wait_for_timeout(1000 * (TABLE_PACE.deal_time + 1))
                page.get_by_role("button", name="The call stands").click()
                expect(page.locator("footer")).to_contain_text(re.compile("Starts in (20|1.) s"))
        page.get_by_role("button", name="Who won?").click()
        winners = [names[seat - 1] for seat in pig_match.truth["winners"]]
        expect(main).to_contain_text(" and ".join(winners))
        interrupt(play)
        assert play.wait() == 0
    (log,) = logs_folder().iterdir()
    assert [line.name for line in read_roster(log).winners] == winners
