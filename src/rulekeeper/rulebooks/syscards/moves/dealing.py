"""Who has a card, who sees it, and bringing it into the scene."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.moves import Ask, By, Choice, Move, Refused
from rulekeeper.authoring.state import GM, Seat, Transaction, VisibleState, players
from rulekeeper.authoring.words import listed

from ..state.cards import TableCard, in_hand, pile_of, piles_seen
from ..state.pieces import Hide
from ..state.scene import is_between_rounds
from .cards import owners, tell
from .entities import Entrance, hand_to, introduce
from .fields import Hiding, present

MENU = "Cards"


def _tops(seen: VisibleState) -> Iterable[TableCard]:
    return (pile.top for pile in seen.once(piles_seen).values())


def _holders(seen: VisibleState) -> list[Choice | Seat]:
    return [Choice(GM, "The Master"), *players(seen)]


def _deal(table: Transaction, cards: Sequence[TableCard], player: str) -> None:
    """An Entity that was made from a card goes with it. Nothing that is hidden of it is told to the table by this."""
    moving = {each.id: each.player for each in cards if each.player != player}
    for each in cards:
        table.put(replace(each, player=player))
    seat = next((each for each in players(table) if each.id == player), None)
    if made := [each for each in present(table.seen) if each.card in moving and each.seat != (player if seat else "")]:
        hand_to(table, [each if seat else replace(each, hide=Hide.ALL) for each in made], seat)


class GiveCard(Move, name="give-card", label="Give a card to a player", by=By.GM, listed=False):
    """They can see and change it, and all that it owns. If it is in the scene, they play its Entity."""

    card: Annotated[TableCard, Ask("Card", among=_tops)]
    player: Annotated[str, Ask("Played by", among=_holders)]

    def apply(self, table: Transaction) -> None:
        seat = table.find(Seat, self.player)
        if (given := replace(self.card, player=seat.id if seat else "")) != self.card:
            news = f"The card {given.name} goes to {seat.name if seat else 'the Master'}"
            tell(table, given, news, to=self.card.known_to() | given.known_to())
            _deal(table, pile_of(table.seen, self.card).cards, given.player)


def _ownable(seen: VisibleState) -> Iterable[TableCard]:
    owning = {each.owner for each in in_hand(seen)}
    return (each for each in in_hand(seen) if each.id not in owning)


class SetCardOwner(Move, name="set-card-owner", label="Change a card's owner", listed=False):
    card: Annotated[TableCard, Ask("Card", among=_ownable)]
    owner: Annotated[TableCard | None, Ask("Owned by", among=owners, help="With none, it lies alone.")] = None

    def apply(self, table: Transaction) -> None:
        card, owner, name = self.card, self.owner, self.card.name
        if owner == card:
            raise Refused("a card cannot own itself")
        moved = replace(card, owner=owner.id if owner else "", player=(owner or card).player)
        if moved.owner == card.owner:
            return
        if owner is None:
            tell(table, moved, f"{name} has no owner now")
        elif owner.shown or not card.shown:
            tell(table, moved, f"{name} now belongs to {owner.name}")
        else:
            tell(table, moved, f"{name} changes hands")
        if card.known_to() - moved.known_to():
            tell(table, card, f"{name} changes hands")
        table.rely_on(*filter(None, [owner]))
        _deal(table, [replace(card, owner=moved.owner)], moved.player)


def _face_down(seen: VisibleState) -> Iterable[TableCard]:
    return (each for each in in_hand(seen) if not each.shown)


def _face_up(seen: VisibleState) -> Iterable[TableCard]:
    return (each for each in in_hand(seen) if each.shown)


class ShowCard(Move, name="show-card", label="Show a card to everyone", listed=False):
    card: Annotated[TableCard, Ask("Card", among=_face_down)]
    with_owned: Annotated[bool, Ask("With the skills and items that it owns")] = False

    def apply(self, table: Transaction) -> None:
        cards = pile_of(table.seen, self.card).cards if self.with_owned else [self.card]
        first, *rest = (table.put(replace(each, shown=True)) for each in cards if not each.shown)
        also = f"With it: {listed(each.name for each in rest)}." if rest else ""
        tell(table, first, f"The card {first.name} is shown to everyone", also)


class HideCard(Move, name="hide-card", label="Hide a card again", listed=False):
    """What it owns is hidden with it."""

    card: Annotated[TableCard, Ask("Card", among=_face_up)]

    def apply(self, table: Transaction) -> None:
        for each in pile_of(table.seen, self.card).cards:
            table.put(replace(each, shown=False))
        tell(table, self.card, f"The card {self.card.name} is turned face down")


class PlayCards(Move, name="play-cards", label="Bring cards into the scene", by=By.GM, when=is_between_rounds):
    """Everyone learns the names. A player's numbers and Velocities are told too, unless you hide them."""

    cards: Annotated[tuple[TableCard, ...], Ask("Cards", among=in_hand)]
    hide: Hiding = None

    def apply(self, table: Transaction) -> None:
        entrance, playing = Entrance(table), {seat.id for seat in players(table)}
        for card in self.cards:
            entity, seat = pile_of(table.seen, card).stack.entity(), card.player if card.player in playing else ""
            introduce(table, [entrance.place(entity, seat, self.hide, card.id)], entity)
