"""The table's page, and sending an offer from any page."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Annotated
from urllib.parse import parse_qs, quote, urlsplit

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.host.export import Format
from rulekeeper.host.keys import hashed
from rulekeeper.table.offers import find_offer
from rulekeeper.table.prompts import quick_odds
from rulekeeper.web.errors import explain
from rulekeeper.web.hosting import host_of
from rulekeeper.web.pages import join_url
from rulekeeper.web.pages.cookies import go
from rulekeeper.web.pages.failures import wants_page
from rulekeeper.web.pages.forms import Posted, PostedForm
from rulekeeper.web.pages.guard import own_path
from rulekeeper.web.pages.page import Page
from rulekeeper.web.pages.record import record_context
from rulekeeper.web.pages.rendering import sentence
from rulekeeper.web.pages.visitor import TABLE, Admitted, Visitor, admit
from rulekeeper.web.streams import download
from rulekeeper.web.uploads import with_files_read

router = APIRouter(prefix=TABLE)


@router.get("")
async def table_page(visitor: Admitted) -> Response:
    page = Page(visitor)
    record = {"cards": [], "earlier": ""} if page.merging else record_context(visitor)
    if page.projector:
        code, address = visitor.room.projected_code(), join_url.address(visitor.request)
        return page.render("projector.html", code=code, address=address, **record)
    return page.render("table.html", **record)


@router.get("/tests")
async def open_tests(visitor: Admitted) -> Response:
    return Page(visitor).render("tests.html")


@router.get("/menu")
async def menu(visitor: Admitted) -> Response:
    page = Page(visitor)
    page.back = _came_from(visitor)
    return page.render("menu.html")


@router.get("/form")
async def offer_form(
    visitor: Admitted, offer: str, preset: str = "", fixed: Annotated[tuple[str, ...], Query()] = ()
) -> Response:
    if wants_page(visitor.request):  # Not fetched into a sheet, so it may be someone else's link: hide nothing.
        fixed = ()
    return _form_page(
        visitor, offer, PostedForm(parse_qs(preset, keep_blank_values=True)), _came_from(visitor), fixed=fixed
    )


@router.post("/do")
async def do(request: Request, form: Posted) -> Response:
    return await with_files_read(request, partial(_do, request, form))


async def _do(request: Request, form: PostedForm) -> Response:
    visitor, values = await admit(request), form.values
    back = own_path(form["_back"], _came_from(visitor))
    id = form["_id"] or (form["_once"] and hashed(repr([form["_once"], form["_offer"], values])))
    try:
        said = visitor.room.command(visitor.seat, form["_offer"], values, id, _played(form))
    except RulekeeperError as error:
        if not wants_page(request):
            raise
        status, problem = explain(error)
        return _form_page(visitor, form["_offer"], form, back, status, problem=problem.message)
    then = own_path(_filled(form["_then"], visitor, said), "")
    return go(then or back) if wants_page(request) else JSONResponse({"onward": then})


def _played(form: PostedForm) -> datetime | None:
    """A move that has waited says when it was made, in milliseconds. No clock is bad enough to have it refused."""
    try:
        return datetime.fromtimestamp(int(form["_played"]) / 1000, UTC)
    except (ValueError, OverflowError, OSError):
        return None


def _form_page(
    visitor: Visitor,
    id: str,
    form: PostedForm,
    back: str,
    status: int = 200,
    *,
    fixed: Sequence[str] = (),
    problem: str = "",
) -> Response:
    page = Page(visitor)
    page.back = back
    offer = find_offer(visitor.room.game.play, page.seen, id).given(form.typed)
    return page.render("offer.html", status, offer=offer, values=form.changed, fixed=fixed, problem=problem)


def _came_from(visitor: Visitor) -> str:
    """The page of the table's that led here, unless that was only a step on the way."""
    referrer = urlsplit(visitor.request.headers.get("referer", ""))
    page = referrer.path.removeprefix(visitor.base)
    if page == referrer.path or page in ("/menu", "/form", "/do"):
        return visitor.url()
    return own_path(referrer._replace(scheme="", netloc="").geturl(), visitor.url())


@router.post("/odds/{test}")
async def odds(form: Posted, visitor: Admitted, test: str) -> dict[str, str]:
    """The odds of the terms in a form that has not been sent."""
    host_of(visitor.request).commands.spend(("odds", visitor.room.id, visitor.seat))
    kind = visitor.seen.rulebook.stored_test(test)
    terms = {name: value for name, value in form.typed.items() if name in kind.terms() and value}
    try:
        return {"odds": quick_odds(kind.build(terms, visitor.seen.rules)) or "Too long to work out at the table."}
    except BadInput as error:
        return {"odds": f"{sentence(error)}."}


@router.get("/rules")
async def rules(visitor: Admitted, test: str = "") -> Response:
    rulebook = visitor.seen.rulebook
    return Page(visitor).render(
        "rules.html", tests=[rulebook.stored_test(test)] if test else rulebook.tests, whole=not test
    )


@router.get("/export")
async def export(visitor: Admitted, format: Format = "md") -> Response:
    return download(host_of(visitor.request), visitor.room.id, format, visitor.seen)


def _filled(address: str, visitor: Visitor, entries: Sequence[str]) -> str:
    """With each `{key}` taken from the data of the new entries, so that a form can lead to what it made."""
    for id in entries if "{" in address else ():
        said = visitor.room.game.record.said(id)
        for key, value in said.entry.data.items() if said else ():
            address = address.replace(f"{{{key}}}", quote(str(value), safe=""))
    return address
