"""One drawing of a page at a table. Templates know it as `page`; docs/pages.md lists what they may use."""

import secrets
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Protocol
from urllib.parse import quote, urlencode
from zlib import crc32

from fastapi import Response
from markupsafe import Markup

from rulekeeper.engine.test import Test
from rulekeeper.engine.words import listed
from rulekeeper.host.knocks import Knock
from rulekeeper.rulebooks.pages import Screen
from rulekeeper.table.audience import EVERYONE, GM
from rulekeeper.table.counters import Counter
from rulekeeper.table.fields import Field
from rulekeeper.table.open_tests import Prompt
from rulekeeper.table.seats import Seat
from rulekeeper.table.view import Offered, View, build_view
from rulekeeper.web.pages.redraws import MERGE
from rulekeeper.web.pages.rendering import draw, render
from rulekeeper.web.pages.visitor import Visitor


class _Thing(Protocol):
    @property
    def id(self) -> str: ...


class Page:
    def __init__(self, visitor: Visitor) -> None:
        self._visitor = visitor
        self._sight = sight = visitor.sight
        self._placed: set[tuple[type, str]] = set()
        self._keys: dict[str, int] = {}
        self.url = visitor.url
        self.base = visitor.base
        self.look = visitor.look
        self.is_gm = sight.is_gm
        self.projector = visitor.seat is None
        self.gm = sight.rulebook.gm
        self.merging = MERGE in visitor.request.headers
        self.minds_table = sight.is_gm or sight.through is not None
        """Whether a GM is looking, even if for another seat."""
        query = visitor.request.url.query
        self.here = quote(visitor.request.scope["path"]) + (f"?{query}" if query else "")
        self.back = self.here
        """Where to be once an offer has been sent."""

    def render(self, template: str, status: int = 200, /, **context: Any) -> Response:
        shared = {"look": self.look, "page": self, "view": self.view, "picture": self.view.picture}
        return render(self._visitor.request, template, status, **{**context, **shared})

    @cached_property
    def view(self) -> View:
        return build_view(self._sight, self._visitor.room.game.page(self._sight))

    @cached_property
    def action(self) -> str:
        """Where offers are sent. With no script, `once` makes a second tap the same command."""
        return self.url("/do", once=secrets.token_hex(8), back=self.back)

    def offers(self, move: str | Sequence[str] | None = None, subject: str | None = None) -> list[Offered]:
        moves = [move] if isinstance(move, str) else move
        among = self.view.offers if subject is None else self._by_subject.get(subject, ())
        return [offer for offer in among if moves is None or offer.move in moves]

    def offer(self, move: str | Sequence[str], subject: str | None = None) -> Offered | None:
        return next(iter(self.offers(move, subject)), None)

    def unplaced(self, move: str | Sequence[str] | None = None, subject: str | None = None) -> list[Offered]:
        return self.left(self.offers(move, subject))

    @staticmethod
    def field(offer: Offered | None, name: str) -> Field | None:
        return next((field for field in offer.fields if field.name == name), None) if offer else None

    def prompts(self, about: str) -> list[Prompt]:
        return [prompt for prompt in self.view.prompts if about == prompt.id or about in prompt.about]

    def place(self, thing: _Thing | None) -> str:
        if thing:
            self._placed.add((type(thing), thing.id))
        return ""

    def left(self, things: Iterable[Any]) -> list[Any]:
        """Those that have not been placed."""
        return [thing for thing in things if (type(thing), thing.id) not in self._placed]

    def key(self, *parts: str) -> str:
        """Tells a form from all others on the page, and stays the same from one drawing to the next."""
        name = ":".join(parts)
        self._keys[name] = self._keys.get(name, 0) + 1
        return f"{name}:{self._keys[name]}"

    def screen(self, name: str, /, **query: object) -> str:
        return self.url(f"/screens/{quote(name)}", **query)

    def form_url(self, offer: Offered, values: dict[str, object], fixed: Sequence[str]) -> str:
        preset = urlencode({name: value for name, value in values.items() if value is not None}, doseq=True)
        return self.url("/form", offer=offer.id, preset=preset or None, fixed=list(fixed) or None, back=self.back)

    @staticmethod
    def fingerprint(offer: Offered) -> str:
        """Changes when its form does."""
        return str(crc32(repr(offer.fields).encode(errors="replace")))

    def draw_prompt(self, prompt: Prompt) -> Markup:
        """The rulebook's own part of an open test's card."""
        if not (template := self.look.pages.prompt):
            return Markup()
        return draw(template, self.look, page=self, view=self.view, picture=self.view.picture, prompt=prompt)

    def seen_by(self, counter: Counter) -> str:
        audience = self._sight.audience_of(counter)
        if EVERYONE in audience:
            return ""
        owner = [counter.owner.name] if counter.owner and counter.owner.reader in audience else []
        return f"only {listed([*owner, *([f'the {self.gm}'] if GM in audience else [])])}"

    @property
    def screens(self) -> list[Screen]:
        return [screen for screen in self.look.pages.screens if screen.listed(self._sight)]

    def test(self, name: str) -> type[Test[Any]] | None:
        return next((test for test in self.look.rulebook.tests if test.name == name), None)

    @property
    def wanted(self) -> list[str]:
        """What the game is waiting for from this seat, in a form that stays the same through the steps of a test."""
        return sorted({offer.subject or offer.move for offer in self.view.offers if offer.wanted})

    def is_wanted(self, subject: str) -> bool:
        return any(offer.wanted for offer in self.offers(subject=subject))

    def menus(self) -> dict[str, list[Offered]]:
        """The offers that are left, under their headings."""
        menus: dict[str, list[Offered]] = {}
        for offer in self.unplaced():
            menus.setdefault(offer.menu or "Moves", []).append(offer)
        return menus

    @cached_property
    def connected(self) -> set[str]:
        return set(self._visitor.room.connected(self._visitor.seat))

    @cached_property
    def awaited(self) -> set[str]:
        return self._visitor.room.awaited(self._visitor.seat)

    @property
    def knocks(self) -> list[tuple[Knock, Seat]]:
        waiting = self._visitor.room.waiting_knocks(self._visitor.seat) if self.minds_table else []
        return [(knock, self._sight.get(Seat, knock.seat)) for knock in waiting]

    @cached_property
    def _by_subject(self) -> dict[str, list[Offered]]:
        found: dict[str, list[Offered]] = {}
        for offer in self.view.offers:
            found.setdefault(offer.subject, []).append(offer)
        return found
