"""An edit to a scenario changes only what it states: not what its editor could not see, nor what has changed since."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from rulekeeper.authoring import BadInput
from rulekeeper.authoring.state import merge_mappings
from rulekeeper.authoring.words import fold, listed

from ..rules.style import Style
from .scenario import Scenario, ScenarioRow

Part = TypeVar("Part", bound=Scenario | Style | ScenarioRow)
Row = TypeVar("Row", bound=ScenarioRow)


def revised(base: Scenario, now: Scenario, edited: Scenario, places: Sequence[str]) -> Scenario:
    """`places` says where each edited actor, track, marker and inject stood among its kind in `base`, from 1."""
    origins = iter(places)

    def bare(scenario: Scenario) -> Scenario:
        return replace(scenario, style=Style(), rules={}, actors=(), tracks=(), markers=(), injects=())

    return replace(
        _merged(bare(base), bare(now), bare(edited), "the scenario"),
        style=_merged(base.style, now.style, edited.style, "the table"),
        rules=merge_mappings(base.settings, now.settings, edited.settings)[0],
        actors=_rows(base.actors, now.actors, edited.actors, origins, distinct=True),
        tracks=_rows(base.tracks, now.tracks, edited.tracks, origins, distinct=True),
        markers=_rows(base.markers, now.markers, edited.markers, origins),
        injects=_rows(base.injects, now.injects, edited.injects, origins),
        any_die=False,
    )


def _rows(
    base: Sequence[Row], now: Sequence[Row], edited: Sequence[Row], origins: Iterator[str], *, distinct: bool = False
) -> tuple[Row, ...]:
    shown = {str(place): each for place, each in enumerate(_keyed(base).items(), 1)}
    here = _keyed(sorted(now, key=lambda row: row not in base))  # Of namesakes, those that were shown come first.
    unseen = [row for key, row in here.items() if key not in _keyed(base)]
    rows = []
    for row in edited:
        if distinct and any(fold(row.name) == fold(each.name) for each in unseen):
            raise _clash(row.name)
        key, origin = shown.get(next(origins, ""), (None, None))
        if key and origin and key in here:
            row = replace(_merged(origin, here[key], row, origin.name), known_as=origin.name)
        rows.append(row)
    return *rows, *unseen


def _keyed(rows: Sequence[Row]) -> dict[tuple[str, int], Row]:
    """By name, and by place among namesakes."""
    keyed, met = {}, Counter[str]()
    for row in rows:
        met[name := fold(row.name)] += 1
        keyed[name, met[name]] = row
    return keyed


def _merged(base: Part, now: Part, edited: Part, whose: str) -> Part:
    was, ours, theirs = ({key: (value,) for key, value in vars(each).items()} for each in (base, now, edited))
    merged, clashes = merge_mappings(was, ours, theirs)
    if clashes:
        raise _clash(f"{listed(key.replace('_', ' ') for key in clashes)} for {whose}")
    return replace(now, **{key: value for key, (value,) in merged.items()})


def _clash(what: str) -> BadInput:
    return BadInput(f"this would replace the table's own {what}, which you have not seen: leave that as it was")
