"""Loops in a graph of chances: finding them, and working out where one comes out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from rulekeeper.engine.graph import Edges, as_ways


def components(graph: Sequence[Edges]) -> list[list[int]]:
    """The strongly connected components reached from node 0, each before all that it leads to.

    Tarjan's method, without recursion since a scene is thousands of steps deep.
    """
    found: list[list[int]] = []
    pending = [0]
    place = {0: 0}
    low = {0: 0}
    path: list[tuple[int, Iterator[int]]] = [(0, iter(graph[0][0]))]
    while path:
        node, onward = path[-1]
        for target in onward:
            if target < 0:  # A result leads nowhere.
                continue
            if target not in place:
                place[target] = low[target] = len(pending)
                pending.append(target)
                path.append((target, iter(graph[target][0])))
                break
            low[node] = min(low[node], low[target])
        else:
            path.pop()
            if low[node] == place[node]:
                found.append(pending[place[node] :])
                del pending[place[node] :]
                low.update(dict.fromkeys(found[-1], len(graph)))
            else:
                low[path[-1][0]] = min(low[path[-1][0]], low[node])
    return found[::-1]


def leave(loop: Sequence[int], graph: Sequence[Edges], arriving: Mapping[int, Fraction]) -> Edges:
    """Where the chance arriving in a loop ends up outside it, by cutting its nodes out one at a time."""
    rows = {node: {to: Fraction(ways, graph[node][1]) for to, ways in graph[node][0].items()} for node in loop}
    rows[outside := len(graph)] = dict(arriving)
    sources: defaultdict[int, set[int]] = defaultdict(set)
    for node, row in rows.items():
        for target in row:
            sources[target].add(node)
    for node in reversed(loop):
        row = rows.pop(node)
        escape = 1 - row.pop(node, Fraction(0))
        if not escape:
            raise ValueError("the rule has a loop that never ends")
        for source in sources[node] & rows.keys():
            through = rows[source].pop(node) / escape
            for target, chance in row.items():
                rows[source][target] = rows[source].get(target, 0) + through * chance
                sources[target].add(source)
    return as_ways(rows[outside].items())
