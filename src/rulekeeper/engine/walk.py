"""Exact odds, by walking every step of the rule that plays the test and merging equal states."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import Any, Generic, NamedTuple

from rulekeeper.engine.chances import Odds as Odds
from rulekeeper.engine.errors import TooLarge
from rulekeeper.engine.graph import Graph
from rulekeeper.engine.loops import components, leave
from rulekeeper.engine.steps import Choose, Procedure, R, State
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import percent

_NEVER = Fraction(0)
_SHORT_BITS = 64
"""Until a denominator is longer than this, lowest terms cost more than they save."""


class Walked(NamedTuple, Generic[R]):
    """What a walk has found."""

    results: Mapping[R, Fraction]
    facts: Mapping[Hashable, Fraction]
    """The chance that each fact is established."""


def odds(test: Test[R]) -> Odds[R]:
    """The exact chance of each result, with every choice taking its default."""
    return _in_order(test, _chances(test))


def prospects(test: Test[R], choice: Choose[R]) -> dict[str, Odds[R]]:
    """The odds that follow each answer to a choice."""
    return {answer: _in_order(test, walk(option.then).results) for answer, option in choice.options.items()}


def summary(test: Test[R], chances: Odds[R]) -> str:
    """Odds in one line: `70% success, 30% botch`."""
    return ", ".join(f"{percent(chance)} {test.label(result)}" for result, chance in chances.items())


def walk(start: State[R], most_states: int | None = None, most_bits: int | None = None) -> Walked[R]:
    """The odds from any state on, or `TooLarge` past `most_states`, or `most_bits` in a denominator."""
    called: dict[Procedure[Any], Odds[Any]] = {}

    def odds_of(test: Procedure[Any]) -> Odds[Any]:
        if test not in called:
            called[test] = Odds(_chances(test, most_states))
        return called[test]

    graph = Graph(start, most_states, odds_of)
    arriving = {0: (1, 1)}
    facts: dict[Hashable, Fraction] = {}
    longest = _SHORT_BITS if most_bits is None else min(_SHORT_BITS, most_bits)
    for nodes in zip(range(len(graph.edges))) if graph.only_forwards else components(graph.edges):
        ways, out_of = graph.edges[node := nodes[0]]
        if len(nodes) > 1 or node in ways:
            if not graph.emitted.keys().isdisjoint(nodes):
                raise ValueError("a rule may not emit facts inside a loop")
            entering = {each: Fraction(*arriving.pop(each)) for each in nodes if each in arriving}
            (ways, out_of), top, bottom = leave(nodes, graph.edges, entering), 1, 1
        else:
            top, bottom = arriving.pop(node)
            if bottom.bit_length() > longest:
                top, bottom = _lowest_terms(top, bottom, most_bits)
            for fact in graph.emitted.get(node, ()):
                facts[fact] = facts.get(fact, _NEVER) + Fraction(top, bottom)
        _pass_on(arriving, ways, top, bottom * out_of)
    return Walked({result: Fraction(*arriving[node]) for result, node in graph.ends.items()}, facts)


def _pass_on(arriving: dict[int, tuple[int, int]], ways: Mapping[int, int], top: int, bottom: int) -> None:
    """Add `top / bottom` for each way to a node. Bare pairs of integers are many times quicker than fractions."""
    for node, count in ways.items():
        had, below = arriving.get(node, (0, bottom))
        if below == bottom:
            arriving[node] = had + top * count, bottom
        else:
            common = lcm(below, bottom)
            arriving[node] = had * (common // below) + top * count * (common // bottom), common


def _lowest_terms(top: int, bottom: int, most_bits: int | None) -> tuple[int, int]:
    common = gcd(top, bottom)
    if most_bits is not None and (bottom // common).bit_length() > most_bits:
        raise TooLarge("too large for exact odds: the fractions grow too long")
    return top // common, bottom // common


def _chances(test: Procedure[R], most_states: int | None = None) -> Mapping[R, Fraction]:
    return test.closed_form() or walk(test.start(), most_states).results


def _in_order(test: Test[R], chances: Mapping[R, Fraction]) -> Odds[R]:
    """A closed form that gives `Odds` has put them in order itself."""
    return chances if type(chances) is Odds else Odds({**dict.fromkeys(test.results(), 0), **chances})
