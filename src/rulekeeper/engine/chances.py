"""The exact chance of each result."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import compress
from typing import Any

from rulekeeper.engine.steps import R
from rulekeeper.engine.words import percent


class Odds(Mapping[R, Fraction]):
    """The exact chance of each possible result. Any other result has chance 0.

    A chance is its result's `ways` over `out_of`. Whole ways can be added up without finding lowest terms each time.
    """

    def __init__(self, ways: Mapping[R, Fraction | int], out_of: int = 1) -> None:
        self.ways: Mapping[Any, Fraction | int] = dict(compress(ways.items(), ways.values()))
        self.out_of = out_of

    def __getitem__(self, result: object) -> Fraction:
        return self._share(self.ways.get(result, 0))

    def __contains__(self, result: object) -> bool:
        return result in self.ways

    def __iter__(self) -> Iterator[R]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)

    def of_any(self, results: Iterable[object]) -> Fraction:
        return self._share(sum(self.ways.get(result, 0) for result in results))

    @property
    def mean(self) -> Fraction:
        """Only for results that are numbers."""
        return self._share(sum(result * ways for result, ways in self.ways.items()))

    def _share(self, ways: Fraction | int) -> Fraction:
        return ways if self.out_of == 1 and not isinstance(ways, int) else Fraction(ways, self.out_of)

    def __repr__(self) -> str:
        return f"<Odds {', '.join(f'{result} {percent(chance, 1)}' for result, chance in self.items())}>"
