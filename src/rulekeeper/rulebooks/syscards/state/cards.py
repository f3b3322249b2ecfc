"""The cards that are on the table, and who may see and change each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rulekeeper.authoring.state import GM_ONLY, PUBLIC, Audience, Piece, VisibleState, seat_reader, with_gm

from ..rules.card import Card, Stack


@dataclass(frozen=True)
class DeckSource:
    """How a card came from a file, which the next import is compared with."""

    seat: str
    """Empty for the Master."""
    owner: str
    card: Card | None = None
    """None while play has not changed it."""


class TableCard(Piece, kind="syscards.card", limit=(10_000, "cards")):
    """No field is apart from the rest, or else to undo its hiding would show what was written on it since."""

    card: Card
    owner: str = ""
    """The id of the card that owns it."""
    player: str = ""
    """The seat that plays it. With none, it is the Master's."""
    shown: bool = False
    source: DeckSource | None = None

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def imported(self) -> Card | None:
        return (self.source.card or self.card) if self.source else None

    def known_to(self) -> Audience:
        return PUBLIC if self.shown else with_gm(seat_reader(self.player)) if self.player else GM_ONLY

    def rewritten(self, card: Card) -> "TableCard":
        return replace(self, card=card, source=self.source and replace(self.source, card=self.imported))


@dataclass(frozen=True)
class Pile:
    """A card on the table, with those that it owns."""

    top: TableCard
    owned: Sequence[TableCard] = ()

    @property
    def cards(self) -> list[TableCard]:
        return [self.top, *self.owned]

    @property
    def stack(self) -> Stack:
        return Stack(self.top.card, tuple(each.card for each in self.owned))


def piles(cards: Sequence[TableCard]) -> dict[str, Pile]:
    """By the id of the top card. One whose owner is not among these, being a secret, lies by itself."""
    owners = {each.id for each in cards if not each.owner}
    owned: dict[str, list[TableCard]] = {each.id: [] for each in cards if each.owner not in owners}
    for each in cards:
        if each.owner in owners:
            owned[each.owner].append(each)
    return {each.id: Pile(each, owned[each.id]) for each in cards if each.id in owned}


def piles_seen(seen: VisibleState) -> dict[str, Pile]:
    return piles(seen.all(TableCard))


def pile_of(seen: VisibleState, card: TableCard) -> Pile:
    return seen.once(piles_seen).get(card.id) or Pile(card)


def may_change(seen: VisibleState, card: TableCard) -> bool:
    return seen.is_gm or seen.is_(seat_reader(card.player))


def in_hand(seen: VisibleState) -> Iterable[TableCard]:
    """The cards that a seat may change."""
    return seen.all(TableCard) if seen.is_gm else (each for each in seen.all(TableCard) if may_change(seen, each))
