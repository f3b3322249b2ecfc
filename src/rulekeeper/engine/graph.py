"""Every state that a rule can reach, with the ways from each to the next."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import Any, Generic

from rulekeeper.engine.errors import TooLarge
from rulekeeper.engine.steps import Call, Choose, Done, Emit, Procedure, R, Roll, State, Step

Edges = tuple[Mapping[int, int], int]
"""The number of ways to go to each node next, and of ways in all."""
OddsOf = Callable[[Procedure[Any]], Mapping[Any, Fraction]]


class Graph(Generic[R]):
    """States are numbered from 0 as they are met, and results from -1 downwards. Equal states share a number."""

    def __init__(self, start: State[R], most_states: int | None, odds_of: OddsOf) -> None:
        self.edges: list[Edges] = []
        self.ends: dict[R, int] = {}
        self.emitted: dict[int, tuple[Hashable, ...]] = {}
        self.only_forwards = True
        """Whether each state leads only to later ones, so that there is no loop to look for."""
        self._states = [start]
        self._numbers = {start: 0}
        self._odds_of = odds_of
        for state in self._states:  # The list grows as it is read.
            self.edges.append(self._edges(state.step()))
            if most_states is not None and len(self._states) > most_states:
                raise TooLarge(f"too large for exact odds: the limit is {most_states:,} situations")

    def _edges(self, step: Step[R]) -> Edges:
        if isinstance(step, Roll):
            return self._ways(map(step.after, step.die.faces)), len(step.die.faces)
        if isinstance(step, Call):
            chances = self._odds_of(step.test)
            nodes = (self._ways([step.after(result)]).popitem()[0] for result in chances)
            return as_ways(zip(nodes, chances.values(), strict=True))
        if isinstance(step, Emit):
            self.emitted[len(self.edges)] = step.facts
            return self._ways([step.then]), 1
        return self._ways([step.options[step.default].then if isinstance(step, Choose) else step]), 1

    def _ways(self, states: Iterable[State[R]]) -> dict[int, int]:
        """How many of these states each node stands for. Odds spend most of their time here."""
        ways: dict[int, int] = {}
        last, node = None, 0
        for state in states:
            if state is last:  # Neighbouring faces often lead to the very same state, and hashing one is slow.
                ways[node] += 1
                continue
            if isinstance(last := state, Done):
                node = self.ends.setdefault(last.result, ~len(self.ends))
            elif (node := self._numbers.setdefault(state, len(self._states))) == len(self._states):
                self._states.append(state)
            elif node <= len(self.edges):
                self.only_forwards = False
            ways[node] = ways.get(node, 0) + 1
        return ways


def as_ways(chances: Iterable[tuple[int, Fraction]]) -> Edges:
    """Over a common denominator. A node may come more than once."""
    chances = list(chances)
    out_of = lcm(*(chance.denominator for _, chance in chances))
    ways: dict[int, int] = {}
    for node, chance in chances:
        ways[node] = ways.get(node, 0) + chance.numerator * (out_of // chance.denominator)
    return ways, out_of
