"""The exact odds of one test, or of every case that its ranges and comparisons make."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, product
from typing import Any

from rulekeeper.analysis.axes import Axis, read_axes
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.terms import Many, Number
from rulekeeper.engine.test import Test
from rulekeeper.engine.walk import Odds, odds
from rulekeeper.engine.words import match

Values = tuple[int | str, ...]
Track = Callable[[Sequence[Test[Any]]], Iterable[Test[Any]]]
"""Hands back the tests one by one, and may show how far along they are."""


@dataclass(frozen=True)
class Case:
    values: Values
    """One for each axis."""
    test: Test[Any]
    odds: Odds[Any]

    @property
    def mean(self) -> Fraction:
        """Like `at_least`, only for a test that `counts`."""
        return sum((count * chance for count, chance in self.odds.items()), Fraction(0))

    @property
    def at_least(self) -> Odds[int]:
        counts = range(max(self.odds), -1, -1)
        chances = zip(counts, accumulate(self.odds[count] for count in counts), strict=True)
        return Odds(dict(sorted(chances)))

    def as_json(self) -> dict[str, object]:
        counted = {"mean": self.mean, "at_least": dict(self.at_least)} if self.test.counts else {}
        return {"odds": dict(self.odds), **counted, "terms": self.test.plain_terms, "rules": self.test.plain_rulings}


@dataclass(frozen=True)
class Survey:
    axes: tuple[Axis, ...]
    cases: tuple[Case, ...]
    """The last axis varies fastest. With no axis there is one case."""

    @property
    def title(self) -> str:
        return self.cases[0].test.title

    @property
    def counts(self) -> str:
        return self.cases[0].test.counts

    @property
    def fixed(self) -> str:
        """What all the cases share, in a few words, house rules included."""
        test = self.cases[0].test
        varied = {(axis.name, axis.is_rule) for axis in self.axes if axis.place is None}
        terms = [self._term(name) for name in test.terms() if (name, False) not in varied]
        rules = [
            f"{switch.name} = {switch.kind.write(test.rulings[switch.name])}"
            for switch in test.switches()
            if test.rulings[switch.name] != switch.default and (switch.name, True) not in varied
        ]
        return ", ".join(filter(None, [*(terms if self.axes else [test.describe()]), *rules]))

    @property
    def results(self) -> dict[Any, str]:
        """Each result that some case can have, in the game's order, with its label."""
        possible = {result for case in self.cases for result in case.odds}
        labels: dict[Any, set[str]] = {}
        for case in sorted(self.cases, key=lambda case: -len(case.test.results())):
            for result in filter(possible.__contains__, case.test.results()):
                labels.setdefault(result, set()).add(case.test.label(result))
        return {result: said.pop() if len(said) == 1 else _bare(result) for result, said in labels.items()}

    def as_json(self, rulebook: str) -> dict[str, object]:
        """Its chances are still fractions, for the writer to spell out."""
        named = {"rulebook": rulebook, "test": self.cases[0].test.name}
        if not self.axes:
            return self.cases[0].as_json() | named
        axes = [{"name": axis.label, "values": axis.values} for axis in self.axes]
        return {"axes": axes, "cases": [{"at": case.values, **case.as_json()} for case in self.cases], **named}

    def _term(self, name: str) -> str:
        test = self.cases[0].test
        kind, value = test.terms()[name].kind, test.given[name]
        if not isinstance(kind, Number) and test.defaults().get(name) == value:
            return ""
        places = {axis.place for axis in self.axes if axis.name == name and not axis.is_rule}
        if isinstance(kind, Many) and places:
            items = [f"#{place + 1}" if place in places else kind.each.write(item) for place, item in enumerate(value)]
            return f"{name.replace('_', ' ')} {', '.join(items)}"
        return f"{name.replace('_', ' ')} {kind.write(value)}"


def survey(
    test: type[Test[Any]],
    terms: Mapping[str, object],
    rules: HouseRules | None = None,
    compare: Iterable[str] = (),
    track: Track = iter,
) -> Survey:
    """Any number among the `terms` may be a range, `1..10`. Each of `compare` is like `die=d6,d100`.

    A comparison takes the place of the term or house rule that it names. Every case is checked before any is worked.
    """
    given = {match(name, test.terms(), "term"): typed for name, typed in terms.items() if typed is not None}
    axes = read_axes(test, given, rules or {}, compare)
    grid = list(product(*(axis.values for axis in axes)))
    tests = [_build(test, given, rules or {}, zip(axes, values, strict=True)) for values in grid]
    return Survey(axes, tuple(Case(values, each, odds(each)) for values, each in zip(grid, track(tests), strict=True)))


def _build(
    test: type[Test[Any]], terms: Mapping[str, object], rules: HouseRules, varied: Iterable[tuple[Axis, int | str]]
) -> Test[Any]:
    terms, rules = dict(terms), dict(rules)
    for axis, value in varied:
        if axis.is_rule:
            rules[axis.name] = value
        elif axis.place is not None and isinstance(kind := test.terms()[axis.name].kind, Many):
            terms[axis.name] = items = kind.items(terms[axis.name], axis.name)
            items[axis.place] = value
        else:
            terms[axis.name] = value
    return test.build(terms, rules)


def _bare(result: object) -> str:
    """For a result whose label quotes a term that varies."""
    return f"#{result}" if isinstance(result, int) else str(result)
