"""The two tests on a card, under the table's house rules, for play with no phone."""

from itertools import groupby

from rulekeeper.rulebooks.fools.rules.til_lose import ThrowTilYouLose
from rulekeeper.rulebooks.fools.rules.til_win import ThrowTilYouWin
from rulekeeper.rulebooks.pages import Shown, Visit

_POOLS = range(1, 14)
_CARDS_A_PAGE = 4


def show_pocket_card(visit: Visit) -> Shown:
    rules = visit.sight.rules
    runs = groupby(_POOLS, lambda pool: ThrowTilYouLose.build({"pool": pool}, rules).last_loss)
    context = {
        "usual": ThrowTilYouWin.build({"pool": 2}, rules),
        "stops": [(list(pools), losses) for losses, pools in runs],
        "copies": _CARDS_A_PAGE,
    }
    return Shown("fools/pocket-card.html", context)
