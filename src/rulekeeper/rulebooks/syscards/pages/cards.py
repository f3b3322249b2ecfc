"""The screens for cards: the deck, one card, importing, exporting and printing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.engine.words import fold, match
from rulekeeper.rulebooks.pages import Download, Screen, Shown, Visit
from rulekeeper.rulebooks.syscards.files.deck import WRITERS, read_deck
from rulekeeper.rulebooks.syscards.files.deck_values import FACE, as_written
from rulekeeper.rulebooks.syscards.play.board import Board
from rulekeeper.rulebooks.syscards.play.cards.importing import arrivals, summary
from rulekeeper.rulebooks.syscards.play.cards.picture import SeenCard
from rulekeeper.rulebooks.syscards.rules.amounts import written
from rulekeeper.rulebooks.syscards.rules.card import Card, Stack, Zone

_TO_A_PAGE = 24
_MEDIA_TYPES = {"csv": "text/csv; charset=utf-8", "toml": "application/toml"}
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
class Face:
    """A card as it is drawn."""

    card: Card
    owner: str = ""
    owned: Sequence[Card] = ()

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
        return Stack(self.card).entity().velocity if self.acts else self.card.velocity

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


def _shown(template: str, **context: Any) -> Shown:
    return Shown(f"syscards/{template}.html", {"face": Face, "written": written, "types": _TYPES, **context})


def _cards(visit: Visit) -> Sequence[SeenCard]:
    cards: Sequence[SeenCard] = visit.view.picture.cards
    return cards


def _every(cards: Sequence[SeenCard]) -> Iterator[tuple[SeenCard, SeenCard | None]]:
    """Each card, with its owner."""
    for top in cards:
        yield top, None
        yield from ((each, top) for each in top.owned)


def _players(visit: Visit) -> dict[str, str]:
    return {seat.id: seat.name for seat in visit.view.seats}


def _picked(visit: Visit) -> list[SeenCard]:
    """The card that `id` names, or else those that `q` finds, each with what it owns. A seat's own come first."""
    if id := visit.form.get("id"):
        return [seen for seen, _ in _every(_cards(visit)) if seen.id == id]
    sought, players = fold(visit.form.get("q", "")), _players(visit)

    def found(seen: SeenCard) -> bool:
        texts = (seen.card.name, seen.card.type, seen.card.info, players.get(seen.player, ""))
        return not sought or any(sought in fold(text) for text in texts) or any(map(found, seen.owned))

    return sorted(filter(found, _cards(visit)), key=lambda seen: not seen.editable)


def _in_scene(visit: Visit) -> set[str]:
    return {figure.card for figure in Board(visit.sight).figures.values()}


def _deck(visit: Visit) -> Shown:
    picked = _picked(visit)
    pages = max(1, ceil(len(picked) / _TO_A_PAGE))
    number = next((each for each in range(1, pages + 1) if str(each) == visit.form.get("page")), 1)
    return _shown(
        "cards",
        cards=picked[(number - 1) * _TO_A_PAGE : number * _TO_A_PAGE],
        number=number,
        pages=pages,
        q=visit.form.get("q", "").strip() or None,
        players=_players(visit),
        in_scene=_in_scene(visit),
    )


def _card(visit: Visit) -> Shown:
    every = list(_every(_cards(visit)))
    seen, owner = next((each for each in every if each[0].id == visit.form.get("id")), (None, None))
    return _shown(
        "card",
        seen=seen,
        owner=owner,
        values=as_written(seen.card, FACE) if seen else {},
        players=_players(visit),
        in_scene=_in_scene(visit),
        attributes=sorted({part.name for each, _ in every for part in each.card.attributes})[:100],
        zones=sorted({part.name for each, _ in every for part in each.card.zones})[:100],
    )


def _import(visit: Visit) -> Shown:
    blank = _shown("card_import", upload=None, faults=(), found=(), remarks=(), summary="")
    if (upload := visit.uploads.get("deck")) is None:
        return blank
    try:
        deck = read_deck(upload.content)
        found = arrivals(visit.sight, deck.stacks)
    except RulekeeperError as fault:
        outcome: dict[str, Any] = {"faults": str(fault).splitlines()}
    else:
        outcome = {"found": found, "remarks": deck.remarks, "summary": summary(found)}
    return replace(blank, context={**blank.context, "upload": upload, **outcome})


def _export(visit: Visit) -> Download:
    ending = match(visit.form.get("format", "csv"), WRITERS, "format")
    if not (deck := [Stack(seen.card, tuple(each.card for each in seen.owned)) for seen in _picked(visit)]):
        raise BadInput("there is no card to export")
    return Download(f"{visit.view.name} cards.{ending}", lambda: WRITERS[ending](deck))


def _print(visit: Visit) -> Shown:
    faces = [
        Face(seen.card, owner.card.name if owner else "", [each.card for each in seen.owned])
        for seen, owner in _every(_picked(visit))
    ]
    return _shown("card_print", faces=faces)


def _unlisted(_: object) -> bool:
    return False


SCREENS = (
    Screen("cards", "Cards", _deck),
    Screen("card", "Card", _card, _unlisted),
    Screen("import-cards", "Import a deck", _import, _unlisted),
    Screen("export-cards", "Export the deck", _export, _unlisted),
    Screen("print-cards", "Print cards", _print, _unlisted),
)
