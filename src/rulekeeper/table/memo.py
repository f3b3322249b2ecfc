"""Doing work on a visible state once: while what it read stands, and for every seat that would read the same."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rulekeeper.table.visible import Trace, VisibleState

T = TypeVar("T")
_KEPT = 5_000
_SHARED = 4
"""How many of the latest results are tried for another seat: the GM's, a player's, the projector's and one more."""


@dataclass(frozen=True, eq=False)
class Traced(Generic[T]):
    value: T
    trace: Trace
    kinds: frozenset[str]
    """No change to any other kind can make it stale."""


def traced(seen: VisibleState, work: Callable[[VisibleState], T]) -> Traced[T]:
    own = seen.afresh()
    return Traced(work(own), own.trace, frozenset(kind for _, kind, _ in own.trace))


class Memo(Generic[T]):
    """For one table. A `key` must hold all that the work depends on, apart from the visible state."""

    def __init__(self) -> None:
        self._results: OrderedDict[Hashable, list[Traced[T]]] = OrderedDict()

    def find(self, seen: VisibleState, key: Hashable) -> Traced[T] | None:
        known = [*self._results.get((key, seen.readers), ()), *self._results.get(key, ())]
        return next((each for each in known if seen.holds(each.trace)), None)

    def get(self, seen: VisibleState, key: Hashable, work: Callable[[VisibleState], T]) -> Traced[T]:
        if found := self.find(seen, key):
            return found
        result = traced(seen, work)
        self._results[key] = [result, *self._results.pop(key, ())][:_SHARED]
        self._results.pop((key, seen.readers), None)
        self._results[key, seen.readers] = [result]
        while len(self._results) > _KEPT:
            self._results.popitem(last=False)
        return result
