"""Making an argument, or making none."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.features import rounds
from rulekeeper.authoring.hooks import draw_on
from rulekeeper.authoring.moves import Ask, By, Choice, Fields, Form, Move, MoveOn, Offer, pick
from rulekeeper.authoring.state import Group, OpenTest, Transaction, VisibleState, has_gm

from ..rules.ladder import ALWAYS
from ..rules.style import Way
from ..state.pieces import REFEREE, Actor, Draft, Fallout, OpenArgument, Project, Sort, Trouble, worded
from ..state.turn_order import TurnOrder, order_of
from ..state.wording import gist
from .arguments import let_go, make, rate, skip, take_turn
from .fields import Claim, strength_choices
from .flow import begin_round, move_on

MENU = "The round"
_LATER = Choice("later", "Judge it later", "To set a rival against it, or to throw a real die.")
_ASKED = {
    Sort.EVENT: ("Say what the twist means", "What happens as well?"),
    Sort.SIDE: ("Argue how the fight ends", "How does the fight end?"),
    Sort.EXTRA: ("Make your extra argument", "What happens?"),
    Sort.SAVING: ("Argue your way out", "How do you escape it?"),
}


class Pleading(Fields):
    """The whole form of an argument."""

    claim: Claim
    towards: Annotated[str, Ask("It works towards")] = ""
    strength: Annotated[str, Ask("How strong is it?")] = _LATER.value
    rater: Annotated[str, Ask("Judged by")] = ""

    def plead(self, table: Transaction, argument: OpenArgument) -> None:
        """Whoever rates their own argument rolls it too."""
        by_vote = self.rater == Way.VOTE
        argument = replace(argument, towards=self.towards, rater="" if by_vote else self.rater)
        argument = make(table, argument, self.claim, Way.VOTE if by_vote else None)
        if rated := self.strength != _LATER.value:
            rate(table, argument, self.strength)
        move_on(table)
        asked = (made := table.find(OpenArgument, argument.id)) and table.find(OpenTest, made.test)
        if rated and asked and all(table.seen.is_(party.reader) for party in asked.parties):
            draw_on(table, asked)


def fill_pleading(form: Form, seen: VisibleState, actor: str, sort: Sort = Sort.ARGUMENT) -> None:
    """Whoever is the judge rates it in the same move. With no GM, the arguer says who shall."""
    order = order_of(seen)
    if aims := _aims(seen) * (sort in (Sort.ARGUMENT, Sort.EXTRA)):
        form.set("towards", among=aims)
    else:
        form.omit("towards")
    if order.solo or (seen.is_gm and order.has_gm and (sort is Sort.EVENT or order.style.judging == Way.STRENGTH)):
        form.set(
            "strength", among=[*strength_choices(seen), _LATER], default=ALWAYS if sort is Sort.EVENT else _LATER.value
        )
    else:
        form.omit("strength")
    if order.has_gm or order.style.judging in (Way.POLL, Way.VOTE) or not (others := order.others(actor)):
        form.omit("rater")
    else:
        judges = [*map(pick, others), *[Choice(Way.VOTE.value, "Everyone else, by vote")] * bool(others[1:])]
        form.set("rater", among=judges, default=order.judge(actor).id, required=True, folded=not others[1:])
    form.start_from(sort is Sort.ARGUMENT and seen.find(Draft, actor))


def _aims(seen: VisibleState) -> list[Choice]:
    projects = [pick(each, f"The project: {each.name}") for each in seen.all(Project) if each.done < each.needs]
    ends = ((each, seen.get(Group, each.actor).name) for each in seen.all(Trouble))
    return [*projects, *(pick(each, f"Ending trouble for {name}: {gist(each.text)}") for each, name in ends)]


def has_turn(seen: VisibleState, actor: str) -> bool:
    """Whether this seat may now make an actor's argument for the round."""
    order = order_of(seen)
    return order.speaks_for(seen, actor) and any(
        each.id == actor for each in (order.unheard if order.solo else order.up)
    )


def _argue(table: Transaction, actor: str, pleading: Pleading) -> None:
    argument = take_turn(table, actor)
    table.drop(table.find(Draft, actor))
    pleading.plead(table, argument)


class Argue(MoveOn[Actor], name="argue", label="Make an actor's argument", wanted=True):
    pleading: Pleading

    @classmethod
    def offers(cls, seen: VisibleState, actor: Actor) -> Iterator[Offer]:
        """Alone, an actor's next argument opens the next round."""
        order, now = order_of(seen), has_turn(seen, actor.id)
        runs_on = order.solo and order.finished and not (order.round.over or order.is_last_round)
        if now or (runs_on and order.speaks_for(seen, actor.id)):
            name = order.party(actor.id).name
            label = "Argue" if name == seen.seat.name else f"Argue for {name}"
            yield Offer(label, order.round.number + (not now), wanted=not (order.solo and order.unsettled))

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, actor: Actor) -> None:
        fill_pleading(form, seen, actor.id)

    def apply(self, table: Transaction, actor: Actor) -> None:
        if not has_turn(table.seen, actor.id):
            begin_round(table)
        _argue(table, actor.id, self.pleading)


