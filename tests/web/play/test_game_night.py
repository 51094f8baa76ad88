import json

import av
import pytest

from referee.match.groups import logs_folder
from referee.match.log import read_roster
from referee.rules.games import Game
from referee.rules.verdict import TimedSignal
from referee.settings.thresholds import NoseSettings, PlayerSettings
from referee.video.trouble import Trouble, TroubleKind
from tests.builders import NAMES
from tests.web.scripted import plain_frame


def test_a_family_that_touches_no_key_after_the_first_deal_plays_to_the_end(night):
    game = night().seat(4).start()
    for order in ((1, 2, 3, 4), (2, 1, 3)):
        game.wait(20)
        assert game.state["screen"] == "play"
        game.play(*order)
        assert (game.state["screen"], game.state["call"]["loser"]) == ("verdict", order[-1])
    game.wait(11)
    assert (game.state["screen"], game.state["winners"]) == ("end", [1, 2])


def test_no_picture_is_served_while_a_signal_could_count(night):
    game = night().seat(4)
    statuses = [game.request("/picture").status]
    for order in ("start", "move_on", "pause", "resume"):
        game.order(order)
        statuses.append(game.request("/picture").status)
    assert statuses == [200, 204, 204, 200, 204]


def test_each_face_is_told_what_to_fix(night):
    game = night().seat(4)
    game.room.faces[0].width, game.room.faces[1].turn, game.room.hidden = 20, -0.9, {3}
    game.wait(4)
    advice = [face["advice"] for face in game.state["picture"]["faces"]]
    assert advice == ["small", "turned", "hidden", None]
    game.picture = plain_frame(25)
    game.wait(3)
    assert game.state["picture"]["faces"][3]["advice"] == "dark"


def test_practice_thresholds_follow_their_player_through_names_and_seats(night):
    game = night().seat(3)
    game.room.fits = {1: PlayerSettings(nose=NoseSettings(reach=0.3))}

    def reaches():
        game.wait(0.1)
        faces = game.state["picture"]["faces"]
        return [game.room.thresholds[face["player"]].nose.reach for face in faces]

    usual, tracks = reaches()[0], [face.track for face in game.room.faces]
    game.order("practise", on=True)
    game.room.signalling = {1, 2}
    game.wait(5)
    assert (game.state["screen"], game.state["ticked"]) == ("practice", [1, 2])
    assert reaches() == [0.3, usual, usual]
    game.order("identify", tracks=tracks, players=[2, 3, 1])
    assert reaches() == [usual, usual, 0.3]
    game.order("rename", player=1, name="Anna")
    game.order("identify", tracks=tracks, players=[2, 1, 3])
    assert reaches() == [usual, 0.3, usual]
    game.room.signalling = {3}
    game.wait(3)
    assert game.state["screen"] == "deal"


def test_the_photo_finish_dates_a_late_loser_and_stays_off_the_disk_until_saved(
    night, referee_home
):
    game = night().seat(4).start()
    game.play(2, 4, 1, 3)
    assert game.state["call"]["order"][-1] == {"player": 3, "missing": "late"}
    arrived = game.now + 0.2
    game.wait(0.3)
    game.room.arrivals = {3: TimedSignal(3, arrived, 0.02)}
    game.wait(2)
    finish = json.load(game.request("/finish"))
    assert [lane["player"] for lane in finish["lanes"]] == [1, 3]
    times = [shot["time"] for shot in finish["shots"]]
    assert times[0] < finish["lanes"][0]["arrival"]["at"] < arrived < times[-1]
    assert game.state["call"]["order"][-1]["behind"] == pytest.approx(1.5)
    assert [file.suffix for file in referee_home.rglob("*.*")] == [".jsonl"]
    assert "base64" not in next(logs_folder().iterdir()).read_text()

    game.order("save_finish")
    (saved,) = referee_home.rglob("*.mp4")
    with av.open(str(saved)) as video:
        assert sum(1 for _ in video.decode(video=0)) == len(times)


def test_a_race_during_the_deal_keeps_its_photo_finish_until_it_is_counted(night):
    game = night().seat(4)
    game.order("start")
    game.play(1, 2, 3, 4)
    game.wait(10)
    assert (game.state["early_race"], game.state["call"]) == (True, None)
    game.order("early_race", counts=True)
    assert (game.state["call"]["loser"], game.state["call"]["finish"]) == (4, "complete")


def test_another_camera_keeps_the_scores_and_the_log(night):
    game = night(names=NAMES[:4]).seat(4).start()
    game.play(1, 2, 3, 4)
    game.camera.show(Trouble(TroubleKind.UNPLUGGED, "Camera 0 is unplugged.", game.now))
    assert (game.state["screen"], game.state["trouble"]) == ("camera", "Camera 0 is unplugged.")
    game.order("camera", index=1)
    game.seat(4)
    for player, question in enumerate(game.state["questions"][:3], 1):  # it shows other pictures
        game.order("identify", tracks=[question["track"]], players=[player])
    game.start().play(1, 3, 2)
    assert (game.camera.number, game.table) == (
        "Webcam",
        [("Anna", 1), ("Bo", 0), ("Cy", 1), ("Di", 0)],
    )
    (log,) = logs_folder().iterdir()
    assert [line.name for line in read_roster(log).winners] == ["Anna", "Cy"]


def test_another_game_keeps_the_names_the_onlooker_and_the_rules(night):
    game = night().seat(5)
    game.order("rename", player=1, name="Anna")
    game.order("leave", player=2)
    game.order("rules", word="CŪKA")
    faces = game.room.faces
    game.order("change_game", game="spoons")
    game.opened()
    game.room.faces = faces
    game.seat(0).start().play(1, 3, 4, 5)
    assert game.table == [("Anna", 4), ("Player 3", 4), ("Player 4", 4), ("Player 5", 3)]
    assert game.state["deal"]["spoons"] == 3
    assert "Finish this match" in game.refusal("change_game", game="pig")
    assert read_roster(next(logs_folder().iterdir())).match.game is Game.SPOONS


def test_the_next_evening_offers_the_unfinished_match_and_its_names(night):
    with night(names=NAMES[:4]).seat(4).start() as first:
        first.play(1, 2, 3, 4)
    second = night().seat(4)
    assert second.state["offer"]["rounds_lost"] == 1
    second.order("answer_offer", resume=False)
    second.order("last_names")
    assert (second.state["offer"], second.table) == (None, [(name, 1) for name in NAMES[:4]])
