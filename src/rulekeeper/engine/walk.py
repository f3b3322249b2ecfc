"""Exact odds, by walking every step of the rule that plays the test and merging equal states."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic

from rulekeeper.engine.errors import TooLarge
from rulekeeper.engine.loops import Edges, components, leave
from rulekeeper.engine.steps import Call, Choose, Done, Emit, Procedure, R, Roll, State, Step
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import percent

_CERTAIN = Fraction(1)
_NEVER = Fraction(0)


class Odds(Mapping[R, Fraction]):
    """The exact chance of each possible result. Any other result has chance 0."""

    def __init__(self, chances: Mapping[R, Fraction]) -> None:
        self._chances = {result: chance for result, chance in chances.items() if chance}

    def __getitem__(self, result: object) -> Fraction:
        chances: Mapping[Any, Fraction] = self._chances
        return chances.get(result, _NEVER)

    def __contains__(self, result: object) -> bool:
        return result in self._chances

    def __iter__(self) -> Iterator[R]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"<Odds {', '.join(f'{result} {percent(chance, 1)}' for result, chance in self.items())}>"


@dataclass(frozen=True)
class Walked(Generic[R]):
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
    graph, ends, emitted = _explore(start, most_states)
    arriving: defaultdict[int, Fraction] = defaultdict(Fraction, {0: _CERTAIN})
    results: defaultdict[R, Fraction] = defaultdict(Fraction)
    facts: defaultdict[Hashable, Fraction] = defaultdict(Fraction)
    for component in components(graph):
        node = component[0]
        if len(component) > 1 or node in graph[node]:
            if not emitted.keys().isdisjoint(component):
                raise ValueError("a rule may not emit facts inside a loop")
            onward = leave(component, graph, {each: arriving.pop(each) for each in component if each in arriving})
        else:
            here = arriving.pop(node)
            if most_bits is not None and here.denominator.bit_length() > most_bits:
                raise TooLarge("too large for exact odds: the fractions grow too long")
            onward = {target: here * chance for target, chance in graph[node].items()}
            for fact in emitted.get(node, ()):
                facts[fact] += here
            if node in ends:
                results[ends[node]] += here
        for target, chance in onward.items():
            arriving[target] += chance
    return Walked(dict(results), dict(facts))


def _chances(test: Procedure[R], most_states: int | None = None) -> Mapping[R, Fraction]:
    return test.closed_form() or walk(test.start(), most_states).results


def _in_order(test: Test[R], chances: Mapping[R, Fraction]) -> Odds[R]:
    return Odds({**dict.fromkeys(test.results(), _NEVER), **chances})


def _explore(
    start: State[R], most_states: int | None
) -> tuple[list[Edges], dict[int, R], dict[int, tuple[Hashable, ...]]]:
    """Number every state that can be reached, and give each one's edges, result and facts."""
    states = [start]
    numbers = {start: 0}
    graph: list[Edges] = []
    ends: dict[int, R] = {}
    emitted: dict[int, tuple[Hashable, ...]] = {}
    called: dict[Procedure[Any], Mapping[Any, Fraction]] = {}

    def number(state: State[R]) -> int:
        found = numbers.setdefault(state, len(states))
        if found == len(states):
            states.append(state)
        return found

    def edges(step: Step[R]) -> Edges:
        match step:
            case Done():
                ends[len(graph)] = step.result
                return {}
            case Roll(die, after):
                ways = Counter(number(after(face)) for face in die.faces)
                return {target: Fraction(faces, len(die.faces)) for target, faces in ways.items()}
            case Choose():
                return {number(step.options[step.default].then): _CERTAIN}
            case Emit():
                emitted[len(graph)] = step.facts
                return {number(step.then): _CERTAIN}
            case Call(test, after):
                if test not in called:
                    called[test] = Odds(_chances(test, most_states))
                return _merged((number(after(result)), chance) for result, chance in called[test].items())

    for state in states:  # The list grows as it is read.
        graph.append(edges(state.step()))
        if most_states is not None and len(states) > most_states:
            raise TooLarge(f"too large for exact odds: the limit is {most_states:,} situations")
    return graph, ends, emitted


def _merged(edges: Iterable[tuple[int, Fraction]]) -> Edges:
    merged: defaultdict[int, Fraction] = defaultdict(Fraction)
    for target, chance in edges:
        merged[target] += chance
    return dict(merged)
