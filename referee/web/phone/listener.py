"""Opens the phones' server when the host asks for a phone, and shuts it when there is none."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache
from threading import RLock, Timer
from typing import Any

import segno

from referee.video.phone import PhoneCamera
from referee.web.phone import pairing
from referee.web.phone.app import make_app
from referee.web.phone.network import certificate, home_address
from referee.web.server import LocalServer


class PhoneListener:
    """For any thread. `on_join` is called when a phone sends its first picture."""

    def __init__(self, first_number: int, address: str | None, on_join: Callable[[], None]) -> None:
        self._pairing = pairing.Pairing(first_number)
        self._address, self._on_join = address, on_join
        self._lock = RLock()
        self._opened = ExitStack()
        self._url: str | None = None

    @property
    def cameras(self) -> dict[int, PhoneCamera]:
        return {one.number: one.camera for one in self._pairing.phones if one.camera.has_sent}

    def invite(self) -> None:
        with self._lock:
            if self._url is None:
                self._url = self._open()
            self._pairing.invite()
            expiry = Timer(pairing.CODE_LASTS + 1, self._close_if_idle)
            expiry.daemon = True
            expiry.start()

    def remove(self, number: int) -> None:
        self._pairing.remove(number)
        self._close_if_idle()

    def close(self) -> None:
        with self._lock:
            self._url = None
            self._opened.close()

    def view(self) -> dict[str, Any]:
        """For the host's page, and never for a phone's."""
        url, code = self._url, self._pairing.code
        link = f"{url}#{code}" if url and code else None  # a browser sends no # part to anyone
        phones = [
            {
                "number": phone.number,
                "name": phone.camera.name,
                "address": phone.address,
                "is_sending": phone.camera.is_sending,
            }
            for phone in self._pairing.phones
        ]
        return {"link": link, "qr": link and _qr_code(link), "paired": phones}

    def _open(self) -> str:
        address = home_address(self._address)
        with certificate(address) as pem:
            app = make_app(self._pairing, self._on_join)
            server = LocalServer(app, address=str(address), certificate=pem)
        return self._opened.enter_context(server).url

    def _close_if_idle(self) -> None:
        with self._lock:
            if not (self._pairing.code or self._pairing.phones):
                self.close()


@lru_cache(maxsize=1)
def _qr_code(link: str) -> str:
    return segno.make(link, error="m").png_data_uri(scale=8)
