"""What varies in a survey: a range typed in place of a number, or values to compare."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import prod
from typing import Any, NamedTuple

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.terms import Formula, Kind, Many, Number, Pool, Text
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import match, quoted

CASE_LIMIT = 1000
_STEP = Number(1, 1_000_000)
_IN_A_FORMULA = r"((?:(?<=[<>=+])-|(?<=[<>=+] )-)?[0-9]+\.\.-?[0-9]+(?:\.\.[0-9]+)?)"
"""A minus belongs to a range only where it cannot be taking something away."""
_ANY_NUMBER = Number(-1_000_000, 1_000_000)
_LETTERS = "NMXYZ"
_IN_WORDS = r"([0-9]{1,9})%?(-| ?– ?| to )([0-9]{1,9})%?"


class Axis(NamedTuple):
    """One thing that varies."""

    name: str
    """Of a term or, if `is_rule`, of a switch."""
    values: tuple[int | str, ...]
    is_range: bool = False
    is_rule: bool = False
    place: int | None = None
    """Which item varies, from 0, where the term is a list; or which of its ranges, where it is a formula."""
    letter: str = ""
    """What stands for the range in its formula, and so labels it."""

    @property
    def label(self) -> str:
        words = self.name.replace("_", " ")
        return self.letter or (words if self.place is None else f"{words} #{self.place + 1}")


def read_axes(
    test: type[Test[Any]], terms: Mapping[str, object], rules: HouseRules, compare: Iterable[str]
) -> tuple[Axis, ...]:
    """The ranges among the terms, and then the comparisons."""
    axes = [axis for name, typed in terms.items() for axis in _ranges(name, test.terms()[name].kind, typed)]
    axes += [_comparison(test, typed, rules) for typed in compare]
    for number, axis in enumerate(axes):
        if any(_clash(axis, earlier) for earlier in axes[:number]):
            raise BadInput(f"{axis.name} is varied twice: give it one range or one comparison")
    if (cases := prod(len(axis.values) for axis in axes)) > CASE_LIMIT:
        raise BadInput(f"that is {cases:,} cases, and the limit is {CASE_LIMIT:,}: take steps, as in 0..100..10")
    return tuple(axes)


def _clash(one: Axis, other: Axis) -> bool:
    return (one.name, one.is_rule) == (other.name, other.is_rule) and None in (one.place, other.place)


def formula_with(typed: str, values: Iterable[object]) -> str:
    """With these in place of its ranges."""
    formula, mark, remark = typed.partition("#")
    parts = re.split(_IN_A_FORMULA, formula)
    parts[1::2] = map(str, values)
    return "".join([*parts, mark, remark])


def _in_formula(name: str, kind: Formula, typed: str) -> list[Axis]:
    if "|" in (formula := typed.partition("#")[0]):
        return [_compared(name, kind, typed.split("|"), is_rule=False)]
    ranges = re.findall(_IN_A_FORMULA, Text().read(formula, name)) if ".." in formula else []
    if len(ranges) > len(_LETTERS):
        raise BadInput(f"the {name} has {len(ranges)} ranges, and the limit is {len(_LETTERS)}")
    return [
        Axis(name, _span(_ANY_NUMBER, each, "a range's end"), is_range=True, place=place, letter=_LETTERS[place])
        for place, each in enumerate(ranges)
    ]


def _ranges(name: str, kind: Kind, typed: object) -> list[Axis]:
    if isinstance(kind, Formula) and isinstance(typed, str):
        return _in_formula(name, kind, typed)
    if isinstance(kind, Many) and isinstance(kind.each, Number):
        items = enumerate(kind.items(typed, name))
        spans = {place: _span(kind.each, item, kind.noun) for place, item in items}
        return [Axis(name, span, is_range=True, place=place) for place, span in spans.items() if span]
    span = _span(kind, typed, name)
    return [Axis(name, span, is_range=True)] if span else []


def _span(kind: Kind, typed: object, name: str) -> tuple[int, ...]:
    """The numbers of `1..10`, `1 to 10` or `0..100..10`, or none if this is no range."""
    if not isinstance(kind, Number) or not isinstance(typed, str) or typed.isdecimal():
        return ()
    if (ends := re.fullmatch(_IN_WORDS, typed.strip())) and int(ends[1]) < int(ends[3]):
        low, link, high = ends.groups()
        if link != " to " and isinstance(kind, Pool):
            raise BadInput(f"{name} {quoted(typed)} could be a range or a sum: write {low}..{high}, or {low} - {high}")
        typed = f"{low}..{high}"
    if ".." not in typed:
        return ()
    parts = typed.split("..")
    if len(parts) > 3 or not all(part.strip() for part in parts) or "..." in typed:
        raise BadInput(f"a range is written as 1..10, or in steps as 0..100..10, not {quoted(typed)}")
    first, last = (kind.read(part, name.replace("_", " ")) for part in parts[:2])
    if first > last:
        raise BadInput(f"the range {quoted(typed)} runs backwards: write {last}..{first}")
    numbers = range(first, last + 1, _STEP.read(parts[2], "a range's step") if parts[2:] else 1)
    if numbers[CASE_LIMIT:]:
        raise BadInput(f"the range {quoted(typed)} is too long: the limit is {CASE_LIMIT:,} cases")
    return tuple(numbers)


def _comparison(test: type[Test[Any]], typed: str, rules: HouseRules) -> Axis:
    typed_name, equals, listing = typed.partition("=")
    if not equals:
        raise BadInput(f"a comparison is written as name=one,other, not {quoted(typed)}")
    switches = {switch.name: switch for switch in test.switches()}
    name = match(typed_name, [*test.terms(), *switches], "term or house rule")
    # A list has commas of its own, so lists are parted by bars.
    values = [value for value in listing.split("|" if "|" in listing else ",") if value.strip()]
    if name not in test.terms():
        return _compared(name, switches[name].kind, values, is_rule=True)
    if name in switches:  # A term and a switch may share a name. The values tell which is meant.
        with suppress(BadInput):
            return _compared(name, switches[name].kind, values, is_rule=True)
    rulings = {each: switch.setting(rules) for each, switch in switches.items()}
    return _compared(name, test.terms()[name].kind.under(rulings), values, is_rule=False)


def _compared(name: str, kind: Kind, typed: Sequence[str], *, is_rule: bool) -> Axis:
    if len(typed) == 1 and (span := _span(kind, typed[0], name)):
        return Axis(name, span, is_range=True, is_rule=is_rule)
    read = [kind.read(value, name) for value in typed]
    values = tuple(dict.fromkeys(value if isinstance(kind, Number) else kind.write(value) for value in read))
    if len(values) < 2:
        raise BadInput(f"to compare {name}, give at least two different values: it takes {kind.spelling}")
    return Axis(name, values, is_rule=is_rule)
