"""The threads of a script: groups of Entities whose Acts cannot bear on any other group's."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rulekeeper.authoring.words import fold

from .scene import Announcements
from .script import Script

_MOST_ROUNDS = 20_000
"""In all the threads together, since each is played through every Round."""


def threads(script: Script) -> list[set[str]]:
    """The ids of the Acts in each, the smallest thread first. Ten duels apart are ten sums, not their product."""
    touching = defaultdict(set)
    for one, other in _ties(script):
        touching[one].add(other)
        touching[other].add(one)
    found = []
    while touching:
        thread = [next(iter(touching))]
        for node in thread:  # The list grows as it is read.
            thread.extend(touching.pop(node, ()))
        found.append({name for kind, name in thread if kind == "act"})
    return [set().union(*found)] if len(found) * len(script.rounds) > _MOST_ROUNDS else sorted(found, key=len)


def only(script: Script, ids: set[str]) -> Script:
    """The script with just these Acts. Every Entity stays, since Tale Mode looks at them all."""
    rounds = (
        Announcements(
            end=tuple(id for id in round.end if id in ids),
            power=tuple(change for change in round.power if change.act in ids),
            acts=tuple(act for act in round.acts if act.id in ids),
            cancel=tuple(id for id in round.cancel if id in ids),
            interrupt=tuple(id for id in round.interrupt if id in ids),
        )
        for round in script.rounds
    )
    return replace(script, rounds=tuple(rounds))


def _ties(script: Script) -> Iterator[tuple[tuple[str, str], tuple[str, str]]]:
    acts = [act for round in script.rounds for act in round.acts]
    aims = {(act.by, act.at) for act in acts if act.at}
    disrupted = {fold(act.disrupts) for act in acts if act.disrupts}
    for act in acts:
        this = ("act", act.id)
        yield this, ("entity", act.by)
        if act.names:
            yield this, ("act", act.names)
        if act.at and (act.at, act.by) in aims:
            yield this, ("entity", act.at)
        for element in disrupted.intersection(map(fold, (*act.needs, act.disrupts or ""))):
            yield this, ("element", element)
