"""How often luck alone would give counts of faces as uneven as those that were seen.

Each way in which a die might be loaded is one exact binomial test, so few throws are no trouble, as they are for
chi-square. Bonferroni's bound allows for the number of ways: it holds however they overlap, and favours the dice.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil, exp, lgamma, log
from typing import Any

from rulekeeper.engine.dice import Die, Face

_FEW_FACES = 12
_RUNS = 10
_NEGLIGIBLE = 1e-17


@dataclass(frozen=True)
class Band:
    """Some of a die's faces, counted together."""

    label: str
    faces: frozenset[Face]
    share: float

    def seen_in(self, counts: Mapping[Face, int]) -> int:
        return sum(counts.get(face, 0) for face in self.faces)


def bands(die: Die[Any]) -> Sequence[Band]:
    """The bands to show: each face or, where there are many, about ten runs of them."""
    return _ways(die)[0]


def oddest(die: Die[Any], counts: Mapping[Face, int]) -> tuple[Band, float]:
    """The band that is furthest from its share, and at most how often a fair die has one as far."""
    throws, ways = sum(counts.values()), _ways(die)
    chances = (
        (band, two_tails(band.seen_in(counts), throws, band.share) * len(way) * len(ways))
        for way in ways
        for band in way
    )
    band, chance = min(chances, key=lambda pair: pair[1])
    return band, min(chance, 1)


def two_tails(seen: int, throws: int, share: float) -> float:
    """Twice the binomial chance of a count at least this far out on its own side."""
    if share == 1:
        return 1
    if seen < throws * share:
        seen, share = throws - seen, 1 - share
    arrangements = lgamma(throws + 1) - lgamma(seen + 1) - lgamma(throws - seen + 1)
    tail = term = exp(arrangements + seen * log(share) + (throws - seen) * log(1 - share))
    for count in range(seen, throws):
        term *= (throws - count) / (count + 1) * share / (1 - share)
        tail += term
        if term <= tail * _NEGLIGIBLE:
            break
    return min(2 * tail, 1)


@cache
def _ways(die: Die[Any]) -> list[list[Band]]:
    """A die may favour one face, or its low ones. Percentile dice are two, so they may favour a ten or a unit."""
    sides = Counter(die.faces)
    faces = list(sides)

    def band(label: str, among: Sequence[Face]) -> Band:
        return Band(label, frozenset(among), sum(sides[face] for face in among) / len(die.faces))

    def run(among: Sequence[Face]) -> Band:
        return band(f"{among[0]}–{among[-1]}" if among[1:] else str(among[0]), among)

    ways = [[run([face]) for face in faces]]
    if len(faces) > _FEW_FACES:
        length = ceil(len(faces) / _RUNS)
        ways.insert(0, [run(faces[start : start + length]) for start in range(0, len(faces), length)])
        if all(isinstance(face, int) for face in faces):
            units = {digit: [face for face in faces if str(face)[-1] == digit] for digit in "0123456789"}
            ways.append([band(f"numbers ending in {digit}", among) for digit, among in units.items() if among])
    if len(faces) > 3:
        ways.append([run(faces[: len(faces) // 2])])
    return ways
