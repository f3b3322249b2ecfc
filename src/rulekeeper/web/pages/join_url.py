"""The address that a QR code carries: that which this browser chose, or else the likeliest."""

from urllib.parse import urlsplit

from fastapi import Request

from rulekeeper.web.addresses import Address, ServerAddresses, is_loopback, public_url
from rulekeeper.web.pages import cookies


def addresses(request: Request) -> list[Address]:
    """The one to show comes first. There is always one."""
    found, chosen = _found(request), cookies.read(request, cookies.ADDRESS)
    if chosen.startswith(mark := _typed_mark(request)):
        found.insert(0, Address(chosen.removeprefix(mark), "Your own address"))
    return sorted(found, key=lambda address: address.url != chosen)


def address(request: Request) -> str:
    return addresses(request)[0].url


def is_alone(request: Request) -> bool:
    """Whether no other device could use the address."""
    return is_loopback(urlsplit(address(request)).hostname or "")


def to_remember(request: Request, picked: str, typed: str) -> str:
    url = public_url(typed or picked)
    return url if not typed and any(address.url == url for address in _found(request)) else _typed_mark(request) + url


def _typed_mark(request: Request) -> str:
    """A typed address lasts for this run, as a tunnel's does. Any other counts while the machine still has it."""
    return f"{request.app.state.run}!"


def _found(request: Request) -> list[Address]:
    served: ServerAddresses | None = getattr(request.app.state, "addresses", None)
    found = served.addresses() if served else []
    own = f"{'https' if cookies.is_secure(request) else 'http'}://{request.url.netloc}"
    if is_loopback(request.url.hostname or ""):
        return found or [Address(own, "This computer only")]
    if all(address.url != own for address in found):
        found.insert(1 if served and served.public else 0, Address(own, "This page's address"))
    return found
