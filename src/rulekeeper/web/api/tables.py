"""The host's routes, and those that need no key."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from tempfile import TemporaryFile

from fastapi import APIRouter, Depends, Request

from rulekeeper import __version__
from rulekeeper.host.access import Ticket
from rulekeeper.host.faults import storing
from rulekeeper.host.folder import Listing
from rulekeeper.host.hosting import Host
from rulekeeper.host.importing import import_table
from rulekeeper.web.api.common import WITH_BODY, WRITING, TableId, problems, require_host
from rulekeeper.web.api.play import Scalar
from rulekeeper.web.hosting import host_of

router = APIRouter(tags=["host"])
_keyed = APIRouter(prefix="/tables", dependencies=[Depends(require_host)], responses=problems(401, 429))


@dataclass(frozen=True)
class Health:
    name: str
    version: str


@dataclass(frozen=True)
class NewTable:
    name: str
    """Up to 80 characters."""
    rulebook: str
    """`fools`, `consensus`, `syscards`, or another that is installed."""
    gm_name: str = ""
    """By default, what the rulebook calls whoever runs it."""
    rules: dict[str, Scalar | list[Scalar]] = field(default_factory=dict)
    """House rules, by the names that `rulekeeper rules` lists."""
    sample: bool = False
    """Begin with the rulebook's ready-made game."""


@dataclass(frozen=True)
class Created:
    table: str
    """The new table's id."""
    join_code: str
    seat: str
    """The id of the GM's seat."""
    token: str
    """The GM's token, which is told only this once."""


@dataclass(frozen=True)
class Tables:
    tables: Sequence[Listing]


@router.get("/health", summary="Check the server")
async def health() -> Health:
    """Whether the server is up."""
    return Health("rulekeeper", __version__)


@_keyed.post("", summary="Open a table", status_code=201, responses=problems(409, *WITH_BODY, *WRITING))
async def create_table(request: Request, body: NewTable) -> Created:
    """Open a table, under any house `rules`. With `sample` it is the rulebook's ready-made one."""
    host = host_of(request)
    ticket = host.create(body.name, body.rulebook, gm_name=body.gm_name, rules=body.rules, sample=body.sample)
    return _created(host, ticket)


@_keyed.get("", summary="List the tables")
async def list_tables(request: Request) -> Tables:
    """Every table, the last played first. One that cannot be played says why in `problem`."""
    return Tables(await asyncio.to_thread(host_of(request).folder.listings))


_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_UPLOAD = {"requestBody": {"required": True, "description": "The file as it is, of any type.", "content": _FILE}}


@_keyed.post(
    "/import", summary="Import a table", status_code=201, responses=problems(400, 409, *WRITING), openapi_extra=_UPLOAD
)
async def import_export(request: Request) -> Created:
    """Make a new table from the host's export in JSON Lines, of any size."""
    host = host_of(request)
    with storing(host.folder.name), TemporaryFile(dir=host.folder.made()) as upload:
        async for chunk in request.stream():
            upload.write(chunk)
        upload.seek(0)
        table = await asyncio.to_thread(import_table, host.folder, upload)
    return _created(host, host.room(table).enter_as_gm())


@_keyed.post("/{table}/archive", summary="Archive a table", status_code=204, responses=problems(404))
async def archive(request: Request, table: TableId) -> None:
    """Put a table away. It can still be exported."""
    host_of(request).archive(table)


@_keyed.post("/{table}/restore", summary="Restore a table", status_code=204, responses=problems(404))
async def restore(request: Request, table: TableId) -> None:
    """Bring a table back from the archive, with its links and codes."""
    host_of(request).restore(table)


def _created(host: Host, ticket: Ticket) -> Created:
    room = host.room(ticket.table)
    return Created(ticket.table, room.codes(ticket.seat).join, room.game.gm, ticket.token)


router.include_router(_keyed)
