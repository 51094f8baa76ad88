"""A web server that only this computer can reach."""

import socket
from threading import Thread
from typing import Self

import uvicorn
from starlette.types import ASGIApp

from referee.base.errors import RefereeError
from referee.web.guard import Guard

LOOPBACK = "127.0.0.1"
_LEAVING_TIME = 2.0  # seconds


class LocalServer:
    """Serves the app behind the guard, on a thread, for the length of a `with` block.

    Without a `port` it tries the `usual` one, so that a tab left open finds the next run.
    """

    def __init__(self, app: ASGIApp, port: int | None = None, usual: int = 0) -> None:
        self._socket = _listen(port, usual)
        self.port: int = self._socket.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}/"
        config = uvicorn.Config(
            Guard(app, self.port),
            log_config=None,
            log_level="critical",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
        )
        self._server = uvicorn.Server(config)
        self._thread = Thread(
            target=self._server.run, args=([self._socket],), name="web", daemon=True
        )

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        # Event streams never end by themselves, so there is no use in waiting for them.
        self._server.should_exit = self._server.force_exit = True
        self._thread.join(_LEAVING_TIME)
        self._socket.close()


def _listen(port: int | None, usual: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, usual if port is None else port))
    except OSError as error:
        if port is None and usual:
            return _listen(None, 0)
        reason = str(error.strerror).partition(" (while")[0].lower()
        raise RefereeError(
            f"Cannot open the page on port {port or 0}: {reason}. Choose another --port."
        ) from None
