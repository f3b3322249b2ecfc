"""What the templates know as `views`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rulekeeper.authoring.state import Entry, VisibleState
from rulekeeper.authoring.words import listed, percent

from ..rules.weighing import WEIGH_TARGET, Weighing
from ..state.facts import Argued, Concluded, step_in
from ..state.pieces import Actor, Brief, Draft, Fallout, OpenArgument, Project, Reason, Trouble
from ..state.rolls import chances
from ..state.turn_order import order_of
from ..state.wording import weighing
from ..view.lots import lot_view, stage
from ..view.report import cast, debrief, round_title, rounds_between
from ..view.shapes import ArgumentView, LotView
from ..view.table import gm_notes, phase, secrets, story

__all__ = [
    "Actor", "Brief", "Draft", "Fallout", "Project", "Trouble",
    "cast", "debrief", "gm_notes", "order_of", "round_title", "rounds_between", "secrets", "story",
]  # fmt: skip


def lot(seen: VisibleState, ids: str) -> LotView:
    return lot_view(seen, [seen.get(OpenArgument, id) for id in ids.split()])


def status(seen: VisibleState) -> str:
    """What the round is waiting for."""
    order = order_of(seen)
    stages = {stage(order, each) for each in order.arguments}
    if order.round.over:
        return f"After round {order.round.number}"
    if names := [actor.name for actor in (*order.up, *order.unplayed)]:
        return f"Waiting for {f'{len(names)} of {len(order.actors)}' if names[3:] else listed(names)} to argue"
    if phase(seen) != "judging":
        return {"arguing": "Open for arguments", "rolling": "Rolling"}.get(phase(seen), "All is settled")
    if doing := next((each for each in ("voting", "judging") if each in stages), ""):
        return doing.capitalize()
    return (
        "Waiting for the rolls to be called"
        if "judged" in stages and "arguing" not in stages
        else "There is more to settle"
    )


def weighed(seen: VisibleState, card: ArgumentView) -> Weighing:
    """One that has gone to the dice keeps the target that it had then."""
    argument = seen.get(OpenArgument, card.id)
    return weighing(card.reasons, WEIGH_TARGET.setting(seen.rules) if argument.open else argument.target)


@lru_cache(maxsize=256)
def tally(bonus: int, target: int) -> str:
    """What a weighing comes to, before the dice: `+2, needs 5, 83%`."""
    test = weighing([Reason("", "", counts=bool(bonus), amount=bonus)], target)
    return f"{bonus:+}, needs {test.needs}, {percent(chances(test)[0], 0)}"


def tallies(seen: VisibleState, reasons: Sequence[Reason]) -> dict[int, str]:
    """For each way that the reasons might add up."""
    bonuses = {0}
    for reason in reasons:
        weight = weighing([replace(reason, counts=True)]).bonus
        bonuses |= {bonus + weight for bonus in bonuses}
    return {bonus: tally(bonus, WEIGH_TARGET.setting(seen.rules)) for bonus in sorted(bonuses)}


def in_focus(seen: VisibleState) -> str:
    """The lot that the room is attending to: one that is being rolled, or else the first that is still to be judged."""
    order = order_of(seen)
    rolling = (each for each in order.arguments if each.test)
    return next((each.lot for each in (*rolling, *order.made) if each.test or not order.judged(each)), "")


def gist(entries: Sequence[Entry]) -> Sequence[Entry]:
    """An argument's card shows what was argued, and then how it stands or how it ended."""
    argued = [entry for entry in entries if isinstance(step_in(entry), Argued)]
    ended = [entry for entry in entries if isinstance(step_in(entry), Concluded)]
    if ended:
        return [*[entry for entry in entries if entry.test][-1:], *ended]
    return [*argued, *entries[1:][-1:]] if argued else entries[:1]
