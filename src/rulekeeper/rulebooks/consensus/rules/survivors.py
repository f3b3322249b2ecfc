"""The exact odds of a competition, without walking it.

Arguments with the same chance are alike, so all that matters is the *mix*: how many of each are still in. Weight flows
from the full mix to ever smaller ones. It is kept in whole numbers over one common denominator, since reducing
fractions of 10,000 digits would take nearly all of the time.

Mixes are numbered like an odometer: 0 is the empty one, and the last group's count turns fastest.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import comb, lcm, prod
from typing import NamedTuple


class _Group(NamedTuple):
    """Arguments that are alike, on the smallest die that gives their chance."""

    size: int
    good_faces: int
    bad_faces: int
    stride: int
    """What one of them adds to the number of a mix."""

    def drops(self, count: int) -> list[tuple[int, int]]:
        """For each number of these that may miss: what it takes off the mix's number, and the ways for them to."""
        return [(lost * self.stride, comb(count, lost) * self.bad_faces**lost) for lost in range(1, count + 1)]


_Mix = tuple[int, int, int]
"""How many are left, the ways for all of them to succeed, and the exits: the ways for a round to change the mix."""


def last_survivor(chances: Sequence[Fraction], again: bool) -> list[Fraction]:
    """For two or more arguments, each one's chance of being the last left; and then the chance that none is."""
    groups: dict[Fraction, _Group] = {}
    stride = 1
    for chance, size in Counter(chances).items():
        groups[chance] = _Group(size, chance.numerator, chance.denominator - chance.numerator, stride)
        stride *= size + 1
    total, ends = _flow(list(reversed(groups.values())), again)
    wins = {chance: Fraction(ends[group.stride], total * group.size) for chance, group in groups.items()}
    return [*(wins[chance] for chance in chances), Fraction(0 if again else ends[0], total)]


def _flow(groups: Sequence[_Group], again: bool) -> tuple[int, dict[int, int]]:
    """The weight that sets out, and how much of it comes to each mix of one argument or none.

    A round is taken one group at a time, which needs a few sums for each mix in place of one for each pair of mixes.
    Weight waits at a mix under the group whose misses last moved it, and the ways for the survivors to succeed are
    multiplied in on arrival.
    """
    mixes = _mixes(groups, again)
    waiting = [[0] * len(groups) for _ in mixes]
    waiting[-1][-1] = denominator = _common_denominator(mixes)
    every_drop = product(*([group.drops(count) for count in range(group.size, -1, -1)] for group in groups))
    ends = {}
    for (left, all_succeed, exits), drops in zip(reversed(mixes), every_drop, strict=True):
        here = waiting.pop()
        number, arrived = len(waiting), all_succeed * sum(here)
        if left > 1:
            moving = arrived // exits
        else:
            moving, ends[number] = 0, arrived
        for group, group_drops in enumerate(drops):
            for step, ways in group_drops:
                waiting[number - step][group] += ways * moving
            moving += here[group]
    _, all_succeed, _ = mixes[-1]
    return denominator * all_succeed, ends


def _mixes(groups: Sequence[_Group], again: bool) -> list[_Mix]:
    rounds = [(0, 1, 1, 1)]
    for size, good, bad, _ in groups:
        powers = [(count, (good + bad) ** count, good**count, bad**count) for count in range(size + 1)]
        rounds = [
            (left + count, ways * any_faces, all_succeed * good_faces, all_miss * bad_faces)
            for left, ways, all_succeed, all_miss in rounds
            for count, any_faces, good_faces, bad_faces in powers
        ]
    return [(left, succeed, ways - succeed - again * miss) for left, ways, succeed, miss in rounds]


def _common_denominator(mixes: Sequence[_Mix]) -> int:
    """Weight is shared among the exits of each mix that it passes, and never passes two with the same number left."""
    by_number_left = defaultdict(set)
    for left, _, exits in mixes:
        by_number_left[left].add(exits)
    return prod(lcm(*exits) for left, exits in by_number_left.items() if left > 1)
