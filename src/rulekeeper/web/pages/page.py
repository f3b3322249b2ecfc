"""One drawing of a page at a table, or of a region. Templates know it as `page`: see docs/reference/pages.md."""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from rulekeeper.engine.test import Test
from rulekeeper.features.pages import Screen
from rulekeeper.host.plays import COMMON_MOVES
from rulekeeper.host.rejoin_requests import RejoinRequest
from rulekeeper.host.room import Room
from rulekeeper.table.audience import Reader
from rulekeeper.table.fields import Field
from rulekeeper.table.memo import Memo
from rulekeeper.table.offers import OpenOffer, offers
from rulekeeper.table.open_tests import Prompt
from rulekeeper.table.prompts import as_known
from rulekeeper.table.seats import Seat, Settings, seated
from rulekeeper.table.visible import VisibleState, version
from rulekeeper.web import RULE
from rulekeeper.web.hosting import host_of
from rulekeeper.web.pages.regions import Argument, Canvas, DrawnRegion, Region, digest
from rulekeeper.web.pages.rendering import draw, draw_page
from rulekeeper.web.pages.visitor import Visitor

MERGE = "rulekeeper-merge"
"""The header with which a page asks for itself again. It has its record already."""
PRESENCE = "presence"
"""Stands among the kinds of piece for who is connected, awaited or asking to be let in."""
_ONCE = 'name="_once" value="'
_LIVE = 'data-live-page="'


