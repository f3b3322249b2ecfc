"""The feed: its earlier pages, what the GM may do about an entry, and news of it by stream or by polling."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import APIRouter, Response

from rulekeeper.engine.errors import BadInput
from rulekeeper.host.hub import BACKLOG, Told, Update
from rulekeeper.host.record import NoSuchEntry
from rulekeeper.table.entries import Entry
from rulekeeper.table.fields import Field
from rulekeeper.table.forms import result_choices
from rulekeeper.web.pages.looks import Look
from rulekeeper.web.pages.page import Page
from rulekeeper.web.pages.rendering import draw
from rulekeeper.web.pages.visitor import TABLE, Admitted, Visitor
from rulekeeper.web.streams import event, live

router = APIRouter(prefix=TABLE)


@dataclass(frozen=True)
class _Drawing:
    """Draws an entry. Streams with equal ones share the work."""

    look: Look
    amend_at: str

    def __call__(self, entry: Entry) -> str:
        return draw("entry.html", self.look, entry=entry, amend_at=self.amend_at)


@router.get("/entries")
async def earlier(visitor: Admitted, before: str = "") -> Response:
    return Page(visitor).render("entries.html", feed=visitor.room.game.page(visitor.sight, before))


@router.get("/entries/{id}")
async def one_entry(visitor: Admitted, id: str) -> Response:
    if (entry := _seen(visitor, id)) is None:
        raise NoSuchEntry(id)
    page = Page(visitor)
    page.back = visitor.url()
    return page.render("amend.html", entry=entry, results=_results(visitor, entry))


@router.get("/stream")
async def stream(visitor: Admitted, after: str = "", feed: bool = False) -> Response:
    """Without `feed` it only says that there is news: so it is for a GM who is acting for a seat, and must ask."""

    def write(update: Update) -> bytes:
        if feed and not visitor.acting_for:
            return event(update, _news(visitor, update.entries, changed=update.changed, reset=update.reset))
        return event(update, b'{"ask":true}')

    return live(visitor.room.follow(visitor.token, after, doorman=True), write)


@router.get("/news")
async def news(visitor: Admitted, after: str = "") -> Response:
    try:
        since = visitor.room.game.page(visitor.sight, size=BACKLOG, after=after)
        told, reset = [Told(entry) for entry in since.entries], since.more or not after
    except NoSuchEntry:
        told, reset = [], True
    return Response(_news(visitor, [] if reset else told, changed=True, reset=reset), media_type="application/json")


def _news(visitor: Visitor, told: Sequence[Told], *, changed: bool, reset: bool) -> bytes:
    drawing = _Drawing(visitor.look, visitor.base if visitor.sight.is_gm else "")
    amended = [_seen(visitor, id) for each in told for id in each.entry.about]
    news = {
        "entries": [each.rendered(drawing) for each in told],
        "amended": [drawing(entry) for entry in amended if entry],
        "changed": changed,
        "reset": reset,
    }
    return json.dumps(news).encode()


def _seen(visitor: Visitor, id: str) -> Entry | None:
    """Asks for the sight afresh, since a seat's role may change while its stream is open."""
    game = visitor.room.game
    said = game.record.said(id)
    return said.entry if said and game.sight(visitor.seat, visitor.acting_for).sees(said.audience) else None


def _results(visitor: Visitor, entry: Entry) -> Field | None:
    """A choice among the other results that an entry's test could have had."""
    if (record := entry.test) is None:
        return None
    try:
        test = visitor.sight.rulebook.stored_test(record.name).build(record.terms, record.rulings)
    except BadInput:  # The rulebook has changed since.
        return None
    others = [choice for choice in result_choices(test) if choice.value != str(record.result)]
    return Field("result", "choice", "Result", choices=others)
