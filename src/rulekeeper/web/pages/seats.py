"""Inviting people, and minding their seats, codes and knocks."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from rulekeeper.table.seats import Group
from rulekeeper.web.pages import cookies, join_url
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
    addresses, alone = join_url.addresses(visitor.request), join_url.is_alone(visitor.request)
    to = to if to in ways else ""
    return Page(visitor).render("invite.html", ways=ways, to=to, sides=codes.groups, addresses=addresses, alone=alone)


@router.get("/invite/groups")
async def invite_groups(visitor: Admitted) -> Response:
    codes = visitor.room.codes(visitor.seat).groups
    groups = [(visitor.room.game.table.get(Group, id), code) for id, code in codes.items()]
    return Page(visitor).render("invite_groups.html", groups=groups, address=join_url.address(visitor.request))


@router.post("/address")
async def choose_address(form: Posted, visitor: Admitted) -> Response:
    chosen = join_url.to_remember(visitor.request, form["address"], form["other"])
    onward = cookies.go(visitor.url("/invite", to=form["to"] or None))
    return cookies.keep(visitor.request, onward, cookies.ADDRESS, chosen)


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
    withheld = visitor.seen.is_gm and not room.may_know_code(visitor.seat, seat)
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
    visitor.room.sign_out(visitor.token)
    onward = cookies.keep_device(visitor.request, cookies.go("/"), "")
    return cookies.keep(visitor.request, onward, cookies.token_name(visitor.room.id), "")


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
    return page.render("seat.html", seat=shown, code=code, live=live, address=join_url.address(visitor.request))
