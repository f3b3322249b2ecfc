"""Making and changing cards. Each move is one offer, with the card as a field, however large the deck."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Annotated

from rulekeeper.authoring.moves import PROSE, Ask, Fields, Form, Move, Refused
from rulekeeper.authoring.state import Audience, Transaction, VisibleState
from rulekeeper.authoring.words import fold, listed

from ..files.deck_values import FACE, as_written, edited, read_attribute, read_zone
from ..rules.card import DECK_LIMIT, Card, free_name
from ..rules.entity import FOCUS, VELOCITY
from ..rules.switches import AN_EFFICIENCY
from ..state.cards import TableCard, in_hand, pile_of
from ..state.facts import CardNews

MENU = "Cards"
HAND_LIMIT = 100
"""For the cards that a player adds. It counts only their own, so that it tells nothing of the Master's."""

Name = Annotated[str, Ask("Name")]
Replacing = Annotated[str, Ask("In place of", folded=True, help="To rename one: its old name.")]
OwnVelocity = Annotated[int | None, Ask("Velocity", VELOCITY, help="With none, a skill goes at its owner's.")]


def owners(seen: VisibleState) -> Iterable[TableCard]:
    return (each for each in in_hand(seen) if not each.owner)


def holder(seen: VisibleState) -> str:
    return "" if seen.is_gm else seen.seat.id


def new_card(table: Transaction, card: Card, owner: TableCard | None = None) -> TableCard:
    """It is for its owner's player, or else for whoever makes it."""
    if owner:
        table.rely_on(owner)
        return TableCard(table.new_id("card"), card, owner.id, owner.player)
    return TableCard(table.new_id("card"), card, player=holder(table.seen))


def check_room(seen: VisibleState, more: int) -> None:
    limit = DECK_LIMIT if seen.is_gm else HAND_LIMIT
    if more and len(list(in_hand(seen))) + more > limit:
        raise Refused(f"that would be too many cards: the limit is {limit:,}{'' if seen.is_gm else ' for a player'}")


def tell(table: Transaction, card: TableCard, *story: str, to: Audience | None = None) -> None:
    table.log(CardNews(card.id, story=story), to or card.known_to())


def tell_changes(table: Transaction, old: TableCard, card: Card) -> None:
    tell(table, old, f"The card {old.name} is changed", *card.changes_from(old.card))


class CardFace(Fields):
    name: Name
    type: Annotated[str, Ask("Type", help="Such as Character, Creature, Skill or Item.")] = ""
    power: Annotated[str, Ask("Power", help="The most that it can use in a Round.")] = ""
    velocity: OwnVelocity = None
    efficiency: Annotated[int | None, Ask("Efficiency", AN_EFFICIENCY)] = None
    focus: Annotated[int | None, Ask("Focus", FOCUS)] = None
    info: Annotated[str, Ask("Info", PROSE)] = ""


class AddCard(Move, name="add-card", label="Add a card", listed=False):
    face: CardFace
    owner: Annotated[TableCard | None, Ask("Owned by", among=owners)] = None

    def apply(self, table: Transaction) -> None:
        check_room(table.seen, 1)
        card = table.put(new_card(table, edited(Card(""), vars(self.face)), self.owner))
        tell(table, card, f"A new card{f' for {self.owner.name}' if self.owner else ''}: {card.name}")


class MoveOnCard(Move, listed=False):
    card: Annotated[TableCard, Ask("Card", among=in_hand)]

    def rewrite(self, table: Transaction, card: Card) -> None:
        if card != self.card.card:
            table.put(self.card.rewritten(card))
            tell_changes(table, self.card, card)


class EditCard(MoveOnCard, name="edit-card", label="Change a card", edits=True):
    face: CardFace

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        for each in fields(CardFace):
            form.set(each.name, keeps=True)
        if card := seen.find(TableCard, form.chosen("card")):
            form.start_from(as_written(card.card, FACE))

    def apply(self, table: Transaction) -> None:
        self.rewrite(table, edited(self.card.card, vars(self.face)))


class SetAttribute(MoveOnCard, name="set-attribute", label="Set an attribute"):
    name: Name
    value: Annotated[str, Ask("Value")] = ""
    replacing: Replacing = ""

    def apply(self, table: Transaction) -> None:
        attribute = read_attribute({"name": self.name, "value": self.value})
        self.rewrite(table, self.card.card.with_attribute(attribute, self.replacing))


class SetZone(MoveOnCard, name="set-zone", label="Set a Zone"):
    name: Name
    resistance: Annotated[str, Ask("Resistance")] = ""
    velocity: OwnVelocity = None
    replacing: Replacing = ""

    def apply(self, table: Transaction) -> None:
        zone = read_zone({"name": self.name, "resistance": self.resistance, "velocity": self.velocity})
        self.rewrite(table, self.card.card.with_zone(zone, self.replacing))


class RemoveAttribute(MoveOnCard, name="remove-attribute", label="Take an attribute off"):
    name: Name

    def apply(self, table: Transaction) -> None:
        self.rewrite(table, self.card.card.without_attribute(self.name))


class RemoveZone(MoveOnCard, name="remove-zone", label="Take a Zone off"):
    name: Name

    def apply(self, table: Transaction) -> None:
        self.rewrite(table, self.card.card.without_zone(self.name))


class CopyCard(MoveOnCard, name="copy-card", label="Copy a card"):
    def apply(self, table: Transaction) -> None:
        first, owned = self.card, pile_of(table.seen, self.card).owned
        check_room(table.seen, 1 + len(owned))
        name = free_name(first.name, {fold(each.name) for each in in_hand(table.seen)})
        copy = new_card(table, replace(first.card, name=name), table.find(TableCard, first.owner))
        table.put(copy := replace(copy, player=first.player))
        for each in owned:
            table.put(new_card(table, each.card, copy))
        tell(table, copy, f"A new card: {name}, copied from {first.name}")


class RemoveCard(MoveOnCard, name="remove-card", label="Put a card away"):
    def apply(self, table: Transaction) -> None:
        cards = pile_of(table.seen, self.card).cards
        for audience in dict.fromkeys(each.known_to() for each in cards):
            first, *rest = (each for each in cards if each.known_to() == audience)
            also = f"So {'are' if rest[1:] else 'is'} {listed(each.name for each in rest)}." if rest else ""
            tell(table, first, f"The card {first.name} is put away", also)
        table.drop(*cards)
