from dataclasses import replace

import pytest

from rulekeeper import BadInput
from rulekeeper.rulebooks.consensus.files.scenario import ScenarioActor
from rulekeeper.rulebooks.consensus.files.scenario_file import as_file, write_scenario
from rulekeeper.rulebooks.consensus.state.staged import staged
from tests.support.matrix_games import Matrix
from tests.support.pictures import picture, upload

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
    with pytest.raises(BadInput, match="own brief for Town") as refusal:
        edit(table, was, "1 2", actors=(was.actors[0], ScenarioActor("Town", brief="Obey.")))
    assert "Revolt" not in str(refusal.value)


def test_a_scenario_leaves_a_table_the_name_that_it_was_given(table):
    assert table.view().name == "Friday"


@pytest.mark.parametrize(("line", "die"), [("", "d6"), ('die = "piecepack"', "piecepack")])
def test_a_scenario_changes_the_tables_die_only_if_it_names_one(line, die):
    table = Matrix(die="d6", begin=False)
    table.move("GM", "load-scenario", file=f'title = "Winter"\n{line}')
    assert table.picture().style.die == die


def test_a_scenario_with_pictures_is_one_file_that_gives_another_table_the_same_game():
    first, second = Matrix(begin=False), Matrix(begin=False)
    first.move("GM", "scenario", name="low-water")
    first.move("GM", "prepare-inject", name="A photo", picture=upload(picture()), to=["Port Ansel"])
    name, content = as_file(as_seen(first))
    second.move("GM", "load-scenario", file=upload(content, name))
    assert (name, as_seen(second)) == ("Low Water on the Arrow.zip", as_seen(first))


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ('map = "map.png"', "'map.png': this picture is missing: put the scenario and its pictures together"),
        ('[[actor]]\nname = "Keep"\n[[marker]]\nname = "Gate"\nside = "Kepe"', r"marker 1 \('Gate'\).*'Keep'"),
        ('[[inject]]\nname = "Snow"\ntrack = "Cold"', "the scenario has no tracks"),
    ],
)
def test_a_name_that_leads_nowhere_is_pointed_at(lines, complaint):
    with pytest.raises(BadInput, match=complaint):
        Matrix(begin=False).move("GM", "load-scenario", file=f'title = "Winter"\n{lines}')


def test_an_edit_keeps_hidden_markers_and_injects_with_a_side_that_it_renames():
    table = Matrix(gm=False, begin=False)
    secrets = 'marker = [{name = "Mole", side = "Town", hidden = true}]\ninject = [{name = "Tip", to = "Town"}]'
    table.move("GM", "load-scenario", file=SCENARIO + secrets)
    edit(table, as_seen(table), "1 2", actors=(ScenarioActor("Keep"), ScenarioActor("City")))
    table.move("GM", "gm")
    assert ([each.side for each in as_seen(table).markers], as_seen(table).injects[0].to) == (["City"], ("City",))
