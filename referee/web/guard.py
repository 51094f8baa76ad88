"""Keeps other websites away from the camera, and pictures out of the browser's disk cache."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_NAMES = ("127.0.0.1", "localhost")
_HTTP_PORT = 80  # which browsers leave out
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " connect-src 'self'; img-src 'self' data:; media-src 'self'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Wraps a whole app, so that no route can be left out."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {name if port == _HTTP_PORT else f"{name}:{port}" for name in _NAMES}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = PlainTextResponse("Referee answers only its own page, on this computer.", 403)
        app = self._app if self._is_own(scope) else refusal
        await app(scope, receive, send_with_headers)

    def _is_own(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:  # a website can point a name of its own at this computer
            return False
        if any(origin != f"http://{host}" for origin in headers.getlist("origin")):
            return False
        # An <img> on another site sends no Origin. A link from there to the front page is fine.
        is_visit = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
        return is_visit or headers.get("sec-fetch-site", "none") in ("none", "same-origin")
