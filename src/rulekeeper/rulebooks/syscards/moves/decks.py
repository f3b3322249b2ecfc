"""Bringing a deck file to the table. It changes only what it has changed since it was last imported."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from rulekeeper.authoring import BadInput, HouseRules
from rulekeeper.authoring.features import collections
from rulekeeper.authoring.moves import Ask, Move, Upload
from rulekeeper.authoring.state import GM_ONLY, Transaction, VisibleState, with_gm
from rulekeeper.authoring.words import fold, quoted

from ..files.deck import Deck, read_deck
from ..files.deck_values import FACE
from ..rules.card import PART_LIMIT, Attribute, Card, Zone
from ..state.cards import DeckSource, TableCard, in_hand, piles
from .cards import check_room, holder, new_card, tell, tell_changes

MENU = "Cards"
Arrivals = Sequence[collections.Arrival[Card]]
_BLANK = Card("")
_MOST_TOLD = 20


class CardCollection(collections.Collection[Card]):
    noun = "card"

    def name(self, item: Card) -> str:
        return item.name

    def parts(self, item: Card) -> collections.Parts:
        face = [(key, part) for key in FACE if (part := getattr(item, key)) != getattr(_BLANK, key)]
        named: list[Attribute | Zone] = [*item.attributes, *item.zones]
        return dict([*face, *((f"{type(each).__name__} {fold(each.name)}", each) for each in named)])

    def assembled(self, parts: collections.Parts) -> Card:
        attributes = tuple(each for each in parts.values() if isinstance(each, Attribute))
        zones = tuple(each for each in parts.values() if isinstance(each, Zone))
        face = {**{key: getattr(_BLANK, key) for key in FACE}, **{key: parts[key] for key in FACE if key in parts}}
        if attributes[PART_LIMIT:] or zones[PART_LIMIT:]:
            raise BadInput(f"{quoted(face['name'])} would have too many attributes or Zones: the limit is {PART_LIMIT}")
        return Card(**face, attributes=attributes, zones=zones)

    def changes(self, old: Card | None, new: Card) -> Sequence[str]:
        return new.changes_from(old) if old else new.particulars

    def revised(self, held: collections.Holding[Card], stated: Card, base: Card | None) -> collections.Arrival[Card]:
        if held.item == base:  # Play has not changed it, so it takes the file's order too.
            return collections.Arrival(stated.name, stated, stated, held, partial(stated.changes_from, base))
        return super().revised(held, stated, base)


CARDS = CardCollection()


def read(file: Upload, _: HouseRules) -> Deck:
    return read_deck(file.content)


def arrivals(seen: VisibleState, deck: Deck, *, spare_players: bool = False) -> list[Arrivals]:
    """What importing would do with each card that has no owner, and then with those that it owns.

    The Master's file can change a player's card only if it brought that card. It passes over one that it repeats.
    """
    me, left, repeated = holder(seen), dict[str, TableCard](), defaultdict(list)
    for pile in piles(list(in_hand(seen))).values():
        meant = [each for each in pile.cards if each.player == me or (_base(each, me) and not spare_players)]
        left |= {each.id: each for each in meant}
        if meant != pile.cards:
            repeated[pile.stack].append(pile)
    under: defaultdict[str | None, list[TableCard]] = defaultdict(list)
    for card in left.values():  # One that has changed hands in play answers under its old owner too.
        for owner in {card.owner, card.source.owner if card.source else card.owner}:
            under[owner].append(card)

    def arriving(stated: Sequence[Card], owner: str | None) -> Arrivals:
        found = CARDS.arrivals(stated, [_holding(each, me) for each in under[owner] if each.id in left])
        for each in found:
            left.pop(each.replaces.id if each.replaces else "", None)
        return found

    found: list[Arrivals] = []
    stacks = []
    for stack in deck.stacks:
        if repeated and repeated[stack]:
            found.append(
                [CARDS.revised(_holding(each, me), each.card, each.card) for each in repeated[stack].pop().cards]
            )
        else:
            stacks.append(stack)
    for stack, top in zip(stacks, arriving([stack.card for stack in stacks], ""), strict=True):
        found.append([top, *(arriving(stack.owned, top.replaces.id if top.replaces else None) if stack.owned else ())])
    check_room(seen, sum(each.replaces is None for pile in found for each in pile))
    return found


def _base(card: TableCard, seat: str) -> Card | None:
    return card.imported if card.source and card.source.seat == seat else None


def _holding(card: TableCard, seat: str) -> collections.Holding[Card]:
    return collections.Holding(card.id, card.card, _base(card, seat))


class ImportDeck(Move, name="import-deck", label="Import a deck", listed=False):
    deck: Annotated[Deck, Ask("Deck", file=read, help="CSV, TSV, xlsx, xls, ods or TOML.")]
    spare_players: Annotated[bool, Ask("Change no card that a player has: add the file's as a new one")] = False

    def apply(self, table: Transaction) -> None:
        found = arrivals(table.seen, self.deck, spare_players=self.spare_players)
        every = [each for pile in found for each in pile]
        changed = [each for each in every if each.status == "changed"]
        lines = [
            *self.deck.remarks,
            *(f"{each.name}: {'; '.join(each.changes)}" for each in changed[:_MOST_TOLD]),
            f"And {len(changed) - _MOST_TOLD:,} more." * bool(changed[_MOST_TOLD:]),
        ]
        audience = GM_ONLY if table.seen.is_gm else with_gm(table.seat.reader)
        table.say("deck", f"{table.seat.name} imports {CARDS.summary(every)}", audience, lines=lines)
        for top, *owned in found:
            owner = _arrive(table, top, None)
            for each in owned:
                _arrive(table, each, owner)


def _arrive(table: Transaction, arrival: collections.Arrival[Card], owner: TableCard | None) -> TableCard:
    """Those who did not make the import are told of any card of it that they can see."""
    me, old = holder(table.seen), arrival.replaces and table.get(TableCard, arrival.replaces.id)
    card = old or new_card(table, arrival.item, owner)
    if card.player != me and not old:
        tell(table, card, f"A new card: {card.name}")
    elif old and arrival.status == "changed" and (old.shown or old.player != me):
        tell_changes(table, old, arrival.item)
    if old and old.player and (old.source.seat if old.source else old.player) != me:
        return table.put(old.rewritten(arrival.item) if arrival.status == "changed" else old)  # It stays another's.
    source = DeckSource(me, owner.id if owner else "", None if arrival.stated == arrival.item else arrival.stated)
    if arrival.status == "unchanged" and card.source == source:
        return card
    return table.put(TableCard(card.id, arrival.item, card.owner, card.player, card.shown, source))
