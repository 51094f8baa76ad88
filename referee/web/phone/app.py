"""The phones' routes. They take pictures and clock pings, and give out nothing of the game."""

import asyncio
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from time import perf_counter
from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat, ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from referee.base.catalogue import translated
from referee.base.errors import RefereeError
from referee.video.phone import Batch, Picture
from referee.web.phone.pairing import NotPairedError, Pairing, TooFastError
from referee.web.site import language_of, make_site

MOST_BYTES, MOST_PICTURES = 2_000_000, 16  # in a batch; the page sends five, of about 60 kB each
MOST_ERROR = 0.25  # seconds; a phone that knows the time no better is no use
_LONGEST_HEADING = 2000  # bytes
_SLOWEST_UPLOAD = 3.0  # seconds


class TooLargeError(RefereeError):
    """The upload is past its limit."""


class _Heading(BaseModel):
    """A batch's first line. The pictures follow it, end to end."""

    after: FiniteFloat
    error: Annotated[float, Field(ge=0, le=MOST_ERROR)]
    pictures: Annotated[  # the time and the bytes of each
        list[tuple[FiniteFloat, Annotated[int, Field(gt=0)]]],
        Field(min_length=1, max_length=MOST_PICTURES),
    ]


def make_app(pairing: Pairing, on_first_picture: Callable[[], None]) -> Starlette:
    async def pair(request: Request) -> Response:
        phone = pairing.pair(_secret(request), request.client.host if request.client else "")
        return JSONResponse(
            {"key": phone.key, "name": translated(phone.camera.name, language_of(request))}
        )

    async def ping(request: Request) -> Response:
        pairing.sender(_secret(request))
        return JSONResponse({"time": perf_counter()})

    async def pictures(request: Request) -> Response:
        camera = pairing.sender(_secret(request)).camera  # before any of the body is read
        batch, was_known = _read_batch(await _body(request)), camera.has_sent
        camera.put(batch)
        if not was_known:
            await asyncio.to_thread(on_first_picture)
        return JSONResponse({"time": perf_counter()})

    routes = [Route(f"/{each.__name__}", each, methods=["POST"]) for each in (pair, ping, pictures)]
    statuses = {NotPairedError: 403, TooLargeError: 413, TooFastError: 429}
    return make_site(routes, Path(__file__).parent / "static", statuses)


def _secret(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


async def _body(request: Request) -> bytes:
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or len(length) > 9 or int(length) > MOST_BYTES:
        raise TooLargeError(f"A batch must state its length, and the most is {MOST_BYTES} bytes.")
    if "transfer-encoding" in request.headers:  # which would override that length
        raise RefereeError("Send each batch whole.")
    try:
        return await asyncio.wait_for(request.body(), _SLOWEST_UPLOAD)
    except (TimeoutError, ClientDisconnect):
        raise RefereeError("That batch took too long to come.") from None


def _read_batch(body: bytes) -> Batch:
    line, _, rest = body.partition(b"\n")
    try:
        heading = _Heading.model_validate_json(line[:_LONGEST_HEADING])
    except ValidationError:
        raise RefereeError("That is not a batch of pictures.") from None
    ends = list(accumulate(size for _, size in heading.pictures))
    if ends[-1] != len(rest):
        raise RefereeError("That batch is not as long as it says.")
    pairs = zip(heading.pictures, ends, strict=True)
    pictures = sorted(Picture(time, rest[end - size : end]) for (time, size), end in pairs)
    return Batch(heading.after, heading.error, pictures)
