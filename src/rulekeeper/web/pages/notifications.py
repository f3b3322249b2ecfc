"""The host's page for a table's chat channels, and a player's Discord id."""

import asyncio
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Depends, Request, Response

from rulekeeper.engine.errors import BadInput
from rulekeeper.host.access import Forbidden
from rulekeeper.host.notifications import Recipient
from rulekeeper.host.services import load_services
from rulekeeper.table.seats import Settings
from rulekeeper.web.addresses import public_url
from rulekeeper.web.hosting import host_of
from rulekeeper.web.pages import cookies, join_url
from rulekeeper.web.pages.forms import Posted
from rulekeeper.web.pages.home import require_host
from rulekeeper.web.pages.rendering import render
from rulekeeper.web.pages.visitor import TABLE, Admitted

router = APIRouter()
_PAGE = "/tables/{table}/notifications"


@router.get(_PAGE, dependencies=[Depends(require_host)])
async def channels(request: Request, table: str) -> Response:
    return _page(request, table)


@router.post(_PAGE, dependencies=[Depends(require_host)])
async def change_channels(request: Request, form: Posted, table: str) -> Response:
    kept = [each.url for each in _recipients(request, table) if each.service.shown != form["remove"]]
    try:
        await subscribe(request, table, [*kept, form["url"]], test=not form["remove"])
    except BadInput as error:
        return _page(request, table, 400, form["url"], str(error))
    return cookies.go(_PAGE.format(table=table))


@router.post(f"{TABLE}/discord")
async def set_discord_id(form: Posted, visitor: Admitted) -> Response:
    if visitor.seat is None:
        raise Forbidden("a projector can only look on")
    host_of(visitor.request).notifications.set_discord_id(visitor.room.id, visitor.seen.seat.id, form["id"])
    return cookies.go(visitor.url(f"/seats/{visitor.seen.seat.id}"))


async def subscribe(request: Request, table: str, urls: Sequence[str], address: str = "", *, test: bool) -> None:
    await asyncio.to_thread(load_services)
    link = (public_url(address) if address else join_url.address(request)) + cookies.base_of(table)
    host_of(request).notifications.subscribe(table, urls, link, test=test)


def _recipients(request: Request, table: str) -> list[Recipient]:
    return own.recipients if (own := host_of(request).notifications.subscriptions.get(table)) else []


def _page(request: Request, table: str, status: int = 200, typed: str = "", problem: str = "") -> Response:
    name = host_of(request).room(table).game.table.get(Settings).name
    about: dict[str, Any] = {"name": name, "at": cookies.base_of(table), "address": join_url.address(request)}
    return render(
        request,
        "notifications.html",
        status,
        recipients=_recipients(request, table),
        typed=typed,
        problem=problem,
        **about,
    )
