"""The size of a request, checked before its body is read."""

from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from rulekeeper.web.errors import reply

SMALL = 256 * 2**10
LARGE = 28 * 2**20
"""Room for a picture at its limit, in base64."""
_IMPORTS = ("/api/tables/import", "/tables/import")


def limit_for(path: str) -> int | None:
    """An import may be of any size: its route must check the host key before it reads."""
    if path in _IMPORTS:
        return None
    return SMALL if path.startswith("/api/") and not path.endswith("/commands") else LARGE


class BodyLimit:
    """Starlette counts the bytes. It would refuse a declared size in bare text, which names no limit."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http" and scope["method"] != "GET" and (limit := limit_for(scope["path"])):
            declared = (request := Request(scope)).headers.get("content-length", "")
            too_large = declared.isdecimal() and int(declared) > limit
            app = await reply(request, HTTPException(413)) if too_large else RequestBodyLimitMiddleware(app, limit)
        await app(scope, receive, send)
