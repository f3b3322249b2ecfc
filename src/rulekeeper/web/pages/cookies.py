"""What a browser keeps: the host key, a token for each table, and a few choices."""

from urllib.parse import quote, unquote

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from rulekeeper.host.access import Ticket
from rulekeeper.host.keys import new_secret

HOST = "rulekeeper-host"
ADDRESS = "rulekeeper-address"
DEVICE = "rulekeeper-device"
SEAT, PROJECTOR = "t", "p"
"""How the addresses of a seat's pages and a projector's begin. Each has its own cookie, so a laptop can show both."""
_KEPT = 400 * 24 * 3600
"""Seconds: the longest that browsers allow."""
_SIGNING_IN = 3600


def base_of(table: str, way: str = SEAT) -> str:
    return f"/{way}/{quote(table, safe='')}"


def token_name(table: str, way: str = SEAT) -> str:
    return f"rulekeeper-{way}-{quote(table, safe='')}"


def tables_known(request: Request) -> list[str]:
    prefix = token_name("")
    return [unquote(name.removeprefix(prefix)) for name in request.cookies if name.startswith(prefix)]


def read(request: Request, name: str) -> str:
    return unquote(request.cookies.get(name, ""))


def is_secure(request: Request) -> bool:
    return "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))


def keep(request: Request, response: Response, name: str, value: str, age: int = _KEPT) -> Response:
    """An empty value forgets it."""
    age = age if value else 0
    response.set_cookie(name, quote(value, safe=""), age, httponly=True, samesite="lax", secure=is_secure(request))
    return response


def device(request: Request) -> str:
    """The secret that this browser was given on the sign-in page, or else a new one."""
    return read(request, DEVICE) or new_secret()


def keep_device(request: Request, response: Response, secret: str) -> Response:
    return keep(request, response, DEVICE, secret, _SIGNING_IN)


def go(address: str) -> Response:
    return RedirectResponse(address, 303)


def enter(request: Request, ticket: Ticket, page: str = "") -> Response:
    """Keep a new token, and go to its table."""
    way = SEAT if ticket.seat else PROJECTOR
    return keep(request, go(base_of(ticket.table, way) + page), token_name(ticket.table, way), ticket.token)
