"""Marking a character's wounds or points by hand."""

from collections.abc import Iterator, Mapping
from functools import partial

from rulekeeper.rulebooks.fools.play.actions import advance
from rulekeeper.rulebooks.fools.play.characters import Character, in_charge_of
from rulekeeper.rulebooks.fools.play.fights import fights_of
from rulekeeper.rulebooks.fools.play.gauges import COUNTERS, WOUNDS, gauges, set_counters, wound
from rulekeeper.rulebooks.fools.rules.characters.sheet import POINTS
from rulekeeper.table.fields import Choice, Field
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.refusals import Refused
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()


@moves.add("mark")
def _offer_mark(sight: VisibleState) -> Iterator[Offer]:
    characters, who = in_charge_of(sight)
    if characters:
        fields = [
            who,
            Field("counter", "choice", "What", default=WOUNDS, choices=[Choice(c, c.title()) for c in COUNTERS]),
            Field("by", "number", "Change by", default=1, least=-POINTS.most, most=POINTS.most),
            Field("reason", "text", "Why", required=False),
        ]
        yield Offer("Mark wounds or points", partial(_mark, characters), fields, menu="Characters", undoable=True)


def _mark(characters: Mapping[str, Character], turn: Transaction, who: str, counter: str, by: int, reason: str) -> None:
    character = characters[who]
    gauge = gauges(turn, character)[counter]
    title, after = f"{character.name}'s {counter.title()}", gauge.value + by
    if not by:
        raise Refused("a change by 0 would change nothing")
    if not 0 <= after <= gauge.most:
        raise Refused(f"{title} stands at {gauge.value:,}, and must stay from 0 to {gauge.most:,}")
    if counter == WOUNDS:
        fights = fights_of(turn, who)
        wound(turn, character, by, frozenset().union(*map(turn.audience_of, fights)), reason)
        for fight in fights:  # It may have been waiting for someone who can no longer act.
            advance(turn, fight.id)
        return
    set_counters(turn, character, **{counter: after})
    data = {"character": who, "counter": counter, "from": gauge.value, "to": after}
    turn.say("counter", f"{title}: {gauge.value:,} → {after:,}", character.audience, lines=[reason], data=data)
