"""One command being decided. It sees the whole table, changes none of it, and gathers events."""

from base64 import b32encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from hashlib import blake2b
from itertools import count
from typing import Any

from rulekeeper.engine.draws import Draw
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.words import listed
from rulekeeper.table.audience import EVERYONE, GM, PUBLIC, Audience
from rulekeeper.table.entries import Entry, TestRecord
from rulekeeper.table.events import Changed, Deed, Event, Mark, Marked, Past, Said
from rulekeeper.table.pieces import P, Piece, Pieces, Placed
from rulekeeper.table.seats import Group, Role, Seat, Settings, has_gm
from rulekeeper.table.sight import Sight
from rulekeeper.table.state import Table


@dataclass(frozen=True)
class Moment:
    """What the host hands a command from the world outside."""

    now: datetime
    draw: Draw
    past: Past
    mint: str
    """Unguessable, and unique to the command. New ids come from it, so that they count nothing."""


@dataclass
class _Deed:
    undoable: bool
    events: list[Event] = field(default_factory=list)

    def sealed(self) -> Deed:
        voidable = self.undoable or all(isinstance(event, Said) for event in self.events)
        return [
            Said(replace(event.entry, voidable=True), event.audience) if voidable and isinstance(event, Said) else event
            for event in self.events
        ]


class Turn(Pieces):
    """`sight` is that of the seat making the move, as the move began; the host's own turns have the projector's."""

    def __init__(self, table: Table, sight: Sight, moment: Moment, *, undoable: bool = False) -> None:
        self.rulebook = table.rulebook
        self.play = table.play
        self.sight = sight
        self.seat = sight.seat
        self.now = moment.now
        self.draw = moment.draw
        self.past = moment.past
        self._table = table
        self._mint = moment.mint
        self._minted: dict[str, count[int]] = {}
        self._changes: dict[str, dict[str, Placed | None]] = {}
        self._deeds = [_Deed(undoable)]

    @property
    def rules(self) -> HouseRules:
        return self.get(Settings).rules

    @property
    def deeds(self) -> list[Deed]:
        return [deed.sealed() for deed in self._deeds if deed.events]

    def placed(self, kind: str, id: str) -> Placed | None:
        changes = self._changes.get(kind, {})
        return changes[id] if id in changes else self._table.placed(kind, id)

    def every(self, kind: str) -> Iterable[Placed]:
        if kind not in self._changes:
            return self._table.every(kind)
        before = {placed.piece.id: placed for placed in self._table.every(kind)}
        return filter(None, {**before, **self._changes[kind]}.values())

    def new_id(self, series: str = "") -> str:
        """An opaque id. Each series is counted apart, so that one's ids do not depend on secrets in another."""
        number = next(self._minted.setdefault(series, count()))
        return b32encode(blake2b(f"{self._mint}:{series}:{number}".encode(), digest_size=10).digest()).decode().lower()

    def begin_deed(self, *, undoable: bool = True) -> None:
        """What follows is voided apart from what went before."""
        self._deeds.append(_Deed(undoable))

    def put(self, piece: P, audience: Audience | None = None) -> P:
        """Put a piece down, or replace the one with its id. A replacement keeps its audience unless given another."""
        self.change(
            Changed(piece.kind, piece.id, Placed(piece, self.audience_of(piece) if audience is None else audience))
        )
        return piece

    def drop(self, piece: Piece) -> None:
        self.change(Changed(piece.kind, piece.id, None))

    def change(self, change: Changed) -> None:
        # A change to nothing would wake its audience, and tell them that something had happened out of sight.
        if change.placed != self.placed(change.kind, change.id):
            self._changes.setdefault(change.kind, {})[change.id] = change.placed
            self._deeds[-1].events.append(change)

    def say(
        self,
        kind: str,
        text: str,
        audience: Audience = PUBLIC,
        *,
        lines: Sequence[str] = (),
        test: TestRecord | None = None,
        drawn: Sequence[TestRecord] = (),
        data: Mapping[str, Any] | None = None,
        about: Sequence[str] = (),
        signed: bool = True,
    ) -> Entry:
        """Write an entry. `text` is one sentence that stands by itself, and `lines` go beneath it.

        What follows from the rules, whoever's move set it off, is not `signed`.
        """
        entry = Entry(
            id=self.new_id(" ".join(["entry", *sorted(audience)])),
            at=self.now,
            kind=kind,
            by=self.seat.name if signed and self.seat.id else "",
            through=self.sight.through.name if signed and self.sight.through else "",
            text=text,
            lines=tuple(filter(None, lines)),
            seen_by=self.who_sees(audience),
            test=test,
            drawn=tuple(drawn),
            data=data or {},
            about=tuple(about),
        )
        self._deeds[-1].events.append(Said(entry, audience))
        return entry

    def mark(self, entry: str, mark: Mark, text: str) -> None:
        self._deeds[-1].events.append(Marked(entry, mark, text))

    def who_sees(self, audience: Audience) -> str:
        if EVERYONE in audience:
            return ""
        kinds: dict[str, type[Seat | Group]] = {"seat": Seat, "group": Group}
        readers = [reader.partition(":") for reader in audience - {GM}]
        named = [found for kind, _, id in readers if (found := self.find(kinds[kind], id))]
        gm = [f"the {self.rulebook.gm}"] if GM in audience and (has_gm(self) or not named) else []
        names = sorted({each.name for each in named if not (gm and isinstance(each, Seat) and each.role is Role.GM)})
        return f"only {listed([*names, *gm])}"
