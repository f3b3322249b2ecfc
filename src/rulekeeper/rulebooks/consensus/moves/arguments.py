"""What can befall an argument, whichever move brings it about. Each step joins the action with its id."""

from dataclasses import fields, replace
from typing import TypeVar

from rulekeeper.authoring.moves import Refused
from rulekeeper.authoring.state import Transaction
from rulekeeper.authoring.words import counted

from ..rules.ladder import in_words, middle_strength, strengths
from ..rules.style import Way
from ..state.facts import Argued, Introduced, Judged, Reasoned, Skipped, Withdrawn
from ..state.pieces import AddedReason, Ending, OpenArgument, Reason, Sort, Trouble, Vote, vote_id
from ..state.turn_order import TurnOrder
from ..state.wording import gist, judgement, lines_of
from .fields import Claim

REASON_LIMIT = 40
F = TypeVar("F", bound=Introduced)


def fact_of(cls: type[F], argument: OpenArgument) -> F:
    """With all that it has in common with the argument."""
    shared = {each.name: getattr(argument, each.name) for each in fields(cls) if hasattr(argument, each.name)}
    return cls(argument=argument.id, **shared)


def call_for(
    table: Transaction, actor: str, sort: Sort = Sort.ARGUMENT, cause: str = "", rivals: str = ""
) -> OpenArgument:
    """Put down an argument that is still to be made."""
    order = TurnOrder(table)
    table.rely_on(order.round)
    who = order.party(actor).name
    return table.put(
        OpenArgument(id=table.new_id("argument"), actor=actor, who=who, sort=sort, cause=cause, rivals=rivals)
    )


def take_turn(table: Transaction, actor: str, sort: Sort = Sort.ARGUMENT, cause: str = "") -> OpenArgument:
    """The same, for one that nothing called for: it begins an action of its own."""
    order = TurnOrder(table)
    id = table.begin_action(table.new_id("argument"))
    table.rely_on(order.round)
    return table.put(OpenArgument(id=id, actor=actor, who=order.party(actor).name, sort=sort, cause=cause))


def make(table: Transaction, argument: OpenArgument, claim: Claim, way: Way | None = None) -> OpenArgument:
    """Its maker may have changed name, or the chair hands, since it was called for."""
    order = TurnOrder(table)
    who = order.party(argument.actor).name
    reasons = tuple(Reason(line, who) for line in checked_reasons(claim))
    argument = judge_by(
        table, replace(argument, who=who, text=claim.text, reasons=reasons), way or Way(order.style.judging)
    )
    table.log(fact_of(Argued, argument))
    return argument


def checked_reasons(claim: Claim) -> tuple[str, ...]:
    if len(lines := lines_of(claim.reasons)) > REASON_LIMIT:
        raise Refused(f"that makes {len(lines)} reasons: the limit for one argument is {REASON_LIMIT}")
    return lines


def add_reason(table: Transaction, argument: OpenArgument, reason: Reason, id: str = "") -> None:
    table.begin_action(argument.id)
    table.rely_on(argument)
    id = table.put(AddedReason(id or table.new_id("reason"), argument.id, reason)).id
    table.log(
        Reasoned(
            argument=argument.id, id=id, text=reason.text, by=reason.by, against=reason.against, amount=reason.amount
        )
    )


def count_reasons(table: Transaction, argument: OpenArgument, keys: set[str]) -> OpenArgument:
    """Mark those that count, by their keys in `TurnOrder.reasons`."""
    for added in table.all(AddedReason):
        if added.argument == argument.id:
            table.put(replace(added, reason=replace(added.reason, counts=added.id in keys)))
    own = (replace(reason, counts=str(place) in keys) for place, reason in enumerate(argument.reasons, 1))
    return replace(argument, reasons=tuple(own))


def judge_by(table: Transaction, argument: OpenArgument, way: Way, news: str = "") -> OpenArgument:
    """Begin judging it afresh: this way if it can be, or else by its strength. Votes are never dropped in silence."""
    order, dropped = TurnOrder(table), len(argument.voted)
    argument = replace(
        _without_votes(table, count_reasons(table, argument, set())), by_side=order.style.polls_by == "side"
    )
    way = way if order.allows(argument, way) else Way.STRENGTH
    argument = table.put(replace(argument, way=way, strength="", weighed=False, votes=(), test="", chance=""))
    if news:
        remark = f"That sets aside {counted(dropped, 'sealed vote')}." * bool(dropped)
        table.log(Judged(argument=argument.id, way=way, news=news, remark=remark))
    return argument


def rate(table: Transaction, argument: OpenArgument, strength: str, way: Way = Way.STRENGTH) -> None:
    remark = f"That sets aside {counted(len(argument.voted), 'sealed vote')}." * bool(argument.voted)
    announce(table, replace(judge_by(table, argument, way), strength=strength), remark)


def announce(table: Transaction, argument: OpenArgument, remark: str = "") -> None:
    reasons = TurnOrder(table).reasons(table.put(argument))
    judged, keys = judgement(argument, [*reasons.values()]), tuple(key for key in reasons if reasons[key].counts)
    table.log(
        Judged(argument=argument.id, way=argument.way, judged=judged, counted=keys, votes=argument.votes, remark=remark)
    )


def show_votes(table: Transaction, argument: OpenArgument) -> None:
    """Turn over the votes that are in. They are shown without their voters' names."""
    table.begin_action(argument.id)
    ladder = TurnOrder(table).ladder
    values = [table.get(Vote, vote_id(argument, voter)).value for voter in argument.voted]
    argument = _without_votes(table, argument)
    if argument.way is Way.POLL:
        votes = tuple(sorted(map(int, values)))
        announce(table, replace(argument, votes=votes), f"The votes: {', '.join(map(str, votes))}.")
    elif cast := [strength for strength in strengths(ladder) for value in values if value == strength]:
        spread = f"The votes: {', '.join(map(in_words, cast))}."
        announce(table, replace(argument, strength=middle_strength(cast, ladder)), spread)
    else:
        judge_by(table, argument, argument.way, "The ladder has changed, so vote again")


def _without_votes(table: Transaction, argument: OpenArgument) -> OpenArgument:
    table.drop(*(table.get(Vote, vote_id(argument, voter)) for voter in argument.voted))
    return replace(argument, voted=())


def skip(table: Transaction, actor: str, *, willingly: bool = False) -> None:
    argument = table.put(replace(take_turn(table, actor), result=Ending.SKIPPED.value))
    table.log(replace(fact_of(Skipped, argument), willingly=willingly))


def let_go(table: Transaction, argument: OpenArgument) -> None:
    """End an argument with no roll. Trouble stands unless it is saved against."""
    ending = Ending.WITHDRAWN if argument.text else Ending.SKIPPED
    argument = table.put(replace(_without_votes(table, argument), result=ending.value))
    followed = (suffer(table, argument),) if argument.sort is Sort.SAVING else ()
    table.log(replace(fact_of(Withdrawn if argument.text else Skipped, argument), followed=followed, brings=()))


def suffer(table: Transaction, saving: OpenArgument) -> str:
    table.put(Trouble(saving.id, saving.actor, saving.cause))
    return f"The trouble stands for {saving.who}: {gist(saving.cause)}"
