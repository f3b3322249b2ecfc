"""The benchmarks' odds in the fastest icepool that we could write: binomial sums, and memoised recursion."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from icepool import Die, d

from benchmarks.contenders.shared import GOOD_FACES, by_place, degree, percentile_band, verdict


def til_lose(pool):
    """Find how many chops were not losses when it stopped. Each of those is a toss between a win and a tie."""
    last, loss = degree(pool), Die({0: 2, 1: 1})
    unlost = {pool - losses: ways for losses, ways in (pool @ loss).items() if losses < last}
    for thrown in range(last, pool + 1):
        unlost[thrown - last] = ((thrown - 1) @ loss).quantity(last - 1) * 3 ** (pool - thrown)
    return chances(Die(unlost) @ Die([0, 1]))


def til_win(pool):
    return chances((pool @ Die({0: 2, 1: 1})).map(lambda wins: "success" if wins else "botch"))


def argue(percent):
    band = d(100).map(lambda face: percentile_band(face, percent))
    return chances(band.map(verdict, band))


def compete(of_each):
    @cache
    def survivors(good_faces, count):
        return list((count @ Die({0: 6 - good_faces, 1: good_faces})).items())

    @cache
    def winner(counts):
        if sum(counts) == 1:
            return Die([counts.index(1)])
        rounds = (zip(*each, strict=True) for each in product(*map(survivors, GOOD_FACES, counts)))
        changes = {left: prod(ways) for left, ways in rounds if left != counts and any(left)}
        return Die([winner(left) for left in changes], times=list(changes.values()))

    return by_place(chances(winner((of_each,) * len(GOOD_FACES))), of_each)


def summed(dice):
    return dice @ d(6)


def kept(dice):
    return d(20).highest(dice, dice // 2)


def successes(dice):
    return dice @ d(10).map(lambda face: (face >= 7) - (face == 1))


def exploding(dice):
    return dice @ d(6).explode(depth=10)


def chances(die):
    total = die.denominator()
    return {result: Fraction(ways, total) for result, ways in die.items() if ways}
