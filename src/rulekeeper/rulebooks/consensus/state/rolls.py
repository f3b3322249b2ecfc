"""The test that settles a lot, and its odds."""

from fractions import Fraction

from rulekeeper.authoring import odds

from ..rules.argument import Argument
from ..rules.competition import Competition
from ..rules.conflict import Conflict
from ..rules.ladder import ALWAYS
from ..rules.poll import Poll
from ..rules.rivals import Rivals
from ..rules.weighing import WEIGH_TARGET, Weighing
from .pieces import Sort
from .turn_order import Lot, TurnOrder
from .wording import weighing

LotTest = Argument | Weighing | Poll | Rivals


def test_for(order: TurnOrder, lot: Lot) -> LotTest:
    first = lot[0]
    if first.sort is Sort.SIDE or lot[1:]:
        rivals = Conflict if first.sort is Sort.SIDE else Competition
        return rivals.build({"strengths": [each.strength for each in lot], "die": order.style.die}, order.rules)
    if first.weighed:
        return weighing(order.reasons(first).values(), WEIGH_TARGET.setting(order.rules))
    return Poll(first.votes) if first.votes else Argument(first.strength, order.style.die, ladder=order.ladder)


def chances(test: LotTest) -> list[Fraction]:
    """That each of its arguments happens; none if working it out would keep the table waiting."""
    if test.heavy:
        return []
    if isinstance(test, Rivals):
        winners = odds(test)
        return [winners[side + 1] for side in range(test.sides)]
    verdicts = odds(test)
    return [sum((verdicts[each] for each in verdicts if each.succeeded), Fraction())]


def clashing(lot: Lot) -> Lot:
    """The arguments that are each rated always, and so cannot compete."""
    certain = [each for each in lot if each.strength == ALWAYS and each.sort is not Sort.SIDE]
    return certain if certain[1:] else []
