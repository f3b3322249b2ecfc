"""The table in memory: only what is open."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.table.audience import Audience, seat_reader
from rulekeeper.table.events import Changed, Event, Said
from rulekeeper.table.pieces import Pieces, Placed
from rulekeeper.table.seats import Group

if TYPE_CHECKING:
    from rulekeeper.table.play import Play


class Table(Pieces):
    def __init__(self, rulebook: Rulebook, play: "Play") -> None:
        self.rulebook = rulebook
        self.play = play
        self.changes = 0
        """How often a piece has changed since it was opened."""
        self._pieces: dict[str, dict[str, Placed]] = {}

    def placed(self, kind: str, id: str) -> Placed | None:
        return self._pieces.get(kind, {}).get(id)

    def every(self, kind: str) -> Iterable[Placed]:
        return self._pieces.get(kind, {}).values()

    def evolve(self, event: Event) -> Audience:
        """Fold an event in, and return the readers whose view it may have changed."""
        if not isinstance(event, Changed):
            # A mark comes with an entry of its own, for the same audience.
            return event.audience if isinstance(event, Said) else frozenset()
        self.changes += 1
        pieces = self._pieces.setdefault(event.kind, {})
        states = [placed for placed in (pieces.get(event.id), event.placed) if placed]
        if event.placed:
            pieces[event.id] = event.placed
        else:
            pieces.pop(event.id, None)
        return frozenset().union(*map(_concerned, states))


def _concerned(placed: Placed) -> Audience:
    if isinstance(placed.piece, Group):
        return placed.audience | set(map(seat_reader, placed.piece.seats))
    return placed.audience
