"""An expression once it has been read, and what each part of it does with a face."""

from collections.abc import Callable, Mapping
from operator import eq, ge, gt, le, lt
from typing import NamedTuple

from rulekeeper.authoring import Die

Result = int | str
"""A total; or whether it met its target."""

MOST_EXPLOSIONS = 10
"""Ruling: for one die, so that the odds stay exact."""

COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {">=": ge, "<=": le, ">": gt, "<": lt, "=": eq}
_IN_WORDS = {">=": "{} or more", "<=": "{} or less", ">": "more than {}", "<": "less than {}", "=": "{}"}


class Threshold(NamedTuple):
    comparison: str
    number: int

    def holds(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)

    def __str__(self) -> str:
        return _IN_WORDS[self.comparison].format(self.number)


class Handful(NamedTuple):
    """Like dice that are thrown together: `4d6kh3`. A die's *value* is the sum of its throws that stand."""

    written: str
    sign: int
    size: int
    die: Die[int]
    kept: int
    keeps_lowest: bool = False
    again: Threshold | None = None
    """The faces that are thrown again."""
    only_once: bool = False
    explodes: bool = False
    success: Threshold | None = None
    failure: Threshold | None = None

    @property
    def plain(self) -> bool:
        """Whether each die is thrown once, and all are added up."""
        return self.kept == self.size and not (self.again or self.explodes or self.success)

    def throws_again(self, face: int, *, retried: bool) -> bool:
        """Ruling: this holds for a throw that an explosion brought, too."""
        return self.again is not None and self.again.holds(face) and not (retried and self.only_once)

    def explodes_on(self, face: int, explosions: int) -> bool:
        return self.explodes and face == self.die.faces[-1] and explosions < MOST_EXPLOSIONS

    def rank(self, value: int) -> int:
        """Lowest for the value that is kept first."""
        return value if self.keeps_lowest else -value

    def score(self, value: int) -> int:
        """What a kept die adds to the roll's total."""
        if self.success is None:
            return self.sign * value
        return self.sign * (self.success.holds(value) - (self.failure is not None and self.failure.holds(value)))

    @property
    def scores(self) -> range:
        """Every score that one of its dice might have, and perhaps some that it cannot."""
        if self.success is None:
            least, most = self.die.faces[0], self.die.faces[-1] * (1 + MOST_EXPLOSIONS * self.explodes)
        else:
            least, most = -(self.failure is not None), 1
        return range(least, most + 1) if self.sign > 0 else range(-most, 1 - least)


class Expression(NamedTuple):
    written: str
    """In one spelling, and without its purpose."""
    handfuls: tuple[Handful, ...]
    bonus: int
    """Its plain numbers, added up."""
    target: Threshold | None
    purpose: str

    @property
    def totals(self) -> range:
        least = most = self.bonus
        for handful in self.handfuls:
            scores = handful.scores
            least, most = least + handful.kept * scores[0], most + handful.kept * scores[-1]
        return range(least, most + 1)

    def __str__(self) -> str:
        return f"{self.written} # {self.purpose}" if self.purpose else self.written
