"""What a command does. Events carry outcomes, so folding them in runs no rule and never rewrites a past game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from rulekeeper.table.audience import Audience
from rulekeeper.table.entries import Entry
from rulekeeper.table.pieces import Placed

Mark = Literal["voided", "corrected", "revealed"]
Key = tuple[str, str]
"""A piece's kind and id."""
Position = tuple[int, int]
"""Where a changeset stands in the record: its command's number, and its own within that command."""


@dataclass(frozen=True)
class Heading:
    """What undo needs to know of a changeset, which it begins. One that only writes an entry has none."""

    action: str
    label: str = ""
    """What to call it, if it has no entry."""
    made: tuple[str, ...] = ()
    """The ids that it gave to new pieces. Whatever names one later depends on it."""
    relies: tuple[Key, ...] = ()
    """Pieces that it did not change, and that it would make no sense without."""
    undoes: tuple[Position, ...] = ()
    final: bool = False
    """It cannot be undone."""


@dataclass(frozen=True)
class Changed:
    """A piece is put down or replaced; with None, it is taken away."""

    kind: str
    id: str
    placed: Placed | None
    tidied: bool = False
    """It is taken away only because it is finished with."""


@dataclass(frozen=True)
class Ordered:
    """The pieces of a kind are put in this order, once an undo has brought one back."""

    kind: str
    ids: tuple[str, ...]


@dataclass(frozen=True)
class Said:
    entry: Entry
    audience: Audience


@dataclass(frozen=True)
class Marked:
    entry: str
    mark: Mark
    text: str


Event = Heading | Changed | Ordered | Said | Marked
Changeset = Sequence[Event]
"""Events that stand or fall together. A command is one changeset, and one more for each test that it settles."""


class Past(Protocol):
    """What the table may ask of its record."""

    def said(self, entry: str) -> Said | None:
        """An entry with its marks."""

    def read(self, readers: Audience | None, cursor: str = "", *, backwards: bool = False) -> Iterator[Said]: ...

    def said_in(self, action: str) -> list[Said]: ...

    def position_of(self, entry: str) -> Position: ...

    def positions_of(self, action: str) -> list[Position]: ...

    def latest_positions(self) -> list[Position]:
        """The last first."""

    def changeset(self, position: Position) -> Changeset:
        """Its entries come with their marks."""

    def changesets_from(self, position: Position) -> Iterator[tuple[Position, Changeset]]:
        """Without their entries."""

    def marks_on(self, entry: str) -> list[tuple[Position, Marked]]: ...

    def before(self, key: Key, position: Position) -> Placed | None:
        """How a piece stood just before a changeset."""

    def first_put(self, key: Key) -> int:
        """A number by which pieces sort as they were put down. One that an undo brought back keeps its old place."""
