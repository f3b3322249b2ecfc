"""A form that makes a table makes one, however often it is sent."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from fastapi import Request

_REMEMBERED = 100


@dataclass
class Making:
    table: str = ""
    """What the form has made, once it has."""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


def once() -> str:
    """The query for a form's address, which is new at each drawing."""
    return f"once={secrets.token_hex(8)}"


@asynccontextmanager
async def making(request: Request, *given: object) -> AsyncIterator[Making]:
    """A second sending, to the same address and with the same things `given`, waits for the first."""
    makings: dict[str, Making] = request.app.state.makings
    form = repr([request.url.path, request.url.query, *given])
    found = makings.setdefault(form, Making()) if "once" in request.query_params else Making()
    if len(makings) > _REMEMBERED:
        del makings[next(iter(makings))]
    async with found.lock:
        yield found
