"""The entries that people read in the record."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from rulekeeper.engine.answers import Answer
from rulekeeper.table.seats import Party

CHAPTER = "chapter"
"""The kind of an entry that opens a chapter of the export. The host saves a backup first."""
ROUND = "round"
"""The kind of an entry that heads a round."""


@dataclass(frozen=True, kw_only=True)
class TestRecord:
    """All that is needed to read a test, and to work its result out again."""

    __test__ = False

    name: str
    title: str
    who: tuple[str, ...]
    purpose: str
    terms: Mapping[str, Any]
    rulings: Mapping[str, Any]
    described: str
    answers: tuple[Answer, ...]
    result: int | str
    label: str
    reported: bool = False
    """Thrown away from the table, and recorded afterwards."""
    overruled: bool = False
    parties: tuple[Party, ...] = ()
    """One for each side, as they were named then. The last threw for every side beyond."""
    throw: str = ""
    """Names this throwing of the test. A revealed copy and an overruling repeat its answers, and keep its name."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: str
    at: datetime
    kind: str
    by: str
    """The name of the seat that made the move; empty for the host, and for what simply follows from the rules."""
    through: str = ""
    """The GM who acted for that seat."""
    text: str
    lines: tuple[str, ...] = ()
    seen_by: str = ""
    """Who can read a secret, in words; empty if it is public."""
    test: TestRecord | None = None
    drawn: tuple[TestRecord, ...] = ()
    """Tests that the program threw on the way, with no entries of their own. The `lines` tell them."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """JSON of the rulebook's own, for its reports."""
    about: tuple[str, ...] = ()
    """The earlier entries that this one voids, corrects or reveals."""
    voidable: bool = False
    voided: str = ""
    """The reason, once it is struck through."""
    corrected: str = ""
    """What it should have said."""
    revealed: str = ""
    """The id of its public copy."""

    @property
    def tests(self) -> tuple[TestRecord, ...]:
        return (self.test, *self.drawn) if self.test else self.drawn
