"""Making a test, or asking for one. Wounds come off its pool, whether that is a number or is added up from a sheet."""

from collections.abc import Iterator
from typing import Annotated

from rulekeeper.authoring import Test
from rulekeeper.authoring.hooks import open_test
from rulekeeper.authoring.moves import (
    Ask,
    AskForTest,
    By,
    Choice,
    Fields,
    Form,
    MakeTest,
    Move,
    MoveOn,
    Purpose,
    SeenBy,
    StartTest,
    TestKind,
    pick,
)
from rulekeeper.authoring.state import Party, Transaction, VisibleState

from ..rules.characters.catalogue import catalogue
from ..rules.chops import POOL
from ..state.characters import Character, character_choices, health_of, in_play, own_character, parties
from ..state.terms import TIL_WIN
from .pools import ChopFields, Privacy, TakeWounds, ask_pool, ask_traits, health_to_act

MENU = "Tests"


def able_character(seen: VisibleState) -> list[Character]:
    own = own_character(seen)
    return [own] if own and health_of(seen, own.id).can_act else []


class SheetTest(Fields):
    chopping: ChopFields
    purpose: Purpose = ""
    seen_by: Privacy = SeenBy.PARTIES
    draw: Annotated[bool, Ask("Throw it at once", folded=True)] = False

    def open(self, table: Transaction, character: Character, asker: str = "") -> None:
        terms, party = self.chopping.terms(table, character), character.as_party()
        test, purpose = terms.build(table.rules), terms.purpose(self.purpose)
        open_test(table, test, [party], purpose, self.seen_by.audience, draw=self.draw, asker=asker)


class RollOwnTest(MoveOn[Character], name="roll", label="Make a test", subjects=able_character, listed=True):
    test: SheetTest

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, own: Character) -> None:
        ask_pool(form, seen, own.sheet, "chops")

    def apply(self, table: Transaction, own: Character) -> None:
        self.test.open(table, own, asker=own.id)


def _with_sheets(seen: VisibleState) -> Iterator[Choice]:
    return character_choices(seen, [each for each in in_play(seen) if each.has_sheet])


class AskFromSheet(Move, name="ask-from-sheet", label="Ask for a test by its traits", by=By.GM):
    """Each pool comes from that character's sheet, less their wounds."""

    who: Annotated[tuple[Character, ...], Ask("Who", among=_with_sheets)]
    test: SheetTest

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        own = (trait for each in in_play(seen) if each.sheet for trait in each.sheet.traits)
        ask_traits(form, {trait.name: trait for trait in (*catalogue(seen.rules).traits, *own)}, dots=False)
        form.omit("pool", "wounds", "chops")

    def apply(self, table: Transaction) -> None:
        for character in self.who:
            table.begin_action()
            self.test.open(table, character)


class _LessWounds(StartTest):
    wounds: TakeWounds = True

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, kind: TestKind) -> None:
        """A count of successes is most often damage or Arete, which wounds spare."""
        super().fill_form(form, seen, kind)
        levels = ((party, health_of(seen, party.id)) for party in parties(seen))
        form.set("who", among=[pick(party, note=level.name * bool(level.penalty)) for party, level in levels])
        form.set("wounds", "Take wounds off the pool (the odds here are without them)", default=kind.id == TIL_WIN)

    def test_for(self, table: Transaction, kind: TestKind, party: Party) -> tuple[Test[object], str]:
        """The purpose gives no pool, since the terms may be hidden."""
        if not (self.wounds and (level := health_to_act(table, party)).penalty):
            return super().test_for(table, kind, party)
        pool = max(0, POOL.read(self.terms["pool"], "the pool") - level.penalty)
        purpose = f"{self.purpose or kind.cls.title} (less {level.penalty} for {level.name})"
        return kind.cls.build({**self.terms, "pool": pool}, table.rules), purpose


class AskLessWounds(AskForTest, _LessWounds):
    pass


class MakeLessWounds(MakeTest, _LessWounds):
    pass
