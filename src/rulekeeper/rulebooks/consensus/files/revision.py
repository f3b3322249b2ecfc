"""An edit to a scenario changes only what it states: not what its editor could not see, nor what has changed since."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from rulekeeper.authoring import BadInput
from rulekeeper.authoring.state import merge_mappings
from rulekeeper.authoring.words import fold, listed

from ..rules.style import Style
from .scenario import Scenario, ScenarioActor, ScenarioTrack

Part = TypeVar("Part", Scenario, Style, ScenarioActor, ScenarioTrack)
Row = TypeVar("Row", ScenarioActor, ScenarioTrack)


def revised(base: Scenario, now: Scenario, edited: Scenario, places: Sequence[str]) -> Scenario:
    """`places` says where each of the edited actors, and then each track, stood among its kind in `base`, from 1."""
    bare = [Scenario(title=each.title, briefing=each.briefing, gm_notes=each.gm_notes) for each in (base, now, edited)]
    origins = iter(places)
    return replace(
        _merged(bare[0], bare[1], bare[2], "the scenario"),
        style=_merged(base.style, now.style, edited.style, "the table"),
        rules=merge_mappings(base.settings, now.settings, edited.settings)[0],
        actors=_rows(base.actors, now.actors, edited.actors, origins),
        tracks=_rows(base.tracks, now.tracks, edited.tracks, origins),
    )


def _rows(base: Sequence[Row], now: Sequence[Row], edited: Sequence[Row], origins: Iterator[str]) -> tuple[Row, ...]:
    here, shown = {fold(row.name): row for row in now}, {str(place): row for place, row in enumerate(base, 1)}
    unseen: dict[str, Row] = {name: row for name, row in here.items() if name not in {fold(each.name) for each in base}}
    rows: list[Row] = []
    for row in edited:
        if fold(row.name) in unseen:
            raise _clash(row.name)
        if (origin := shown.get(next(origins, ""))) and (current := here.get(fold(origin.name))):
            row = replace(_merged(origin, current, row, origin.name), known_as=origin.name)
        rows.append(row)
    rows.extend(unseen.values())
    return tuple(rows)


def _merged(base: Part, now: Part, edited: Part, whose: str) -> Part:
    merged, clashes = merge_mappings(vars(base), vars(now), vars(edited))
    if clashes:
        raise _clash(f"{listed(key.replace('_', ' ') for key in clashes)} for {whose}")
    return replace(now, **merged)


def _clash(what: str) -> BadInput:
    return BadInput(
        f"the table has its own {what}, which you have not seen, and this would replace it: leave that as it was"
    )
