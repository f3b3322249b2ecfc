"""Coming to a table with a code, and coming back: by a personal code, or by knocking."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response

from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.engine.words import fold
from rulekeeper.host.access import CodeKind, CodeTarget, Forbidden, Unrecognised
from rulekeeper.host.keys import new_secret, tidy_code
from rulekeeper.host.room import Room
from rulekeeper.table.seats import Group, Seat, Settings, seated
from rulekeeper.web.errors import explain
from rulekeeper.web.hosting import client_of, host_of
from rulekeeper.web.pages import cookies
from rulekeeper.web.pages.assets import assets_of
from rulekeeper.web.pages.forms import Posted
from rulekeeper.web.pages.rendering import render

router = APIRouter()


@router.get("/j")
async def typed_code(request: Request, code: str = "") -> Response:
    return cookies.go(f"/j/{tidy}" if (tidy := tidy_code(code)) else "/")


@router.get("/j/{code}")
async def sign_in_page(request: Request, code: str, another: bool = False) -> Response:
    """Only looking at a link takes no seat, since chat programs look at every link."""
    try:
        target, room = _open(request, code)
    except Forbidden as error:
        return render(request, "welcome.html", 403, code=code, problem=str(error), seats=[])
    way = cookies.PROJECTOR if target.way is CodeKind.PROJECTOR else cookies.SEAT
    with suppress(Unrecognised):
        seat = room.admit(cookies.read(request, cookies.token_name(room.id, way)))
        if not another and (target.way is not CodeKind.PERSONAL or seat == target.subject):
            return cookies.go(cookies.base_of(room.id, way))
    if target.way is CodeKind.PROJECTOR:
        return cookies.enter(request, room.enter(target))
    # Whoever is handed this phone to take another seat must not come in as the one who joined on it before.
    device = new_secret() if another else cookies.device(request)
    return cookies.keep_device(request, _page(request, target, room, code), device)


@router.post("/j/{code}")
async def come_in(request: Request, form: Posted, code: str) -> Response:
    target, room = _open(request, code)
    device, name = cookies.device(request), form["name"]
    if not target.for_newcomers:
        return cookies.enter(request, room.enter(target, device))
    known = next((seat for seat in seated(room.game.table) if fold(seat.name) == fold(name)), None)
    if known and not room.has_joined(name, device):
        return cookies.go(f"/j/{tidy_code(code)}/seats/{known.id}")
    try:
        return cookies.enter(request, room.join(target, name, device))
    except RulekeeperError as error:
        return _page(request, target, room, code, explain(error)[0], name=name, problem=str(error))


@router.api_route("/j/{code}/seats/{seat}", methods=["GET", "POST"])
async def come_back(request: Request, form: Posted, code: str, seat: str) -> Response:
    target, room = _open(request, code)
    known = next((each for each in seated(room.game.table) if each.id == seat), None)
    if known is None or not target.for_newcomers:
        return cookies.go(f"/j/{tidy_code(code)}")
    device = cookies.device(request)
    if request.method == "GET":
        page = _page(request, target, room, code, template="return.html", seat=known)
        return cookies.keep_device(request, page, device)
    if form["knock"]:
        room.knock(seat, client_of(request), device)
        return cookies.keep_device(request, cookies.go(f"/j/{tidy_code(code)}/knock"), device)
    with suppress(Forbidden):
        own = host_of(request).look_up(form["code"], client_of(request), room.id)
        if own == CodeTarget(room.id, CodeKind.PERSONAL, seat):
            return cookies.enter(request, room.enter(own, device))
    problem = f"that is not {known.name}'s personal code"
    return _page(request, target, room, code, 403, template="return.html", seat=known, problem=problem)


@router.get("/j/{code}/knock")
async def knocking(request: Request, code: str) -> Response:
    target, room = _open(request, code)
    device = cookies.device(request)
    try:
        if ticket := room.claim(device):
            return cookies.enter(request, ticket)
    except Forbidden as error:
        return _page(request, target, room, code, 403, problem=str(error))
    knock = room.rejoin_requests.made_by(device)
    seat = room.game.table.get(Seat, knock.seat)
    return _page(request, target, room, code, template="knocking.html", seat=seat, word=knock.word)


def _open(request: Request, code: str) -> tuple[CodeTarget, Room]:
    host = host_of(request)
    target = host.look_up(code, client_of(request))
    return target, host.room(target.table)


def _page(
    request: Request,
    target: CodeTarget,
    room: Room,
    code: str,
    status: int = 200,
    template: str = "sign_in.html",
    **more: object,
) -> Response:
    public = room.game.sight(None)
    context = {
        "code": tidy_code(code),
        "target": target,
        "table": public.get(Settings),
        "seats": seated(public),
        "seat": public.find(Seat, target.subject),
        "group": room.game.table.find(Group, target.subject),
        "name": "",
        "problem": "",
    }
    return render(request, template, status, assets_of(public.rulebook), **context | more)
