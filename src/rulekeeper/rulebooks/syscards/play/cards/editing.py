"""Making and changing cards. Each move is one offer, with the card as a field, however large the deck."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rulekeeper.engine.words import fold, listed
from rulekeeper.rulebooks.syscards.files.deck_values import FOCUS, VELOCITY, edited, read_attribute, read_zone
from rulekeeper.rulebooks.syscards.play.cards.laid import (
    MENU,
    Laid,
    card_choices,
    card_field,
    check_room,
    in_hand,
    lay,
    new_card,
    pile_of,
    rewrite,
    tell,
)
from rulekeeper.rulebooks.syscards.rules.card import Card, free_name
from rulekeeper.rulebooks.syscards.rules.switches import AN_EFFICIENCY
from rulekeeper.table.fields import Field, prose
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()

_NAME = Field("name", "text", "Name")
_VELOCITY = Field("velocity", "number", "Velocity", required=False, least=VELOCITY.least, most=VELOCITY.most)
_FACE = (
    _NAME,
    Field("type", "text", "Type", required=False, help="Such as Character, Creature, Skill or Item."),
    Field("power", "text", "Power", required=False, help="The most that it can use in a Round."),
    replace(_VELOCITY, help="Its beats in a Round. Left empty, a skill goes at its owner's."),
    Field("efficiency", "number", "Efficiency", required=False, least=AN_EFFICIENCY.least, most=AN_EFFICIENCY.most),
    Field("focus", "number", "Focus", required=False, least=FOCUS.least, most=FOCUS.most),
    prose("info", "Info", required=False),
)
_REPLACING = Field("replacing", "text", "In place of", required=False, folded=True, help="To rename one: its old name.")

_Do = Callable[..., None]


def _on_a_card(
    name: str, label: str, fields: Sequence[Field] = (), fits: Callable[[Card], object] = lambda _: True
) -> Callable[[_Do], _Do]:
    """Add a move that is made on one of the seat's cards, which it is handed in place of the id."""

    def add(do: _Do) -> _Do:
        def on_card(turn: Transaction, card: str, **values: object) -> None:
            do(turn, turn.get(Laid, card), **values)

        @moves.add(name)
        def _offer(sight: VisibleState) -> Iterator[Offer]:
            if cards := [each for each in in_hand(sight) if fits(each.card)]:
                yield Offer(label, on_card, [card_field(cards), *fields], menu=MENU, undoable=True)

        return do

    return add


@moves.add("add-card")
def _offer_add(sight: VisibleState) -> Iterator[Offer]:
    if sight.plays:
        owners = card_choices(each for each in in_hand(sight) if not each.owner)
        owner = [Field("owner", "choice", "Owned by", required=False, choices=owners)] if owners else []
        yield Offer("Add a card", _add, [*_FACE, *owner], menu=MENU, undoable=True)


def _add(turn: Transaction, owner: str = "", **face: object) -> None:
    check_room(turn.seen, 1)
    owning = turn.find(Laid, owner)
    laid = new_card(turn, edited(Card(""), face), owning)
    lay(turn, [laid])
    tell(turn, laid, f"A new card{f' for {owning.card.name}' if owning else ''}: {laid.card.name}")


@_on_a_card("edit-card", "Change a card", [replace(each, keeps=True) for each in _FACE])
def _edit(turn: Transaction, laid: Laid, **face: object) -> None:
    rewrite(turn, laid, edited(laid.card, face))


@_on_a_card("set-attribute", "Set an attribute", [_NAME, Field("value", "text", "Value", required=False), _REPLACING])
def _set_attribute(turn: Transaction, laid: Laid, replacing: str, **values: object) -> None:
    rewrite(turn, laid, laid.card.with_attribute(read_attribute(values), replacing))


@_on_a_card("remove-attribute", "Take an attribute off", [_NAME], lambda card: card.attributes)
def _remove_attribute(turn: Transaction, laid: Laid, name: str) -> None:
    rewrite(turn, laid, laid.card.without_attribute(name))


@_on_a_card(
    "set-zone", "Set a Zone", [_NAME, Field("resistance", "text", "Resistance", required=False), _VELOCITY, _REPLACING]
)
def _set_zone(turn: Transaction, laid: Laid, replacing: str, **values: object) -> None:
    rewrite(turn, laid, laid.card.with_zone(read_zone(values), replacing))


@_on_a_card("remove-zone", "Take a Zone off", [_NAME], lambda card: card.zones)
def _remove_zone(turn: Transaction, laid: Laid, name: str) -> None:
    rewrite(turn, laid, laid.card.without_zone(name))


@_on_a_card("copy-card", "Copy a card")
def _copy(turn: Transaction, laid: Laid) -> None:
    owned = pile_of(turn.seen, laid.id).owned
    check_room(turn.seen, 1 + len(owned))
    name = free_name(laid.card.name, {fold(each.card.name) for each in in_hand(turn.seen)})
    copy = replace(laid, id=turn.new_id("card"), card=replace(laid.card, name=name), shown=False)
    lay(turn, [copy, *(new_card(turn, each.card, copy) for each in owned)])
    tell(turn, copy, f"A new card: {name}, copied from {laid.card.name}")


@_on_a_card("remove-card", "Put a card away")
def _remove(turn: Transaction, laid: Laid) -> None:
    pile = pile_of(turn.seen, laid.id)
    for audience in dict.fromkeys(each.audience for each in pile.cards):
        first, *rest = (each for each in pile.cards if each.audience == audience)
        also = f"So {'are' if rest[1:] else 'is'} {listed(each.card.name for each in rest)}." if rest else ""
        tell(turn, first, f"The card {first.card.name} is put away", [also])
    for each in pile.cards:
        turn.drop(each)
