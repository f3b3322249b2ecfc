"""What the table's own `void` and `correct` mean for a round and its arguments."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import keep_time
from rulekeeper.rulebooks.consensus.play.pieces import Wording
from rulekeeper.rulebooks.consensus.play.telling import reworded
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.moves import COMMON
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.refusals import Refused
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn
from rulekeeper.table.voiding import look_up

moves = Moves()


@moves.add("void")
def _offer_void(sight: Sight) -> Iterator[Offer]:
    return (replace(offer, do=partial(_void, offer.do)) for offer in COMMON["void"](sight))


def _void(void: Callable[..., object], turn: Turn, entry: str, reason: str) -> None:
    """Voiding a round's heading brings back the round before, whose rolls can then be mended."""
    before = Floor(turn)
    begun = bool(before.cases)
    void(turn, entry=entry, reason=reason)
    if Floor(turn).round.number != before.round.number:
        if begun:
            raise Refused(f"round {before.round.number} has arguments or skips in it: void those first")
        keep_time(turn)


@moves.add("correct")
def _offer_correct(sight: Sight) -> Iterator[Offer]:
    return (replace(offer, do=partial(_correct, offer.do)) for offer in COMMON["correct"](sight))


def _correct(correct: Callable[..., object], turn: Turn, entry: str, text: str, reason: str) -> None:
    corrected = replace(look_up(turn, entry).entry, corrected=text)
    correct(turn, entry=entry, text=text, reason=reason)
    if words := reworded(corrected):
        turn.put(Wording(corrected.data["argument"], words), PUBLIC)
