"""Keeps other websites and accounts away from the camera, and pictures out of the disk cache."""

import secrets
from time import monotonic

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
MOST_REQUESTS = 300  # a second; a tab makes 40 as it loads, and then 12 a second
_NAMES = (LOOPBACK, "localhost")
_HTTP_PORT = 80  # which browsers leave out
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " connect-src 'self'; img-src 'self' data:; media-src 'self'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Wraps a whole app, so that no route can be left out.

    On this computer the app is under a secret `root`. The phones' server pairs by codes instead.
    """

    def __init__(self, app: ASGIApp, port: int, scheme: str, address: str) -> None:
        self._app, self._scheme = app, scheme
        names = _NAMES if address == LOOPBACK else (address,)
        self._hosts = {name if port == _HTTP_PORT else f"{name}:{port}" for name in names}
        self.root = f"/{secrets.token_hex(16)}" if scheme == "http" else ""
        # Other accounts can read a browser's command line, so that gets an address that works once.
        self.ticket = f"/{secrets.token_hex(16)}"
        self._is_ticket_used = False
        self._second, self._requests = 0, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self._answerer(scope)({**scope, "root_path": self.root}, receive, send_with_headers)

    def _answerer(self, scope: Scope) -> ASGIApp:
        def is_under(secret: str) -> bool:
            given = scope["path"][: len(secret)].encode(errors="replace")
            return secrets.compare_digest(given, secret.encode())

        if not self._is_own(scope):
            return PlainTextResponse("Referee answers only its own page.", 403)
        if is_under(self.ticket) and not self._is_ticket_used:
            self._is_ticket_used = True
            return RedirectResponse(f"{self.root}/")
        if not is_under(self.root):
            return PlainTextResponse("Open the whole address that the terminal shows.", 403)
        if scope["path"] == self.root:
            return RedirectResponse(f"{self.root}/")
        second = int(monotonic())
        self._second, self._requests = second, 1 + self._requests * (second == self._second)
        if self._requests > MOST_REQUESTS:
            fault = f"Too many requests: the limit is {MOST_REQUESTS} a second."
            return JSONResponse({"error": fault}, 429)
        return self._app

    def _is_own(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:  # a website can point a name of its own at this computer
            return False
        if any(origin != f"{self._scheme}://{host}" for origin in headers.getlist("origin")):
            return False
        # An <img> on another site sends no Origin. A link from there to the front page is fine.
        is_visit = scope["path"] == f"{self.root}/" and headers.get("sec-fetch-dest") == "document"
        return is_visit or headers.get("sec-fetch-site", "none") in ("none", "same-origin")
