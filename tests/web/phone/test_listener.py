"""The phones' server over real HTTPS on loopback, with a test standing in for each phone."""

import json
import ssl
from contextlib import closing
from http.client import HTTPSConnection
from itertools import islice
from time import perf_counter
from urllib.parse import urlsplit

import pytest

from referee.base.errors import RefereeError
from referee.video.frame import Frame
from referee.web.phone import app, pairing
from referee.web.phone.listener import PhoneListener
from referee.web.phone.network import home_address
from tests.video.clips import jpeg, looks_right, number_in
from tests.video.server import watch


class Sender:
    def __init__(self, link):
        self.link = urlsplit(link)
        self._trust = ssl.create_default_context()
        self._trust.load_verify_locations(
            cadata=ssl.get_server_certificate((self.link.hostname, self.link.port))
        )

    def ask(self, path, secret="", body=b"", method="POST", **headers):
        with closing(HTTPSConnection(self.link.netloc, context=self._trust, timeout=30)) as line:
            line.request(method, path, body, {"Authorization": f"Bearer {secret}", **headers})
            response = line.getresponse()
            return response.status, response.read().decode()

    def pair(self):
        self.key = json.loads(self.ask("/pair", self.link.fragment)[1])["key"]
        return self


def batch(pictures, after=0.0, error=0.004):
    heading = {"after": after, "error": error, "pictures": [(at, len(own)) for at, own in pictures]}
    return json.dumps(heading).encode() + b"\n" + b"".join(own for _, own in pictures)


@pytest.fixture
def listener():
    joins = []
    with closing(PhoneListener(2, "127.0.0.1", lambda: joins.append(1))) as listener:
        listener.joins = joins
        yield listener


def invited(listener):
    listener.invite()
    return Sender(listener.view()["link"])


def test_nothing_listens_until_the_host_asks_or_once_the_last_phone_is_removed(listener):
    assert listener.view() == {"link": None, "qr": None, "paired": []}
    phone = invited(listener).pair()
    assert listener.view()["paired"] == [
        {"number": 2, "name": "Phone 1", "address": "127.0.0.1", "is_sending": False}
    ]
    listener.remove(2)
    with pytest.raises(ConnectionRefusedError):
        phone.ask("/ping", phone.key)


def test_a_code_must_be_right_unused_and_fresh(listener, monkeypatch):
    phone = invited(listener)
    assert len(phone.link.fragment) >= 22
    for wrong in ("", "x" * 22, phone.link.fragment[:-1], "\xe9"):
        assert phone.ask("/pair", wrong)[0] == 403
    assert phone.ask("/ping", phone.link.fragment)[0] == 403
    assert [phone.ask("/pair", phone.link.fragment)[0] for _ in "12"] == [200, 403]
    late = invited(listener)
    monkeypatch.setattr(pairing, "perf_counter", lambda: perf_counter() + pairing.CODE_LASTS)
    assert late.ask("/pair", late.link.fragment)[0] == 403
    assert len(listener.view()["paired"]) == 1


def test_a_removed_phone_is_shut_out_and_the_cameras_are_limited(listener):
    phones = [invited(listener).pair() for _ in range(5)]
    with pytest.raises(RefereeError, match="most is 6"):
        listener.invite()
    listener.remove(3)
    assert [phone.ask("/ping", phone.key)[0] for phone in phones[:3]] == [200, 403, 200]


def test_it_serves_nothing_of_the_game_and_nothing_to_other_sites(listener):
    phone = invited(listener).pair()
    for path in ("/events", "/picture", "/finish", "/command", "/actions.js", "/pictures"):
        assert phone.ask(path, phone.key, method="GET")[0] in (404, 405)
    assert phone.ask("/ping", phone.key, Origin="https://elsewhere.example")[0] == 403
    assert phone.ask("/ping", phone.key, Host="elsewhere.example")[0] == 403
    assert list(json.loads(phone.ask("/ping", phone.key)[1])) == ["time"]


BAD = {
    "nothing": (lambda now: b"", 400),
    "not a batch": (lambda now: b"[" * 5000, 400),
    "not a picture": (lambda now: batch([(now, b"<svg/>")]), 400),
    "too many pixels": (lambda now: batch([(now, jpeg(1, (2000, 1100)))]), 400),
    "too many pictures": (lambda now: batch([(now, jpeg(1))] * 17), 400),
    "cut short": (lambda now: batch([(now, jpeg(1))])[:-9], 400),
    "late": (lambda now: batch([(now - 2.5, jpeg(1))]), 400),
    "from the future": (lambda now: batch([(now + 60, jpeg(1))]), 400),
    "no time": (lambda now: batch([(float("nan"), jpeg(1))]), 400),
    "no idea of the time": (lambda now: batch([(now, jpeg(1))], error=3), 400),
}


def test_bad_data_gets_a_short_refusal_and_makes_no_camera(listener):
    phone = invited(listener).pair()
    for name, (body, expected) in BAD.items():
        status, words = phone.ask("/pictures", phone.key, body(perf_counter()))
        assert (name, status, len(words) < 160) == (name, expected, True)
    too_long = {"Content-Length": str(app.MOST_BYTES + 1)}
    assert phone.ask("/pictures", phone.key, **too_long)[0] == 413  # with none of it sent
    assert phone.ask("/pictures", "stranger", batch([(perf_counter(), jpeg(1))]))[0] == 403
    assert (listener.cameras, listener.joins) == ({}, [])


def test_a_phone_past_its_rate_is_refused(listener, monkeypatch):
    phone, now = invited(listener).pair(), perf_counter()
    monkeypatch.setattr(pairing, "perf_counter", lambda: now)
    statuses = [phone.ask("/ping", phone.key)[0] for _ in range(pairing.MOST_REQUESTS + 1)]
    assert statuses == [200] * pairing.MOST_REQUESTS + [429]


def test_batches_are_put_in_turn_without_repeats_or_damage(listener):
    phone = invited(listener).pair()
    phone.ask("/pictures", phone.key, batch([(perf_counter(), jpeg(0))]))
    with listener.cameras[2] as camera:
        at = [perf_counter() - 0.3 + n / 30 for n in range(7)]
        damaged = jpeg(9)[:-200]
        second = batch([(at[3], jpeg(3)), (at[4], damaged), (at[5], jpeg(4))], after=at[2])
        first = batch([(at[0], jpeg(1)), (at[1], jpeg(2)), (at[2], jpeg(2))])
        for body in (second, first, first, batch([(at[6], jpeg(5))], after=at[5])):
            assert phone.ask("/pictures", phone.key, body)[0] == 200
        frames = list(islice((item for item in watch(camera) if isinstance(item, Frame)), 5))
    assert [number_in(frame) for frame in frames] == [1, 2, 3, 4, 5]
    assert [frame.time for frame in frames] == [at[n] for n in (0, 1, 3, 5, 6)]
    assert looks_right(frames[0])
    assert (frames[0].clock.error, listener.joins) == (0.004, [1])


@pytest.mark.parametrize("given", ["0.0.0.0", "203.0.113.5", "laptop"])
def test_it_never_listens_on_an_address_that_is_not_this_computers_at_home(given):
    with pytest.raises(RefereeError, match="one of this computer's"):
        home_address(given)
