"""What one seat may know. Views, offers and pages are built from this alone, so they cannot hold a secret."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, TypeVar

from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.table.audience import PUBLIC, Audience, Reader
from rulekeeper.table.entries import Entry
from rulekeeper.table.pieces import P, Party, Pieces, Placed
from rulekeeper.table.seats import Role, Seat, house_rules, seated
from rulekeeper.table.state import ENTRIES, MARKS, Table

T = TypeVar("T")
Probe = Callable[["VisibleState", str, Any], T]
"""A quick question about one kind of piece, and one thing more."""
Trace = dict[tuple[Probe[object], str, Hashable], object]
"""The probes that have been made, with their answers."""

SELF = "self"
"""Stands among the kinds of piece for the seat's own name, role and groups."""
PROJECTOR = Seat("", "Projector", Role.OBSERVER)
"""Stands for a screen that everyone can see. It has no moves."""


def seats_as_parties(seen: "VisibleState") -> list[Party]:
    return [seat.party for seat in seated(seen, Role.PLAYER) + seated(seen, Role.GM)]


@dataclass(frozen=True, kw_only=True)
class Customs:
    """What the moves of every table need to know of a game."""

    parties: Callable[["VisibleState"], Sequence[Party]] = seats_as_parties
    """Who can be asked for a test, or own a counter."""
    chairs: Callable[["VisibleState"], bool] = lambda _: False
    """Whether a seat has the GM's duties for now, in a game with no GM."""
    unasked: bool = True
    """Whether a player may make a test that the GM has not called for."""
    private_tests: bool = False
    """Whether a test is by default seen only by those in it and the GM."""


class VisibleState(Pieces):
    """It keeps a `trace` of all that is read from it. What was made from it holds wherever that trace `holds`.

    `through` is the GM who is acting for the seat, and who learns nothing that is sealed by doing so.
    """

    def __init__(self, table: Table, customs: Customs, seat: Seat, through: Seat | None = None) -> None:
        self._table = table
        self._seat = seat
        self._through = table.readers_of(through) if through else None
        self._worked_out: dict[Hashable, tuple[int, Any]] = {}
        self.rulebook = table.rulebook
        self.customs = customs
        self.through = through
        self.readers = PUBLIC if seat is PROJECTOR else table.readers_of(seat)
        self.trace: Trace = {}

    @property
    def seat(self) -> Seat:
        """A region that reads this is drawn for each seat. One that asks only `role` or `is_` can be shared."""
        return self.probe(_seat, SELF)

    @property
    def role(self) -> Role:
        return self.probe(_role, SELF)

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    @property
    def plays(self) -> bool:
        """Whether the seat takes part, and does not only watch."""
        return self.role in (Role.GM, Role.PLAYER)

    @property
    def is_projector(self) -> bool:
        return self.probe(_is_projector, SELF)

    @property
    def rules(self) -> HouseRules:
        return house_rules(self)

    def is_(self, reader: Reader) -> bool:
        return self.probe(_is_reader, SELF, reader)

    def sees(self, audience: Audience) -> bool:
        if audience.isdisjoint(self.readers):
            return False
        return self._through is None or not audience.isdisjoint(self._through)

    def placed(self, kind: str, id: str) -> Placed | None:
        return self.probe(_placed, kind, id)

    def every(self, kind: str) -> Iterable[Placed]:
        self.probe(version, kind)
        return (placed for placed in self._table.every(kind) if self.sees(placed.audience))

    def all(self, cls: type[P]) -> list[P]:
        return list(self._remembered(cls.kind, lambda: Pieces.all(self, cls)))

    def entries(self, *, after: str = "", before: str = "", newest_first: bool = False) -> Iterator[Entry]:
        """The record, or the part between two entries, read as it is wanted."""
        for kind in (MARKS,) if before else (MARKS, ENTRIES):
            self.probe(version, kind)
        start, end = (before, after) if newest_first else (after, before)
        found = self._table.past.read(self.readers, start, backwards=newest_first)
        return (said.entry for said in takewhile(lambda said: said.entry.id != end, found) if self.sees(said.audience))

    def entry(self, id: str) -> Entry | None:
        self.probe(version, MARKS)
        return said.entry if (said := self._table.past.said(id)) and self.sees(said.audience) else None

    def public(self) -> "VisibleState":
        """What everyone knows. Whatever is read from it counts as read from this."""
        return _Public(self._table, self)

    def afresh(self) -> "VisibleState":
        """The same, with an empty trace."""
        return VisibleState(self._table, self.customs, self._seat, self.through)

    def once(self, work: Callable[["VisibleState"], T]) -> T:
        """What `work` makes of this, shared by all who ask. Do not change it."""
        return self._remembered(work, lambda: work(self))

    def probe(self, probe: Probe[T], kind: str, detail: Hashable = None) -> T:
        answer = self.trace[probe, kind, detail] = probe(self, kind, detail)
        return answer

    def holds(self, trace: Trace) -> bool:
        return all(probe(self, kind, detail) == answer for (probe, kind, detail), answer in trace.items())

    def _remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._worked_out or self._worked_out[key][0] != self._table.changes:
            self._worked_out[key] = self._table.changes, work()
        result: T = self._worked_out[key][1]
        return result


class _Public(VisibleState):
    def __init__(self, table: Table, within: VisibleState) -> None:
        super().__init__(table, within.customs, PROJECTOR)
        self._within = within

    def probe(self, probe: Probe[T], kind: str, detail: Hashable = None) -> T:
        return self._within.probe(_in_public, kind, (probe, detail))  # type: ignore[no-any-return]


def version(seen: VisibleState, kind: str, _: object = None) -> object:
    """Equal for two seats, or at two times, only if they see the same of this kind."""
    versions, readers = seen._table.versions, seen._through or seen.readers
    counts = [(reader, count) for reader in readers if (count := versions.get((kind, reader)))]
    counts.sort()
    return (counts, sorted(seen.readers)) if seen._through else counts


def _placed(seen: VisibleState, kind: str, id: str) -> Placed | None:
    placed = seen._table.placed(kind, id)
    return placed if placed and seen.sees(placed.audience) else None


def _seat(seen: VisibleState, *_: object) -> Seat:
    return seen._seat


def _role(seen: VisibleState, *_: object) -> Role:
    return seen._seat.role


def _is_projector(seen: VisibleState, *_: object) -> bool:
    return seen._seat is PROJECTOR


def _is_reader(seen: VisibleState, _: str, reader: Reader) -> bool:
    return reader in seen.readers


def _in_public(seen: VisibleState, kind: str, asked: tuple[Probe[object], object]) -> Any:
    return asked[0](VisibleState(seen._table, seen.customs, PROJECTOR), kind, asked[1])
