"""The exact odds of a competition, without walking it.

Arguments with the same chance are alike, so all that matters is the *mix*: how many of each are still in. Weight flows
from the full mix to ever smaller ones. It is kept in whole numbers over one common denominator, since reducing
fractions of 10,000 digits would take nearly all of the time.

A list over mixes runs like an odometer: the empty mix first, and the last group's count turning fastest.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb, lcm, prod
from typing import NamedTuple


class _Group(NamedTuple):
    """Arguments that are alike, on the smallest die that gives their chance."""

    size: int
    good_faces: int
    bad_faces: int


def last_survivor(chances: Sequence[Fraction], again: bool) -> list[Fraction]:
    """For two or more arguments, each one's chance of being the last left; and then the chance that none is."""
    sizes = Counter(chances)
    groups = [_Group(size, chance.numerator, chance.denominator - chance.numerator) for chance, size in sizes.items()]
    exits = _exits(groups, again)
    total = _common_denominator(exits)
    arriving = [0] * (len(exits) - 1) + [total]
    landed = _flow(groups, arriving, 1, (ways for _, ways in reversed(exits)))
    wins, alone = {}, len(exits)
    for chance, size in sizes.items():
        alone //= size + 1  # The mix that holds one of this group, and nothing else.
        wins[chance] = Fraction(landed[alone], total * size)
    return [*(wins[chance] for chance in chances), Fraction(0 if again else landed[0], total)]


def _exits(groups: Sequence[_Group], again: bool) -> list[tuple[int, int]]:
    """For each mix, how many are in it, and how many ways a round can fall so as to change it: none once it is over."""
    mixes = [(0, 1, 1, 1)]
    for size, good, bad in groups:
        powers = [(count, (good + bad) ** count, good**count, bad**count) for count in range(size + 1)]
        mixes = [
            (left + count, ways * any_face, all_succeed * good_face, all_miss * bad_face)
            for left, ways, all_succeed, all_miss in mixes
            for count, any_face, good_face, bad_face in powers
        ]
    return [
        (left, ways - all_succeed - again * all_miss if left > 1 else 0) for left, ways, all_succeed, all_miss in mixes
    ]


def _common_denominator(exits: Sequence[tuple[int, int]]) -> int:
    """Weight is shared among the exits of each mix that it passes, and never passes two with the same number left."""
    by_number_left = defaultdict(set)
    for left, ways in exits:
        by_number_left[left].add(ways or 1)
    return prod(lcm(*ways) for ways in by_number_left.values())


def _flow(groups: Sequence[_Group], arriving: list[int], held: int, exits: Iterator[int]) -> list[int]:
    """The weight that rounds send to each mix of these groups, given what is `arriving` from outside.

    Thinning out one group at a time takes a few sums for each mix, in place of one for each pair of mixes. The counts
    of the groups before these stay put, as they do in `held` ways. `exits` runs from the full mix down.
    """
    if not groups:
        return [arriving[0] // ways if (ways := next(exits)) else 0]
    (size, good, bad), rest = groups[0], groups[1:]
    width = len(arriving) // (size + 1)
    landed = [[0] * width] * (size + 1)
    for count in range(size, -1, -1):
        inflow = arriving[count * width : (count + 1) * width]
        if count < size:
            inflow = _add(inflow, held, landed[count])
        sent = _flow(rest, inflow, held * good**count, exits)
        for kept in range(count + 1):
            landed[kept] = _add(landed[kept], comb(count, kept) * good**kept * bad ** (count - kept), sent)
    return [weight for weights in landed for weight in weights]


def _add(weights: list[int], times: int, more: list[int]) -> list[int]:
    return [weight + times * extra for weight, extra in zip(weights, more, strict=True)]
