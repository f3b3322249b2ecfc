"""The front page: a box for a code; and for whoever has the host key, the games and the tables."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from fastapi import APIRouter, Depends, Request, Response

from rulekeeper import rulebooks
from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.host.access import Ticket, Unrecognised
from rulekeeper.host.export import Format
from rulekeeper.host.game import Game
from rulekeeper.host.importing import import_table
from rulekeeper.rulebooks.pages import Opening
from rulekeeper.table.seats import Settings
from rulekeeper.web.errors import explain
from rulekeeper.web.hosting import client_of, host_of
from rulekeeper.web.pages import cookies
from rulekeeper.web.pages.forms import Form, Posted, as_value
from rulekeeper.web.pages.looks import Look, look_of
from rulekeeper.web.pages.rendering import render
from rulekeeper.web.streams import download


async def _require_host(request: Request) -> None:
    host_of(request).check_key(cookies.read(request, cookies.HOST), client_of(request))


router = APIRouter()
_keyed = APIRouter(dependencies=[Depends(_require_host)])


@dataclass(frozen=True)
class _Sitting:
    """A seat that this browser holds."""

    url: str
    table: str
    name: str
    look: Look


@router.get("/")
async def front(request: Request) -> Response:
    try:
        await _require_host(request)
    except RulekeeperError:
        return render(request, "welcome.html", code="", problem="", seats=_sittings(request))
    listings = await asyncio.to_thread(host_of(request).folder.listings)
    return render(request, "home.html", looks=_looks(), listings=listings)


@router.api_route("/host", methods=["GET", "POST"])
async def sign_in(request: Request, form: Posted, key: str = "") -> Response:
    if not (key := key or form["key"].strip()):
        return render(request, "host_key.html", problem="")
    try:
        host_of(request).check_key(key, client_of(request))
    except Unrecognised as error:
        return render(request, "host_key.html", 401, problem=str(error))
    return cookies.keep(request, cookies.go("/"), cookies.HOST, key)


@_keyed.get("/new/{rulebook}")
async def new_table(request: Request, rulebook: str) -> Response:
    look = look_of(rulebooks.find(rulebook))
    return render(request, "new_table.html", look=look, form=Form(), usual_name=_usual_name(), problem="")


@_keyed.post("/new/{rulebook}")
async def create(request: Request, form: Posted, rulebook: str) -> Response:
    look = look_of(rulebooks.find(rulebook))
    if form["sample"]:
        return cookies.enter(request, host_of(request).create("", rulebook, sample=True))
    try:
        return cookies.enter(request, _create(request, look, form), "/invite")
    except RulekeeperError as error:
        status, usual = explain(error)[0], _usual_name()
        return render(request, "new_table.html", status, look, form=form, usual_name=usual, problem=str(error))


@_keyed.post("/tables/import")
async def import_export(request: Request) -> Response:
    async with request.form() as form:
        upload = form.get("file")
        if upload is None or isinstance(upload, str) or not upload.filename:
            raise BadInput("choose the file to import")
        table = await asyncio.to_thread(import_table, host_of(request).folder, upload.file)
    return cookies.enter(request, host_of(request).room(table).enter_as_gm(), "/invite")


@_keyed.post("/tables/{table}/resume")
async def resume(request: Request, table: str) -> Response:
    room = host_of(request).room(table)
    with suppress(Unrecognised):
        if room.game.sight(room.admit(cookies.read(request, cookies.token_name(table)))).is_gm:
            return cookies.go(cookies.base_of(table))
    return cookies.enter(request, room.enter_as_gm())


@_keyed.post("/tables/{table}/archive")
async def archive(request: Request, table: str) -> Response:
    host_of(request).archive(table)
    return cookies.keep(request, cookies.go("/"), cookies.token_name(table), "")


@_keyed.post("/tables/{table}/restore")
async def restore(request: Request, table: str) -> Response:
    host_of(request).restore(table)
    return cookies.go("/")


@_keyed.get("/tables/{table}/export")
async def export(request: Request, table: str, format: Format = "jsonl") -> Response:
    return download(host_of(request), table, format)


def _create(request: Request, look: Look, form: Form) -> Ticket:
    host, name = host_of(request), form["name"].strip() or _usual_name()
    opening = look.pages.opening
    if not (opening and (values := _first_move(opening, form))):
        return host.create(name, look.rulebook.name, gm_name=form["gm_name"])
    with Game.create(name, look.rulebook) as trial:  # In memory, so that a faulty file creates nothing.
        trial.move(trial.gm, opening.move, **values)
    ticket = host.create(name, look.rulebook.name, gm_name=form["gm_name"])
    game = host.room(ticket.table).game
    game.move(game.gm, opening.move, **values)
    return ticket


def _usual_name() -> str:
    """Not the rulebook's title, which stands beside the name wherever that is shown."""
    return f"{datetime.now().astimezone():%A}'s game"


def _first_move(opening: Opening, form: Form) -> dict[str, object]:
    upload = form.uploads.get("file") or opening.shipped().get(form["shipped"])
    return {opening.field: as_value(upload)} if upload else {}


def _looks() -> dict[str, Look]:
    """A rulebook that does not load is left out; its tables say why."""
    looks = {}
    for name in rulebooks.names():
        with suppress(RulekeeperError):
            looks[name] = look_of(rulebooks.find(name))
    return looks


def _sittings(request: Request) -> list[_Sitting]:
    found = []
    for table in cookies.tables_known(request):
        with suppress(RulekeeperError):
            room = host_of(request).room(table)
            sight = room.game.sight(room.admit(cookies.read(request, cookies.token_name(table))))
            name = sight.get(Settings).name
            found.append(_Sitting(cookies.base_of(table), name, sight.seat.name, look_of(sight.rulebook)))
    return found


router.include_router(_keyed)
