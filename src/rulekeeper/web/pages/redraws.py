"""One public change has every phone ask for its page again. Those requests queue, so that a command need not."""

import re
from contextlib import suppress

from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.web.hosting import host_of
from rulekeeper.web.pages import cookies

MERGE = "rulekeeper-merge"
"""The header with which a page asks for itself again. It has its feed already."""
_AT_TABLE = re.compile(f"/({cookies.SEAT}|{cookies.PROJECTOR})/([^/]+)")


class QueueRedraws:
    """Ahead of the routing, which would itself keep a command waiting when 200 requests come together."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["method"] == "GET" and (found := _AT_TABLE.match(scope["path"])):
            request, (way, table) = Request(scope), found.groups()
            if MERGE in request.headers:
                with suppress(RulekeeperError):  # The route will say what is wrong.
                    room = host_of(request).room(table)
                    await room.redraws.turn(room.admit(cookies.read(request, cookies.token_name(table, way))))
        await self.app(scope, receive, send)
