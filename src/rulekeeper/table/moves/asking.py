"""Starting a test: the GM asks, a player makes one, or someone reports one that was thrown elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.steps import Done
from rulekeeper.engine.test import Test
from rulekeeper.table.audience import GM, GM_ONLY, PUBLIC, Audience
from rulekeeper.table.fields import Choice, pick
from rulekeeper.table.forms import Ask, Extras, Form, Throws
from rulekeeper.table.lifecycle import lay_out, open_test, resume, settle
from rulekeeper.table.move import By, MoveOn, Offer
from rulekeeper.table.moves.answering import enter_faces
from rulekeeper.table.pieces import Party
from rulekeeper.table.term_fields import read_result, term_fields, throws_expected
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "Tests"


class SeenBy(StrEnum):
    EVERYONE = "everyone"
    PARTIES = "parties"

    @property
    def audience(self) -> Audience:
        """Opening a test adds its parties."""
        return PUBLIC if self is SeenBy.EVERYONE else GM_ONLY


def _seen_by_choices(seen: VisibleState) -> list[Choice]:
    return [pick(SeenBy.EVERYONE), pick(SeenBy.PARTIES, f"Only those in it and the {seen.rulebook.gm}")]


Purpose = Annotated[str, Ask("What for")]
WhoSees = Annotated[SeenBy, Ask("Seen by", among=_seen_by_choices)]


class Hidden(StrEnum):
    NOTHING = "nothing"
    TERMS = "terms"
    THROW = "throw"
    BOTH = "both"
    EVERYTHING = "everything"


_HIDES = [
    pick(Hidden.NOTHING),
    pick(Hidden.TERMS, "The terms", "They see what they throw, but not what it means."),
    pick(Hidden.THROW, "The throw", "They know the terms, and never see how it falls."),
    pick(Hidden.BOTH, "Terms and throw", "They know only that they were asked."),
    pick(Hidden.EVERYTHING, "That there is a test", "It is thrown now, and only you will see it."),
]


@dataclass(frozen=True)
class TestKind:
    """One of the rulebook's tests, as the subject of a move."""

    __test__ = False

    id: str
    cls: type[Test[Any]]


def _tests(seen: VisibleState) -> list[TestKind]:
    return [TestKind(test.name, test) for test in seen.rulebook.tests]


def _parties(seen: VisibleState) -> list[Party]:
    return list(seen.customs.parties(seen))


def _own_parties(seen: VisibleState) -> list[Party]:
    """Those for whom this seat throws."""
    return [party for party in _parties(seen) if seen.is_(party.reader)]


def _other_parties(seen: VisibleState) -> list[Party]:
    return [party for party in _parties(seen) if not seen.is_(party.reader)]


_WITH = "The other sides, or a second hand for chops."


class StartTest(MoveOn[TestKind], subjects=_tests, listed=True):
    """A game that changes a test for whoever makes it, as wounds do, subclasses these and overrides `test_for`."""

    terms: Extras
    purpose: Purpose = ""
    seen_by: WhoSees

    @classmethod
    def offers(cls, seen: VisibleState, kind: TestKind) -> Iterator[Offer]:
        yield Offer(f"{cls.spec.label}: {kind.cls.title}")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, kind: TestKind) -> None:
        form.put_first("who")
        form.add(*term_fields(kind.cls, seen.rules))
        form.set("seen_by", default=SeenBy.PARTIES if seen.customs.private_tests else SeenBy.EVERYONE)

    def test_for(self, table: Transaction, kind: TestKind, party: Party) -> tuple[Test[Any], str]:
        """The test, and its purpose."""
        return kind.cls.build(self.terms, table.rules), self.purpose


class AskForTest(StartTest, name="ask", label="Ask for a test", by=By.GM):
    who: Annotated[tuple[Party, ...], Ask("Who", among=_parties, help="Each makes a test of their own.")]
    others: Annotated[tuple[Party, ...], Ask("With", among=_parties, help=_WITH, folded=True)] = ()
    hide: Annotated[Hidden, Ask("Hide from them", among=_HIDES, folded=True)] = Hidden.NOTHING
    draw: Annotated[bool, Ask("Throw it for them now", folded=True)] = False

    def apply(self, table: Transaction, kind: TestKind) -> None:
        for first in self.who:
            table.begin_action()
            test, purpose = self.test_for(table, kind, first)
            sides = list(dict.fromkeys([first, *self.others]))
            if self.hide is Hidden.EVERYTHING:
                open_test(table, test, [replace(side, reader=GM) for side in sides], purpose, GM_ONLY, draw=True)
                continue
            hide_terms, hide_throw = (self.hide in (part, Hidden.BOTH) for part in (Hidden.TERMS, Hidden.THROW))
            audience = self.seen_by.audience
            open_test(
                table, test, sides, purpose, audience, hide_terms=hide_terms, hide_throw=hide_throw, draw=self.draw
            )


def _may_test(seen: VisibleState) -> bool:
    return seen.customs.unasked


class MakeTest(StartTest, name="test", label="Make a test", by=By.PLAYER, when=_may_test):
    who: Annotated[Party, Ask("Who", among=_own_parties)]
    others: Annotated[tuple[Party, ...], Ask("With", among=_other_parties, help=_WITH, folded=True)] = ()

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, kind: TestKind) -> None:
        super().fill_form(form, seen, kind)
        _start_with_first(form, _own_parties(seen))

    def apply(self, table: Transaction, kind: TestKind) -> None:
        test, purpose = self.test_for(table, kind, self.who)
        open_test(table, test, [self.who, *self.others], purpose, self.seen_by.audience, asker=table.seat.id)


def _start_with_first(form: Form, parties: list[Party]) -> None:
    form.set("who", default=parties[0], folded=not parties[1:])


def _reporters(seen: VisibleState) -> list[Party]:
    return _parties(seen) if seen.is_gm else _own_parties(seen) if _may_test(seen) else []


class ReportTest(StartTest, name="report", label="Record a test thrown elsewhere"):
    who: Annotated[Party, Ask("Who", among=_reporters)]
    rolls: Annotated[str, Ask("What was thrown", Throws())] = ""
    result: Annotated[str, Ask("Or just the result")] = ""

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, kind: TestKind) -> None:
        super().fill_form(form, seen, kind)
        _start_with_first(form, _reporters(seen))
        faces, how_thrown, results = throws_expected(kind.cls)
        form.set("rolls", among=faces, help=how_thrown)
        form.set("result", help=results)

    def apply(self, table: Transaction, kind: TestKind) -> None:
        asked = lay_out(table, kind.cls.build(self.terms, table.rules), [self.who], self.purpose, self.seen_by.audience)
        asked = table.put(replace(asked, action=table.action))  # So that it can be overruled like any other.
        test, run = resume(table, asked)
        if not self.rolls:
            if not self.result:
                raise BadInput("give what was thrown, or just the result")
            settle(table, asked, read_result(test, self.result), reported=True)
            return
        enter_faces(run, self.rolls, whole=True)
        assert isinstance(run.step, Done)
        if self.result and (told := read_result(test, self.result)) != run.step.result:
            raise BadInput(f"those throws give {test.label(run.step.result)}, not {test.label(told)}")
        settle(table, replace(asked, answers=tuple(run.answers)), run.step.result, reported=True)
