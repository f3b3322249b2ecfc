"""Rolling dice, at a table of any game."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated

from rulekeeper.authoring import BadInput, finish_with
from rulekeeper.authoring.hooks import carry_on, open_test
from rulekeeper.authoring.moves import Ask, Choice, Form, Move, Throws, pick
from rulekeeper.authoring.state import GM_ONLY, PUBLIC, Audience, OpenTest, Party, Transaction, VisibleState, has_gm

from .rules.notation import TYPED, parse
from .rules.roll import FreeRoll

MENU = "Dice"


class Onlookers(StrEnum):
    EVERYONE = "everyone"
    GM = "gm"
    """And whoever rolls."""
    HIDDEN = "hidden"
    """From whoever rolls, too."""


def _onlookers(seen: VisibleState) -> Iterator[Choice]:
    gm = seen.rulebook.gm
    yield pick(Onlookers.EVERYONE)
    if not has_gm(seen):
        yield pick(Onlookers.GM, "Only me")
    else:
        yield pick(Onlookers.GM, f"{'Roller' if seen.is_gm else gm} and me")
        yield pick(Onlookers.HIDDEN, "Only me" if seen.is_gm else f"Only {gm}")


def _others(seen: VisibleState) -> list[Party]:
    return [party for party in seen.customs.parties(seen) if not seen.is_(party.reader)]


class RollDice(Move, name="roll-dice", label="Roll dice"):
    expression: Annotated[str, Ask("Dice", TYPED, help="Such as 2d6+1, 4d6kh3, or d20+5 >= 15 # to climb.")]
    seen_by: Annotated[Onlookers, Ask("Seen by", among=_onlookers)] = Onlookers.EVERYONE
    who: Annotated[
        tuple[Party, ...], Ask("Who", among=_others, help="Each makes a roll of their own.", folded=True)
    ] = ()
    rolls: Annotated[str, Ask("What was thrown", Throws(), help="Each die, in order.", folded=True)] = ""

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        if not seen.is_gm:
            form.omit("who")

    def apply(self, table: Transaction) -> None:
        audience = PUBLIC if self.seen_by is Onlookers.EVERYONE else GM_ONLY
        hidden = self.seen_by is Onlookers.HIDDEN
        if self.rolls and self.who:
            raise BadInput("give what you threw, or ask others to roll, but not both")
        if self.who:
            _ask(table, self.expression, self.who, audience, hidden=hidden)
        else:
            roll(table, self.expression, audience, hidden=hidden, rolls=self.rolls)


def roll(table: Transaction, typed: str, audience: Audience, *, hidden: bool, rolls: str = "") -> None:
    """Nothing is hidden from a GM, their own roll included."""
    if (hidden := hidden and not table.seen.is_gm) and rolls:
        raise BadInput("real dice cannot be hidden from whoever threw them")
    test, purpose = _test_and_purpose(typed)
    id = open_test(
        table, test, [table.seat.party], purpose, audience, action=table.action, hide_throw=hidden, draw=not rolls
    )
    if asked := table.find(OpenTest, id):
        carry_on(table, asked, lambda run: finish_with(run, rolls))


def _ask(table: Transaction, typed: str, parties: Sequence[Party], audience: Audience, *, hidden: bool) -> None:
    test, purpose = _test_and_purpose(typed)
    for party in parties:
        table.begin_action()
        open_test(table, test, [party], purpose, audience, hide_throw=hidden)


def _test_and_purpose(typed: str) -> tuple[FreeRoll, str]:
    """The purpose is kept out of the terms, so that a correction changes its only copy."""
    expression = parse(TYPED.read(typed, "the roll"))
    return FreeRoll(expression.written), expression.purpose
