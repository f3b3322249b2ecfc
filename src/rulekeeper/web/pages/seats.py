"""Inviting people, and minding their seats, codes and knocks."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from rulekeeper.table.seats import Group
from rulekeeper.web.addresses import Address, Reach, is_loopback, public_url
from rulekeeper.web.pages import cookies
from rulekeeper.web.pages.failures import wants_page
from rulekeeper.web.pages.forms import Posted
from rulekeeper.web.pages.guard import own_path
from rulekeeper.web.pages.page import Page
from rulekeeper.web.pages.visitor import TABLE, Admitted, Visitor

router = APIRouter(prefix=TABLE)


@router.get("/invite")
async def invite(visitor: Admitted, to: str = "") -> Response:
    """`to` is a group's id, or `watch` or `projector`."""
    codes = visitor.room.codes(visitor.seat)
    ways = {"": ("Players", codes.join)}
    ways |= {id: (visitor.room.game.table.get(Group, id).name, code) for id, code in codes.groups.items()}
    ways |= {"watch": ("Observers", codes.watch), "projector": ("Projector", codes.projector)}
    addresses = _addresses(visitor.request)
    return Page(visitor).render(
        "invite.html", ways=ways, to=to if to in ways else "", addresses=addresses, alone=_alone(addresses)
    )


@router.get("/invite/groups")
async def invite_groups(visitor: Admitted) -> Response:
    codes = visitor.room.codes(visitor.seat).groups
    groups = [(visitor.room.game.table.get(Group, id), code) for id, code in codes.items()]
    return Page(visitor).render("invite_groups.html", groups=groups, address=_addresses(visitor.request)[0].url)


@router.post("/address")
async def choose_address(form: Posted, visitor: Admitted) -> Response:
    typed = form["other"] or form["address"]
    onward = cookies.go(visitor.url("/invite", to=form["to"] or None))
    return cookies.keep(visitor.request, onward, cookies.ADDRESS, _remembered(visitor.request, typed, form["other"]))


@router.post("/codes")
async def new_codes(visitor: Admitted) -> Response:
    visitor.room.new_codes(visitor.seat)
    return cookies.go(visitor.url("/invite"))


@router.get("/projector")
async def open_projector(visitor: Admitted) -> Response:
    return cookies.go(f"/j/{visitor.room.codes(visitor.seat).projector}")


@router.get("/seats")
async def seats(visitor: Admitted) -> Response:
    return Page(visitor).render("seats.html", codes=visitor.room.codes(visitor.seat))


@router.get("/seats/{seat}")
async def one_seat(visitor: Admitted, seat: str) -> Response:
    room = visitor.room
    withheld = visitor.sight.is_gm and not room.may_know_code(visitor.seat, seat)
    return _seat_page(visitor, seat, "" if withheld else room.personal_code(visitor.seat, seat))


@router.post("/seats/{seat}/link")
async def new_link(visitor: Admitted, seat: str) -> Response:
    ticket = visitor.room.new_link(visitor.seat, seat)
    if seat == visitor.seat:
        return cookies.enter(visitor.request, ticket, f"/seats/{seat}")
    if visitor.room.may_know_code(visitor.seat, seat):
        return cookies.go(visitor.url(f"/seats/{seat}"))
    return _seat_page(visitor, seat, visitor.room.personal_code(seat, seat), live=False)


@router.post("/leave")
async def leave(visitor: Admitted) -> Response:
    """For a borrowed phone. The seat stays at the table."""
    return cookies.keep(visitor.request, cookies.go("/"), cookies.token_name(visitor.room.id), "")


@router.post("/knocks/{id}")
async def answer_knock(form: Posted, visitor: Admitted, id: str) -> Response:
    visitor.room.answer_knock(visitor.seat, id, let_in=bool(form["let_in"]))
    if wants_page(visitor.request):
        return cookies.go(own_path(form["_then"], visitor.url()))
    return JSONResponse({"onward": ""})


def _seat_page(visitor: Visitor, seat: str, code: str, *, live: bool = True) -> Response:
    """One who keeps a table with no GM sees another's code only once, on issuing it."""
    page = Page(visitor)
    if (shown := next((each for each in page.view.seats if each.id == seat), None)) is None:
        raise HTTPException(404)
    return page.render("seat.html", seat=shown, code=code, live=live, address=_addresses(visitor.request)[0].url)


def _addresses(request: Request) -> list[Address]:
    """The one to show comes first: that which the GM chose, or else the likeliest. There is always one."""
    found, chosen = _found(request), cookies.read(request, cookies.ADDRESS)
    if chosen.startswith("!"):
        found.insert(0, Address(chosen[1:], "Your own address"))
    return sorted(found, key=lambda address: address.url != chosen)


def _remembered(request: Request, chosen: str, typed: str) -> str:
    """One that was typed is marked. Any other counts only while the machine still has it."""
    url = public_url(chosen)
    return url if not typed and any(address.url == url for address in _found(request)) else f"!{url}"


def _found(request: Request) -> list[Address]:
    reach: Reach | None = getattr(request.app.state, "reach", None)
    found = reach.addresses() if reach else []
    own = f"{'https' if cookies.is_secure(request) else 'http'}://{request.url.netloc}"
    if is_loopback(request.url.hostname or ""):
        return found or [Address(own, "This computer only")]
    if all(address.url != own for address in found):
        found.insert(1 if reach and reach.public else 0, Address(own, "This page's address"))
    return found


def _alone(addresses: list[Address]) -> bool:
    return is_loopback(urlsplit(addresses[0].url).hostname or "")
