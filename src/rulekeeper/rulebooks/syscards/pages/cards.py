"""The screens for cards: the deck, one card, importing, exporting and printing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import TypeVar

from rulekeeper.authoring import BadInput, RulekeeperError
from rulekeeper.authoring.pages import Download, Shown, Visit
from rulekeeper.authoring.state import Settings, VisibleState, seated
from rulekeeper.authoring.words import fold, match

from ..files.deck import WRITERS
from ..moves import decks
from ..rules.amounts import written
from ..rules.card import Card, Zone
from ..state.cards import Pile, TableCard, may_change, pile_of, piles_seen
from ..state.scene import scene_of

T = TypeVar("T")
_TO_A_PAGE = 24
_TO_A_PRINTING = 90
_SUITS = {
    "creature": ("creature", "monster", "beast", "npc", "enemy"),
    "skill": ("skill", "ability", "spell", "technique"),
    "item": ("item", "object", "weapon", "armour", "armor", "tool"),
    "place": ("place", "location", "vehicle"),
}
_TYPES = ("Character", *map(str.capitalize, _SUITS))
_LETTERS_TO_A_LINE = 42
_ROOMY_LINES = 11


@dataclass(frozen=True)
class DrawnFace:
    card: Card
    owner: str = ""
    owned: Sequence[TableCard] = ()

    @property
    def suit(self) -> str:
        return next((suit for suit, types in _SUITS.items() if fold(self.card.type) in types), "character")

    @property
    def acts(self) -> bool:
        """One that acts shows all its numbers, and any other only those that it was given."""
        return not self.owner and self.suit in ("character", "creature")

    @property
    def numbers(self) -> dict[str, str]:
        card, blank = self.card, Card("")
        numbers = {
            "power": written(card.power),
            "efficiency": f"{card.efficiency:+}" if card.efficiency else "0",
            "focus": str(card.focus),
        }
        return {key: text for key, text in numbers.items() if self.acts or getattr(card, key) != getattr(blank, key)}

    @property
    def velocity(self) -> int | None:
        return self.card.velocity or (1 if self.acts else None)

    @property
    def zones(self) -> list[tuple[Zone, str, int]]:
        """Each with its Resistance in writing, and as a percentage of the card's greatest."""
        most = max(zone.resistance for zone in self.card.zones) or 1
        return [(zone, written(zone.resistance), ceil(100 * zone.resistance / most)) for zone in self.card.zones]

    @property
    def crowded(self) -> bool:
        """Whether it needs smaller type to keep to the size of a playing card."""
        card = self.card
        paragraphs = [*card.info.splitlines(), ", ".join(each.name for each in self.owned), card.name * 2]
        lines = sum(ceil(len(each) / _LETTERS_TO_A_LINE) for each in paragraphs)
        return lines + len(card.zones) + len(card.attributes) > _ROOMY_LINES


def _shown(visit: Visit, template: str, **context: object) -> Shown:
    shared = {
        "face": DrawnFace,
        "written": written,
        "types": _TYPES,
        "players": {seat.id: seat.name for seat in seated(visit.seen)},
        "in_scene": {entity.card for entity in scene_of(visit.seen).entities.values()},
        "q": visit.form.get("q", "").strip() or None,
    }
    return Shown(f"syscards/{template}.html", shared | context)


def _picked(visit: Visit) -> list[Pile]:
    """The card that `id` names, or else those that `q` finds, each with what it owns. A seat's own come first."""
    seen, sought = visit.seen, fold(visit.form.get("q", ""))
    if id := visit.form.get("id"):
        return [pile_of(seen, card)] if (card := seen.find(TableCard, id)) else []
    players = {seat.id: seat.name for seat in seated(seen)}

    def fits(each: TableCard) -> bool:
        return sought in fold("|".join([each.name, each.card.type, each.card.info, players.get(each.player, "")]))

    found = [pile for pile in seen.once(piles_seen).values() if not sought or any(map(fits, pile.cards))]
    return found if seen.is_gm else sorted(found, key=lambda pile: not may_change(seen, pile.top))


def _paged(visit: Visit, items: Sequence[T], size: int) -> dict[str, object]:
    pages = max(1, ceil(len(items) / size))
    number = next((each for each in range(1, pages + 1) if str(each) == visit.form.get("page")), 1)
    return {"items": items[(number - 1) * size : number * size], "total": len(items), "number": number, "pages": pages}


def _owner(seen: VisibleState, card: TableCard) -> str:
    return owner.name if (owner := seen.find(TableCard, card.owner)) else ""


def show_deck(visit: Visit) -> Shown:
    return _shown(visit, "cards", **_paged(visit, _picked(visit), _TO_A_PAGE))


def show_card(visit: Visit) -> Shown:
    card, every = visit.seen.find(TableCard, visit.form.get("id", "")), visit.seen.all(TableCard)
    return _shown(
        visit,
        "card",
        pile=card and pile_of(visit.seen, card),
        editable=card and may_change(visit.seen, card),
        attributes=sorted({part.name for each in every for part in each.card.attributes})[:100],
        zones=sorted({part.name for each in every for part in each.card.zones})[:100],
    )


def show_import(visit: Visit) -> Shown:
    upload, spare = visit.uploads.get("deck"), bool(visit.form.get("spare_players"))
    preview: dict[str, object] = {"faults": (), "found": ()}
    try:
        if upload:
            deck = visit.read(decks.read, upload)
            piles = decks.arrivals(visit.seen, deck, spare_players=spare)
            found = [
                replace(each, name=f"{pile[0].name}'s {each.name}") if at else each
                for pile in piles
                for at, each in enumerate(pile)
            ]
            preview |= {"found": found, "remarks": deck.remarks, "summary": decks.CARDS.summary(found)}
    except RulekeeperError as fault:
        preview["faults"] = str(fault).splitlines()
    return _shown(visit, "card_import", upload=upload, spare=spare, **preview)


def export(visit: Visit) -> Download:
    ending = match(visit.form.get("format", "csv"), WRITERS, "format")
    if not (deck := [pile.stack for pile in _picked(visit)]):
        raise BadInput("there is no card to export")
    return Download(f"{visit.seen.get(Settings).name} cards.{ending}", lambda: WRITERS[ending](deck))


def show_print(visit: Visit) -> Shown:
    faces = [
        DrawnFace(each.card, _owner(visit.seen, each), pile.owned if each is pile.top else ())
        for pile in _picked(visit)
        for each in pile.cards
    ]
    return _shown(visit, "card_print", **_paged(visit, faces, _TO_A_PRINTING))
