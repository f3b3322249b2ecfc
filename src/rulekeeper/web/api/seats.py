"""The routes for coming to a table, and coming back."""

from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import APIRouter, Request

from rulekeeper.host.access import CodeTarget, Ticket
from rulekeeper.host.room import Codes
from rulekeeper.web.api.common import (
    WITH_BODY,
    WRITING,
    HostKey,
    SeatId,
    SeatToken,
    TableId,
    admitted,
    problems,
    seat_or_host,
)
from rulekeeper.web.hosting import client_of, host_of

router = APIRouter(tags=["seats"], responses=problems(403, 404))
_BY_CODE = problems(409, 429, *WITH_BODY, *WRITING)
_BY_TOKEN = problems(401, 409, 429, *WRITING)


@dataclass(frozen=True)
class Code:
    code: str
    """Its case, spaces and hyphens do not matter."""


@dataclass(frozen=True)
class Newcomer:
    join_code: str
    """The table's join code or watch code, or a group's."""
    name: str
    """Up to 80 characters, and unlike any other at the table."""


@dataclass(frozen=True)
class Connected:
    seats: Sequence[str]
    """Their ids."""


@router.post("/tables/{table}/seats", summary="Join a table", status_code=201, responses=_BY_CODE)
async def join(request: Request, table: TableId, body: Newcomer) -> Ticket:
    """Take a new seat. The code decides whether it is a player's, one in a group, or an observer's."""
    host = host_of(request)
    return host.room(table).join(host.look_up(body.join_code, client_of(request), table), body.name)


@router.post("/codes", summary="Look up a code", responses=problems(429, *WITH_BODY))
async def look_up_code(request: Request, body: Code) -> CodeTarget:
    """Which table a code belongs to, and what it does there."""
    return host_of(request).look_up(body.code, client_of(request))


@router.post("/tables/{table}/tokens", summary="Come back to a seat", status_code=201, responses=_BY_CODE)
async def come_back(request: Request, table: TableId, body: Code) -> Ticket:
    """A token for a personal code; or, for the projector's code, one that can only read what is public."""
    host = host_of(request)
    return host.room(table).enter(host.look_up(body.code, client_of(request), table))


@router.get("/tables/{table}/seats/{seat}/code", summary="Get a personal code", responses=_BY_TOKEN)
async def personal_code(request: Request, table: TableId, seat: SeatId, bearer: SeatToken) -> Code:
    """A seat's personal code, for that seat, or for a GM who is not also playing."""
    asker = admitted(request, table, bearer)
    return Code(asker.room.personal_code(asker.seat, seat))


@router.post("/tables/{table}/seats/{seat}/link", summary="Issue a new link", status_code=201, responses=_BY_TOKEN)
async def new_link(request: Request, table: TableId, seat: SeatId, bearer: SeatToken, _: HostKey) -> Ticket:
    """For a GM or the host: end a seat's tokens, streams and personal code, and issue new ones. The record notes it."""
    asker = seat_or_host(request, table, bearer)
    room = host_of(request).room(table)
    return room.new_link(asker.seat if asker else room.game.gm, seat)


@router.get("/tables/{table}/codes", summary="Get the codes", responses=_BY_TOKEN)
async def codes(request: Request, table: TableId, bearer: SeatToken, _: HostKey) -> Codes:
    """For a GM or the host: every code of the table."""
    asker = seat_or_host(request, table, bearer)
    room = host_of(request).room(table)
    return room.codes(asker.seat if asker else room.game.gm)


@router.post("/tables/{table}/codes", summary="Change the codes", responses=_BY_TOKEN)
async def new_codes(request: Request, table: TableId, bearer: SeatToken) -> Codes:
    """For a GM: replace every code but the personal ones, and end the projectors' tokens."""
    asker = admitted(request, table, bearer)
    return asker.room.new_codes(asker.seat)


@router.get("/tables/{table}/connected", summary="See who is connected", responses=problems(401))
async def connected(request: Request, table: TableId, bearer: SeatToken) -> Connected:
    """For a GM: the seats that have a stream open, or have made a request in the last few seconds."""
    asker = admitted(request, table, bearer)
    return Connected(asker.room.connected(asker.seat))
