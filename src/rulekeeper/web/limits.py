"""The size of a request, checked before its body is read."""

from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulekeeper.web.errors import reply

SMALL = 256 * 2**10
LARGE = 8 * 2**20
"""Room for a file at its limit, in base64."""
_IMPORTS = ("/api/tables/import", "/tables/import")


def limit_for(path: str) -> int | None:
    """An import may be of any size: its route must check the host key before it reads."""
    if path in _IMPORTS:
        return None
    return SMALL if path.startswith("/api/") and not path.endswith("/commands") else LARGE


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] == "GET" or (limit := limit_for(scope["path"])) is None:
            await self.app(scope, receive, send)
            return
        request = Request(scope)
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > limit:
            await (await reply(request, _too_large(limit)))(scope, receive, send)
            return
        left = limit

        async def counted() -> Message:
            nonlocal left
            message = await receive()
            left -= len(message.get("body", b""))
            if left < 0:
                raise _too_large(limit)
            return message

        await self.app(scope, counted, send)


def _too_large(limit: int) -> HTTPException:
    most = "5 MB for a file" if limit == LARGE else f"{limit // 2**10} kB"
    return HTTPException(413, f"the request is too large: the limit is {most}")
