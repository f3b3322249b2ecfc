"""The benchmarks' odds in the fastest dyce that we could write: binomial sums, and memoised recursion."""

import warnings
from fractions import Fraction
from functools import cache
from itertools import accumulate, product
from math import prod

from dyce import H, explode_n
from dyce.h import aggregate_weighted

from benchmarks.contenders.shared import GOOD_FACES, by_place, degree, percentile_band, verdict

# Its quickest binomial is marked experimental, and printing the warnings would count against it.
warnings.filterwarnings("ignore", ".*is experimental")


def til_lose(pool):
    """Find how many chops were not losses when it stopped. Each of those is a toss between a win and a tie."""
    last, loss = degree(pool), H({0: 2, 1: 1})
    unlost = {pool - losses: loss.exactly_k_times_in_n(1, pool, losses) for losses in range(last)}
    for thrown in range(last, pool + 1):
        unlost[thrown - last] = loss.exactly_k_times_in_n(1, thrown - 1, last - 1) * 3 ** (pool - thrown)
    tosses = accumulate([H([0, 1])] * pool, initial=H([0]))
    # Largest first: then the common total never grows, and nothing is scaled twice.
    return chances(aggregate_weighted(reversed([(wins, unlost[count]) for count, wins in enumerate(tosses)])))


def til_win(pool):
    return chances((pool @ H({0: 2, 1: 1})).apply(lambda wins: "success" if wins else "botch"))


def argue(percent):
    band = H(100).apply(lambda face: percentile_band(face, percent))
    return chances(band.apply(verdict, band))


def compete(of_each):
    @cache
    def survivors(good_faces, count):
        return list((count @ H({0: 6 - good_faces, 1: good_faces})).items()) if count else [(0, 1)]

    @cache
    def winner(counts):
        if sum(counts) == 1:
            return H([counts.index(1)])
        rounds = (zip(*each, strict=True) for each in product(*map(survivors, GOOD_FACES, counts)))
        changes = [(winner(left), prod(ways)) for left, ways in rounds if left != counts and any(left)]
        return aggregate_weighted(reversed(changes)).lowest_terms()

    return by_place(chances(winner((of_each,) * len(GOOD_FACES))), of_each)


def summed(dice):
    return dice @ H(6)


def successes(dice):
    return dice @ H(10).apply(lambda face: (face >= 7) - (face == 1))


def exploding(dice):
    return dice @ explode_n(H(6), n=10)


def chances(histogram):
    total = histogram.total
    return {result: Fraction(ways, total) for result, ways in histogram.items() if ways}
