"""What one seat may know. Views and offers are built from this alone, so they cannot hold a secret."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.table.audience import PUBLIC, Audience, Reader
from rulekeeper.table.pieces import P, Pieces, Placed
from rulekeeper.table.seats import Role, Seat, Settings, readers_of
from rulekeeper.table.state import Table

T = TypeVar("T")

PROJECTOR = Seat("", "Projector", Role.OBSERVER)
"""Stands for a screen that everyone can see. It has no moves."""


class Sight(Pieces):
    """`through` is the GM who is acting for the seat, and who learns nothing that is sealed by doing so."""

    def __init__(self, table: Table, seat: Seat, through: Seat | None = None) -> None:
        self._table = table
        self.rulebook = table.rulebook
        self.play = table.play
        self.seat = seat
        self.through = through
        self.readers = PUBLIC if seat is PROJECTOR else readers_of(table, seat)
        self._through = readers_of(table, through) if through else None
        self._worked_out: dict[Hashable, tuple[int, Any]] = {}

    @property
    def is_gm(self) -> bool:
        return self.seat.role is Role.GM

    @property
    def plays(self) -> bool:
        """Whether the seat takes part, and does not only watch."""
        return self.seat.role in (Role.GM, Role.PLAYER)

    @property
    def rules(self) -> HouseRules:
        return self.get(Settings).rules

    def is_(self, reader: Reader) -> bool:
        return reader in self.readers

    def sees(self, audience: Audience) -> bool:
        if audience.isdisjoint(self.readers):
            return False
        return self._through is None or not audience.isdisjoint(self._through)

    def placed(self, kind: str, id: str) -> Placed | None:
        placed = self._table.placed(kind, id)
        return placed if placed and self.sees(placed.audience) else None

    def every(self, kind: str) -> Iterable[Placed]:
        return (placed for placed in self._table.every(kind) if self.sees(placed.audience))

    def all(self, cls: type[P]) -> list[P]:
        return list(self._remembered(cls.kind, lambda: Pieces.all(self, cls)))

    def once(self, work: Callable[["Sight"], T]) -> T:
        """What `work` makes of this sight, shared by all the moves of a view. Do not change it."""
        return self._remembered(work, lambda: work(self))

    def _remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._worked_out or self._worked_out[key][0] != self._table.changes:
            self._worked_out[key] = self._table.changes, work()
        result: T = self._worked_out[key][1]
        return result
