"""What a command does. Events carry outcomes, so folding them in runs no rule and never rewrites a past game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from rulekeeper.table.audience import Audience
from rulekeeper.table.entries import Entry
from rulekeeper.table.pieces import Placed

Mark = Literal["voided", "corrected", "revealed"]


@dataclass(frozen=True)
class Changed:
    """A piece is put down or replaced; with None, it is taken away."""

    kind: str
    id: str
    placed: Placed | None


@dataclass(frozen=True)
class Said:
    entry: Entry
    audience: Audience


@dataclass(frozen=True)
class Marked:
    entry: str
    mark: Mark
    text: str


Event = Changed | Said | Marked
Deed = Sequence[Event]
"""Events that are voided together or not at all. A command is one deed, and one more for each test that it settles."""


@dataclass(frozen=True)
class PastDeed:
    said: Sequence[Said]
    before: Sequence[Changed]
    """How the pieces that it changed had stood."""
    after: Sequence[Changed]


class Past(Protocol):
    """The little that a move may ask of the record."""

    def said(self, entry: str) -> Said | None: ...

    def deed_of(self, entry: str) -> PastDeed: ...

    def later_change(self, entry: str, kind: str, id: str) -> Said | None:
        """An entry of the latest deed since this entry's that changed the piece, and is neither void nor a void."""
