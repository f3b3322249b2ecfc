"""The exact chance of each order that a scene's Challenge can give."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sized
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations

from rulekeeper.authoring import D100, TooLarge

from .challenge import Sides

Tiers = tuple[Sides, ...]

_MOST_ORDERS = 2000
"""Enough for five sides whose throws are all still to be made."""


@lru_cache(maxsize=256)
def chances_of_orders(bonuses: tuple[int, ...], given: tuple[tuple[int, ...], ...]) -> Mapping[Sides, Fraction]:
    """`given` holds each side's real throws, which are used before any is drawn."""

    def totals(side: int, thrown: int) -> range:
        faces = given[side][thrown : thrown + 1] or D100.faces
        return range(faces[0] + bonuses[side], faces[-1] + bonuses[side] + 1)

    @cache
    def orders(level: Sides, thrown: int) -> Mapping[Sides, Fraction]:
        if len(level) == 1:
            return {level: Fraction(1)}
        ways = _ways_to_fall({side: totals(side, thrown) for side in level})
        if all(len(given[side]) <= thrown for side in level):
            ways.pop((level,), None)  # If all tie, they are back where they began.
        total = ways.total()
        chances: defaultdict[Sides, Fraction] = defaultdict(Fraction)
        for tiers, count in ways.items():
            settled: dict[Sides, Fraction] = {(): Fraction(count, total)}
            for tier in tiers:
                within = orders(tier, thrown + 1).items()
                settled = {
                    above + order: so_far * chance for above, so_far in settled.items() for order, chance in within
                }
                _check(settled)
            for order, chance in settled.items():
                chances[order] += chance
            _check(chances)
        return chances

    return orders(tuple(range(len(bonuses))), 0)


def _ways_to_fall(totals: Mapping[int, range]) -> Counter[Tiers]:
    """How many ways one throw each can sort the sides into each list of tiers, dealing out totals from the top."""
    ways: Counter[tuple[Tiers, Sides]] = Counter({((), tuple(totals)): 1})
    for total in sorted({total for each in totals.values() for total in each}, reverse=True):
        onward: Counter[tuple[Tiers, Sides]] = Counter()
        for (tiers, left), count in ways.items():
            must = [side for side in left if total == totals[side].start]
            may = [side for side in left if totals[side].start < total < totals[side].stop]
            for chosen in _subsets(may):
                tier = tuple(sorted([*must, *chosen]))
                rest = tuple(side for side in left if side not in tier)
                onward[(*tiers, tier) if tier else tiers, rest] += count
                _check(onward)
        ways = onward
    return Counter({tiers: count for (tiers, _), count in ways.items()})


def _subsets(sides: list[int]) -> Iterator[Sides]:
    for size in range(len(sides) + 1):
        yield from combinations(sides, size)


def _check(orders: Sized) -> None:
    if len(orders) > _MOST_ORDERS:
        raise TooLarge("a Challenge has too many sides for exact odds")
