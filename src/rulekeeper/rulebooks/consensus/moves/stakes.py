"""What hangs on an argument: rivals, a long project, a fight, or trouble."""

from collections.abc import Iterator, Sized
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.moves import Ask, By, Choice, Form, Move, MoveOn, Offer, Refused, pick
from rulekeeper.authoring.state import Group, Transaction, Value, VisibleState
from rulekeeper.authoring.words import listed

from ..rules.rivals import ARGUMENT_LIMIT
from ..rules.style import SUCCESSES
from ..state.facts import Dismissed, named
from ..state.pieces import CONFLICT, REFEREE, TROUBLE, Fallout, OpenArgument, Project, Sort
from ..state.turn_order import TurnOrder, order_of
from ..state.wording import gist
from .arguments import call_for, judge_by
from .flow import move_on

MENU = "Judging"
_OPPOSITION = "opposition"


def _unrivalled(seen: VisibleState) -> list[OpenArgument]:
    free = [each for each in order_of(seen).made if each.sort is Sort.ARGUMENT and not each.rivals]
    return free if free[1:] else []


def _check_enough(rivals: Sized, what: str) -> None:
    if not 1 < len(rivals) <= ARGUMENT_LIMIT:
        raise Refused(f"pick from 2 to {ARGUMENT_LIMIT} different {what}")


class Compete(Move, name="compete", label="Mark as competing", by=By.CHAIR, when=_unrivalled):
    """At most one of them will happen. Each needs a strength, so any poll or weighing of them is set aside."""

    arguments: Annotated[tuple[OpenArgument, ...], Ask("These cannot all be true")]

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        free = _unrivalled(seen)
        notes = [
            pick(each, named(seen, each.id), "Its votes will be set aside." * _loses_votes(seen, each)) for each in free
        ]
        form.set("arguments", among=notes, default=None if free[2:] else free)

    def apply(self, table: Transaction) -> None:
        _check_enough(self.arguments, "arguments to compete")
        rivals = table.begin_action(table.new_id("rivals"))
        lot = [table.put(replace(each, rivals=rivals)) for each in self.arguments]
        lines = [named(table, each.id) for each in lot]
        table.say("compete", f"The arguments of {listed(each.who for each in lot)} compete", lines=lines)
        for argument in lot:
            if not TurnOrder(table).allows(argument, argument.way):
                judge_by(table, argument, argument.way, "Rivals need a strength")


def _loses_votes(seen: VisibleState, argument: OpenArgument) -> bool:
    return bool(argument.voted or argument.votes) and not order_of(seen).allows(
        replace(argument, rivals="any"), argument.way
    )


class Rivalry(Value):
    id: str


def _rivalries(seen: VisibleState) -> list[Rivalry]:
    return [
        *{
            each.rivals: Rivalry(each.rivals)
            for each in order_of(seen).made
            if each.rivals and each.sort is Sort.ARGUMENT
        }.values()
    ]


class Separate(MoveOn[Rivalry], name="separate", label="They do not compete", by=By.CHAIR, subjects=_rivalries):
    def apply(self, table: Transaction, rivalry: Rivalry) -> None:
        lot = [table.put(replace(each, rivals="")) for each in table.all(OpenArgument) if each.rivals == rivalry.id]
        table.say("compete", f"The arguments of {listed(each.who for each in lot)} do not compete after all")
        move_on(table)


class Foresee(MoveOn[OpenArgument], name="foresee", label="Say whether it brings conflict or trouble"):
    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        for brings in (CONFLICT, TROUBLE) if order_of(seen).judges(seen, argument) else ():
            step = f"no-{brings}" if brings in argument.brings else brings
            yield Offer(f"It brings {step.replace('-', ' ')}", step)

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        table.begin_action(argument.id)
        table.put(replace(argument, brings=tuple(sorted({*argument.brings} ^ {self.step.removeprefix("no-")}))))
        table.say("foreseen", f"It will bring {self.step.replace('-', ' ')} — {named(table, argument.id)}")


