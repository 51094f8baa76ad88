"""The real command, models and browser, with a network camera on loopback."""

import re
import signal
import threading
import time
from itertools import cycle

import av
import cv2
import pytest
from playwright.sync_api import expect

from referee.match.log import logs_folder, read_roster
from tests.builders import NAMES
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


def test_a_match_of_pig_in_which_the_names_are_put_right_between_rounds(launch, page, pig_match):
    deals, main = threading.Semaphore(0), page.locator("main")
    names = list(NAMES)
    with camera_server(table_that_waits(pig_match, deals)) as camera:
        options = ("--players", ",".join(names), "--no-browser", "--port", 0)
        play = launch("play", "--camera", camera.url, *options)
        page.add_init_script("localStorage.mirror = false")
        page.goto(re.search(r"http://127\.0\.0\.1:\d+/", play.stderr.readline())[0])
        expect(page.locator(".seat .name")).to_have_text(names)
        page.keyboard.press("e")
        for number, loser in enumerate(pig_match.losers, 1):
            if number == 2:  # Anna and Bo were named the wrong way round
                for key in ("c", "Enter", "Enter"):
                    page.keyboard.press(key)
                expect(page.get_by_role("button", name="Undo seats")).to_be_visible()
                names[:2] = names[1::-1]
            page.get_by_role("button", name="Dealt!").click()
            expect(main).to_have_attribute("data-screen", "play")
            deals.release()
            expect(page.locator("h1")).to_have_text(f"{names[loser - 1]} was last!")
        page.get_by_role("button", name="Who won?").click()
        winners = [names[seat - 1] for seat in pig_match.truth["winners"]]
        expect(main).to_contain_text(" and ".join(winners))
        play.send_signal(signal.SIGINT)
        assert play.wait() == 0
    (log,) = logs_folder().iterdir()
    assert [line.name for line in read_roster(log).winners] == winners
