"""The page's routes."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.web.play.game_night import GameNight
from referee.web.play.requests import read_request
from referee.web.site import json_body, make_site, state_stream


def make_app(night: GameNight) -> Starlette:
    def events(_: Request) -> Response:
        return state_stream(night.state)

    def picture(_: Request) -> Response:
        jpeg = night.picture()
        return Response(jpeg, media_type="image/jpeg") if jpeg else Response(status_code=204)

    def finish(_: Request) -> Response:
        return JSONResponse(night.photo_finish())

    async def obey(request: Request) -> Response:
        reply = await run_in_threadpool(night.obey, read_request(await json_body(request)))
        return JSONResponse({"message": reply})

    routes = [
        Route("/events", events),
        Route("/picture", picture),
        Route("/finish", finish),
        Route("/command", obey, methods=["POST"]),
    ]
    return make_site(routes, Path(__file__).parent / "static")
