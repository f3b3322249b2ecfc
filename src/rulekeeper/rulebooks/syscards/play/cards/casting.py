"""From a card to an Entity in the scene."""

from collections.abc import Iterator, Sequence

from rulekeeper.rulebooks.syscards.play.cards.laid import MENU, Laid, card_choices, piles
from rulekeeper.rulebooks.syscards.play.cast import between_rounds, bring_in, hide_field
from rulekeeper.rulebooks.syscards.play.pieces import Hide
from rulekeeper.rulebooks.syscards.rules.card import Stack
from rulekeeper.table.fields import Field
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.seats import players
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()


@moves.for_gm("play-cards")
def _offer_play(sight: VisibleState) -> Iterator[Offer]:
    if between_rounds(sight) and (cards := sight.all(Laid)):
        fields = [
            Field("cards", "several", "Cards", choices=card_choices(cards)),
            hide_field(required=False, folded=True),
        ]
        help = "Everyone learns the names. A player's numbers and Velocities are told too, unless you hide them."
        yield Offer("Bring cards into the scene", _play, fields, menu=MENU, help=help)


def _play(turn: Transaction, cards: Sequence[str], hide: str) -> None:
    table, playing = piles(turn.all(Laid)), {seat.id for seat in players(turn)}
    for id in cards:
        laid = turn.get(Laid, id)
        stack = table[id].stack if id in table else Stack(laid.card)
        seat = laid.player if laid.player in playing else ""
        bring_in(turn, stack.entity(), seat, hide=Hide(hide) if hide else None, card=id)
