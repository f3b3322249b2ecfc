"""The front page: a box for a code; and for whoever has the host key, the games and the tables."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from fastapi import APIRouter, Depends, Request, Response

from rulekeeper import rulebooks
from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.features.pages import Opening
from rulekeeper.host.access import Ticket, Unrecognised
from rulekeeper.host.backups import GONE, Backups, with_backups
from rulekeeper.host.export import Format
from rulekeeper.host.game import Game
from rulekeeper.host.importing import import_table
from rulekeeper.table.play import Cue
from rulekeeper.table.seats import Settings
from rulekeeper.web.errors import explain
from rulekeeper.web.hosting import client_of, host_of
from rulekeeper.web.pages import cookies
from rulekeeper.web.pages.assets import Assets, assets_of, every_game
from rulekeeper.web.pages.forms import Posted, PostedForm, as_value
from rulekeeper.web.pages.rendering import render
from rulekeeper.web.pages.repeats import making, once
from rulekeeper.web.streams import download
from rulekeeper.web.uploads import with_files_read


async def require_host(request: Request) -> None:
    host_of(request).check_key(cookies.read(request, cookies.HOST), client_of(request))


router = APIRouter()
_keyed = APIRouter(dependencies=[Depends(require_host)])


@dataclass(frozen=True)
class _Sitting:
    """A seat that this browser holds."""

    url: str
    table: str
    name: str
    assets: Assets


@router.get("/")
async def front(request: Request) -> Response:
    try:
        await require_host(request)
    except RulekeeperError:
        return render(request, "welcome.html", code="", problem="", seats=_sittings(request))
    host = host_of(request)
    host.check_files()
    listings = await asyncio.to_thread(with_backups, host.folder)
    subscribed = host.notifications.subscriptions.items()
    cut_off = {table for table, own in subscribed if any(each.failure for each in own.recipients)}
    return render(
        request,
        "home.html",
        games=every_game(),
        listings=listings,
        mishaps=host.mishaps,
        cut_off=cut_off,
        GONE=GONE,
        once=once(),
    )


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
    return _new_table_page(request, assets_of(rulebooks.find(rulebook)), PostedForm())


@_keyed.post("/new/{rulebook}")
async def create(request: Request, form: Posted, rulebook: str) -> Response:
    assets = assets_of(rulebooks.find(rulebook))
    try:
        async with making(request, form.lists, [hash(each.content) for each in form.uploads.values()]) as made:
            made.table = made.table or (await with_files_read(request, partial(_create, request, assets, form))).table
    except RulekeeperError as error:
        return _new_table_page(request, assets, form, explain(error)[0], str(error))
    alone = form["sample"] or form["quick"]
    return cookies.enter(request, host_of(request).room(made.table).enter_as_gm(), "" if alone else "/invite")


@_keyed.post("/tables/import")
async def import_export(request: Request) -> Response:
    async with request.form() as form:
        upload = form.get("file")
        if upload is None or isinstance(upload, str) or not upload.filename:
            raise BadInput("choose the file to import")
        async with making(request, upload.filename, upload.size) as made:
            made.table = made.table or await asyncio.to_thread(import_table, host_of(request).folder, upload.file)
    return cookies.enter(request, host_of(request).room(made.table).enter_as_gm(), "/invite")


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


@_keyed.get("/tables/{table}/backups")
async def list_backups(request: Request, table: str) -> Response:
    backups = Backups(host_of(request).folder, table)
    points, shown = await asyncio.to_thread(lambda: (backups.restore_points(), backups.listing()))
    return render(
        request, "backups.html", assets=every_game().get(shown.rulebook), table=shown, points=points, once=once()
    )


@_keyed.post("/tables/{table}/backups/{backup}")
async def roll_back(request: Request, table: str, backup: str) -> Response:
    async with making(request) as made:
        if not made.table:
            host_of(request).roll_back(table, backup)
        made.table = table
    return await resume(request, table)


@_keyed.get("/tables/{table}/export")
async def export(request: Request, table: str, format: Format = "jsonl") -> Response:
    return download(host_of(request), table, format)


def _new_table_page(
    request: Request, assets: Assets, form: PostedForm, status: int = 200, problem: str = ""
) -> Response:
    usual = _usual_name()
    return render(request, "new_table.html", status, assets, form=form, usual_name=usual, problem=problem, once=once())


async def _create(request: Request, assets: Assets, form: PostedForm) -> Ticket:
    host, pages = host_of(request), assets.pages
    if form["sample"]:
        return host.create("", assets.rulebook.name, sample=True)
    from_file = _opening_move(pages.opening, form) if pages.opening else []
    quick = [cue for start in pages.quick_starts if start.label == form["quick"] for cue in start.moves]
    cues = [*pages.first_moves, *from_file, *quick]
    # A table that has only its rulebook's title may take a name from its file.
    with Game.create(form["name"].strip() or assets.rulebook.title, assets.rulebook) as trial:
        _play(trial, cues)  # In memory, so that a faulty file creates nothing.
        name = trial.table.get(Settings).name
    untitled = name == assets.rulebook.title and not form["name"].strip()
    ticket = host.create(_usual_name() if untitled else name, assets.rulebook.name, gm_name=form["gm_name"])
    _play(host.room(ticket.table).game, cues)
    return ticket


def _play(game: Game, cues: Iterable[Cue]) -> None:
    for cue in cues:
        game.move(game.gm, cue.move, cue.label, **cue.values)


def _usual_name() -> str:
    """Not the rulebook's title, which stands beside the name wherever that is shown."""
    return f"{datetime.now().astimezone():%A}'s game"


def _opening_move(opening: Opening, form: PostedForm) -> list[Cue]:
    upload = form.uploads.get("file") or opening.shipped().get(form["shipped"])
    return [Cue("", opening.move, {opening.field: as_value(upload)})] if upload else []


def _sittings(request: Request) -> list[_Sitting]:
    found = []
    for table in cookies.tables_known(request):
        with suppress(RulekeeperError):
            room = host_of(request).room(table)
            seen = room.game.sight(room.admit(cookies.read(request, cookies.token_name(table))))
            name = seen.get(Settings).name
            found.append(_Sitting(cookies.base_of(table), name, seen.seat.name, assets_of(seen.rulebook)))
    return found


router.include_router(_keyed)
