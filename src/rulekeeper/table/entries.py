"""The entries that people read in the record, and the facts that they tell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, TypeVar

from pydantic import ValidationError

from rulekeeper.engine.answers import Answer, Source
from rulekeeper.table.pieces import Party, Pieces
from rulekeeper.table.values import Value, adapter

CHAPTER = "chapter"
"""The kind of an entry that opens a chapter of the export. The host saves a backup first."""
ROUND = "round"
"""The kind of an entry that heads a round."""


class Fact(Value):
    """Something that happened, as data that names people and things by id: `class Wounded(Fact, kind="wound")`.

    `Transaction.log` writes it as an entry, and runs the hooks that are `on` it. `Entry.fact` reads it back. `words`
    names the field that holds someone's own words, which a correction changes. The fields are stored for good.
    """

    kind: ClassVar[str] = ""
    words_field: ClassVar[str] = ""

    def __init_subclass__(cls, kind: str = "", *, words: str = "", kw_only: bool = False) -> None:
        super().__init_subclass__(kw_only=kw_only)
        cls.kind, cls.words_field = kind or cls.kind, words or cls.words_field

    @classmethod
    def upgraded(cls, entry: "Entry") -> Mapping[str, object]:
        """An entry's `data`. Override it to read what an earlier release stored in another way."""
        return entry.data

    def headline(self, table: Pieces) -> str:
        """One sentence that stands by itself."""
        raise NotImplementedError

    def details(self, table: Pieces) -> Sequence[str]:
        """The lines beneath it. Empty ones are left out."""
        return ()


F = TypeVar("F", bound=Fact)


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

    @property
    def typed(self) -> bool:
        """Whether any of it was thrown for real, and typed in."""
        return any(answer.source is Source.TYPED for answer in self.answers)


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: str
    at: datetime
    """When it reached the table. The record is in this order."""
    played: datetime | None = None
    """When its move was made, if that had to wait for a signal. It is the phone's word."""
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
    """Its fact, as JSON."""
    about: tuple[str, ...] = ()
    """The earlier entries that this one voids, corrects or reveals."""
    action: str = ""
    """Shared by the entries of one action, which are undone together: an attack with its dodge and damage."""
    alone: bool = False
    """It shares its action's card in the record, but is undone by itself: one of a run of small moves."""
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

    @property
    def wording(self) -> str:
        """What it says now."""
        return self.corrected or self.text

    def fact(self, cls: type[F]) -> F | None:
        """Its fact, as corrected, if it is of this class and not void."""
        if self.kind != cls.kind or self.voided:
            return None
        data = dict(cls.upgraded(self))
        if self.corrected and cls.words_field in data:
            data[cls.words_field] = self.reworded(str(data[cls.words_field]))
        try:
            fact: F = adapter(cls).validate_python(data)
        except ValidationError:  # Several facts may share a kind.
            return None
        return fact

    def reworded(self, words: str) -> str:
        """What its correction makes of some words in it. Whoever corrects it may retype what stands round them."""
        before, found, after = self.text.rpartition(words)
        return self.corrected.removeprefix(before).removesuffix(after) if self.corrected and found else words
