"""The pieces of a test that has been asked for and is not yet settled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from rulekeeper.engine.answers import Answer
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.test import Test
from rulekeeper.table.audience import GM_ONLY, SEALED, Audience
from rulekeeper.table.fields import Choice
from rulekeeper.table.merging import Merge
from rulekeeper.table.pieces import Party, Piece

TEST_LIMIT = 1000
UNFINISHED = "unfinished"
"""The key of an `UnfinishedTest` in an entry's data."""


class OpenTest(Piece, kind="test", kw_only=True, audience=GM_ONLY, limit=(TEST_LIMIT, "open tests")):
    """The whole of it, known to the GM. Its terms and rulings were frozen before any roll."""

    test: str
    terms: Mapping[str, Any]
    rulings: Mapping[str, Any]
    purpose: str
    parties: tuple[Party, ...]
    """One for each side. A party beyond the test's sides is the second hand in its chops."""
    readers: tuple[str, ...]
    hide_terms: bool = False
    hide_throw: bool = False
    asker: str = ""
    """The player's seat that began it unasked, and may call it off until something is thrown."""
    then: str = ""
    """The name of its `on_result`."""
    about: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = ()
    drawing: bool = False
    """Its last throws were left to the program, and so will be those that follow a choice."""
    stand_ins: tuple[str, ...] = ()
    """The GMs who have thrown or chosen for someone else."""
    action: str = ""
    """The action that its throws belong to."""

    @property
    def audience(self) -> Audience:
        return frozenset(self.readers)

    @property
    def veiled(self) -> bool:
        return self.hide_terms or self.hide_throw

    def party(self, side: int) -> Party:
        """The last party named throws for every side beyond."""
        return self.parties[min(side, len(self.parties) - 1)]

    def build(self, rulebook: Rulebook) -> Test[Any]:
        return rulebook.stored_test(self.test).build(self.terms, self.rulings)


class Prompt(Piece, kind="prompt", kw_only=True):
    """What an open test's audience knows of it, and what it is waiting for. It has the test's id."""

    test: str
    title: str
    purpose: str
    who: Annotated[str, Merge.LATEST]
    waiting_for: tuple[Party, ...]
    """Who throws or chooses now; then the second hand, if there is one."""
    step: int = 0
    terms: Mapping[str, Any] = field(default_factory=dict)
    described: str = ""
    odds: str = ""
    """As they stood before any throw."""
    answers: tuple[Answer, ...] = ()
    seen_by: Annotated[str, Merge.LATEST] = ""
    question: str = ""
    options: tuple[Choice, ...] = ()
    """The answers to a choice, each with its odds; empty at a roll."""
    die: str = ""
    """Empty at a choice, and for a throw that is hidden from its thrower."""
    spelling: str = ""
    faces: tuple[str, ...] = ()
    hands: tuple[str, ...] = ()
    sealed: tuple[int, ...] = ()
    """The places in `waiting_for` whose hands are in."""
    results: tuple[Choice, ...] = ()
    """What its thrower may report, having thrown it all by hand."""
    asker: str = ""
    about: tuple[str, ...] = ()


class SealedHand(Piece, kind="sealed-hand", audience=SEALED):
    """The first hand shown in a chop between two devices. It has the test's id, and nobody may read it."""

    hand: str


@dataclass(frozen=True)
class UnfinishedTest:
    """What had been thrown in a test when it was withdrawn, or started again."""

    name: str
    terms: Mapping[str, Any]
    rulings: Mapping[str, Any]
    answers: tuple[Answer, ...]
    parties: tuple[Party, ...]


@dataclass(frozen=True)
class Settled:
    """For hooks: how a test ended. `result` is None if it was withdrawn."""

    asked: OpenTest
    test: Test[Any]
    result: Any
    entry: str
    overruled: bool = False

    @property
    def count(self) -> int:
        """Its result, if that is a number; otherwise 0."""
        return self.result if isinstance(self.result, int) else 0
