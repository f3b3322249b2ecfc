"""The record as cards: one for each action, where its latest entry stands."""

import json
from collections import OrderedDict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from rulekeeper.engine.words import listed
from rulekeeper.host.record import Record
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Said
from rulekeeper.table.moves.amending import may_ask_to_mend
from rulekeeper.table.moves.seating import Joined
from rulekeeper.table.seats import Seat
from rulekeeper.table.visible import VisibleState
from rulekeeper.web.pages.rendering import draw
from rulekeeper.web.pages.visitor import Visitor

_KEPT = 512


@dataclass(frozen=True)
class DrawnCard:
    html: Markup

    @cached_property
    def json(self) -> bytes:
        return json.dumps(self.html).encode()


_drawn: OrderedDict[Hashable, DrawnCard] = OrderedDict()


def action_of(record: Record, entry: Entry) -> list[Said]:
    """All its entries, secret ones too."""
    return record.said_in(entry.action) if entry.action else list(filter(None, [record.said(entry.id)]))


def card_for(visitor: Visitor, seen: VisibleState, action: Iterable[Said]) -> DrawnCard | None:
    """Drawn once for all who see the same of it."""
    if not (entries := [said.entry for said in action if seen.sees(said.audience)]):
        return None
    may_amend = seen.is_gm
    amendable = tuple(each.id for each in entries if may_amend or (each.test and may_ask_to_mend(seen, each)))
    marks = [(each.id, each.voided, each.corrected, each.revealed) for each in entries]
    if (key := (visitor.base, visitor.acting_for, may_amend, amendable, *marks)) not in _drawn:
        standing = [each for each in entries if not each.voided]
        run = standing[-1:] if entries[0].alone else []
        pages = visitor.assets.of_test(entries[-1].test.name if entries[-1].test else "").pages
        context = {
            "entries": entries,
            "gist": run or pages.gist(standing or entries) or entries[-1:],
            "newcomers": _newcomers(seen, entries),
            "undo": next((each for each in run or standing if each.voidable and may_amend), None),
            "amendable": amendable,
            "url": visitor.url,
        }
        _drawn[key] = DrawnCard(draw("card.html", visitor.assets, **context))
        if len(_drawn) > _KEPT:
            _drawn.popitem(last=False)
    return _drawn[key]


def cards_among(visitor: Visitor, entries: Sequence[Entry]) -> list[Markup]:
    """The newest first. An action that goes on beyond these entries has its card further up."""
    cards, ids = [], {entry.id for entry in entries}
    for entry in {each.action or each.id: each for each in reversed(entries)}.values():
        action = [said for said in action_of(visitor.room.game.record, entry) if visitor.seen.sees(said.audience)]
        if action[-1].entry.id in ids and (card := card_for(visitor, visitor.seen, action)):
            cards.append(card.html)
    return cards


def _newcomers(seen: VisibleState, entries: Sequence[Entry]) -> str:
    """The names in a run of arrivals."""
    seats = [seen.find(Seat, joined.seat) for entry in entries if (joined := entry.fact(Joined))]
    return listed(seat.name for seat in seats if seat) if len(seats) == len(entries) > 1 else ""
