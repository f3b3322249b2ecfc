"""The feed: its earlier pages, what the GM may do about an entry, and news of it by stream or by polling."""

import json
from collections.abc import Callable
from functools import lru_cache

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
_Drawing = Callable[[Entry], bytes]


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
    with_entries, drawing = feed and not visitor.acting_for, _drawing_for(visitor)

    def write(update: Update) -> bytes:
        nonlocal drawing
        if not with_entries:
            return event(update, b'{"ask":true}')
        if update.reset:  # The seat may have become a GM, or ceased to be one.
            drawing = _drawing_for(visitor)
        return event(update, _news(visitor, drawing, update))

    return live(visitor.room.follow(visitor.token, after, doorman=True), write)


@router.get("/news")
async def news(visitor: Admitted, after: str = "", stamp: str = "") -> Response:
    """With the `stamp` of its last poll, a page is spared a redraw. Not so a GM's, which also shows the door."""
    try:
        since = visitor.room.game.page(visitor.sight, size=BACKLOG, after=after)
        told, reset = [Told(entry) for entry in since.entries], since.more or not after
    except NoSuchEntry:
        told, reset = [], True
    now = "" if visitor.sight.is_gm or visitor.acting_for else visitor.room.redraws.stamp(visitor.seat)
    update = Update([] if reset else told, after, reset=reset, changed=not now or stamp != now)
    return Response(_news(visitor, _drawing_for(visitor), update, now), media_type="application/json")


def _news(visitor: Visitor, drawing: _Drawing, update: Update, stamp: str = "") -> bytes:
    """JSON, joined from parts that are made once for every phone."""
    entries = [told.rendered(drawing) for told in update.entries]
    amended = [drawing(entry) for told in update.entries for id in told.entry.about if (entry := _seen(visitor, id))]
    flags = (b"true" if flag else b"false" for flag in (update.changed, update.reset))
    parts = (b",".join(entries), b",".join(amended), *flags, stamp.encode())
    return b'{"entries":[%s],"amended":[%s],"changed":%s,"reset":%s,"stamp":"%s"}' % parts


def _drawing_for(visitor: Visitor) -> _Drawing:
    is_gm = visitor.room.game.sight(visitor.seat, visitor.acting_for).is_gm
    return _drawing(visitor.look, visitor.base if is_gm else "")


@lru_cache
def _drawing(look: Look, amend_at: str) -> _Drawing:
    """Cached, since streams that have the same function share its work."""
    return lambda entry: json.dumps(draw("entry.html", look, entry=entry, amend_at=amend_at)).encode()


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
