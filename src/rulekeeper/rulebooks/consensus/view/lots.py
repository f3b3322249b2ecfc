"""The round's arguments, as a seat sees them."""

from fractions import Fraction

from rulekeeper.authoring.state import VisibleState
from rulekeeper.authoring.words import percent

from ..rules.ladder import in_words
from ..rules.style import Way
from ..state.pieces import REFEREE, OpenArgument, Project, Sort, Trouble, Vote, vote_id, worded
from ..state.rolls import chances, clashing, test_for
from ..state.turn_order import Lot, TurnOrder, order_of
from ..state.wording import SORTS, cause_line, gist, judgement, signed_anew
from .shapes import ArgumentView, Ballot, LotView, Stage


def lot_view(seen: VisibleState, lot: Lot) -> LotView:
    order = order_of(seen)
    odds = {each.id: Fraction(each.chance) for each in lot if each.chance}
    if (ready := order.to_roll(lot)) and not clashing(ready):
        odds.update(zip((each.id for each in ready), chances(test_for(order, ready)), strict=False))
    return LotView(
        lot[0].lot,
        "conflict" if lot[0].sort is Sort.SIDE else "competition" if lot[1:] else "",
        max(each.test for each in lot),
        [_argument_view(seen, each, odds.get(each.id)) for each in lot],
    )


def _argument_view(seen: VisibleState, argument: OpenArgument, chance: Fraction | None) -> ArgumentView:
    order = order_of(seen)
    project, trouble = seen.find(Project, argument.towards), seen.find(Trouble, argument.towards)
    judged = order.judged(argument) or not argument.open
    who = argument.who if argument.actor == REFEREE else order.party(argument.actor).name
    reasons = signed_anew(order.reasons(argument).values(), argument.who, who)
    return ArgumentView(
        id=argument.id,
        actor=argument.actor,
        who=who,
        own=order.speaks_for(seen, argument.actor),
        sort=argument.sort,
        title=SORTS[argument.sort],
        stage=stage(order, argument),
        text=worded(seen, argument.id, argument.text),
        cause=cause_line(argument.sort, argument.cause),
        reasons=reasons,
        towards=project.name if project else f"ending “{gist(trouble.text)}”" if trouble else "",
        brings=argument.brings,
        way=argument.way,
        judge=order.judge(argument.actor, argument.rater).name if argument.open else "",
        strength=argument.strength if judged else "",
        judged=judgement(argument, reasons) if judged else "",
        ballot=_ballot(seen, argument),
        odds="" if chance is None else percent(chance),
        die=argument.die,
        faces=argument.faces,
        result=argument.result,
    )


def stage(order: TurnOrder, argument: OpenArgument) -> Stage:
    if not argument.open:
        return "ended" if argument.result else "rolling"
    if not argument.text:
        return "arguing"
    return "judged" if order.judged(argument) else "voting" if order.voting(argument) else "judging"


def _ballot(seen: VisibleState, argument: OpenArgument) -> Ballot | None:
    if argument.votes:
        return Ballot.shown(argument.votes)
    if not order_of(seen).voting(argument):
        return None
    own = [vote.value for voter in argument.voted if (vote := seen.find(Vote, vote_id(argument, voter)))]
    return Ballot(
        cast=len(argument.voted),
        awaited=[voter.name for voter in order_of(seen).voters(argument) if voter.id not in argument.voted],
        own=[f"{value}%" if argument.way is Way.POLL else in_words(value) for value in own],
    )
