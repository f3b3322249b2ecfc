"""The exact odds of one test, or of every case that its ranges and comparisons make."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, product
from typing import Any, NamedTuple

from rulekeeper.analysis.axes import Axis, formula_with, read_axes
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.terms import Many, Number
from rulekeeper.engine.test import Test
from rulekeeper.engine.walk import Odds, odds
from rulekeeper.engine.words import match, printable

Values = tuple[int | str, ...]
Track = Callable[[Sequence[Test[Any]]], Iterable[Test[Any]]]
"""Hands back the tests one by one, and may show how far along they are."""


class Case(NamedTuple):
    """One test of a survey, with its odds."""

    values: Values
    """One for each axis."""
    test: Test[Any]
    odds: Odds[Any]

    @property
    def mean(self) -> Fraction:
        """Like `at_least`, only for a test that `counts`."""
        return self.odds.mean

    @property
    def at_least(self) -> Odds[int]:
        """From 0 up, or from its lowest count if that is less."""
        return self.tail(min(0, *self.odds))

    def tail(self, lowest: int) -> Odds[int]:
        counts = range(max(self.odds), lowest - 1, -1)
        ways = list(accumulate(self.odds.ways.get(count, 0) for count in counts))
        return Odds(dict(zip(reversed(counts), reversed(ways), strict=True)), self.odds.out_of)

    def as_json(self) -> dict[str, object]:
        counted = {"mean": self.mean, "at_least": dict(self.at_least)} if self.test.counts else {}
        return {"odds": dict(self.odds), **counted, "terms": self.test.plain_terms, "rules": self.test.plain_rulings}


class Survey(NamedTuple):
    """The cases of one question."""

    axes: tuple[Axis, ...]
    cases: tuple[Case, ...]
    """The last axis varies fastest. With no axis there is one case."""
    title: str
    fixed: str
    """What all the cases share, in a few words, house rules included."""

    @property
    def counts(self) -> str:
        return self.cases[0].test.counts

    @property
    def results(self) -> dict[Any, str]:
        """Each result that some case can have, in the game's order, with its label."""
        possible = {result for case in self.cases for result in case.odds}
        labels: dict[Any, set[str]] = {}
        for case in sorted(self.cases, key=lambda case: -len(case.test.results())):
            for result in filter(possible.__contains__, case.test.results()):
                labels.setdefault(result, set()).add(case.test.label(result))
        order = sorted(labels) if self.counts else labels
        return {result: labels[result].pop() if len(labels[result]) == 1 else self._bare(result) for result in order}

    def _bare(self, result: object) -> str:
        """For a result whose label quotes a term that varies."""
        return f"#{result}" if isinstance(result, int) and not self.counts else str(result)

    def as_json(self, rulebook: str) -> dict[str, object]:
        """Its chances are still fractions, for the writer to spell out."""
        named = {"rulebook": rulebook, "test": self.cases[0].test.name}
        if not self.axes:
            return self.cases[0].as_json() | named
        axes = [{"name": axis.label, "values": axis.values} for axis in self.axes]
        return {"axes": axes, "cases": [{"at": case.values, **case.as_json()} for case in self.cases], **named}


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
    tests = [_build(test, given, rules or {}, axes, values) for values in grid]
    if len({bool(each.counts) for each in tests}) > 1:
        raise BadInput("some of these give an amount and some do not, so they cannot share a table")
    # The last case is most often the largest, and if it is to be refused that had better be at once.
    found = [odds(each) for each in track(tests[::-1])][::-1]
    return Survey(axes, tuple(map(Case, grid, tests, found)), test.title, _fixed(tests[0], given, axes))


def _build(
    test: type[Test[Any]], given: Mapping[str, object], rules: HouseRules, axes: Sequence[Axis], values: Values
) -> Test[Any]:
    terms, rules = dict(given), dict(rules)
    for axis, value in zip(axes, values, strict=True):
        if axis.is_rule:
            rules[axis.name] = value
        elif axis.letter:
            ranges = (
                each for other, each in zip(axes, values, strict=True) if other.letter and other.name == axis.name
            )
            terms[axis.name] = formula_with(str(given[axis.name]), ranges)
        elif axis.place is not None and isinstance(kind := test.terms()[axis.name].kind, Many):
            terms[axis.name] = items = kind.items(terms[axis.name], axis.name)
            items[axis.place] = value
        else:
            terms[axis.name] = value
    return test.build(terms, rules)


def _fixed(test: Test[Any], given: Mapping[str, object], axes: Sequence[Axis]) -> str:
    varied = {(axis.name, axis.is_rule) for axis in axes if axis.place is None}
    terms = [_term(test, name, given.get(name), axes) for name in test.terms() if (name, False) not in varied]
    rules = [
        f"{switch.name} = {switch.kind.write(test.rulings[switch.name])}"
        for switch in test.switches()
        if test.rulings[switch.name] != switch.default and (switch.name, True) not in varied
    ]
    return ", ".join(filter(None, [*(terms if axes else [test.describe()]), *rules]))


def _term(test: Test[Any], name: str, typed: object, axes: Sequence[Axis]) -> str:
    kind, value = test.terms()[name].kind, test.given[name]
    own = [axis for axis in axes if axis.name == name and not axis.is_rule]
    if own and own[0].letter:
        return printable(" ".join(formula_with(str(typed), (axis.letter for axis in own)).split()))
    if not isinstance(kind, Number) and test.defaults().get(name) == value:
        return ""
    if isinstance(kind, Many) and (places := {axis.place for axis in own}):
        items = [f"#{place + 1}" if place in places else kind.each.write(item) for place, item in enumerate(value)]
        return f"{name.replace('_', ' ')} {', '.join(items)}"
    return f"{name.replace('_', ' ')} {kind.write(value)}"
