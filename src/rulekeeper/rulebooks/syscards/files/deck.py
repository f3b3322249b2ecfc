"""From a deck file, of any kind, to its cards."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from rulekeeper.authoring import BadInput, within
from rulekeeper.authoring.files import decode, encoding_remarks, is_workbook
from rulekeeper.authoring.words import fold, hint, quoted

from ..rules.card import DECK_LIMIT, Card, Stack
from .deck_rows import cards_in_rows, write_rows
from .deck_toml import cards_in_toml, write_toml
from .deck_values import CardTable

WRITERS = {"csv": write_rows, "toml": write_toml}
_MOST_FAULTS = 10
_OPENS_AS_TOML = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*(?:```|\[\[|\[cards?\]|(?!sep=)\w+[ \t]*=)", re.IGNORECASE)


class Deck(NamedTuple):
    stacks: tuple[Stack, ...]
    remarks: tuple[str, ...] = ()
    """What was passed over, or may have been misunderstood."""


class _Read(NamedTuple):
    place: str
    card: Card
    owner: str


def read_deck(content: bytes) -> Deck:
    """TOML, CSV, TSV or a workbook, told by the content. A complaint has a line for each fault."""
    toml = not is_workbook(content) and _OPENS_AS_TOML.match(decode(content))
    remarks = encoding_remarks(content) if toml else []
    found = list(islice(cards_in_toml(content) if toml else cards_in_rows(content, remarks), DECK_LIMIT + 1))
    if not found:
        raise BadInput("there is no card in this file")
    if len(found) > DECK_LIMIT:
        raise BadInput(f"the deck has too many cards: the limit is {DECK_LIMIT:,}")
    faults, cards = _Faults(), []
    for place, table in found:
        with faults.at(place):
            written = CardTable.load(table)
            cards.append(_Read(place, written.card(), written.owner))
    faults.complain()
    return Deck(_stacked(cards), tuple(remarks))


class _Faults(list[str]):
    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            with within(place):
                yield
        except BadInput as fault:
            self.append(str(fault))
        if len(self) == _MOST_FAULTS:
            raise BadInput("\n".join([*self, "reading stopped here: there may be more"]))

    def complain(self) -> None:
        if self:
            raise BadInput("\n".join(self))


def _stacked(cards: Sequence[_Read]) -> tuple[Stack, ...]:
    """An owner may come anywhere, unless several have its name: then its cards come straight after it."""
    owned: dict[int, list[Card]] = {at: [] for at, each in enumerate(cards) if not each.owner}
    namesakes: dict[str, list[int]] = {}
    for at in owned:
        namesakes.setdefault(fold(cards[at].card.name), []).append(at)
    faults, above = _Faults(), -1
    for at, each in enumerate(cards):
        if not each.owner:
            above = at
            continue
        with faults.at(each.place):
            owners = namesakes.get(fold(each.owner), [])
            if above not in owners and len(owners) != 1:
                raise BadInput(_why_no_owner(each.owner, len(owners), cards))
            owned[above if above in owners else owners[0]].append(each.card)
    faults.complain()
    return tuple(Stack(cards[at].card, tuple(each)) for at, each in owned.items())


def _why_no_owner(owner: str, namesakes: int, cards: Sequence[_Read]) -> str:
    if namesakes:
        return f"{namesakes} cards are called {quoted(owner)}: put this one straight after the one that owns it"
    if any(fold(each.card.name) == fold(owner) for each in cards):
        return f"{quoted(owner)} has an owner, and so cannot own a card"
    return f"its owner {quoted(owner)} is not in this file{hint(owner, (c.card.name for c in cards if not c.owner))}"
