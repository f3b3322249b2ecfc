"""Things that come from files and go on changing in play, such as sheets and cards: importing them again, and editing.

An import or an edit changes only what it states, on the thing that it means. A game says how its things come apart.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Generic, Literal, TypeVar

from rulekeeper.engine.words import counted, fold, listed
from rulekeeper.table.merging import merge_mappings

T = TypeVar("T")
Parts = Mapping[Hashable, Hashable]
_MOST_COMPARED = 2500


@dataclass(frozen=True)
class Holding(Generic[T]):
    """A thing that is at the table."""

    id: str
    item: T
    imported: T | None = None
    """As its file last gave it."""


@dataclass(frozen=True)
class Arrival(Generic[T]):
    """A thing in a file or a form, and what it will come to. `ui.arrivals` draws a list of them as a preview."""

    name: str
    stated: T
    item: T
    """What the table will hold."""
    replaces: Holding[T] | None
    wording: Sequence[str] | Callable[[], Sequence[str]]
    """Its `changes`, or a way to word them, since a large import shows only a few."""
    clashes: Sequence[str] = ()
    """What has been changed at the table too, and is about to be written over."""

    @property
    def changes(self) -> Sequence[str]:
        """What will change; for a new one, all that it has."""
        return self.wording() if callable(self.wording) else self.wording

    @cached_property
    def status(self) -> Literal["new", "changed", "unchanged"]:
        return "new" if self.replaces is None else "unchanged" if self.replaces.item == self.item else "changed"


class Collection(ABC, Generic[T]):
    noun: str

    @abstractmethod
    def name(self, item: T) -> str: ...

    @abstractmethod
    def parts(self, item: T) -> Parts:
        """All that can change apart, each under a key of its own. Leave out what is blank."""

    @abstractmethod
    def assembled(self, parts: Parts) -> T: ...

    @abstractmethod
    def changes(self, old: T | None, new: T) -> Sequence[str]:
        """A line for each difference."""

    def revised(self, held: Holding[T], stated: T, base: T | None) -> Arrival[T]:
        """Make at the table the changes that turned `base` into `stated`. With no `base`, whatever is stated stands."""
        if base == stated:
            return Arrival(self.name(held.item), stated, held.item, held, ())
        now, new = self.parts(held.item), self.parts(stated)
        merged, clashing = merge_mappings(self.parts(base), now, new) if base is not None else ({**now, **new}, [])
        item = held.item if merged == now else self.assembled(merged)
        unclashed = {
            key: part
            for key in {**merged, **now}
            if (part := (now if key in clashing else merged).get(key)) is not None
        }
        clashes = self.changes(self.assembled(unclashed), item) if clashing else ()
        changes = partial(self.changes, held.item, item) if item is not held.item else ()
        return Arrival(self.name(item), stated, item, held, changes, clashes)

    def arrivals(self, stated: Sequence[T], held: Iterable[Holding[T]]) -> list[Arrival[T]]:
        """What importing a file's things would do. Give as `held` only those that the file could mean."""
        meant = self._meant(stated, held)
        return [
            self.revised(old, item, old.imported)
            if (old := meant.get(place))
            else Arrival(self.name(item), item, item, None, partial(self.changes, None, item))
            for place, item in enumerate(stated)
        ]

    def summary(self, arrivals: Iterable[Arrival[T]]) -> str:
        """`3 cards (1 new and 2 unchanged)`."""
        tally = Counter(each.status for each in arrivals)
        parts = (f"{count:,} {status}" if len(tally) > 1 else status for status, count in tally.items())
        return f"{counted(tally.total(), self.noun)} ({listed(parts)})"

    def _meant(self, stated: Sequence[T], held: Iterable[Holding[T]]) -> dict[int, Holding[T]]:
        """By place in the file. A thing answers to the name that its file gave it, or else to its name now."""
        meant: dict[int, Holding[T]] = {}
        left = {each.id: each for each in held}
        for as_imported in (True, False):
            namesakes: dict[str, tuple[list[int], list[Holding[T]]]] = defaultdict(lambda: ([], []))
            for place in (place for place in range(len(stated)) if place not in meant):
                namesakes[fold(self.name(stated[place]))][0].append(place)
            for each in left.values():
                namesakes[fold(self.name((as_imported and each.imported) or each.item))][1].append(each)
            for places, candidates in namesakes.values():
                for place, each in self._paired({place: stated[place] for place in places}, candidates):
                    meant[place] = left.pop(each.id)
        return meant

    def _paired(self, stated: Mapping[int, T], held: Sequence[Holding[T]]) -> Iterable[tuple[int, Holding[T]]]:
        """Namesakes go with those that they are most like; where very many are left to tell apart, in order."""
        if len(stated) * len(held) < 2:
            return zip(stated, held, strict=False)
        theirs = {place: frozenset(self.parts(item).items()) for place, item in stated.items()}
        ours = {index: frozenset(self.parts(each.imported or each.item).items()) for index, each in enumerate(held)}
        same = defaultdict(list)
        for index in reversed(ours):
            same[ours[index]].append(index)
        pairs = {place: same[parts].pop() for place, parts in theirs.items() if same[parts]}
        places, indexes = [place for place in theirs if place not in pairs], sorted(ours.keys() - pairs.values())
        if len(places) * len(indexes) > _MOST_COMPARED:
            pairs |= zip(places, indexes, strict=False)
        else:
            for _, place, index in sorted((len(theirs[p] ^ ours[i]), p, i) for p in places for i in indexes):
                if place not in pairs and index not in pairs.values():
                    pairs[place] = index
        return ((place, held[index]) for place, index in pairs.items())
