from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count

import pytest

from rulekeeper import rulebooks
from rulekeeper.engine.steps import Done, Roll
from rulekeeper.testing import check_test
from tests.support.coins import COIN, Toss, Tossing

BOOKS = [rulebooks.find(name) for name in rulebooks.names()]
EVERY_TEST = {f"{book.name} {test.name}": test for book in BOOKS for test in (*book.tests, *book.other_tests)}


@pytest.mark.parametrize("name", EVERY_TEST)
def test_every_registered_test_conforms(name):
    check_test(EVERY_TEST[name])


def test_a_test_from_another_package_conforms():
    check_test(Toss)


@dataclass(frozen=True)
class Circling:
    def step(self):
        return Roll(COIN, lambda _: self)


@dataclass(frozen=True)
class Climbing:
    height: int = 0

    def step(self):
        return Roll(COIN, lambda _: Climbing(self.height + 1))


@dataclass(frozen=True)
class Forgetful:
    """Its states merge though their futures differ, so the walk is wrong about it."""

    left: int
    heads: int = field(default=0, compare=False)

    def step(self):
        if not self.left:
            return Done(self.heads)
        return Roll(COIN, lambda face: Forgetful(self.left - 1, self.heads + (face == "heads")))


def moody(starts):
    return lambda self: Tossing(self.coins - next(starts) % 2)


FAULTS = {
    "has no examples": {"examples": ()},
    "loop that never ends": {"start": lambda self: Circling()},
    "never ends, or has over": {"start": lambda self: Climbing()},
    "sum to 1/2, not 1": {"closed_form": lambda self: {0: Fraction(1, 2)}},
    "not exact": {"closed_form": lambda self: {0: 0.125, 1: 0.375, 2: 0.375, 3: 0.125}},
    "differs from its walk": {"closed_form": lambda self: dict.fromkeys(range(4), Fraction(1, 4))},
    "not among its results": {"results": lambda self: range(self.coins)},
    "does not explain itself": {"explain": lambda self, result, answers: []},
    "a sentence or two to a line": {"explain": lambda self, result, answers: "One string, not a list."},
    "does not replay": {"start": moody(count()), "closed_form": lambda self: FAIR},
    "where its odds expect": {"start": lambda self: Forgetful(self.coins)},
}
FAIR = {heads: Fraction(ways, 8) for heads, ways in enumerate((1, 3, 3, 1))}


@pytest.mark.parametrize("complaint", FAULTS)
def test_each_kind_of_fault_is_caught(complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_test(type("Faulty", (Toss,), FAULTS[complaint]))
