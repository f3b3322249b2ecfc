"""Bringing a deck file to the table. A card with the name of one in the seat's hand replaces it; none is removed."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rulekeeper.engine.words import counted, fold, listed
from rulekeeper.rulebooks.syscards.files.deck import read_deck
from rulekeeper.rulebooks.syscards.play.cards.laid import (
    MENU,
    Laid,
    check_room,
    in_hand,
    lay,
    new_card,
    piles,
    rewrite,
    tell,
)
from rulekeeper.rulebooks.syscards.rules.card import Card, Stack
from rulekeeper.table.audience import GM_ONLY, with_gm
from rulekeeper.table.fields import Field, Upload
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()


@dataclass(frozen=True)
class Arrival:
    """A card in the file, and the one on the table that it replaces."""

    card: Card
    replaces: Laid | None
    owned: Sequence["Arrival"] = ()

    @property
    def status(self) -> Literal["new", "changed", "unchanged"]:
        return "new" if self.replaces is None else "unchanged" if self.replaces.card == self.card else "changed"

    @property
    def told(self) -> list[str]:
        """What would change, or all that a new card has."""
        return self.card.changes_from(self.replaces.card) if self.replaces else self.card.particulars


def arrivals(sight: VisibleState, deck: Iterable[Stack]) -> list[Arrival]:
    """What importing would do, for the preview and for the move alike."""
    hand = piles(in_hand(sight))
    tops = _Namesakes(pile.top for pile in hand.values() if not pile.top.owner)
    found = []
    for stack in deck:
        top = tops.take(stack.card)
        owned = _Namesakes(hand[top.id].owned if top else ())
        found.append(Arrival(stack.card, top, [Arrival(card, owned.take(card)) for card in stack.owned]))
    check_room(sight, _tally(found)["new"])
    return found


def summary(found: Iterable[Arrival]) -> str:
    tally = _tally(found)
    parts = (f"{count:,} {status}" if len(tally) > 1 else status for status, count in tally.items())
    return f"{counted(tally.total(), 'card')} ({listed(parts)})"


@moves.add("import-deck")
def _offer_import(sight: VisibleState) -> Iterator[Offer]:
    if sight.plays:
        fields = [Field("deck", "file", "Deck", help="CSV, TSV, xlsx or TOML.")]
        yield Offer("Import a deck", _import, fields, menu=MENU, undoable=True)


def _import(turn: Transaction, deck: Upload) -> None:
    read = read_deck(deck.content)
    found = arrivals(turn.seen, read.stacks)
    audience = GM_ONLY if turn.seen.is_gm else with_gm(turn.seat.reader)
    turn.say("deck", f"{turn.seat.name} imports {summary(found)}", audience, lines=read.remarks)
    for arrival in found:
        owner = _arrive(turn, arrival, None)
        for each in arrival.owned:
            _arrive(turn, each, owner)


def _arrive(turn: Transaction, arrival: Arrival, owner: Laid | None) -> Laid:
    if arrival.replaces:
        rewrite(turn, arrival.replaces, arrival.card)
        return arrival.replaces
    laid = new_card(turn, arrival.card, owner)
    lay(turn, [laid])
    if laid.player and turn.seen.is_gm:
        tell(turn, laid, f"A new card: {laid.card.name}")
    return laid


def _tally(found: Iterable[Arrival]) -> Counter[str]:
    return Counter(each.status for arrival in found for each in (arrival, *arrival.owned))


class _Namesakes:
    """Hands out each card once, so that two with one name meet their own again, in order."""

    def __init__(self, cards: Iterable[Laid]) -> None:
        self._waiting: dict[str, deque[Laid]] = defaultdict(deque)
        for each in cards:
            self._waiting[fold(each.card.name)].append(each)

    def take(self, card: Card) -> Laid | None:
        waiting = self._waiting[fold(card.name)]
        return waiting.popleft() if waiting else None
