"""Keeping a page up to date, by a stream or by polling: it is sent the cards and regions that have changed."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from jinja2 import TemplateError
from pydantic import ValidationError

from rulekeeper.engine.errors import BadInput
from rulekeeper.host.hub import BACKLOG, Told, Update
from rulekeeper.host.record import NoSuchEntry
from rulekeeper.host.room import Room
from rulekeeper.table.seats import Seat
from rulekeeper.table.state import ENTRIES, MARKS
from rulekeeper.table.values import adapter
from rulekeeper.table.visible import SELF, VisibleState
from rulekeeper.web.pages.cards import action_of, card_for
from rulekeeper.web.pages.page import PRESENCE, canvas_for, root_stamp
from rulekeeper.web.pages.regions import Argument, Region
from rulekeeper.web.pages.visitor import TABLE, Admitted, Visitor
from rulekeeper.web.streams import event, live

router = APIRouter(prefix=TABLE)
_MOST_REGIONS = 32


@dataclass(frozen=True)
class _OpenPage:
    """What a page says of itself. Any region is safe to draw, since it is given only what the seat may know."""

    regions: Sequence[tuple[str, tuple[tuple[str, Argument], ...]]] = ()
    reads: Sequence[str] = ()
    """The kinds that the rest of it read."""
    stamp: str = ""


class _Shared:
    """By all the streams of one table."""

    def __init__(self, room: Room) -> None:
        self.drawing = asyncio.Lock()
        self.action_of = partial(action_of, room.game.record)


class _Feed:
    def __init__(self, visitor: Visitor, page: str, cards: bool) -> None:
        try:
            self._page: _OpenPage = adapter(_OpenPage).validate_json(page)
        except ValidationError:
            raise BadInput("this page is out of date: reload it") from None
        self._visitor = visitor
        self._with_cards = cards
        self._canvas = canvas_for(visitor, (Region(*each) for each in self._page.regions[:_MOST_REGIONS]))
        self._begun = False
        self._root = ""
        self._shared = visitor.room.shared(_Shared)

    async def in_turn(self, updates: AsyncGenerator[Update]) -> AsyncGenerator[Update]:
        """Pages that may need drawing take turns, and requests are let in between them."""
        async with aclosing(updates):
            async for update in updates:
                if update.changed and self._canvas.reads(update.kinds):
                    async with self._shared.drawing:
                        await asyncio.sleep(0)
                yield update

    def news(self, update: Update) -> bytes:
        """JSON, joined from parts that are made once for every phone."""
        visitor = self._visitor
        seen = visitor.room.game.sight(visitor.seat, visitor.acting_for)
        kinds = {*update.kinds, ENTRIES, MARKS, PRESENCE, *[SELF] * (Seat.kind in update.kinds)}
        parts = [b'"reset":true'] if update.reset else self._cards(seen, update.entries)
        if update.reset or self._canvas.reads(kinds):
            parts += self._regions(seen, kinds if self._begun and not update.reset else None)
        if not self._begun or update.reset or not kinds.isdisjoint(self._page.reads):
            before, self._root = self._root, root_stamp(visitor, seen, self._page.reads)
            parts += [b'"root":"%s"' % self._root.encode()] * (self._root != before)
        self._begun = True
        return b"{%s}" % b",".join(parts)

    def _regions(self, seen: VisibleState, kinds: set[str] | None) -> list[bytes]:
        try:
            changed = self._canvas.refresh(seen, kinds)
        except TemplateError as error:
            if self._begun:
                raise
            raise BadInput("this page is out of date: reload it") from error
        if not changed or (not self._begun and self._canvas.stamp == self._page.stamp):
            return []
        regions = b",".join(b'"%s":%s' % (id.encode(), each.json) for id, each in changed.items())
        return [b'"regions":{%s},"stamp":"%s"' % (regions, self._canvas.stamp.encode())]

    def _cards(self, seen: VisibleState, told: Sequence[Told]) -> list[bytes]:
        if not (told and self._with_cards):
            return []
        latest = {each.entry.action or each.entry.id: each for each in reversed(told)}
        new = [each.rendered(self._shared.action_of) for each in reversed(latest.values())]
        record = self._visitor.room.game.record
        about = (said.entry for each in told for id in each.entry.about if (said := record.said(id)))
        amended = map(self._shared.action_of, {entry.action or entry.id: entry for entry in about}.values())
        drawn = [filter(None, (card_for(self._visitor, seen, each) for each in group)) for group in (new, amended)]
        return [b'"cards":[%s],"amended":[%s]' % tuple(b",".join(card.json for card in cards) for cards in drawn)]


async def _feed(visitor: Admitted, page: str = "{}", cards: bool = False) -> _Feed:
    return _Feed(visitor, page, cards)


Feed = Annotated[_Feed, Depends(_feed)]


@router.get("/stream")
async def stream(visitor: Admitted, feed: Feed, after: str = "") -> Response:
    updates = feed.in_turn(visitor.room.follow(visitor.token, after, presence=True))
    return live(updates, lambda update: event(update, feed.news(update)))


@router.get("/news")
async def news(visitor: Admitted, feed: Feed, after: str = "") -> Response:
    try:
        since = visitor.room.game.page(visitor.seen, size=BACKLOG, after=after)
        update = Update([Told(entry) for entry in since.entries], after, reset=since.more, changed=True)
    except NoSuchEntry:
        update = Update([], after, reset=True, changed=True)
    return Response(feed.news(update), media_type="application/json")
