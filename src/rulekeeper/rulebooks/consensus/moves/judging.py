"""Judging an argument: by its strength, by its reasons, by sealed votes, or by letting it pass."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.moves import PROSE, Ask, By, Choice, Form, Move, MoveOn, Offer
from rulekeeper.authoring.state import Transaction, VisibleState

from ..rules.ladder import ALWAYS
from ..rules.poll import USUAL_CARDS, VOTE
from ..rules.style import Way
from ..state.pieces import OpenArgument, Reason, Vote, vote_id
from ..state.turn_order import TurnOrder, order_of
from ..state.wording import reason_line
from .arguments import REASON_LIMIT, add_reason, announce, count_reasons, judge_by, rate, show_votes
from .fields import WAYS, strength_choices
from .flow import move_on

MENU = "Judging"
_CARDS = [Choice(str(card), f"{card}%") for card in USUAL_CARDS]
_STANCES = [Choice("for", "For"), Choice("against", "Against")]


class RateArgument(MoveOn[OpenArgument], name="rate", label="Rate an argument", wanted=True):
    strength: Annotated[str, Ask("How strong is it?", among=strength_choices)]

    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        if argument.way is Way.STRENGTH and (order := order_of(seen)).judges(seen, argument):
            wanted = not order.judged(argument)
            yield Offer("Rate it" if wanted else "Change the rating", argument.strength, wanted)

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        table.begin_action(argument.id)
        rate(table, argument, self.strength)
        move_on(table)


class Pass(MoveOn[OpenArgument], name="pass", label="Pass it unopposed", wanted=True):
    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        order = order_of(seen)
        if order.judges(seen, argument) and not order.judged(argument) and order.allows(argument, Way.UNOPPOSED):
            yield Offer(wanted=argument.way is Way.UNOPPOSED)

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        table.begin_action(argument.id)
        rate(table, argument, ALWAYS, Way.UNOPPOSED)
        move_on(table)


def _other_ways(seen: VisibleState, argument: OpenArgument) -> list[Choice]:
    return [
        WAYS[way] for way in WAYS if way not in (argument.way, Way.UNOPPOSED) and order_of(seen).allows(argument, way)
    ]


class JudgeBy(MoveOn[OpenArgument], name="judge-by", label="Judge it another way"):
    way: Annotated[Way, Ask("Judge it another way")]

    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        may = (argument.open and argument.text and By.CHAIR.admits(seen)) or order_of(seen).judges(seen, argument)
        if may and _other_ways(seen, argument):
            yield Offer(step=argument.way, help="The votes that are in will be set aside." * bool(argument.voted))

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, argument: OpenArgument) -> None:
        form.set("way", among=_other_ways(seen, argument))

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        table.begin_action(argument.id)
        judge_by(table, argument, self.way, WAYS[self.way].label)


class AddReason(MoveOn[OpenArgument], name="reason", label="Add a reason"):
    text: Annotated[str, Ask("Reason", PROSE)]
    stance: Annotated[str, Ask("For it, or against?", among=_STANCES)]

    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        order = order_of(seen)
        if (
            argument.open
            and argument.text
            and not order.judged(argument)
            and len(order.reasons(argument)) < REASON_LIMIT
        ):
            yield Offer()

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, argument: OpenArgument) -> None:
        form.set("stance", default="for" if order_of(seen).speaks_for(seen, argument.actor) else "against")

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        """It is signed with the name of the actor that its giver plays, if there is no doubt which."""
        own = [actor.name for actor in TurnOrder(table).actors if table.seen.is_(actor.reader)]
        reason = Reason(self.text, own[0] if len(own) == 1 else table.seat.name, self.stance == "against")
        add_reason(table, argument, reason)
        if argument.way is Way.UNOPPOSED and reason.against:
            judge_by(table, argument, Way.WEIGH)


class Weigh(MoveOn[OpenArgument], name="weigh", label="Weigh an argument's reasons", wanted=True):
    counts: Annotated[tuple[str, ...], Ask("Which reasons count?")] = ()

    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        if argument.way is Way.WEIGH and order_of(seen).judges(seen, argument):
            yield Offer("Weigh it again", "again", wanted=False) if argument.weighed else Offer("Weigh it")

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, argument: OpenArgument) -> None:
        reasons = {str(place): each for place, each in enumerate(order_of(seen).reasons(argument).values(), 1)}
        choices = [Choice(place, reason_line(each), each.by) for place, each in reasons.items()]
        form.set(
            "counts",
            among=choices,
            default=[place for place in reasons if reasons[place].counts or not argument.weighed],
        )

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        table.begin_action(argument.id)
        for modifier in TurnOrder(table).standing(argument):
            add_reason(table, argument, modifier.reason, f"{argument.id}.{modifier.id}")
        keys = {key for place, key in enumerate(TurnOrder(table).reasons(argument), 1) if str(place) in self.counts}
        announce(table, replace(count_reasons(table, argument, keys), weighed=True))
        move_on(table)


class CastVote(MoveOn[OpenArgument], name="vote", label="Vote on an argument", wanted=True):
    """Sealed, even from the GM, until all are shown together without names."""

    chance: Annotated[int, Ask("How likely is it, in percent?", VOTE, among=_CARDS, default=None)] = 0
    strength: Annotated[str, Ask("How strong is it?", required=True)] = ""

    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        order = order_of(seen)
        for voter in order.voters(argument) if order.voting(argument) else ():
            if seen.is_(voter.reader):
                wanted = voter.id not in argument.voted
                label = ("Vote" if wanted else "Change the vote") + f" for {voter.name}" * argument.by_side
                yield Offer(label, voter.id, wanted)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, argument: OpenArgument) -> None:
        form.set("strength", among=strength_choices(seen))
        form.omit("strength" if argument.way is Way.POLL else "chance")

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        voter = next(each for each in TurnOrder(table).voters(argument) if each.id == self.step)
        table.begin_action(argument.id)
        table.rely_on(argument)
        table.put(Vote(vote_id(argument, voter.id), self.strength or str(self.chance)), frozenset({voter.reader}))
        table.put(replace(argument, voted=tuple(dict.fromkeys([*argument.voted, voter.id]))))
        move_on(table)


class CloseVote(MoveOn[OpenArgument], name="close-vote", label="Show the votes now", by=By.CHAIR):
    @classmethod
    def offers(cls, seen: VisibleState, argument: OpenArgument) -> Iterator[Offer]:
        if argument.voted:
            yield Offer()

    def apply(self, table: Transaction, argument: OpenArgument) -> None:
        show_votes(table, argument)
        move_on(table)


class CloseVotes(Move, name="close-vote", label="Show all the votes", by=By.CHAIR):
    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        if sum(bool(each.voted) for each in order_of(seen).made) > 1:
            yield Offer(step=order_of(seen).round.number)

    def apply(self, table: Transaction) -> None:
        for argument in TurnOrder(table).made:
            if argument.voted:
                show_votes(table, argument)
        move_on(table)
