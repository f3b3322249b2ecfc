"""Starting from a scenario, and changing it before the first round."""

from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring import HouseRules, within
from rulekeeper.authoring.features import counters, rounds
from rulekeeper.authoring.moves import PROSE, Ask, By, Choice, Move, Upload, adopt_rules
from rulekeeper.authoring.state import PUBLIC, Group, Pieces, Settings, Transaction, VisibleState
from rulekeeper.authoring.words import fold

from ..files.revision import revised
from ..files.scenario import Scenario, ScenarioActor, ScenarioTrack, read_scenario, shipped
from ..state.pieces import GM_NOTES, Actor, Brief
from ..state.turn_order import TurnOrder
from ..state.wording import gist
from .cast import enrol, recast, retire
from .secrets import give_brief
from .setting_up import adopt_style, lay_track, set_briefing

MENU = "Table"


def is_unbegun(pieces: Pieces) -> bool:
    return not rounds.round_of(pieces).number


def _read(file: Upload, _: HouseRules) -> Scenario:
    with within(file.name or "the scenario"):
        return read_scenario(file.content)


def _shipped(_: VisibleState) -> list[Choice]:
    return [
        Choice(name, each.title, f"{len(each.actors)} sides, {each.style.rounds} rounds. {gist(each.briefing)}")
        for name, each in shipped().items()
    ]


class PickScenario(Move, name="scenario", label="Start from a scenario", by=By.GM, when=is_unbegun):
    name: Annotated[str, Ask("Scenario", among=_shipped)]

    def apply(self, table: Transaction) -> None:
        _stage(table, shipped()[self.name])


class LoadScenario(Move, name="load-scenario", label="Load a scenario file", by=By.GM, when=is_unbegun):
    """It takes the place of the actors and tracks that are here. Sides of the same name keep their players."""

    file: Annotated[Scenario, Ask("Scenario (TOML)", file=_read)]

    def apply(self, table: Transaction) -> None:
        _stage(table, self.file)


class EditScenario(Move, name="edit-scenario", label="Use it at this table", by=By.GM, when=is_unbegun, listed=False):
    """Only what you have changed is changed at the table."""

    file: Annotated[Scenario, Ask("The scenario as it is to be", file=_read)]
    was: Annotated[Scenario, Ask("The scenario as it was", file=_read)]
    rows: Annotated[str, Ask("Where each actor and track stood in that", PROSE, help="From 1; 0 for a new one.")] = ""

    def apply(self, table: Transaction) -> None:
        _stage(table, revised(self.was, staged(table), self.file, self.rows.split()))


def _stage(table: Transaction, scenario: Scenario) -> None:
    """A table that has been given a name of its own keeps it."""
    setup, settings = TurnOrder(table).setup, table.get(Settings)
    if settings.name in (setup.title, table.rulebook.title):
        table.put(replace(settings, name=scenario.title))
    table.put(replace(setup, title=scenario.title))
    table.say("table", f"The scenario is {scenario.title}")
    set_briefing(table, scenario.briefing)
    adopt_style(table, replace(scenario.style, die=setup.style.die) if scenario.any_die else scenario.style)
    adopt_rules(table, scenario.settings)
    give_brief(table, Brief(GM_NOTES, scenario.gm_notes))
    _stage_actors(table, scenario)
    _stage_tracks(table, scenario)
    recast(table)


def _stage_actors(table: Transaction, scenario: Scenario) -> None:
    """A side that is there already keeps its id, and with it its players and its printed code."""
    here = [(table.get(Group, actor.id), actor) for actor in table.all(Actor)]
    named = {fold(group.name): group for group, actor in here if not actor.seat}
    renamed_first = sorted(scenario.actors, key=lambda each: not each.known_as)
    sides = {each.name: named.pop(fold(each.known_as or each.name), None) for each in renamed_first}
    for group, actor in here:
        if group not in sides.values() and (group.joinable or scenario.actors):
            retire(table, actor.id)
            table.drop(table.find(Brief, actor.id))
    for each in scenario.actors:
        if side := sides[each.name]:
            id = table.put(Actor(table.put(replace(side, name=each.name)).id, each.about)).id
        else:
            id = enrol(table, each.name, each.about, side=True)
        give_brief(table, Brief(id, each.brief, each.objectives))


def _stage_tracks(table: Transaction, scenario: Scenario) -> None:
    here = _tracks(table)
    for counter, track in here.items():
        if track not in scenario.tracks:
            counters.remove_counter(table, counter)
    for track in scenario.tracks:
        if track not in here.values():
            lay_track(table, track)


def _tracks(pieces: Pieces) -> dict[counters.Counter, ScenarioTrack]:
    def start(counter: counters.Counter) -> int:
        return history.values[0] if (history := pieces.find(counters.History, counter.id)) else counter.value

    return {
        each: ScenarioTrack(each.name, start(each), each.least, each.most, pieces.audience_of(each) != PUBLIC)
        for each in pieces.all(counters.Counter)
        if each.owner is None
    }


def staged(pieces: Pieces) -> Scenario:
    """The table as a scenario, so far as it is known."""
    order = TurnOrder(pieces)

    def brief(id: str) -> Brief:
        return pieces.find(Brief, id) or Brief(id)

    return Scenario(
        title=order.setup.title or pieces.get(Settings).name,
        briefing=order.setup.briefing,
        gm_notes=brief(GM_NOTES).text,
        style=order.style,
        rules=order.rules,
        actors=tuple(
            ScenarioActor(pieces.get(Group, each.id).name, each.about, brief(each.id).text, brief(each.id).objectives)
            for each in pieces.all(Actor)
            if not each.seat
        ),
        tracks=tuple(_tracks(pieces).values()),
    )
