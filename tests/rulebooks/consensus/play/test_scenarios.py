from dataclasses import replace

import pytest

from rulekeeper import BadInput
from rulekeeper.rulebooks.consensus.files.scenario import ScenarioActor, write_scenario
from rulekeeper.rulebooks.consensus.moves.scenarios import staged
from tests.support.matrix_games import Matrix

SCENARIO = """
title = "Winter"
gm_notes = "The mole is in the keep."
actor = [{name = "Keep", brief = "Hold on."}, {name = "Town", brief = "Revolt."}]
track = [{name = "Doom", secret = true}]
"""


@pytest.fixture
def table():
    table = Matrix("Ann", gm=False, begin=False)
    table.move("GM", "load-scenario", file=SCENARIO)
    table.move("Ann", "take-side", side="Town")
    return table


def as_seen(table):
    return staged(table.game.sight(table.game.gm))


def edit(table, was, rows, **changes):
    table.move("GM", "edit-scenario", was=write_scenario(was), file=write_scenario(replace(was, **changes)), rows=rows)


def test_an_edit_keeps_the_briefs_notes_and_tracks_that_its_editor_could_not_see(table):
    edit(table, as_seen(table), "1 2", briefing="Snow.")
    table.move("GM", "gm")
    picture = table.picture()
    assert (picture.briefing, picture.gm_notes) == ("Snow.", "The mole is in the keep.")
    assert [actor.brief.text for actor in picture.actors] == ["Hold on.", "Revolt."]
    assert [track.name for track in picture.tracks] == ["Doom"]


def test_sides_that_are_renamed_keep_their_ids_and_players_even_if_they_swap_names(table):
    town = table.actor("Town")
    edit(table, as_seen(table), "1 2", actors=(ScenarioActor("Town"), ScenarioActor("Keep")))
    renamed = table.actor("Keep", "Ann")
    assert (renamed.id, renamed.players, renamed.brief.text) == (town.id, ["Ann"], "Revolt.")


def test_a_side_that_was_added_meanwhile_stays_and_one_that_is_removed_comes_back_with_undo(table):
    was = as_seen(table)
    table.move("GM", "add-side", name="Wolves")
    edit(table, was, "1", actors=was.actors[:1])
    assert [actor.name for actor in table.picture().actors] == ["Keep", "Wolves"]
    table.move("GM", "undo")
    assert table.actor("Town", "Ann").brief.text == "Revolt."


def test_an_edit_that_would_replace_an_unseen_brief_is_refused_without_telling_it(table):
    was = as_seen(table)
    with pytest.raises(BadInput, match="its own brief for Town") as refusal:
        edit(table, was, "1 2", actors=(was.actors[0], ScenarioActor("Town", brief="Obey.")))
    assert "Revolt" not in str(refusal.value)


def test_a_scenario_leaves_a_table_the_name_that_it_was_given(table):
    assert table.view().name == "Friday"


@pytest.mark.parametrize(("line", "die"), [("", "d6"), ('die = "piecepack"', "piecepack")])
def test_a_scenario_changes_the_tables_die_only_if_it_names_one(line, die):
    table = Matrix(die="d6", begin=False)
    table.move("GM", "load-scenario", file=f'title = "Winter"\n{line}')
    assert table.picture().style.die == die