class BeginProject(MoveOn[OpenArgument], name="project", label="Make it a long project"):
    name: Annotated[str, Ask("The project")]
    needs: Annotated[int, Ask("Successes needed", SUCCESSES)] = 3

    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        if argument.sort is Sort.ARGUMENT and not argument.towards and order_of(seen).judges(seen, argument):
            yield Offer()

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, argument: OpenArgument) -> None:
        form.set("name", default=gist(argument.text))

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        table.begin_action(argument.id)
        project = table.put(Project(table.new_id("project"), self.name, argument.who, self.needs))
        table.put(replace(argument, towards=project.id))
        table.say("project", f"{argument.who} begins a long project, which needs {self.needs} successes: {self.name}")


def _falls(seen: VisibleState, fallout: Fallout, brings: str) -> Iterator[Offer]:
    if fallout.brings == brings and order_of(seen).actors:
        yield Offer(wanted=order_of(seen).presides(seen))


def _sides(seen: VisibleState) -> list[Choice]:
    order = order_of(seen)
    return [*map(pick, order.actors), Choice(_OPPOSITION, "Someone else", f"{order.party(REFEREE).name} argues.")]


def _default_to_the_arguer(form: Form, name: str, seen: VisibleState, fallout: Fallout) -> None:
    form.set(name, default=order_of(seen).actors[0])  # In case the arguer has left the game.
    form.set(name, default=fallout.actor)


class RankSides(MoveOn[Fallout], name="rank", label="Rank the sides", by=By.CHAIR, wanted=True):
    first: Annotated[str, Ask("Has the upper hand", among=_sides)]
    second: Annotated[str, Ask("Against", among=_sides)] = _OPPOSITION
    others: Annotated[tuple[str, ...], Ask("Then, in this order", among=_sides, folded=True)] = ()

    @classmethod
    def offers(cls, seen: VisibleState, fallout: Fallout) -> Iterator[Offer]:
        return _falls(seen, fallout, CONFLICT)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, fallout: Fallout) -> None:
        _default_to_the_arguer(form, "first", seen, fallout)

    def apply(self, table: Transaction, fallout: Fallout) -> None:
        sides = [
            REFEREE if side == _OPPOSITION else side for side in dict.fromkeys([self.first, self.second, *self.others])
        ]
        _check_enough(sides, "sides for a fight")
        table.begin_action(fallout.id)
        table.drop(fallout)
        lot = [call_for(table, side, Sort.SIDE, fallout.cause, fallout.id) for side in sides]
        table.say(
            "conflict", f"A fight, in order of rank: {', '.join(each.who for each in lot)}", lines=[fallout.cause]
        )


class NameTrouble(MoveOn[Fallout], name="trouble", label="Name the trouble", by=By.CHAIR, wanted=True):
    text: Annotated[str, Ask("What harm threatens?")]
    actor: Annotated[Group, Ask("It falls on", among=lambda seen: order_of(seen).actors)]

    @classmethod
    def offers(cls, seen: VisibleState, fallout: Fallout) -> Iterator[Offer]:
        return _falls(seen, fallout, TROUBLE)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, fallout: Fallout) -> None:
        _default_to_the_arguer(form, "actor", seen, fallout)

    def apply(self, table: Transaction, fallout: Fallout) -> None:
        table.drop(fallout)
        saving = call_for(table, self.actor.id, Sort.SAVING, self.text)
        table.say("trouble", f"Trouble for {saving.who}: {self.text}", lines=["One saving argument may avert it."])


class Dismiss(MoveOn[Fallout], name="dismiss", label="Nothing comes of it", by=By.CHAIR, wanted=True):
    @classmethod
    def offers(cls, seen: VisibleState, fallout: Fallout) -> Iterator[Offer]:
        yield Offer(wanted=not order_of(seen).actors and order_of(seen).presides(seen))

    def apply(self, table: Transaction, fallout: Fallout) -> None:
        table.drop(fallout)
        table.log(Dismissed(argument=fallout.argument, brings=fallout.brings, cause=fallout.cause))
        move_on(table)
