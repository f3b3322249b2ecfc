"""The routes with which a seat plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response
from pydantic import Field, StrictBool, StrictInt, StrictStr

from rulekeeper.engine.words import NAME_LIMIT
from rulekeeper.host.codec import as_json
from rulekeeper.host.export import Format
from rulekeeper.host.game import PAGE_SIZE
from rulekeeper.host.hub import Update
from rulekeeper.host.view import EntryPage, View
from rulekeeper.table.entries import Entry
from rulekeeper.web.api.common import (
    WITH_BODY,
    WRITING,
    HostKey,
    SeatToken,
    TableId,
    admitted,
    json_of,
    problems,
    seat_or_host,
)
from rulekeeper.web.hosting import host_of
from rulekeeper.web.streams import MEDIA_TYPES, download, event, live
from rulekeeper.web.uploads import with_files_read

router = APIRouter(prefix="/tables/{table}", tags=["play"], responses=problems(401, 404))

ActingFor = Annotated[str, Query(alias="as", description="For a GM: the id of the seat to act for.")]
Scalar = StrictStr | StrictBool | StrictInt | Annotated[float, Field(strict=True, allow_inf_nan=False)]
Value = Scalar | Annotated[list[Scalar], Field(max_length=5000)] | dict[str, str] | None

_TEXT = {"schema": {"type": "string"}}
_FLAGS = {True: b"true", False: b"false"}


@dataclass(frozen=True)
class Command:
    id: Annotated[str, Field(min_length=1, max_length=NAME_LIMIT, coerce_numbers_to_str=True)]
    """Of your own making, and unique within the seat. Use the same one when you send a command again."""
    offer: str
    """The id of an offer in the view. `note` is always offered."""
    values: dict[str, Value] = field(default_factory=dict)
    """By the names of the offer's fields. One that is left out takes its default."""


@dataclass(frozen=True)
class Accepted:
    entries: Sequence[str]
    """The ids of the new entries that the seat may see."""


@router.post(
    "/commands", summary="Make a move", response_model=Accepted, responses=problems(403, 409, 429, *WITH_BODY, *WRITING)
)
async def command(request: Request, table: TableId, bearer: SeatToken, body: Command) -> Response:
    """Take an offer. The reply comes once it is on disk. The same `id` again gets the same reply and does nothing."""

    async def take() -> Response:
        asker = admitted(request, table, bearer)
        return json_of(Accepted(asker.room.command(asker.seat, body.offer, body.values, body.id)))

    return await with_files_read(request, take)


@router.get("/view", summary="See the table", response_model=View, responses=problems(409))
async def view(request: Request, table: TableId, bearer: SeatToken, acting_for: ActingFor = "") -> Response:
    """What this seat may see, with the moves that it is offered and the latest entries."""
    asker = admitted(request, table, bearer)
    return json_of(asker.room.game.view(asker.seat, acting_for))


@router.get("/entries", summary="Read the record", response_model=EntryPage, responses=problems(409))
async def entries(
    request: Request,
    table: TableId,
    bearer: SeatToken,
    before: Annotated[str, Query(description="The id of the entry that follows the page.")] = "",
    after: Annotated[str, Query(description="The id of the entry that the page follows.")] = "",
    limit: Annotated[int, Query(ge=1, le=200, description="The most entries to give.")] = PAGE_SIZE,
    acting_for: ActingFor = "",
) -> Response:
    """A page of entries, oldest first: the latest, or those just before or just after one."""
    asker = admitted(request, table, bearer)
    game = asker.room.game
    return json_of(game.page(game.sight(asker.seat, acting_for), before, limit, after=after))


@router.get(
    "/stream",
    summary="Follow the table",
    response_class=Response,
    responses={200: {"description": "Events, until either side hangs up.", "content": {"text/event-stream": _TEXT}}},
)
async def stream(
    request: Request,
    table: TableId,
    bearer: SeatToken,
    after: Annotated[str, Query(description="The id of the last entry that you have.")] = "",
    last_event_id: Annotated[str, Header(description="The last event's id, which outranks `after`.")] = "",
) -> Response:
    """Server-sent events, of which the first comes at once. The data of each is a JSON object:

    - `entries`: the new entries that this seat may see.
    - `changed`: whether the view has changed in any other way, and is worth fetching again.
    - `reset`: whether the entries that you hold should be thrown away and fetched again.
    """
    asker = admitted(request, table, bearer)
    return live(asker.room.follow(asker.token, last_event_id or after), _write)


def _write(update: Update) -> bytes:
    entries = b",".join([told.rendered(_on_one_line) for told in update.entries])
    flags = _FLAGS[update.changed], _FLAGS[update.reset]
    return event(update, b'{"entries":[%s],"changed":%s,"reset":%s}' % (entries, *flags))


def _on_one_line(entry: Entry) -> bytes:
    """Many clients also break lines at Unicode's own separators."""
    return as_json(entry).replace("\u2028".encode(), rb"\u2028").replace("\u2029".encode(), rb"\u2029")


@router.get(
    "/export",
    summary="Export the record",
    response_class=Response,
    responses={
        200: {"description": "A file to save.", "content": dict.fromkeys(MEDIA_TYPES.values(), _TEXT)},
        **problems(429),
    },
)
async def export(
    request: Request,
    table: TableId,
    bearer: SeatToken,
    _: HostKey,
    format: Annotated[Format, Query(description="JSON Lines, or Markdown for reading.")] = "jsonl",
) -> Response:
    """The record as this seat may see it. With the host key it is whole, and in `jsonl` it can be imported."""
    asker = seat_or_host(request, table, bearer)
    return download(host_of(request), table, format, asker.room.game.sight(asker.seat) if asker else None)