class Page:
    """With `seen`, it is a region's, and knows nothing of the request but the table and any seat that is acted for."""

    def __init__(self, visitor: Visitor, seen: VisibleState | None = None) -> None:
        self._visitor = visitor
        self._keys: dict[str, int] = {}
        self._offers: dict[object, list[OpenOffer]] = {}
        self.regions: list[Region] = []
        self.seen = seen or visitor.seen.afresh()
        self.view = TableSeen(self.seen, visitor)
        self.url = visitor.url
        self.base = visitor.base
        self.table_id = visitor.room.id
        self.assets = visitor.assets
        self.gm = self.seen.rulebook.gm
        self.merging = not seen and MERGE in visitor.request.headers
        query = visitor.request.url.query
        self.here = self.url() if seen else quote(visitor.request.scope["path"]) + (f"?{query}" if query else "")
        self.back = ""
        """Where to be once an offer has been sent, if not here."""

    def render(self, template: str, status: int = 200, /, **context: Any) -> Response:
        html = draw_page(self._visitor.request, template, **self._context | context)
        canvas = canvas_for(self._visitor, self.regions)
        canvas.refresh(self.seen.afresh())
        reads = sorted({kind for _, kind, _ in self.seen.trace})
        live = {"regions": [[each.template, each.arguments] for each in self.regions], "reads": reads}
        stamps = {"stamp": canvas.stamp, "root": root_stamp(self._visitor, self.seen, reads)}
        html = canvas.filled(html).replace(_LIVE, _LIVE + str(Markup.escape(json.dumps(live | stamps))), 1)
        # With no script, this makes a second tap the same command.
        return HTMLResponse(html.replace(_ONCE, _ONCE + secrets.token_hex(8)), status)

    def draw(self, template: str, /, **context: Any) -> Markup:
        return draw(template, **self._context | context)

    @property
    def _context(self) -> dict[str, Any]:
        return {
            "assets": self.assets,
            "page": self,
            "seen": self.seen,
            "view": self.view,
            "views": self.assets.pages.views,
        }

    def region(self, template: str, /, **arguments: Argument) -> Markup:
        self.regions.append(region := Region(template, tuple(arguments.items())))
        return region.slot()

    # Who is looking

    @property
    def is_gm(self) -> bool:
        return self.seen.is_gm

    @property
    def projector(self) -> bool:
        return self.seen.is_projector

    @property
    def minds_table(self) -> bool:
        """Whether a GM is looking, even if for another seat."""
        return self.seen.is_gm or self.seen.through is not None

    @property
    def screens(self) -> list[Screen]:
        return [screen for screen in self.assets.pages.screens if screen.listed(self.seen)]

    @property
    def odds_url(self) -> str:
        """The odds page, under this table's house rules."""
        rules, book = self.seen.rules, self.seen.rulebook
        settings = {
            RULE + each.name: each.kind.write(each.setting(rules)) for each in book.switches if each.name in rules
        }
        return f"/odds/{book.name}" + f"?{urlencode(settings)}" * bool(settings)

    @property
    def discord_id(self) -> str | None:
        """The seat's own; None if the table's news goes to no Discord channel. It is not for a region."""
        own = host_of(self._visitor.request).notifications.subscriptions.get(self.table_id)
        used = own and any(each.service.is_discord for each in own.recipients)
        return own.discord_ids.get(self.seen.seat.id, "") if own and used else None

    def has(self, feature: ModuleType) -> bool:
        return feature in self._visitor.room.game.play.parts

    def screen(self, name: str, /, **query: object) -> str:
        return self.url(f"/screens/{quote(name)}", **query)

    # Offers

    def offers(self, move: str | Sequence[str] | None = None, subject: str | None = None) -> list[OpenOffer]:
        moves = (move,) if isinstance(move, str) else None if move is None else tuple(move)
        if (moves, subject) not in self._offers:
            self._offers[moves, subject] = list(offers(self._visitor.room.game.play, self.seen, moves, subject))
        return self._offers[moves, subject]

    def offer(self, move: str | Sequence[str], subject: str | None = None) -> OpenOffer | None:
        return next(iter(self.offers(move, subject)), None)

    def wanted_offers(self, subject: str | None = None) -> list[OpenOffer]:
        return list(offers(self._visitor.room.game.play, self.seen, None, subject, wanted=True))

    def is_wanted(self, subject: str) -> bool:
        return bool(self.wanted_offers(subject))

    def menus(self) -> dict[str, list[OpenOffer]]:
        """The offers that no page draws beside their subjects, under their headings. The game's own come first."""
        pages, play = self.assets.pages, self._visitor.room.game.play
        drawn = bool(pages.table)
        names = [name for name, classes in play.moves.items() if any(each.spec.listed or not drawn for each in classes)]
        names.sort(key=lambda name: name in COMMON_MOVES)
        menus: dict[str, list[OpenOffer]] = {}
        for offer in self.offers([name for name in names if name not in pages.unlisted]):
            if offer.listed or not (drawn or offer.move in COMMON_MOVES):
                menus.setdefault(offer.menu or "Moves", []).append(offer)
        return menus

    @staticmethod
    def field(offer: OpenOffer | None, name: str) -> Field | None:
        return next((field for field in offer.fields if field.name == name), None) if offer else None

    def own_form(self, offer: OpenOffer, values: Mapping[str, object] | None = None) -> Markup:
        """Nothing, unless the move's rulebook draws its form itself."""
        for assets in self.assets.with_dice:
            if template := assets.pages.forms.get(offer.move):
                return self.draw(template, assets=assets, views=assets.pages.views, offer=offer, values=values or {})
        return Markup()

    def form_url(self, offer: OpenOffer, values: dict[str, object], fixed: Sequence[str]) -> str:
        preset = urlencode({name: value for name, value in values.items() if value is not None}, doseq=True)
        return self.url("/form", offer=offer.id, preset=preset or None, fixed=list(fixed) or None)

    def key(self, *parts: str) -> str:
        """Tells a form from all others in its region, and stays the same from one drawing to the next."""
        name = ":".join(parts)
        self._keys[name] = self._keys.get(name, 0) + 1
        return f"{name}:{self._keys[name]}"

    # Tests

    def prompt(self, id: str) -> Prompt | None:
        return as_known(self.seen, prompt) if (prompt := self.seen.find(Prompt, id)) else None

    def prompts(self, about: str | None = "") -> list[Prompt]:
        """The open tests that have this id, or are about it. With "", those that are about nothing; with None, all."""
        every = self.seen.all(Prompt)
        found = (each for each in every if about is None or about == each.id or about in (each.about or [""]))
        return [as_known(self.seen, each) for each in found]

    @property
    def prompts_for_seat(self) -> set[str]:
        """The ids of those that wait for this seat."""
        return {
            each.id for each in self.seen.all(Prompt) if any(self.seen.is_(party.reader) for party in each.waiting_for)
        }

    def test(self, name: str) -> type[Test[Any]] | None:
        return next((test for test in self.assets.rulebook.tests if test.name == name), None)

    def is_away(self, reader: Reader) -> bool:
        """Whether a seat's phone is out of reach, for those who are waiting on it."""
        return self.seen.probe(_is_away, PRESENCE, (self._visitor.room, reader))

    # For whoever minds the table

    @property
    def connected(self) -> frozenset[str]:
        return self.seen.probe(_connected, PRESENCE, self._visitor.room)

    @property
    def awaited(self) -> frozenset[str]:
        return self.seen.probe(_awaited, PRESENCE, self._visitor.room)

    @property
    def knocks(self) -> list[tuple[RejoinRequest, Seat]]:
        waiting = self.seen.probe(_knocks, PRESENCE, self._visitor.room) if self.minds_table else []
        return [(knock, self.seen.get(Seat, knock.seat)) for knock in waiting]


