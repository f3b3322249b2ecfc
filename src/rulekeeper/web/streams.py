"""Replies that take a while: live updates and exports."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import aclosing, closing, suppress
from time import monotonic
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse
from sse_starlette import EventSourceResponse

from rulekeeper.host import storage
from rulekeeper.host.export import Format, export
from rulekeeper.host.faults import StorageFault
from rulekeeper.host.folder import name_of
from rulekeeper.host.hosting import Host
from rulekeeper.host.hub import Update
from rulekeeper.table.sight import Sight

HEARTBEAT = 15
_STALLED = 60
"""Seconds after which a reader who takes nothing is dropped. They resume from their last id."""
_TURN = 0.001
"""Seconds for which an export may keep the players waiting."""
MEDIA_TYPES = {"md": "text/markdown; charset=utf-8", "jsonl": "application/jsonl"}


def event(update: Update, data: bytes, name: str = "") -> bytes:
    """One server-sent event, whose id is the place to resume. `data` must be on one line, as JSON is."""
    return b"%sid: %s\ndata: %s\n\n" % (f"event: {name}\n".encode() if name else b"", update.cursor.encode(), data)


def live(updates: AsyncGenerator[Update], write: Callable[[Update], bytes]) -> Response:
    """Send each of `Room.follow`'s updates, with a comment as a heartbeat when there are none."""

    async def events() -> AsyncIterator[bytes]:
        async with aclosing(updates):
            with suppress(StorageFault):  # The client comes back, and is then told what is wrong.
                async for update in updates:
                    yield write(update)

    return EventSourceResponse(events(), ping=HEARTBEAT, sep="\n", send_timeout=_STALLED)


def download(host: Host, table: str, format: Format, sight: Sight | None = None) -> Response:
    """An export as a file to save. With no `sight` it is whole: check the host key first."""
    path = host.folder.file(table)
    with closing(storage.for_reading(path)) as record:
        name = re.sub(r"\W+", "-", name_of(record)).strip("-") or table

    def parts() -> Iterator[str]:
        with closing(storage.for_reading(path)) as record:
            yield from export(record, format, sight)

    saved_as = f"attachment; filename=\"{quote(table)}.{format}\"; filename*=UTF-8''{quote(name)}.{format}"
    headers = {"Content-Disposition": saved_as, "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
    return StreamingResponse(_in_turns(parts()), media_type=MEDIA_TYPES[format], headers=headers)


async def _in_turns(parts: Iterator[str]) -> AsyncIterator[str]:
    chunk, since = [], monotonic()
    for part in parts:
        chunk.append(part)
        if monotonic() - since > _TURN:
            yield "".join(chunk)
            await asyncio.sleep(0)
            chunk, since = [], monotonic()
    yield "".join(chunk)