class ArgueAsCalled(
    MoveOn[OpenArgument], name="argue", label="Make a twist's, fight's, saving or extra argument", wanted=True
):
    pleading: Pleading

    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        if argument.open and not argument.text:
            order = order_of(seen)
            unplayed = argument.actor != REFEREE and not order.players_of(argument.actor) and order.presides(seen)
            if (wanted := unplayed or order.speaks_for(seen, argument.actor)) or (seen.is_gm and order.has_gm):
                yield Offer(_ASKED[argument.sort][0], wanted=wanted)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, argument: OpenArgument) -> None:
        fill_pleading(form, seen, argument.actor, argument.sort)
        form.set("text", _ASKED[argument.sort][1])

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        table.begin_action(argument.id)
        self.pleading.plead(table, argument)


def _unheard(seen: VisibleState) -> list[Group]:
    order = order_of(seen)
    return [*order.unplayed, *order.awaited]


class ArgueForActor(Move, name="argue", label="Argue for an actor", by=By.GM, when=has_gm, wanted=True):
    """For an actor with no phone, or one that you play."""

    actor: Annotated[Group, Ask("Who argues", among=_unheard)]
    pleading: Pleading

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        """The GM is prompted for each side with no phone in turn, whenever nothing else is theirs to do."""
        order = order_of(seen)
        busy = seen.all(Fallout) or any(
            each.test or not (each.result or order.judged(each)) for each in order.arguments
        )
        yield Offer(step=order.round.number, wanted=bool(order.unplayed) and not busy)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.set("actor", default=_unheard(seen)[0])
        fill_pleading(form, seen, REFEREE)

    def apply(self, table: Transaction) -> None:
        _argue(table, self.actor.id, self.pleading)


class AddEvent(Move, name="event", label="Add an event", when=rounds.under_way):
    """Something that no actor does."""

    pleading: Pleading

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if order_of(seen).presides(seen):
            yield Offer()

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        fill_pleading(form, seen, REFEREE, Sort.EVENT)

    def apply(self, table: Transaction) -> None:
        self.pleading.plead(table, take_turn(table, REFEREE, Sort.EVENT))


class SitOut(MoveOn[Actor], name="sit-out", label="Sit this round out"):
    @classmethod
    def offers(cls, seen: VisibleState, actor: Actor) -> Iterator[Offer]:
        if has_turn(seen, actor.id) and not (order := order_of(seen)).solo:
            yield Offer(step=order.round.number, help=f"{order.party(actor.id).name} will make no argument this round.")

    def apply(self, table: Transaction, actor: Actor) -> None:
        skip(table, actor.id, willingly=True)
        move_on(table)


def _absent(seen: VisibleState) -> list[Group]:
    return [*order_of(seen).up, *order_of(seen).unplayed]


class Skip(Move, name="skip", label="Skip the absent", by=By.CHAIR):
    who: Annotated[tuple[Group, ...], Ask("Who", among=_absent)]

    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        yield Offer(step=f"{order_of(seen).round.number}.{len(order_of(seen).unheard)}")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.set("who", default=order_of(seen).up or _absent(seen))

    def apply(self, table: Transaction) -> None:
        for actor in self.who:
            skip(table, actor.id)
        move_on(table)


class Retract(MoveOn[OpenArgument], name="retract", label="Withdraw an argument"):
    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        """Once an argument is judged, only the GM can take it off the table."""
        order = order_of(seen)
        if argument.open and (
            By.CHAIR.admits(seen) or (order.speaks_for(seen, argument.actor) and not order.judged(argument))
        ):
            yield Offer("Withdraw it" if argument.text else "Skip it")

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        """Whoever may argue again finds their words in the form, to mend."""
        given = TurnOrder(table).reasons(argument).values()
        reasons = "\n".join(each.text for each in given if each.by == argument.who and not each.against)
        let_go(table, argument)
        again = argument.sort is Sort.ARGUMENT and any(each.id == argument.actor for each in TurnOrder(table).unheard)
        if again and not table.find(Draft, argument.actor):
            text = worded(table, argument.id, argument.text)
            table.put(Draft(argument.actor, text, reasons, table.seat.name, argument.towards, argument.rater))
        move_on(table)
