"""The record's earlier pages, and the sheets on which it is amended."""

from fastapi import APIRouter, Response

from rulekeeper.engine.errors import BadInput
from rulekeeper.host.access import Forbidden
from rulekeeper.host.record import NoSuchEntry
from rulekeeper.table.actions import undoing
from rulekeeper.table.entries import Entry
from rulekeeper.table.fields import Field
from rulekeeper.table.refusals import Refused
from rulekeeper.table.term_fields import result_choices, throws_expected
from rulekeeper.web.pages.cards import cards_among
from rulekeeper.web.pages.page import Page
from rulekeeper.web.pages.visitor import TABLE, Admitted, Visitor

router = APIRouter(prefix=TABLE)


def record_context(visitor: Visitor, before: str = "") -> dict[str, object]:
    page = visitor.room.game.page(visitor.seen, before)
    return {"cards": cards_among(visitor, page.entries), "earlier": page.entries[0].id if page.more else ""}


@router.get("/entries")
async def earlier(visitor: Admitted, before: str = "") -> Response:
    return Page(visitor).render("entries.html", **record_context(visitor, before))


@router.get("/undo")
async def undo(visitor: Admitted, entry: str = "") -> Response:
    if not visitor.seen.is_gm:
        raise Forbidden(f"only the {visitor.seen.rulebook.gm} can undo")
    page = Page(visitor)
    page.back = visitor.url()
    return page.render("undo.html", undoing=undoing(visitor.room.game.record, visitor.seen, entry))


@router.get("/entries/{id}")
async def amend(visitor: Admitted, id: str, rolls: str = "") -> Response:
    record = visitor.room.game.record
    if (said := record.said(id)) is None or not visitor.seen.sees(said.audience):
        raise NoSuchEntry(id)
    page = Page(visitor)
    page.back = visitor.url()
    try:
        along = undoing(record, visitor.seen, id, whole=False).along if visitor.seen.is_gm else None
    except Refused:
        along = None
    return page.render("amend.html", entry=said.entry, along=along, **_test_fields(visitor, said.entry, rolls))


def _test_fields(visitor: Visitor, entry: Entry, suggested: str) -> dict[str, Field | None]:
    """A choice among the other results that an entry's test could have had, and a box for its throws."""
    try:
        if told := entry.test:
            test = visitor.seen.rulebook.stored_test(told.name).build(told.terms, told.rulings)
            others = [choice for choice in result_choices(test) if choice.value != str(told.result)]
            faces, help, _ = throws_expected(type(test))
            typed = [str(answer.value) for answer in told.answers if answer.die]
            rolls = Field(
                "rolls", "roll", "What was really thrown", default=suggested or typed, choices=faces, help=help
            )
            return {
                "results": Field("result", "choice" if others else "text", "Result", choices=others),
                "rolls": rolls if told.typed else None,
            }
    except BadInput:  # The rulebook has changed since.
        pass
    return {"results": None, "rolls": None}
