"""The routes for coming to a table, and coming back."""

from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import APIRouter, Request

from rulekeeper.host.access import Door, Ticket
from rulekeeper.host.room import Codes
from rulekeeper.web.api.common import PROBLEMS, HostKey, SeatToken, admitted, seat_or_host
from rulekeeper.web.hosting import client_of, host_of

router = APIRouter(tags=["seats"], responses=PROBLEMS)


@dataclass(frozen=True)
class Code:
    code: str


@dataclass(frozen=True)
class Newcomer:
    join_code: str
    name: str


@dataclass(frozen=True)
class Connected:
    seats: Sequence[str]


@router.post("/tables/{table}/seats", status_code=201)
async def join(request: Request, table: str, body: Newcomer) -> Ticket:
    """Take a new seat. The code decides whether it is a player's, one in a group, or an observer's."""
    host = host_of(request)
    return host.room(table).join(host.door(body.join_code, client_of(request), table), body.name)


@router.post("/codes")
async def look_up_code(request: Request, body: Code) -> Door:
    """Which table a code belongs to, and what it does there."""
    return host_of(request).door(body.code, client_of(request))


@router.post("/tables/{table}/tokens", status_code=201)
async def come_back(request: Request, table: str, body: Code) -> Ticket:
    """A token for a personal code; or, for the projector's code, one that can only read what is public."""
    host = host_of(request)
    return host.room(table).enter(host.door(body.code, client_of(request), table))


@router.get("/tables/{table}/seats/{seat}/code")
async def personal_code(request: Request, table: str, seat: str, bearer: SeatToken) -> Code:
    """A seat's personal code, for that seat or a GM."""
    asker = admitted(request, table, bearer)
    return Code(asker.room.personal_code(asker.seat, seat))


@router.post("/tables/{table}/seats/{seat}/link", status_code=201)
async def new_link(request: Request, table: str, seat: str, bearer: SeatToken, _: HostKey) -> Ticket:
    """For a GM or the host: end a seat's tokens, streams and personal code, and issue new ones. The record notes it."""
    asker = seat_or_host(request, table, bearer)
    room = host_of(request).room(table)
    return room.new_link(asker.seat if asker else room.game.gm, seat)


@router.get("/tables/{table}/codes")
async def codes(request: Request, table: str, bearer: SeatToken, _: HostKey) -> Codes:
    """For a GM or the host: every code of the table."""
    asker = seat_or_host(request, table, bearer)
    room = host_of(request).room(table)
    return room.codes(asker.seat if asker else room.game.gm)


@router.post("/tables/{table}/codes")
async def new_codes(request: Request, table: str, bearer: SeatToken) -> Codes:
    """For a GM: replace every code but the personal ones, and end the projectors' tokens."""
    asker = admitted(request, table, bearer)
    return asker.room.new_codes(asker.seat)


@router.get("/tables/{table}/connected")
async def connected(request: Request, table: str, bearer: SeatToken) -> Connected:
    """For a GM: the seats that have a stream open, or have made a request in the last few seconds."""
    asker = admitted(request, table, bearer)
    return Connected(asker.room.connected(asker.seat))
