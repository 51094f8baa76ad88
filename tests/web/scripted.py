"""A whole evening and its page, with a camera and a room that do what a test says."""

import json
import queue
import threading
import time
from contextlib import ExitStack
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

import numpy as np

from referee.match.log import GameLog
from referee.match.past_logs import unfinished_log
from referee.match.plan import Plan
from referee.run.scribe import Scribe
from referee.video.devices import Device
from referee.video.frame import Frame
from referee.video.trouble import CameraError, TroubleKind
from referee.web.play.app import make_app
from referee.web.play.game_night import GameNight, Hooks
from referee.web.server import LocalServer
from tests.builders import HEIGHT, WIDTH, ScriptedRoom, race

PATIENCE = 60  # seconds, for a loaded machine; nothing waits this long unless it is broken
STEP = 0.1  # seconds between frames


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def plain_frame(level=150):
    return Frame.from_rgb(0.0, np.full((HEIGHT, WIDTH, 3), level, np.uint8))


class ScriptedCamera:
    """Time passes only when the test hands it frames."""

    name, cameras, backlog, rate, warnings = "camera", (1,), 0.0, 30.0, ()

    def __init__(self, number):
        self.number, self.steps, self.items = number, 0, queue.Queue()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def __iter__(self):
        while (item := self.items.get()) is not None:
            if isinstance(item, threading.Event):
                item.set()
            else:
                yield item

    def stop(self):
        self.items.put(None)

    def show(self, *items):
        done = threading.Event()
        for item in (*items, done):
            self.items.put(item)
        assert done.wait(PATIENCE)


class Night(ExitStack):
    def __init__(self, monkeypatch, busy=(), **plan):
        super().__init__()
        self.picture, self.busy = plain_frame(), set(busy)
        self.room = self.camera = None
        cameras = [Device(n, name, name, name) for n, name in enumerate(("Laptop", "Webcam"))]
        monkeypatch.setattr("referee.video.devices.list_cameras", lambda: cameras)
        monkeypatch.setattr("referee.run.wiring.assemble", self._new_room)
        monkeypatch.setattr("referee.video.live.LiveVideo", self._new_camera)
        self.scribe = Scribe(GameLog.create)
        self.callback(self.scribe.close)
        self.night = GameNight(["0"], Plan(**plan), self.scribe, unfinished_log())
        self.server = self.enter_context(LocalServer(make_app(self.night)))
        runner = threading.Thread(target=self.night.run, args=(Hooks(),), daemon=True)
        runner.start()
        self.callback(runner.join, PATIENCE)
        self.callback(self.night.stop)
        self.opened()

    def _new_room(self, *_):
        self.room = ScriptedRoom()
        return self.room.parts

    def _new_camera(self, number, is_patient):
        if number in self.busy:
            raise CameraError(TroubleKind.BUSY, f"{number} is busy.")
        self.camera = ScriptedCamera(number)
        self.camera.is_patient = is_patient
        return self.camera

    @property
    def state(self):
        return json.loads(json.dumps(self.night.state()))

    @property
    def now(self):
        return self.camera.steps * STEP

    @property
    def table(self):
        seated = sorted((p for p in self.state["players"] if p["seat"]), key=lambda p: p["seat"])
        return [(p["name"], p["lives"]) for p in seated if p["status"] != "left"]

    def opened(self):
        until(lambda: self.state["screen"] != "wait")

    def wait(self, seconds):
        steps = range(self.camera.steps + 1, self.camera.steps + round(seconds / STEP) + 1)
        self.camera.steps = steps[-1]
        self.camera.show(*(replace(self.picture, time=step * STEP) for step in steps))

    def seat(self, people):
        self.opened()
        self.room.find(people)
        self.wait(0.3)
        return self

    def start(self):
        self.order("start")
        self.order("move_on")
        return self

    def change(self, do, **fields):
        """An order that opens the camera again, on the same faces."""
        faces = self.room.faces
        self.order(do, **fields)
        self.opened()
        self.room.faces = faces
        self.wait(0.3)

    def change_camera(self, index):
        self.change("camera", index=index)

    def carry_on(self):
        """Takes up the offer, with everyone where they were."""
        self.change("answer_offer", resume=True)
        seated = sorted((p for p in self.state["players"] if p["seat"]), key=lambda p: p["seat"])
        tracks = [face.track for face in self.room.faces]
        self.order("identify", tracks=tracks, players=[p["id"] for p in seated])
        self.wait(0.1)
        return self

    def play(self, *order, verdict=race):
        """A race that has just ended, with the seats in finishing order."""
        self.wait(2.5)
        self.room.next_verdict = verdict(*order, at=self.now - 0.3 * len(order))
        self.wait(STEP)

    def request(self, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE)
        self.callback(connection.close)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        root = urlsplit(self.server.url).path[:-1]
        headers = {"Content-Type": "application/json"} | headers
        connection.request("GET" if body is None else "POST", root + path, body, headers)
        return connection.getresponse()

    def reply(self, do, **fields):
        order = {"do": do, "turn": self.state["turn"], **fields}
        return json.load(self.request("/command", json.dumps(order)))

    def refusal(self, do, **fields):
        return self.reply(do, **fields).get("error")

    def order(self, do, **fields):
        reply = self.reply(do, **fields)
        assert reply.get("error") is None
        return reply["message"]
