"""The page's routes."""

import json
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.base.catalogue import translated
from referee.web.play.game_night import GameNight
from referee.web.play.requests import read_request
from referee.web.play.second_look import SecondLook
from referee.web.site import json_body, language_of, make_site, state_stream


def make_app(night: GameNight | SecondLook) -> Starlette:
    def events(request: Request) -> Response:
        language = language_of(request)
        return state_stream(lambda: translated(night.state(), language))

    def picture(_: Request) -> Response:
        jpeg = night.picture()
        return Response(jpeg, media_type="image/jpeg") if jpeg else Response(status_code=204)

    def finish(_: Request) -> Response:
        return JSONResponse(night.photo_finish())

    async def obey(request: Request) -> Response:
        (order, turn), language = read_request(await json_body(request)), language_of(request)
        reply = await run_in_threadpool(night.obey, order, turn, language)
        # With the state, so that the next order is given on the screen that follows this one.
        answer = {"message": reply, "state": await run_in_threadpool(night.state)}
        return Response(json.dumps(translated(answer, language)), media_type="application/json")

    routes = [
        Route("/events", events),
        Route("/picture", picture),
        Route("/finish", finish),
        Route("/command", obey, methods=["POST"]),
    ]
    return make_site(routes, Path(__file__).parent / "static")
