"""Who is asking, and what any route may reply. Every route is `async`, to keep the host on one thread."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from rulekeeper.host.access import NoSuchTable, Unrecognised
from rulekeeper.host.codec import as_json
from rulekeeper.host.faults import StorageFault
from rulekeeper.host.room import Room
from rulekeeper.web.errors import Problem
from rulekeeper.web.hosting import client_of, host_of

_SEAT = HTTPBearer(scheme_name="SeatToken", description="A seat's token.", auto_error=False)
_HOST = HTTPBearer(scheme_name="HostKey", description="The host key.", auto_error=False)
SeatToken = Annotated[HTTPAuthorizationCredentials | None, Depends(_SEAT)]
HostKey = Annotated[HTTPAuthorizationCredentials | None, Depends(_HOST)]
TableId = Annotated[str, Path(description="The table's id.")]
SeatId = Annotated[str, Path(description="The seat's id.")]

_MEANINGS = {
    400: "The body cannot be read.",
    401: "The token or the host key is missing, wrong or ended.",
    403: "The code is wrong, or the seat may not do this.",
    404: "There is no such table or entry.",
    409: "The game does not allow it now, or a command's id was used for another command.",
    413: "The request is too large.",
    422: "A value cannot be understood, or is past a limit.",
    429: "Too many commands or wrong guesses: see Retry-After.",
    503: "The table's file cannot be used. Nothing was done.",
    507: "The host's disk is full. Nothing was done.",
}
WITH_BODY = (400, 413)
WRITING = (507,)


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """The refusals of a route, for its description: these, and those that any route can give."""
    return {status: {"model": Problem, "description": _MEANINGS[status]} for status in sorted({422, 503, *statuses})}


@dataclass(frozen=True)
class Admitted:
    room: Room
    seat: str | None
    token: str


def admitted(request: Request, table: str, bearer: HTTPAuthorizationCredentials | None) -> Admitted:
    if bearer is None:
        raise Unrecognised("this needs a seat's token, sent as Authorization: Bearer TOKEN")
    room = host_of(request).room(table)
    return Admitted(room, room.admit(bearer.credentials), bearer.credentials)


def seat_or_host(request: Request, table: str, bearer: HTTPAuthorizationCredentials | None) -> Admitted | None:
    """None for the host. A key is tried as a token first, so that a seat is never slowed by others' guesses."""
    try:
        return admitted(request, table, bearer)
    except (Unrecognised, NoSuchTable, StorageFault) as refusal:
        try:
            host_of(request).check_key(bearer.credentials if bearer else "", client_of(request))
        except Unrecognised:
            raise refusal from None
    return None


async def require_host(request: Request, bearer: HostKey) -> None:
    host_of(request).check_key(bearer.credentials if bearer else "", client_of(request))


def json_of(value: object) -> Response:
    """Our own dataclasses need no second validation."""
    return Response(as_json(value), media_type="application/json", headers={"Cache-Control": "no-store"})
