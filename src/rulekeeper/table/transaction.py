"""One command being decided. It sees the whole table, changes none of it, and gathers events."""

from base64 import b32encode
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from hashlib import blake2b
from typing import Any, Generic, TypeVar

from rulekeeper.engine.draws import Draw
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.words import listed
from rulekeeper.table.audience import EVERYONE, GM, PUBLIC, Audience
from rulekeeper.table.entries import Entry, Fact, TestRecord
from rulekeeper.table.events import Changed, Changeset, Event, Heading, Key, Mark, Marked, Ordered, Position, Said
from rulekeeper.table.pieces import P, Piece, Pieces, Placed
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Group, Role, Seat, has_gm, house_rules
from rulekeeper.table.state import Table
from rulekeeper.table.values import plain
from rulekeeper.table.visible import VisibleState

E = TypeVar("E")


@dataclass(frozen=True)
class Hook(Generic[E]):
    """What follows an event, within the same command. With a `name`, it follows only one that asked for it by that."""

    events: tuple[type[E], ...]
    run: Callable[["Transaction", E], object]
    name: str = ""


def on(*events: type[E], name: str = "") -> Callable[[Callable[["Transaction", E], object]], Hook[E]]:
    """Declare a hook. An event is the class of a fact, or of anything else that is given to `Transaction.emit`."""
    return lambda run: Hook(events, run, name)


@dataclass(frozen=True)
class Context:
    """What the host hands a command."""

    now: datetime
    draw: Draw
    mint: str
    """Unguessable, and unique to the command. New ids come from it, so that they count nothing."""
    kinds: Mapping[str, type[Piece]]
    hooks: Sequence[Hook[Any]]
    played: datetime | None = None
    """When the move was made, if it had to wait for a signal."""


@dataclass
class _Draft:
    heading: Heading
    events: list[Event] = field(default_factory=list)
    made: list[str] = field(default_factory=list)
    relies: dict[Key, None] = field(default_factory=dict)

    def sealed(self) -> Changeset:
        if len(self.events) == 1 and isinstance(self.events[0], Said) and not self.relies:
            return self.events
        return [replace(self.heading, made=tuple(self.made), relies=tuple(self.relies)), *self.events]


