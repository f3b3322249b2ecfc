"""Starting from a scenario, and changing it before the first round."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring import HouseRules, within
from rulekeeper.authoring.features import board, counters, handouts, rounds
from rulekeeper.authoring.moves import PROSE, Ask, By, Choice, Move, Upload, adopt_rules
from rulekeeper.authoring.state import Group, Party, Pieces, Settings, Transaction, VisibleState
from rulekeeper.authoring.words import fold

from ..files.revision import revised
from ..files.scenario import Scenario
from ..files.scenario_file import read_scenario, shipped
from ..state import staged
from ..state.pieces import GM_NOTES, Actor, Brief, Chits
from ..state.turn_order import TurnOrder
from ..state.wording import gist
from .cast import enrol, recast, retire
from .secrets import give_brief
from .setting_up import adopt_style, lay_track, set_scene

MENU = "Table"


def is_unbegun(pieces: Pieces) -> bool:
    return not rounds.round_of(pieces).number


def uploaded(file: Upload, _: HouseRules) -> Scenario:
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

    file: Annotated[Scenario, Ask("Scenario (TOML, or a ZIP with its pictures)", file=uploaded)]

    def apply(self, table: Transaction) -> None:
        _stage(table, self.file)


class EditScenario(Move, name="edit-scenario", label="Use it at this table", by=By.GM, when=is_unbegun, listed=False):
    """Only what you have changed is changed at the table."""

    file: Annotated[Scenario, Ask("The scenario as it is to be", file=uploaded)]
    was: Annotated[Scenario, Ask("The scenario as it was", file=uploaded)]
    rows: Annotated[str, Ask("Where each of its rows stood in that", PROSE, help="From 1; 0 for a new one.")] = ""

    def apply(self, table: Transaction) -> None:
        _stage(table, revised(self.was, staged.staged(table), self.file, self.rows.split()))


def _stage(table: Transaction, scenario: Scenario) -> None:
    """A table that has been given a name of its own keeps it."""
    setup, settings = TurnOrder(table).setup, table.get(Settings)
    if settings.name in (setup.title, table.rulebook.title):
        table.put(replace(settings, name=scenario.title))
    table.put(replace(setup, title=scenario.title))
    table.say("table", f"The scenario is {scenario.title}")
    set_scene(table, scenario.briefing, scenario.facts, scenario.round_names)
    adopt_style(table, replace(scenario.style, die=setup.style.die) if scenario.any_die else scenario.style)
    adopt_rules(table, scenario.settings)
    give_brief(table, Brief(GM_NOTES, scenario.gm_notes))
    _stage_actors(table, scenario)
    _stage_tracks(table, scenario)
    _stage_board(table, scenario)
    _stage_injects(table, scenario)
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
        if each.chits != TurnOrder(table).chits(id):
            table.put(Chits(id, each.chits))


def _stage_tracks(table: Transaction, scenario: Scenario) -> None:
    here = staged.tracks(table)
    for counter, track in here.items():
        if track not in scenario.tracks:
            counters.remove_counter(table, counter)
    for track in scenario.tracks:
        if track not in here.values():
            lay_track(table, track)


def _stage_board(table: Transaction, scenario: Scenario) -> None:
    board.set_map(table, scenario.map)
    table.put(replace(board.board_of(table), players_move=scenario.sides_move_markers))
    wanted = list(scenario.markers)
    for marker, row in staged.markers(table).items():
        if row in wanted:
            wanted.remove(row)
        else:
            board.remove(table, marker)
    for row in wanted:
        owner = next(iter(_sides(table, scenario, [row.side])), None)
        marker = board.new_marker(table, row.name, hidden=row.hidden)
        board.place(table, replace(marker, at=(row.x, row.y), number=row.number, owner=owner))


def _stage_injects(table: Transaction, scenario: Scenario) -> None:
    table.drop(*table.all(handouts.Inject))
    tracks = {counter.name: counter.id for counter in staged.tracks(table)}
    renamed = {track.known_as: track.name for track in scenario.tracks if track.known_as not in ("", *tracks)}
    for row in scenario.injects:
        to, track = _sides(table, scenario, row.to), tracks.get(renamed.get(row.track, row.track), "")
        if to or not row.to:
            inject = handouts.Inject(
                table.new_id("inject"), row.name, row.text, "", to, row.round, row.deck, track, row.by
            )
            handouts.prepare(table, inject, row.picture)
    handouts.count_deck(table)


def _sides(table: Transaction, scenario: Scenario, names: Iterable[str]) -> tuple[Party, ...]:
    """What its editor could not see still has a side's old name, and may name one that has gone."""
    parties = {actor.name: actor.as_party() for actor in TurnOrder(table).actors}
    known = {each.known_as: parties[each.name] for each in scenario.actors if each.known_as} | parties
    return tuple(known[name] for name in names if name in known)
