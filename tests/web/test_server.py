import asyncio
import json
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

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
        {"do": "change_game", "game": "snap"},
        {"do": "change_seats", "seating": [1, 1, 2]},
        {"do": "early_race", "counts": True},
        {"do": "answer_offer", "resume": True},
        {"do": "save_finish"},
        {"do": "undo"},
    ]
    orders = [{"do": "start"}, *({"turn": before["turn"], **order} for order in orders)]
    for body in (*map(json.dumps, orders), "", "[]", "{", "[" * 9000, " " * 70_000):
        response = game.request("/command", body)
        assert response.status == 400, body[:60]
        assert 0 < len(json.load(response)["error"]) < 200
    assert game.request("/command", '{"do": "start"}', Content_Type="text/plain").status == 400
    assert game.state == before


def test_another_account_that_knows_only_the_port_gets_nothing(night):
    game = night().seat(3)

    def visit(path, method="GET"):
        with closing(HTTPConnection("127.0.0.1", game.server.port)) as connection:
            connection.request(method, path)
            return connection.getresponse()

    root, ticket = (urlsplit(url).path for url in (game.server.url, game.server.one_time_url))
    for path in ("/", "/picture", "/events", "/main.js", root[:-2] + "/picture", "/%C4%AB"):
        assert visit(path).status == 403, path
    assert visit("/command", "POST").status == 403
    assert visit(ticket).headers["Location"] == visit(root[:-1]).headers["Location"] == root
    assert (visit(ticket).status, visit(root).status) == (403, 200)
    assert root != urlsplit(night().server.url).path


def test_requests_past_the_limit_are_refused_until_the_next_second(night, monkeypatch):
    game, clock = night(), [0.0]
    monkeypatch.setattr("referee.web.guard.monotonic", lambda: clock[0])
    monkeypatch.setattr("referee.web.guard.MOST_REQUESTS", 3)
    assert [game.request("/").status for _ in range(4)] == [200, 200, 200, 429]
    clock[0] = 1.0
    assert game.request("/").status == 200


def test_it_runs_on_a_selector_loop_whatever_the_system_prefers(night, monkeypatch):
    monkeypatch.setattr("uvicorn.loops.auto.auto_loop_factory", None)
    monkeypatch.setattr("uvicorn.loops.asyncio.asyncio_loop_factory", None)
    game = night()
    assert game.request("/").status == 200
    assert game.server._server.config.get_loop_factory() is asyncio.SelectorEventLoop
