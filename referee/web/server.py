"""A web server. Only this computer can reach it, unless it is given another address."""

import socket
from pathlib import Path
from threading import Thread
from typing import Self

import uvicorn
from starlette.types import ASGIApp

from referee.base.errors import RefereeError
from referee.web.guard import LOOPBACK, Guard

_LEAVING_TIME = 0.5  # seconds


class LocalServer:
    """Serves the app behind the guard, on a thread, for the length of a `with` block.

    Without a `port` it tries the `usual` one, for which the browser has kept its preferences.
    """

    def __init__(
        self,
        app: ASGIApp,
        port: int | None = None,
        usual: int = 0,
        address: str = LOOPBACK,
        certificate: Path | None = None,
    ) -> None:
        self._socket, scheme = _listen(address, port, usual), "https" if certificate else "http"
        self.port: int = self._socket.getsockname()[1]
        guard, origin = Guard(app, self.port, scheme, address), f"{scheme}://{address}:{self.port}"
        self.url, self.one_time_url = f"{origin}{guard.root}/", origin + guard.ticket
        config = uvicorn.Config(
            guard,
            loop="asyncio:SelectorEventLoop",  # Windows' own stops listening at a failed accept
            log_config=None,
            log_level="critical",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            ssl_certfile=certificate,
        )
        config.load()  # now, while the certificate's file is there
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


def _listen(address: str, port: int | None, usual: int) -> socket.socket:
    try:
        return socket.create_server((address, usual if port is None else port))
    except OSError as error:
        if port is None and usual:
            return _listen(address, None, 0)
        reason = str(error.strerror).partition(" (while")[0].lower()
        raise RefereeError(
            f"Cannot open the page on port {port or 0}: {reason}. Choose another --port."
        ) from None
