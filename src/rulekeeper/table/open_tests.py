"""The pieces of a test that has been asked for and is not yet settled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rulekeeper.engine.answers import Answer
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.test import Test
from rulekeeper.table.audience import Audience
from rulekeeper.table.fields import Choice
from rulekeeper.table.pieces import Piece
from rulekeeper.table.seats import Party


@dataclass(frozen=True, kw_only=True)
class OpenTest(Piece, kind="test"):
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
    about: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = ()
    drawing: bool = False
    """Its last throws were left to the program, and so will be those that follow a choice."""
    stand_ins: tuple[str, ...] = ()
    """The GMs who have thrown or chosen for someone else."""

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


@dataclass(frozen=True, kw_only=True)
class Prompt(Piece, kind="prompt"):
    """What an open test's audience knows of it, and what it is waiting for. It has the test's id."""

    test: str
    title: str
    purpose: str
    who: str
    waiting_for: tuple[Party, ...]
    """Who throws or chooses now; then the second hand, if there is one."""
    step: int = 0
    terms: Mapping[str, Any] = field(default_factory=dict)
    described: str = ""
    odds: str = ""
    """As they stood before any throw."""
    answers: tuple[Answer, ...] = ()
    seen_by: str = ""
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


@dataclass(frozen=True)
class SealedHand(Piece, kind="sealed-hand"):
    """The first hand shown in a chop between two devices. It has the test's id, and nobody may read it."""

    hand: str


@dataclass(frozen=True)
class Settled:
    """How a test ended, for its sequel. `result` is None if it was withdrawn."""

    asked: OpenTest
    test: Test[Any]
    result: Any
    entry: str
