"""The cards that a seat can see, for its view. These field names are public."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulekeeper.rulebooks.syscards.play.cards.laid import Laid, may_change, piles
from rulekeeper.rulebooks.syscards.rules.card import Card
from rulekeeper.table.visible import VisibleState


@dataclass(frozen=True)
class SeenCard:
    id: str
    card: Card
    player: str
    """The id of the seat that plays it; empty for the Master's."""
    shown: bool
    editable: bool
    owned: Sequence["SeenCard"] = ()


def cards_seen(sight: VisibleState) -> list[SeenCard]:
    """A card whose owner is a secret is listed by itself."""

    def seen(laid: Laid, owned: Sequence[Laid] = ()) -> SeenCard:
        return SeenCard(laid.id, laid.card, laid.player, laid.shown, may_change(sight, laid), [*map(seen, owned)])

    return [seen(pile.top, pile.owned) for pile in piles(sight.all(Laid)).values()]
