"""The table's page, and sending an offer from any page."""

from collections.abc import Sequence
from typing import Annotated
from urllib.parse import parse_qs, quote

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.host.export import Format
from rulekeeper.host.keys import hashed
from rulekeeper.table.prompts import quick_odds
from rulekeeper.table.refusals import NotOffered
from rulekeeper.table.view import Offered
from rulekeeper.web.errors import explain
from rulekeeper.web.hosting import host_of
from rulekeeper.web.pages import reach
from rulekeeper.web.pages.cookies import go
from rulekeeper.web.pages.failures import wants_page
from rulekeeper.web.pages.forms import Form, Posted
from rulekeeper.web.pages.guard import own_path
from rulekeeper.web.pages.page import Page
from rulekeeper.web.pages.rendering import sentence
from rulekeeper.web.pages.visitor import TABLE, Admitted, Visitor
from rulekeeper.web.streams import download

router = APIRouter(prefix=TABLE)


@router.get("")
async def table_page(visitor: Admitted) -> Response:
    page = Page(visitor)
    if page.projector:
        return page.render("projector.html", code=visitor.room.projected_code(), address=reach.address(visitor.request))
    return page.render("table.html")


@router.get("/form")
async def offer_form(
    visitor: Admitted, offer: str, preset: str = "", fixed: Annotated[tuple[str, ...], Query()] = (), back: str = ""
) -> Response:
    page = Page(visitor)
    page.back = own_path(back, visitor.url())
    if wants_page(visitor.request):  # Not fetched into a sheet, so it may be someone else's link: hide nothing.
        fixed = ()
    values = Form(parse_qs(preset, keep_blank_values=True)).typed
    return page.render("offer.html", offer=_offered(page, offer), values=values, fixed=fixed, problem="")


@router.post("/do")
async def do(form: Posted, visitor: Admitted, once: str = "", back: str = "") -> Response:
    values, back = form.values, own_path(back, visitor.url())
    id = form["_id"] or (once and hashed(repr([once, form["_offer"], values])))
    try:
        said = visitor.room.command(visitor.seat, form["_offer"], values, id)
    except RulekeeperError as error:
        if not wants_page(visitor.request):
            raise
        page = Page(visitor)
        page.back = back
        status, problem = explain(error)
        offer = _offered(page, form["_offer"])
        return page.render("offer.html", status, offer=offer, values=form.typed, fixed=(), problem=problem.message)
    then = own_path(_filled(form["_then"], visitor, said), "")
    return go(then or back) if wants_page(visitor.request) else JSONResponse({"onward": then})


@router.post("/odds/{test}")
async def odds(form: Posted, visitor: Admitted, test: str) -> dict[str, str]:
    """The odds of the terms in a form that has not been sent."""
    host_of(visitor.request).commands.spend(("odds", visitor.room.id, visitor.seat))
    kind = visitor.sight.rulebook.stored_test(test)
    terms = {name: value for name, value in form.typed.items() if name in kind.terms() and value}
    try:
        return {"odds": quick_odds(kind.build(terms, visitor.sight.rules)) or "Too long to work out at the table."}
    except BadInput as error:
        return {"odds": f"{sentence(error)}."}


@router.get("/rules")
async def rules(visitor: Admitted, test: str = "") -> Response:
    rulebook = visitor.sight.rulebook
    return Page(visitor).render(
        "rules.html", tests=[rulebook.stored_test(test)] if test else rulebook.tests, whole=not test
    )


@router.get("/export")
async def export(visitor: Admitted, format: Format = "md") -> Response:
    return download(host_of(visitor.request), visitor.room.id, format, visitor.sight)


def _filled(address: str, visitor: Visitor, entries: Sequence[str]) -> str:
    """With each `{key}` taken from the data of the new entries, so that a form can lead to what it made."""
    for id in entries if "{" in address else ():
        said = visitor.room.game.record.said(id)
        for key, value in said.entry.data.items() if said else ():
            address = address.replace(f"{{{key}}}", quote(str(value), safe=""))
    return address


def _offered(page: Page, id: str) -> Offered:
    if found := next((offer for offer in page.view.offers if offer.id == id), None):
        return found
    raise NotOffered("that move is no longer open to you: the game has moved on")
