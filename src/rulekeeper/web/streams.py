"""Replies that take a while: live updates and exports."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator
from contextlib import aclosing, closing, suppress
from time import monotonic
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.host import storage
from rulekeeper.host.export import Format, export
from rulekeeper.host.folder import name_of
from rulekeeper.host.hosting import Host
from rulekeeper.host.hub import Update
from rulekeeper.table.visible import VisibleState

HEARTBEAT = 15
_STALLED = 30
"""Seconds for which a heartbeat, and then the end of the stream, waits for a reader who is taking nothing."""
_TURN = 0.001
"""Seconds for which an export may keep the players waiting."""
_UNBUFFERED = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
MEDIA_TYPES = {"md": "text/markdown; charset=utf-8", "jsonl": "application/jsonl"}


def event(update: Update, data: bytes, name: str = "") -> bytes:
    """One server-sent event, whose id is the place to resume. `data` must be on one line, as JSON is."""
    return b"%sid: %s\ndata: %s\n\n" % (f"event: {name}\n".encode() if name else b"", update.cursor.encode(), data)


def live(updates: AsyncGenerator[Update], write: Callable[[Update], bytes]) -> Response:
    """Send each of `Room.follow`'s updates as it comes."""
    return _Live(updates, write)


class _Live(StreamingResponse):
    """Only the heartbeat is timed. FastAPI's own streams cost ten times as much, and keep a stalled reader."""

    def __init__(self, updates: AsyncGenerator[Update], write: Callable[[Update], bytes]) -> None:
        super().__init__((), headers=_UNBUFFERED, media_type="text/event-stream")
        self._updates = updates
        self._write = write

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        async with asyncio.TaskGroup() as group:
            jobs = list(map(group.create_task, [self._tell(send), _beat(send), self.listen_for_disconnect(receive)]))
            await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            for job in jobs:
                job.cancel()
        await _sent_in_time(send, b"", more=False)

    async def _tell(self, send: Send) -> None:
        async with aclosing(self._updates):
            with suppress(RulekeeperError):  # The client comes back, and is then told what is wrong.
                async for update in self._updates:
                    await send({"type": "http.response.body", "body": self._write(update), "more_body": True})


async def _beat(send: Send) -> None:
    """Keeps proxies from hanging up, and ends when the reader has stalled."""
    while await asyncio.sleep(HEARTBEAT, True) and await _sent_in_time(send, b": still here\n\n"):
        pass


async def _sent_in_time(send: Send, body: bytes, *, more: bool = True) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(_STALLED):
            await send({"type": "http.response.body", "body": body, "more_body": more})
        return True
    return False


def download(host: Host, table: str, format: Format, seen: VisibleState | None = None) -> Response:
    """An export as a file to save. With no `sight` it is whole: check the host key first."""
    path = host.folder.file(table)
    with closing(storage.for_reading(path)) as record:
        name = re.sub(r"\W+", "-", name_of(record)).strip("-") or table

    def parts() -> Iterator[str]:
        with closing(storage.for_reading(path)) as record:
            yield from export(record, format, seen)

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
