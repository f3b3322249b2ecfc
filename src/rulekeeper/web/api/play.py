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
from rulekeeper.table.view import Page, View
from rulekeeper.web.api.common import PROBLEMS, HostKey, SeatToken, admitted, json_of, seat_or_host
from rulekeeper.web.hosting import host_of
from rulekeeper.web.streams import MEDIA_TYPES, download, event, live

router = APIRouter(prefix="/tables/{table}", tags=["play"], responses=PROBLEMS)

ActingFor = Annotated[str, Query(alias="as", description="For a GM: the seat to act for.")]
Scalar = StrictStr | StrictBool | StrictInt | Annotated[float, Field(strict=True, allow_inf_nan=False)]


@dataclass(frozen=True)
class Command:
    id: Annotated[str, Field(min_length=1, max_length=NAME_LIMIT, coerce_numbers_to_str=True)]
    offer: str
    values: dict[str, Scalar | Annotated[list[Scalar], Field(max_length=5000)] | dict[str, str] | None] = field(
        default_factory=dict
    )


@dataclass(frozen=True)
class Done:
    entries: Sequence[str]
    """The ids of the new entries that the seat may see."""


@router.post("/commands", response_model=Done)
async def command(request: Request, table: str, bearer: SeatToken, body: Command) -> Response:
    """Take an offer. The reply comes once it is on disk. The same `id` again gets the same reply and does nothing."""
    asker = admitted(request, table, bearer)
    return json_of(Done(asker.room.command(asker.seat, body.offer, body.values, body.id)))


@router.get("/view", response_model=View)
async def view(request: Request, table: str, bearer: SeatToken, acting_for: ActingFor = "") -> Response:
    """What this seat may see, with the moves that it is offered and the latest entries."""
    asker = admitted(request, table, bearer)
    return json_of(asker.room.game.view(asker.seat, acting_for))


@router.get("/entries", response_model=Page)
async def entries(
    request: Request,
    table: str,
    bearer: SeatToken,
    before: str = "",
    after: str = "",
    limit: Annotated[int, Query(ge=1, le=200)] = PAGE_SIZE,
    acting_for: ActingFor = "",
) -> Response:
    """A page of entries, oldest first: the latest, or those just before or just after the one with that id."""
    asker = admitted(request, table, bearer)
    game = asker.room.game
    return json_of(game.page(game.sight(asker.seat, acting_for), before, limit, after=after))


@router.get(
    "/stream",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}}},
)
async def stream(
    request: Request, table: str, bearer: SeatToken, after: str = "", last_event_id: Annotated[str, Header()] = ""
) -> Response:
    """Server-sent events. Each says that the view may have changed, and has the new `entries` that this seat may see.

    `Last-Event-ID`, or `after`, resumes from an entry. An event with `reset` says to load the feed afresh.
    """
    asker = admitted(request, table, bearer)
    asker.room.check_stream(asker.token)
    cursor = last_event_id or after
    return live(asker.room.follow(asker.token, cursor), _write)


def _write(update: Update) -> bytes:
    entries = b",".join([told.rendered(as_json) for told in update.entries])
    flags = (b"true" if flag else b"false" for flag in (update.changed, update.reset))
    return event(update, b'{"entries":[%s],"changed":%s,"reset":%s}' % (entries, *flags))


@router.get(
    "/export",
    response_class=Response,
    responses={200: {"content": {media: {"schema": {"type": "string"}} for media in MEDIA_TYPES.values()}}},
)
async def export(request: Request, table: str, bearer: SeatToken, _: HostKey, format: Format = "jsonl") -> Response:
    """The record as this seat may see it. With the host key it is whole, and in `jsonl` it can be imported."""
    asker = seat_or_host(request, table, bearer)
    return download(host_of(request), table, format, asker.room.game.sight(asker.seat) if asker else None)
