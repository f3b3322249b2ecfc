"""The table in memory: only what is open."""

from collections import Counter
from collections.abc import Iterable

from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.table.audience import Audience, Reader, seat_reader
from rulekeeper.table.events import Changed, Ordered, Past
from rulekeeper.table.pieces import Pieces, Placed
from rulekeeper.table.seats import Group, Seat, Settings, readers_of

ENTRIES, MARKS = "entries", "marks"
"""These count changes to the record, as a piece's kind counts changes to those pieces."""


class Table(Pieces):
    def __init__(self, rulebook: Rulebook, past: Past) -> None:
        self.rulebook = rulebook
        self.past = past
        self.changes = 0
        """How often anything has changed since it was opened."""
        self.versions: Counter[tuple[str, Reader]] = Counter()
        """How often each kind has changed in each reader's sight. So no reader's count tells of a secret."""
        self._pieces: dict[str, dict[str, Placed]] = {}
        self._readers: dict[str, Audience] = {}

    def placed(self, kind: str, id: str) -> Placed | None:
        return self._pieces.get(kind, {}).get(id)

    def every(self, kind: str) -> Iterable[Placed]:
        return self._pieces.get(kind, {}).values()

    def count(self, kind: str) -> int:
        return len(self._pieces.get(kind, ()))

    def readers_of(self, seat: Seat) -> Audience:
        if seat.id not in self._readers:
            self._readers[seat.id] = readers_of(self, seat)
        return self._readers[seat.id]

    def evolve(self, event: Changed) -> Audience:
        """Fold a change in, and return the readers whose view it may have changed."""
        pieces = self._pieces.setdefault(event.kind, {})
        states = [placed for placed in (pieces.get(event.id), event.placed) if placed]
        if event.placed:
            pieces[event.id] = event.placed
        else:
            pieces.pop(event.id, None)
        if event.kind in (Seat.kind, Group.kind, Settings.kind):
            self._readers = {}
        self.touch(event.kind, frozenset().union(*(placed.audience for placed in states)))
        return frozenset().union(*map(_concerned, states))

    def reorder(self, event: Ordered) -> None:
        pieces = self._pieces.get(event.kind, {})
        pieces.update({id: pieces.pop(id) for id in event.ids if id in pieces})

    def touch(self, kind: str, audience: Audience) -> None:
        self.changes += 1
        self.versions.update((kind, reader) for reader in audience)


def _concerned(placed: Placed) -> Audience:
    if isinstance(placed.piece, Group):
        return placed.audience | set(map(seat_reader, placed.piece.seats))
    return placed.audience
