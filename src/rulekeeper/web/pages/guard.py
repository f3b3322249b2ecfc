"""What keeps other sites out of the pages: headers on every reply, and a look at where each form came from."""

from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulekeeper.host.access import Forbidden
from rulekeeper.web.pages.failures import own_fault, reply

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # Not "no-referrer", under which a form's Origin is sent as "null".
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def from_another_site(request: Request) -> bool:
    """Browsers send Sec-Fetch-Site over HTTPS, where a proxy may have changed Host; over plain HTTP, only Origin."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def own_path(address: str, otherwise: str) -> str:
    """An address to go on to, if it is one of ours."""
    ours = address.startswith("/") and address.isprintable() and address[1:2] not in ("/", "\\")
    return address if ours and not urlsplit(address).netloc else otherwise


async def guarded_fault(request: Request, error: Exception) -> Response:
    """A fault of our own is answered outside every middleware."""
    response = await own_fault(request, error)
    response.headers.update(_HEADERS)
    return response


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith("/api/"):
            await self.app(scope, receive, send)
            return

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        if request.method not in ("GET", "HEAD") and from_another_site(request):
            refusal = await reply(request, Forbidden("this form was sent from another site, so nothing was done"))
            await refusal(scope, receive, guarded)
        else:
            await self.app(scope, receive, guarded)
