import json
import socket

import pytest

from referee import RefereeError
from referee.web.play.app import make_app
from referee.web.server import LocalServer

STRANGERS = [
    {"Host": "elsewhere.test"},
    {"Host": "127.0.0.1.elsewhere.test"},
    {"Origin": "http://elsewhere.test"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"},
    {"Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "iframe"},
]


def test_every_route_refuses_a_foreign_host_or_origin(night):
    game = night().seat(3)
    routes = [route.path or "/" for route in make_app(game.night).routes]
    assert {"/", "/events", "/picture", "/command"} <= set(routes)
    for headers in STRANGERS:
        for path in (*routes, "/main.js", "/base/dom.js"):
            assert game.request(path, **headers).status == 403, (path, headers)
        assert game.request("/command", '{"do": "start"}', **headers).status == 403
    assert game.state["screen"] == "set_up"


def test_its_own_page_is_answered_by_either_name_and_nothing_is_cached(night):
    game = night().seat(3)
    for name in ("127.0.0.1", "localhost"):
        host = f"{name}:{game.server.port}"
        for path in ("/", "/picture", "/events", "/base/base.css"):
            response = game.request(path, Host=host, Origin=f"http://{host}")
            assert (response.status, response.headers["Cache-Control"]) == (200, "no-store")
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert game.request("/", Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 200
    assert game.request("/../game_night.py").status == 404


def test_it_listens_on_loopback_and_steps_aside_only_from_the_usual_port(night):
    game = night()
    taken, app = game.server.port, make_app(game.night)
    assert game.server._socket.getsockname() == ("127.0.0.1", taken)
    with pytest.raises(RefereeError, match=f"port {taken}.*--port"):
        LocalServer(app, taken)
    with LocalServer(app, usual=taken) as second:
        assert second.port != taken
        socket.create_connection(("127.0.0.1", second.port)).close()


def test_a_bad_order_gets_a_short_refusal_and_changes_nothing(night):
    game = night().seat(3)
    before = game.state
    orders = [
        {"do": "judge"},
        {"do": []},
        {"do": "rename"},
        {"do": "rename", "player": 9, "name": "Bo"},
        {"do": "rename", "player": 1, "name": "x" * 41},
        {"do": "rename", "player": 1, "name": "\ud800"},
        {"do": "rules", "lives": 0},
        {"do": "camera", "index": -1},
        {"do": "camera", "index": "party.mp4"},
        {"do": "game", "game": "snap"},
        {"do": "change_seats", "seating": [1, 1, 2]},
        {"do": "early_race", "counts": True},
        {"do": "answer_offer", "resume": True},
        {"do": "save_finish"},
        {"do": "undo"},
    ]
    for body in (*map(json.dumps, orders), "", "[]", "{", "[" * 9000, " " * 70_000):
        response = game.request("/command", body)
        assert response.status == 400, body[:60]
        assert 0 < len(json.load(response)["error"]) < 200
    assert game.request("/command", '{"do": "start"}', Content_Type="text/plain").status == 400
    assert game.state == before
