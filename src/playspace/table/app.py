"""The web app. A seat's link is its only key, and everything that it can do is below that."""

import secrets
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from pydantic import BaseModel, NonNegativeInt, StrictInt, StringConstraints

from ..errors import InputError
from ..limits import LONGEST_COMMENT, LONGEST_PLAYER_NAME
from .games import Refused, Stamp
from .messages import message_for
from .page import table_page
from .tables import Table

WAITING_SECONDS = 25  # For which a page's request for news is held.
LARGEST_BODY = 32_000
ONE_LINE = r"^\P{Cc}+$"  # With no control characters, since a terminal shows names too.
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; img-src data:; "
    "style-src 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Chair(NamedTuple):
    table: Table
    entrant: int


class AtStamp(BaseModel):
    stamp: Stamp


class MoveRequest(AtStamp):
    choice: StrictInt


class CommentRequest(AtStamp):
    move: NonNegativeInt
    text: Annotated[str, StringConstraints(True, min_length=1, max_length=LONGEST_COMMENT)]


class NameRequest(BaseModel):
    name: Annotated[str, StringConstraints(True, max_length=LONGEST_PLAYER_NAME, pattern=ONE_LINE)]


async def chair_of(secret: str, request: Request) -> Chair:
    for known, chair in request.app.state.chairs.items():
        if secrets.compare_digest(known.encode(), secret.encode(errors="replace")):
            return chair
    raise HTTPException(404, "There is no such seat. Ask the host for your link.")


Seat = Annotated[Chair, Depends(chair_of)]


def make_app(chairs: Mapping[str, Chair]) -> FastAPI:
    """`chairs` are by the secrets in their links."""
    app = FastAPI(openapi_url=None)
    app.state.chairs = chairs
    app.middleware("http")(_guard)
    for fault in (Refused, InputError, OSError, RequestValidationError):
        app.exception_handler(fault)(_refusal)
    app.get("/")(lambda: PlainTextResponse("This is a playspace table. Ask its host for a link."))
    app.get("/seat/{secret}")(page)
    for read in (view, position):
        app.get(f"/seat/{{secret}}/{read.__name__}")(read)
    for act in (move, undo, hint, comment, rename, next_game):
        app.post(f"/seat/{{secret}}/{act.__name__}")(act)
    return app


def page(seat: Seat) -> Response:
    return HTMLResponse(table_page(seat.table.game.edition))


def view(seat: Seat, after: str = "") -> Response:
    """It waits until there is a message with another version than `after`."""
    deadline = time.monotonic() + WAITING_SECONDS
    with seat.table.changed:
        while True:
            if after:
                seat.table.let_agents_move()
            message = message_for(*seat)
            if message["version"] != after or not seat.table.changed.wait(
                deadline - time.monotonic()
            ):
                return JSONResponse(message)


def position(seat: Seat, moves: Annotated[int, Query(ge=0)]) -> Response:
    return JSONResponse(seat.table.earlier_position(seat.entrant, moves))


def move(seat: Seat, asked: MoveRequest) -> Response:
    with seat.table.changed:  # The answer shows the move, before any agent replies to it.
        seat.table.move(seat.entrant, asked.stamp, asked.choice)
        return view(seat)


def undo(seat: Seat, asked: AtStamp) -> Response:
    seat.table.undo(seat.entrant, asked.stamp)
    return view(seat)


def hint(seat: Seat, asked: AtStamp) -> Response:
    seat.table.hint(seat.entrant, asked.stamp)
    return view(seat)


def comment(seat: Seat, asked: CommentRequest) -> Response:
    seat.table.comment(seat.entrant, asked.stamp, asked.move, asked.text)
    return view(seat)


def rename(seat: Seat, asked: NameRequest) -> Response:
    seat.table.rename(seat.entrant, asked.name)
    return view(seat)


def next_game(seat: Seat, asked: AtStamp) -> Response:
    seat.table.next_game(seat.entrant, asked.stamp)
    return view(seat)


async def _guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    status, objection = _objection(request.headers) if request.method == "POST" else (0, "")
    response = JSONResponse({"detail": objection}, status) if status else await proceed(request)
    response.headers.update(HEADERS)
    return response


def _objection(headers: Mapping[str, str]) -> tuple[int, str]:
    """Another site's page cannot send JSON unasked, and a browser names the page that sends it."""
    origin, length = headers.get("origin"), headers.get("content-length", "")
    if origin and origin.partition("://")[2] != headers.get("host"):
        return 403, "Only the table's own page can play."
    if headers.get("content-type", "").partition(";")[0] != "application/json":
        return 415, "A request must be JSON."
    if not length.isdecimal() or int(length) > LARGEST_BODY:
        return 413, f"A request must state its size, which is at most {LARGEST_BODY:,} bytes."
    return 0, ""


async def _refusal(request: Request, error: Any) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return JSONResponse({"detail": f"{first['loc'][-1]}: {first['msg']}"}, 422)
    if isinstance(error, OSError):
        return JSONResponse({"detail": f"It could not be saved: {error.strerror or error}"}, 507)
    return JSONResponse({"detail": str(error)}, 409)
