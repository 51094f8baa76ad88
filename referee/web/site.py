"""What every page's app needs: its files, JSON in, and a stream of states out."""

import asyncio
import json
import mimetypes
from base64 import b64encode
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from referee.base.catalogue import ENGLISH, chosen, first_known, for_a_page, translated
from referee.base.errors import RefereeError

BASE = Path(__file__).parent / "static"
MOST_BYTES = 64_000  # in a request; the longest has 13 names
LOOK_EVERY = 0.08  # seconds; quicker than anyone notices
_RECONNECT_AFTER = 500  # milliseconds
# Windows takes these from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def make_site(
    routes: Sequence[BaseRoute], folder: Path, statuses: Mapping[Any, int] | None = None
) -> Starlette:
    """The routes, the folder's files at /, and the shared ones at /base.

    A RefereeError from a route becomes {"error": message}, with its kind's status or else 400.
    """
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    files = [
        Route("/phrases", lambda request: JSONResponse(for_a_page(language_of(request)))),
        Mount("/base", StaticFiles(directory=BASE)),
        Mount("/", StaticFiles(directory=folder, html=True)),
    ]
    kinds = {RefereeError: 400, **(statuses or {})}
    handlers = {kind: partial(_refused, status) for kind, status in kinds.items()}
    return Starlette(routes=[*routes, *files], exception_handlers=handlers)


def language_of(request: Request) -> str:
    """The page's own switch, or else --lang, or else the browser's."""
    switch, browser = request.query_params.get("lang", ""), request.headers.get("accept-language")
    return first_known(switch) or chosen.language or first_known(browser or "") or ENGLISH


async def json_body(request: Request) -> bytes:
    # A form on another site cannot send this type.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise RefereeError("Send JSON.")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise RefereeError("That is too long.")
    return body


def state_stream(state: Callable[[], object]) -> Response:
    """Server-sent events: the whole state at once, and again whenever it differs."""

    async def changes() -> AsyncIterator[str]:
        yield f"retry: {_RECONNECT_AFTER}\n\n"
        sent = None
        while True:
            if (latest := await run_in_threadpool(state)) != sent:
                yield f"data: {json.dumps(latest)}\n\n"
                sent = latest
            await asyncio.sleep(LOOK_EVERY)

    return StreamingResponse(changes(), media_type="text/event-stream")


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def _refused(status: int, request: Request, error: Exception) -> Response:
    message = translated(str(error), language_of(request)).encode(errors="replace").decode()
    return JSONResponse({"error": message}, status)
