"""Who has a card, and who sees it."""

from collections.abc import Iterator
from dataclasses import replace

from rulekeeper.engine.words import listed
from rulekeeper.rulebooks.syscards.play.cards.laid import (
    MENU,
    Laid,
    card_choices,
    card_field,
    in_hand,
    lay,
    pile_of,
    piles,
    tell,
)
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Seat, players
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
MASTER = "gm"


@moves.for_gm("give-card")
def _offer_give(sight: VisibleState) -> Iterator[Offer]:
    if tops := [pile.top for pile in piles(sight.all(Laid)).values()]:
        seats = [Choice(MASTER, "The Master"), *named_choices(players(sight))]
        fields = [card_field(tops), Field("player", "choice", "Played by", choices=seats)]
        help = "They can see and change it, and all that it owns."
        yield Offer("Give a card to a player", _give, fields, menu=MENU, help=help, undoable=True)


def _give(turn: Transaction, card: str, player: str) -> None:
    pile, seat = pile_of(turn, card), turn.find(Seat, player)
    given = [replace(each, player=seat.id if seat else "") for each in pile.cards]
    if given != pile.cards:
        lay(turn, given)
        news = f"The card {pile.top.card.name} goes to {seat.name if seat else 'the Master'}"
        tell(turn, pile.top, news, to=pile.top.audience | given[0].audience)


@moves.add("set-card-owner")
def _offer_owner(sight: VisibleState) -> Iterator[Offer]:
    hand = piles(in_hand(sight)).values()
    cards = [each for pile in hand for each in pile.owned or [pile.top]]
    if len(cards) > 1 or any(pile.owned for pile in hand):
        owners = card_choices(pile.top for pile in hand if not pile.top.owner)
        owner = Field("owner", "choice", "Owned by", required=False, choices=owners, help="With none, it lies alone.")
        yield Offer("Change a card's owner", _set_owner, [card_field(cards), owner], menu=MENU, undoable=True)


def _set_owner(turn: Transaction, card: str, owner: str) -> None:
    laid, owning = turn.get(Laid, card), turn.find(Laid, owner)
    if owner == card:
        raise Refused("a card cannot own itself")
    if owner == laid.owner:
        return
    moved = replace(laid, owner=owner, player=owning.player if owning else laid.player)
    lay(turn, [moved])
    name = laid.card.name
    if owning is None:
        tell(turn, moved, f"{name} has no owner now")
    elif owning.shown or not laid.shown:
        tell(turn, moved, f"{name} now belongs to {owning.card.name}")
    else:
        tell(turn, moved, f"{name} changes hands")
    if laid.audience - moved.audience:
        tell(turn, laid, f"{name} changes hands")


@moves.add("show-card")
def _offer_show(sight: VisibleState) -> Iterator[Offer]:
    if hidden := [each for each in in_hand(sight) if not each.shown]:
        fields = [card_field(hidden), Field("with_owned", "flag", "With the skills and items that it owns")]
        yield Offer("Show a card to everyone", _show, fields, menu=MENU, undoable=True)


def _show(turn: Transaction, card: str, with_owned: bool) -> None:
    pile = pile_of(turn.seen, card)
    shown = [replace(each, shown=True) for each in (pile.cards if with_owned else [pile.top]) if not each.shown]
    lay(turn, shown)
    also = f"With it: {listed(each.card.name for each in shown[1:])}." if shown[1:] else ""
    tell(turn, shown[0], f"The card {pile.top.card.name} is shown to everyone", [also])


@moves.add("hide-card")
def _offer_hide(sight: VisibleState) -> Iterator[Offer]:
    if shown := [each for each in in_hand(sight) if each.shown]:
        help = "What it owns is hidden with it."
        yield Offer("Hide a card again", _hide, [card_field(shown)], menu=MENU, help=help, undoable=True)


def _hide(turn: Transaction, card: str) -> None:
    pile = pile_of(turn.seen, card)
    lay(turn, (replace(each, shown=False) for each in pile.cards))
    tell(turn, pile.top, f"The card {pile.top.card.name} is turned face down")