class Transaction(Pieces):
    """`seen` is what the seat making the move knew as it began; in the host's own, what everyone knew."""

    def __init__(self, table: Table, seen: VisibleState, context: Context, label: str = "") -> None:
        self.rulebook = table.rulebook
        self.past = table.past
        self.seen = seen
        self.seat = seen.seat
        self.now = context.now
        self.played = context.played
        self.draw = context.draw
        self.kinds = context.kinds
        self.renamed = False
        """Whether any party may have a new name."""
        self.thrown: set[str] = set()
        """The names of the throws that it has drawn in passing."""
        self._table = table
        self._earlier: dict[str, list[Entry]] = {}
        self._context = context
        self._label = label
        self._series: Counter[str] = Counter()
        self._minted: set[str] = set()
        self._changes: dict[str, dict[str, Placed | None]] = {}
        self._orders: dict[str, tuple[str, ...]] = {}
        self._added: Counter[str] = Counter()
        self._marks: dict[str, dict[str, Any]] = {}
        self._drafts: list[_Draft] = []
        self.begin_action()

    @property
    def rules(self) -> HouseRules:
        return house_rules(self)

    @property
    def changesets(self) -> list[Changeset]:
        return [draft.sealed() for draft in self._drafts if draft.events]

    def placed(self, kind: str, id: str) -> Placed | None:
        changes = self._changes.get(kind, {})
        return changes[id] if id in changes else self._table.placed(kind, id)

    def every(self, kind: str) -> Iterable[Placed]:
        if kind not in self._changes:
            return self._table.every(kind)
        before = {placed.piece.id: placed for placed in self._table.every(kind)}
        return filter(None, {**dict.fromkeys(self._orders.get(kind, ())), **before, **self._changes[kind]}.values())

    def new_id(self, series: str = "") -> str:
        """An opaque id. Each series is counted apart, so that one's ids do not depend on secrets in another."""
        seed = f"{self._context.mint}:{series}:{self._series[series]}"
        self._series[series] += 1
        self._minted.add(id := b32encode(blake2b(seed.encode(), digest_size=10).digest()).decode().lower())
        return id

    # Actions

    @property
    def action(self) -> str:
        """The action that changes now belong to: what Undo takes back as one, and the record shows as one card."""
        return self._drafts[-1].heading.action

    def begin_action(self, id: str = "") -> str:
        """What follows belongs to this action, which may be under way already; with no `id`, to a new one."""
        self.begin_changeset(id or self.new_id("action"))
        return self.action

    def begin_changeset(self, action: str = "", *, undoes: Sequence[Position] = (), final: bool = False) -> None:
        self._drafts.append(_Draft(Heading(action or self.action, self._label, undoes=tuple(undoes), final=final)))

    def rely_on(self, *pieces: Piece) -> None:
        """This would make no sense without these as they stand: to undo what made them so is to undo this too."""
        self._drafts[-1].relies.update(dict.fromkeys((piece.kind, piece.id) for piece in pieces))

    # Pieces

    def put(self, piece: P, audience: Audience | None = None) -> P:
        """Put a piece down, or replace the one with its id. A replacement keeps its audience unless given another."""
        if self.kinds.get(piece.kind) is not type(piece):
            raise TypeError(f"{type(piece).__name__} is not declared in any of the game's parts")
        if self.placed(piece.kind, piece.id) is None:
            self._make_room_for(piece)
        if audience is None and (audience := piece.known_to()) is None:
            audience = self.audience_of(piece)
        self.change(Changed(piece.kind, piece.id, Placed(piece, audience)))
        return piece

    def drop(self, *pieces: Piece | None) -> None:
        for piece in filter(None, pieces):
            self.change(Changed(piece.kind, piece.id, None))

    def tidy(self, *pieces: Piece | None) -> None:
        """Drop what is merely finished with, so that whatever made it can be undone without undoing this."""
        for piece in filter(None, pieces):
            self.change(Changed(piece.kind, piece.id, None, tidied=True))

    def change(self, change: Changed) -> None:
        # A change to nothing would wake its audience, and tell them that something had happened out of sight.
        if change.placed != (old := self.placed(change.kind, change.id)):
            self._changes.setdefault(change.kind, {})[change.id] = change.placed
            self._added[change.kind] += bool(change.placed) - bool(old)
            self._drafts[-1].events.append(change)
            parties = [placed.piece.as_party() if placed else None for placed in (old, change.placed)]
            self.renamed |= parties[0] != parties[1] and change.id not in self._minted

    def reorder(self, kind: str, ids: Iterable[str]) -> None:
        self._orders[kind] = tuple(ids)
        self._drafts[-1].events.append(Ordered(kind, self._orders[kind]))

    def _make_room_for(self, piece: Piece) -> None:
        if piece.spec.limit:
            most, plural = piece.spec.limit
            if self._table.count(piece.kind) + self._added[piece.kind] >= most:
                raise Refused(f"that would be too many {plural}: the limit for one table is {most:,}")
        if piece.id in self._minted:
            self._drafts[-1].made.append(piece.id)

    # Entries

    def log(
        self,
        fact: Fact,
        audience: Audience = PUBLIC,
        *,
        drawn: Sequence[TestRecord] = (),
        signed: bool = True,
        alone: bool = False,
    ) -> Entry:
        """Write a fact in the record, and run the hooks that are on it. The options are those of an `Entry`."""
        words = fact.kind, fact.headline(self), audience, fact.details(self)
        entry = self.write(*words, signed=signed, drawn=tuple(drawn), alone=alone, data=plain(fact))
        self.emit(fact)
        return entry

    def say(
        self,
        kind: str,
        text: str,
        audience: Audience = PUBLIC,
        *,
        lines: Sequence[str] = (),
        drawn: Sequence[TestRecord] = (),
        signed: bool = True,
    ) -> Entry:
        """Write news that only people will read. What follows from the rules, whoever set it off, is not `signed`."""
        return self.write(kind, text, audience, lines, signed=signed, drawn=tuple(drawn))

    def write(
        self, kind: str, text: str, audience: Audience, lines: Sequence[str], *, signed: bool = True, **more: Any
    ) -> Entry:
        """`more` holds other fields of the entry."""
        heading = self._drafts[-1].heading
        entry = Entry(
            id=self.new_id(" ".join(["entry", *sorted(audience)])),
            at=self.now,
            played=self.played,
            kind=kind,
            by=self.seat.name if signed and self.seat.id else "",
            through=self.seen.through.name if signed and self.seen.through else "",
            text=text,
            lines=tuple(filter(None, lines)),
            seen_by=self.who_sees(audience),
            action=heading.action,
            voidable=not (heading.final or heading.undoes),
            **more,
        )
        self._drafts[-1].events.append(Said(entry, audience))
        return entry

    def mark(self, entry: str, mark: Mark, text: str) -> None:
        self._marks.setdefault(entry, {})[mark] = text
        self._drafts[-1].events.append(Marked(entry, mark, text))

    def as_marked(self, entry: Entry) -> Entry:
        """An entry from the record, with the marks that this command has made."""
        return replace(entry, **self._marks[entry.id]) if entry.id in self._marks else entry

    def entries_in(self, action: str) -> list[Entry]:
        """Those that earlier commands wrote."""
        if action not in self._earlier:
            self._earlier[action] = [said.entry for said in self.past.said_in(action)]
        return list(map(self.as_marked, self._earlier[action]))

    def who_sees(self, audience: Audience) -> str:
        if EVERYONE in audience:
            return ""
        readers = [reader.partition(":") for reader in audience - {GM}]
        named = [found for _, _, id in readers if (found := self.find(Seat, id) or self.find(Group, id))]
        gm = [f"the {self.rulebook.gm}"] if GM in audience and (has_gm(self) or not named) else []
        names = sorted({each.name for each in named if not (gm and isinstance(each, Seat) and each.role is Role.GM)})
        return f"only {listed([*names, *gm])}"

    def emit(self, event: object, name: str = "") -> None:
        """Run the hooks that are on an event: those with no name, and then any with this one."""
        for wanted in dict.fromkeys(["", name]):
            for hook in self._context.hooks:
                if hook.name == wanted and isinstance(event, hook.events):
                    hook.run(self, event)