class TableSeen:
    """What templates know as `view`. Each part is read only when it is wanted."""

    def __init__(self, seen: VisibleState, visitor: Visitor) -> None:
        self._seen = seen
        self._visitor = visitor
        self.through = seen.through
        self.rulebook = seen.rulebook.name

    @property
    def name(self) -> str:
        return self._seen.get(Settings).name

    @property
    def joining(self) -> bool:
        return self._seen.get(Settings).joining

    @property
    def seat(self) -> Seat:
        return self._seen.seat

    @property
    def seats(self) -> list[Seat]:
        return seated(self._seen)


def _drawings(_: Room) -> Memo[DrawnRegion]:
    return Memo()


def canvas_for(visitor: Visitor, regions: Iterable[Region]) -> Canvas:
    def draw_region(region: Region, seen: VisibleState) -> DrawnRegion:
        page = Page(visitor, seen)
        return DrawnRegion(str(page.draw(region.template, **dict(region.arguments))), page.regions)

    through = visitor.seen.through
    frame = visitor.base, through and (through, visitor.acting_for)
    return Canvas(visitor.room.shared(_drawings), frame, draw_region, regions)


def root_stamp(visitor: Visitor, seen: VisibleState, reads: Sequence[str]) -> str:
    """Differs whenever the part of a page that is in no region may. It counts nothing that is secret."""
    minding = PRESENCE in reads and (seen.is_gm or seen.through)
    presence = [sorted(map(repr, probe(seen, PRESENCE, visitor.room))) for probe in (_connected, _knocks) if minding]
    counts = [version(seen, kind) for kind in reads]
    return digest([visitor.room.opening, seen.seat, sorted(seen.readers), presence, counts])


def _minder(seen: VisibleState) -> str:
    return (seen.through or seen.afresh().seat).id


def _connected(seen: VisibleState, _: str, room: Room) -> frozenset[str]:
    return frozenset(room.connected(_minder(seen)) if seen.through or seen.is_gm else ())


def _is_away(seen: VisibleState, _: str, asked: tuple[Room, Reader]) -> bool:
    room, reader = asked
    return any(seat.reader == reader and not room.is_connected(seat.id) for seat in seated(seen.afresh()))


def _awaited(seen: VisibleState, _: str, room: Room) -> frozenset[str]:
    return frozenset(room.awaited(_minder(seen)) if seen.through or seen.is_gm else ())


def _knocks(seen: VisibleState, _: str, room: Room) -> list[RejoinRequest]:
    return room.waiting_to_rejoin(_minder(seen)) if seen.through or seen.is_gm else []
