"""The cards that are on the table, and who may see and change each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rulekeeper.rulebooks.syscards.rules.card import DECK_LIMIT, Card, Stack
from rulekeeper.table.audience import GM_ONLY, PUBLIC, Audience, seat_reader, with_gm
from rulekeeper.table.fields import Choice, Field
from rulekeeper.table.pieces import Piece, Pieces
from rulekeeper.table.refusals import Refused
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "Cards"
HAND_LIMIT = 100
"""For the cards that a player adds. It counts only their own, so that it tells nothing of the Master's."""


class Laid(Piece, kind="syscards.card"):
    card: Card
    owner: str = ""
    """The id of the card that owns it."""
    player: str = ""
    """The seat that plays it. With none, it is the Master's."""
    shown: bool = False

    @property
    def holders(self) -> Audience:
        return with_gm(seat_reader(self.player)) if self.player else GM_ONLY

    @property
    def audience(self) -> Audience:
        return PUBLIC if self.shown else self.holders


@dataclass(frozen=True)
class Pile:
    """A card on the table, with those that it owns."""

    top: Laid
    owned: Sequence[Laid]

    @property
    def cards(self) -> list[Laid]:
        return [self.top, *self.owned]

    @property
    def stack(self) -> Stack:
        return Stack(self.top.card, tuple(each.card for each in self.owned))


def piles(cards: Sequence[Laid]) -> dict[str, Pile]:
    """By the id of the top card. One whose owner is not among these (a secret, or voided) lies by itself."""
    owners = {each.id for each in cards if not each.owner}
    owned: dict[str, list[Laid]] = {each.id: [] for each in cards if each.owner not in owners}
    for each in cards:
        if each.owner in owners:
            owned[each.owner].append(each)
    return {each.id: Pile(each, owned[each.id]) for each in cards if each.id in owned}


def pile_of(pieces: Pieces, id: str) -> Pile:
    return piles(pieces.all(Laid)).get(id) or Pile(pieces.get(Laid, id), ())


def may_change(sight: VisibleState, laid: Laid) -> bool:
    return sight.is_gm or (sight.plays and laid.player == sight.seat.id)


def in_hand(sight: VisibleState) -> list[Laid]:
    """The cards that a seat may change."""
    cards = sight.all(Laid)
    return cards if sight.is_gm else [each for each in cards if may_change(sight, each)]


def new_card(turn: Transaction, card: Card, owner: Laid | None = None) -> Laid:
    """It is for its owner's player, or else for whoever makes it."""
    player = owner.player if owner else "" if turn.seen.is_gm else turn.seat.id
    return Laid(turn.new_id("card"), card, owner.id if owner else "", player)


def check_room(sight: VisibleState, more: int) -> None:
    limit = DECK_LIMIT if sight.is_gm else HAND_LIMIT
    if more and len(in_hand(sight)) + more > limit:
        raise Refused(f"that would be too many cards: the limit is {limit:,}{'' if sight.is_gm else ' for a player'}")


def lay(turn: Transaction, cards: Iterable[Laid]) -> None:
    for each in cards:
        turn.put(each, each.audience)


def tell(turn: Transaction, laid: Laid, news: str, lines: Sequence[str] = (), to: Audience | None = None) -> None:
    turn.say("card", news, to or laid.audience, lines=lines, data={"card": laid.id})


def rewrite(turn: Transaction, laid: Laid, card: Card) -> None:
    if card != laid.card:
        turn.put(replace(laid, card=card))
        tell(turn, laid, f"The card {laid.card.name} is changed", card.changes_from(laid.card))


def card_choices(cards: Iterable[Laid]) -> list[Choice]:
    return [Choice(each.id, each.card.name) for each in cards]


def card_field(cards: Iterable[Laid]) -> Field:
    return Field("card", "choice", "Card", choices=card_choices(cards))
