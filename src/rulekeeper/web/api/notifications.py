"""Telling chat channels of a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import APIRouter, Depends, Request

from rulekeeper.host.hosting import Host
from rulekeeper.web.api.common import WITH_BODY, WRITING, TableId, problems, require_host
from rulekeeper.web.hosting import host_of
from rulekeeper.web.pages.notifications import subscribe

router = APIRouter(
    prefix="/tables/{table}/notifications",
    tags=["host"],
    dependencies=[Depends(require_host)],
    responses=problems(401, 404, 429),
)


@dataclass(frozen=True)
class NewChannels:
    urls: list[str]
    """Discord webhooks, or any addresses that apprise knows. They take the place of those that the table had."""
    link: str = ""
    """The server's address, for the link back. By default, the one that its QR codes carry."""
    test: bool = False
    """Send each a test message."""


@dataclass(frozen=True)
class ChannelStatus:
    service: str
    unsent: int
    """How many messages are waiting."""
    problem: str
    """Why the last was not taken; empty if it was."""


@dataclass(frozen=True)
class Channels:
    channels: Sequence[ChannelStatus]


@router.post("", summary="Set a table's chat channels", responses=problems(400, *WITH_BODY, *WRITING))
async def set_channels(request: Request, table: TableId, body: NewChannels) -> Channels:
    """They get its public results, whose turn it is, and reminders. The addresses are never told back."""
    await subscribe(request, table, body.urls, body.link, test=body.test)
    return _channels(host_of(request), table)


@router.get("", summary="Check a table's chat channels")
async def list_channels(request: Request, table: TableId) -> Channels:
    """Whether each is taking its messages."""
    return _channels(host_of(request), table)


def _channels(host: Host, table: str) -> Channels:
    host.folder.file(table)
    recipients = own.recipients if (own := host.notifications.subscriptions.get(table)) else []
    return Channels(
        [
            ChannelStatus(each.service.name, len(each.unsent), each.failure.reason if each.failure else "")
            for each in recipients
        ]
    )
