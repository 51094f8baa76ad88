"""The page's routes."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from referee.web.site import json_body, make_site
from referee.web.tune.tuner import Draft, FrameWanted, Query, Tuner, read
from referee.web.tune.view import Json


def make_app(tuner: Tuner) -> Starlette:
    def question(path: str, kind: type[Query], answer: Callable[[Any], Json | bytes]) -> Route:
        async def respond(request: Request) -> Response:
            tuner.check(asked := read(kind, await json_body(request)))
            return _response(await run_in_threadpool(answer, asked))

        return Route(path, respond, methods=["POST"])

    routes = [
        Route("/set-up", lambda _: _response(tuner.set_up())),
        Route("/traces", lambda _: _response(tuner.traces())),
        question("/frame", FrameWanted, tuner.frame),
        question("/judge", Draft, tuner.judge),
        question("/fit", Draft, tuner.fit),
        question("/save", Draft, tuner.save),
        question("/csv", Draft, tuner.csv),
    ]
    return make_site(routes, Path(__file__).parent / "static")


def _response(answer: Json | bytes) -> Response:
    if isinstance(answer, bytes):
        return Response(answer, media_type="text/csv")
    # Escaped, since a file's name may not be valid Unicode.
    return Response(json.dumps(answer), media_type="application/json")
