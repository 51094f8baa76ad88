"""The page's routes."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.web.play.game_night import GameNight
from referee.web.play.requests import read_order
from referee.web.site import json_body, make_site, state_stream


def make_app(evening: GameNight) -> Starlette:
    def events(_: Request) -> Response:
        return state_stream(evening.state)

    def picture(_: Request) -> Response:
        jpeg = evening.picture()
        return Response(jpeg, media_type="image/jpeg") if jpeg else Response(status_code=204)

    def finish(_: Request) -> Response:
        return JSONResponse(evening.photo_finish())

    async def order(request: Request) -> Response:
        reply = await run_in_threadpool(evening.obey, read_order(await json_body(request)))
        return JSONResponse({"message": reply})

    routes = [
        Route("/events", events),
        Route("/picture", picture),
        Route("/finish", finish),
        Route("/order", order, methods=["POST"]),
    ]
    return make_site(routes, Path(__file__).parent / "static")
