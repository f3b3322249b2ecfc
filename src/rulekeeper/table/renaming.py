"""Keeping up to date the parties that pieces hold, when someone has a new name or a new player."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from rulekeeper.table.audience import GM, Reader
from rulekeeper.table.parties import party_fields, with_parties
from rulekeeper.table.pieces import Party, Piece, Placed
from rulekeeper.table.transaction import Transaction


@dataclass(frozen=True)
class PartiesChanged:
    """For hooks."""


def keep_names(table: Transaction) -> None:
    """A player's character may have the seat's id. Either name stands, and the game's own replaces one that is old."""
    if not table.renamed:
        return
    names = defaultdict(list)
    for kind in (kind for kind in table.kinds.values() if kind.as_party is not Piece.as_party):
        for party in filter(None, (piece.as_party() for piece in table.all(kind))):
            names[party.id].append(party.name)

    def renamed(party: Party) -> Party:
        current = names.get(party.id, [party.name])
        return party if party.name in current else replace(party, name=current[-1])

    for piece, old in _changed(table, renamed, ()):
        table.put(piece, old.audience)
    table.emit(PartiesChanged())


def hand_over(table: Transaction, party: Party, reader: Reader, only: Collection[type[Piece]] = ()) -> None:
    """Another now plays this party. What was secret to its old player, in a piece that holds it, passes to the new.

    `only` limits this to some classes of piece.
    """

    def handed(each: Party) -> Party:
        return replace(each, reader=reader) if (each.id, each.reader) == (party.id, party.reader) else each

    for piece, old in _changed(table, handed, only):
        secret = party.reader in old.audience and party.reader != GM
        table.put(piece, piece.known_to() or (old.audience - {party.reader} | {reader} if secret else old.audience))
    table.emit(PartiesChanged())


def _changed(
    table: Transaction, change: Callable[[Party], Party], only: Collection[type[Piece]]
) -> Iterator[tuple[Piece, Placed]]:
    for kind in (cls.kind for cls in only or table.kinds.values() if party_fields(cls)):
        for placed in list(table.every(kind)):
            if (piece := with_parties(placed.piece, change)) != placed.piece:
                yield piece, placed
