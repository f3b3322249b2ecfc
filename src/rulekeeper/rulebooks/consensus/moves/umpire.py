"""An umpire's tools: modifiers, extra arguments, chits that buy a re-roll, and the debrief."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring import Number
from rulekeeper.authoring.features import rounds
from rulekeeper.authoring.moves import Ask, By, Choice, Extras, Field, Form, Move, MoveOn, Offer
from rulekeeper.authoring.state import Group, Transaction, VisibleState
from rulekeeper.authoring.words import TEXT_LIMIT, counted, listed

from ..files.scenario import CHITS
from ..rules.style import Way
from ..state.facts import Rerolled
from ..state.pieces import (
    Assessment,
    Attainment,
    Brief,
    Chits,
    Finding,
    OpenArgument,
    Reason,
    Sort,
    StandingModifier,
    Trouble,
)
from ..state.turn_order import TurnOrder, order_of
from .arguments import add_reason, take_turn
from .flow import move_on, send_to_the_dice

MENU = "The umpire"
_AMOUNT = Number(-10, 10)
_MARKS = [Choice(mark.value, mark.words.capitalize()) for mark in Attainment if mark is not Attainment.UNMARKED]


def _actors(seen: VisibleState) -> list[Group]:
    return order_of(seen).actors


class Modify(MoveOn[OpenArgument], name="modify", label="Add a modifier"):
    amount: Annotated[int, Ask("Add this to the dice", _AMOUNT, help="Below 0 to take away.")] = 1
    reason: Annotated[str, Ask("Why")]

    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        if argument.way is Way.WEIGH and not argument.weighed and order_of(seen).judges(seen, argument):
            yield Offer()

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        if self.amount:
            add_reason(table, argument, Reason(self.reason, table.seat.name, self.amount < 0, amount=self.amount))


class SetStandingModifier(Move, name="standing-modifier", label="Give a side a standing modifier", by=By.CHAIR):
    """It comes into each of their weighings, where you can untick it."""

    actor: Annotated[Group, Ask("Whose", among=_actors)]
    amount: Annotated[int, Ask("Add this to their dice", _AMOUNT, help="Below 0 to take away.")] = 1
    reason: Annotated[str, Ask("Why")]

    def apply(self, table: Transaction) -> None:
        if self.amount:
            reason = Reason(self.reason, table.seat.name, self.amount < 0, amount=self.amount)
            table.put(StandingModifier(table.new_id("modifier"), self.actor.id, reason))
            table.say("modifier", f"{self.actor.name} has {self.amount:+} from here on: {self.reason}")


class LiftModifier(MoveOn[StandingModifier], name="lift-modifier", label="Lift it", by=By.CHAIR):
    def apply(self, table: Transaction, modifier: StandingModifier) -> None:
        table.drop(modifier)
        name, reason = table.get(Group, modifier.actor).name, modifier.reason
        table.say("modifier", f"{name} no longer has {reason.amount:+}: {reason.text}")


class GrantArgument(Move, name="extra-argument", label="Give an extra argument", by=By.CHAIR, when=rounds.under_way):
    """It is rolled as soon as it is judged."""

    actor: Annotated[Group, Ask("To", among=_actors)]
    reason: Annotated[str, Ask("Why")] = ""

    def apply(self, table: Transaction) -> None:
        take_turn(table, self.actor.id, Sort.EXTRA, self.reason)
        table.say("extra", f"{self.actor.name} has an extra argument", lines=[self.reason])


class GiveChits(Move, name="give-chits", label="Give chits", by=By.CHAIR):
    """A side can spend one to roll a failed argument again."""

    actors: Annotated[tuple[Group, ...], Ask("To", among=_actors)]
    count: Annotated[int, Ask("How many each", Number(-CHITS.most, CHITS.most), help="Below 0 to take away.")] = 1

    def apply(self, table: Transaction) -> None:
        for actor in self.actors:
            table.put(Chits(actor.id, max(0, min(TurnOrder(table).chits(actor.id) + self.count, CHITS.most))))
        change = f"{'Given' if self.count > 0 else 'Taken'}: {counted(abs(self.count), 'chit')}"
        table.say(
            "chits", f"{change}, {'to' if self.count > 0 else 'from'} {listed(each.name for each in self.actors)}"
        )


class SpendChit(MoveOn[OpenArgument], name="spend-chit", label="Spend a chit to roll again", when=rounds.under_way):
    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        order = order_of(seen)
        if order.may_roll_again(argument) and (order.speaks_for(seen, argument.actor) or (seen.is_gm and order.has_gm)):
            yield Offer(f"Spend a chit to roll again ({order.chits(argument.actor)} left)", order.chits(argument.actor))

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        table.begin_action(argument.id)
        table.put(Chits(argument.actor, table.get(Chits, argument.actor).left - 1))
        table.drop(table.find(Trouble, argument.id))
        table.log(Rerolled(argument=argument.id, faces=argument.faces))
        argument = table.put(replace(argument, result="", faces=()))
        if TurnOrder(table).judged(argument):
            send_to_the_dice(table, [argument])
        move_on(table)


class Assess(MoveOn[Brief], name="assess", label="Mark a side's objectives", by=By.GM, edits=True):
    """The side sees it at once, and everyone when the secrets are opened."""

    marks: Extras

    @classmethod
    def offers(cls, seen: VisibleState, brief: Brief) -> Iterator[Offer]:
        if brief.objectives and rounds.round_of(seen).over:
            yield Offer(f"Mark the objectives of {seen.get(Group, brief.id).name}")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, brief: Brief) -> None:
        found = {each.objective: each for each in (seen.find(Assessment, brief.id) or Assessment(brief.id)).findings}
        for place, objective in enumerate(brief.objectives, 1):
            old = found.get(objective)
            mark, comment = (
                (old.mark.value.replace(Attainment.UNMARKED, "") or None, old.comment) if old else (None, None)
            )
            form.add(Field(f"mark_{place}", "choice", objective, choices=_MARKS, default=mark, required=False))
            form.add(Field(f"comment_{place}", "text", "Comment", limit=TEXT_LIMIT, default=comment, required=False))

    def apply(self, table: Transaction, brief: Brief) -> None:
        findings = tuple(
            Finding(objective, Attainment(str(mark)), str(self.marks[f"comment_{place}"]))
            for place, objective in enumerate(brief.objectives, 1)
            if (mark := self.marks[f"mark_{place}"] or (self.marks[f"comment_{place}"] and Attainment.UNMARKED))
        )
        table.put(Assessment(brief.id, findings), table.audience_of(brief))
        headline = f"How {table.get(Group, brief.id).name} did"
        table.say("assessment", headline, table.audience_of(brief), lines=[*map(str, findings)])
