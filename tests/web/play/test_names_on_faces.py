"""Names stay on the right faces, with the real models and a network camera on loopback."""

import json
import threading
import time
from collections import deque
from contextlib import ExitStack, closing

import cv2
import pytest

from referee.match import commands
from referee.match.groups import logs_folder
from referee.match.log import GameLog, read_roster
from referee.match.plan import Plan
from referee.people.sighting import TrackId
from referee.rules.house_rules import HouseRules
from referee.run.scribe import Scribe
from referee.web.play import requests
from referee.web.play.game_night import GameNight, Hooks
from tests.chairs import CHAIRS, RACE, RATE, A, B, C, D, E, calm, picture
from tests.video.server import camera_server
from tests.web.scripted import PATIENCE, until

pytestmark = pytest.mark.slow

NAMES = ("Anna", "Bo", "Cy", "Di")
ANNA, BO, CY, DI = 1, 2, 3, 4  # who are A, B, C and D, so Di loses


class Evening(ExitStack):
    def __init__(self, row, **plan):
        super().__init__()
        self.row, self._script, self._is_cut_off = row, deque(), False
        picture(row, 0)  # cut the people out before the camera is asked for them
        self._filming = []
        self.callback(self._stop_filming)
        camera = self.enter_context(camera_server(self._film))
        self.night = GameNight(
            [camera.url], Plan(**plan), self.enter_context(closing(Scribe(GameLog.create)))
        )
        runner = threading.Thread(target=self.night.run, args=(Hooks(),), daemon=True)
        runner.start()
        self.callback(runner.join, PATIENCE)
        self.callback(self.night.stop)

    def _stop_filming(self):
        """A thread that is inside OpenCV when Python exits aborts the process."""
        for thread in self._filming:
            self._is_cut_off = True
            thread.join(PATIENCE)

    def _film(self, viewer):
        self._filming.append(threading.current_thread())
        viewer.begin()
        start, number, self._is_cut_off = time.monotonic(), 0, False
        while not self._is_cut_off:
            number += 1
            time.sleep(max(0, start + number / RATE - time.monotonic()))
            rgb = picture(self.row, self._script.popleft() if self._script else calm(number))
            jpeg = cv2.imencode(".jpg", rgb[..., ::-1])[1].tobytes()
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
            viewer.wfile.write(head.encode() + jpeg + b"\r\n")

    @property
    def state(self):
        return json.loads(json.dumps(self.night.state()))

    def order(self, *orders):
        for order in orders:
            self.night.obey(order)

    def drop_the_stream(self):
        self._is_cut_off = True
        until(lambda: self.state["screen"] == "camera")

    def faces(self):
        """By chair, from 0."""
        faces = (self.state.get("picture") or {}).get("faces", ())
        there = (face for face in faces if face["is_there"] and face["advice"] != "hidden")
        return {int(face["x"] * CHAIRS): face for face in there}

    def labels(self):
        names = {who["id"]: who["name"] for who in self.state.get("players", ())}
        return {chair: names.get(face["player"], "?") for chair, face in self.faces().items()}

    def shows(self, *labels):
        """Waits until the chairs are labelled so, with "?" for a face that has no name."""
        until(lambda: self.labels() == {chair: name for chair, name in enumerate(labels) if name})

    def say(self, chair, player):
        self.order(commands.Identify((TrackId(*self.faces()[chair]["track"]),), (player,)))

    def play(self):
        """The id of the loser."""
        until(lambda: self.state["phase"] in ("dealing", "playing"))
        rounds = (self.state["call"] or {}).get("number", 0)
        self.order(requests.MoveOn())
        self._script.extend(RACE)
        until(lambda: (self.state["call"] or {}).get("number", 0) > rounds)
        self._script.clear()
        return self.state["call"]["loser"]


@pytest.fixture
def evening():
    with ExitStack() as started:
        yield lambda *row, **plan: started.enter_context(Evening(row, **plan))


def test_back_at_set_up_a_newcomer_who_makes_up_the_count_gets_nobodys_name(evening):
    game = evening(A, B, C, D, names=NAMES)
    game.shows(*NAMES)
    game.order(commands.Start(), requests.NewMatch())
    game.row = B, C, D, E
    game.shows("Bo", "Cy", "Di", "?")
    assert game.state["screen"] == "who"
    assert [question["candidates"] for question in game.state["questions"]] == [[ANNA]]


def test_a_stream_that_comes_back_turned_and_then_the_chair_of_someone_who_is_out(evening):
    game = evening(A, B, C, D, names=NAMES)
    game.shows(*NAMES)
    game.order(commands.Start())
    game.drop_the_stream()
    game.row = None, A, B, C, D
    assert game.play() == DI

    game.order(commands.Pause())
    game.row = None, None, B, C, D  # Anna is away, and Di is out but still there
    game.shows(None, None, "Bo", "Cy", "Di")
    game.row = A, None, B, C, E
    game.shows("Anna", None, "Bo", "Cy", "?")
    game.order(commands.Join(TrackId(*game.faces()[4]["track"]), "Ed"))
    game.shows("Anna", None, "Bo", "Cy", "Ed")


def test_portraits_and_names_stay_with_players_who_swap_or_sit_out_and_return(evening):
    game = evening(A, B, C, D, names=NAMES)
    game.shows(*NAMES)
    game.order(commands.Start(), commands.SitOut(BO), commands.Pause())
    portraits = [who["photo"] for who in game.state["players"]]
    game.row = C, None, A, D
    game.shows("Cy", None, "Anna", "Di")
    game.row = C, None, A, D, B
    game.shows("Cy", None, "Anna", "Di", "Bo")
    assert [who["photo"] for who in game.state["players"]] == portraits

    game.say(0, ANNA)
    game.shows("Anna", None, "Cy", "Di", "Bo")
    game.drop_the_stream()
    game.shows("Anna", None, "Cy", "Di", "Bo")
    game.order(commands.Undo())
    game.shows("Cy", None, "Anna", "Di", "Bo")


def test_after_a_restart_the_host_is_asked_and_so_for_a_player_who_was_away(evening):
    with evening(A, B, C, D, names=NAMES, rules=HouseRules(lives=3)) as first:
        first.shows(*NAMES)
        first.order(commands.Start(), commands.ScoreByHand(CY), commands.SitOut(DI))
    (log,) = logs_folder().iterdir()
    game = evening(C, A, B, resume=read_roster(log))
    game.shows("?", "?", "?")
    for chair, player in enumerate((CY, ANNA, BO)):
        assert game.state["screen"] == "who"
        game.say(chair, player)
    game.row = C, A, B, D
    game.order(commands.Start(), commands.ComeBack(DI))
    game.shows("Cy", "Anna", "Bo", "?")
    game.say(3, DI)
    assert game.play() == DI
    assert [who["lives"] for who in game.state["players"]] == [3, 3, 2, 2]
