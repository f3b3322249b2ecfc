from pathlib import Path

import pytest

from rulekeeper.engine.errors import BadInput
from rulekeeper.rulebooks.consensus.files.scenario import ScenarioActor, ScenarioTrack
from rulekeeper.rulebooks.consensus.files.scenario_file import as_file, read_scenario, shipped
from rulekeeper.rulebooks.consensus.state.staged import staged
from tests.support.matrix_games import Matrix
from tests.support.pictures import upload

SIEGE = """\
title = "The siege of Zoë’s keep"
rounds = 3
die = "d100"

[rules]
ladder = "likely 75, unlikely 25"

[[actor]]
name = "Keep"
brief = "The well is dry."
objectives = ["Hold out", "Tell nobody"]

[[track]]
name = "Food"
start = 4
secret = true
"""


def test_a_scenario_gives_its_actors_tracks_style_and_house_rules():
    scenario = read_scenario(SIEGE.encode())
    assert scenario.actors == (ScenarioActor("Keep", "", "The well is dry.", ("Hold out", "Tell nobody")),)
    assert scenario.tracks == (ScenarioTrack("Food", 4, 0, 10, secret=True),)
    assert (scenario.style.rounds, scenario.style.die) == (3, "d100")
    assert scenario.rules == {"ladder": (("likely", 75), ("unlikely", 25))}


@pytest.mark.parametrize(
    "content",
    [
        SIEGE.replace("\n", "\r\n").encode("utf-8-sig"),
        SIEGE.encode("utf-16"),
        SIEGE.encode("cp1252"),
        SIEGE.replace("rounds = 3", 'Rounds = "3"').replace("start = 4", "start = 4.0").encode(),
        SIEGE.replace('["Hold out", "Tell nobody"]', '"""\nHold out\n\nTell nobody\n"""').encode(),
        SIEGE.replace("[[track]]", "[track]").encode(),
    ],
)
def test_it_reads_the_same_however_it_was_typed_or_saved(content):
    assert read_scenario(content) == read_scenario(SIEGE.encode())


def test_the_time_to_argue_may_be_a_length_of_time():
    assert read_scenario(b'title = "A"\nminutes = "1.5 hours"').style.minutes == 90


@pytest.mark.parametrize("scenario", [read_scenario(SIEGE.encode()), *shipped().values()], ids=lambda each: each.title)
def test_a_scenario_survives_being_written_and_being_staged(scenario):
    table = Matrix(begin=False)
    table.move("GM", "load-scenario", file=upload(as_file(scenario)[1]))
    assert read_scenario(as_file(staged(table.game.sight(table.game.gm)))[1]) == scenario


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('title = "The siege of Zoë’s keep"', "", "it needs a title"),
        ("rounds = 3", "rounds = ", "not valid TOML.*line 2"),
        ("rounds = 3", "rounds = -1", "rounds must be from 0 to 1,000, not '-1'"),
        ("rounds = 3", "rounds = 1e999999999", "rounds must be a whole number"),
        ("rounds = 3", 'judging = "pole"', "unknown judging 'pole': did you mean 'poll'"),
        ("brief =", "breif =", r"actor 1 \('Keep'\): unknown key 'breif': did you mean 'brief'"),
        ('name = "Keep"', "", "actor 1: it needs a name"),
        ("[[track]]", '[[actor]]\nname = "KEEP"\n[[track]]', r"actor 2 \('KEEP'\): an earlier actor has the same"),
        ("start = 4", "start = 40", r"track 1 \('Food'\): it starts at 40, outside its range"),
        ("start = 4", "rounds = 4", "track 1.*'rounds' belongs to the whole scenario"),
        ("secret = true", 'secret = "maybe"', "track 1.*secret must be true or false"),
        ("likely 75", "likely 100", "rules: the percent chance of 'likely' must be from 1 to 99"),
        ('"Hold out"', "{ a = 1 }", "actor 1.*objectives must be text"),
        ("[[track]]", "[[actor]]\n" * 50 + "[[track]]", "51 actors are too many: the limit is 50"),
    ],
)
def test_a_faulty_scenario_names_the_place_and_the_cause_and_creates_nothing(old, new, complaint):
    table = Matrix("Ann", begin=False)
    before = table.view()
    with pytest.raises(BadInput, match=f"^the scenario: {complaint}"):
        table.move("GM", "load-scenario", file=SIEGE.replace(old, new))
    assert table.view() == before


def test_loading_an_edited_scenario_keeps_each_sides_players_and_code():
    table = Matrix("Ann", begin=False)
    table.move("GM", "load-scenario", file=SIEGE)
    table.move("Ann", "take-side", side="Keep")
    before = table.actor("Keep").id
    table.move("GM", "load-scenario", file=SIEGE.replace("dry", "poisoned"))
    (keep,) = table.picture("Ann").actors
    assert (keep.id, keep.players, keep.brief.text) == (before, ["Ann"], "The well is poisoned.")
    assert [track.name for track in table.picture().tracks] == ["Food"]


def test_the_scenario_in_the_manual_reads():
    manual = (Path(__file__).parents[4] / "docs/reference/scenarios.md").read_text("utf-8")
    assert read_scenario(manual.split("```toml")[1].split("```")[0].encode()).tracks == (
        ScenarioTrack("Grain", 6, 0, 12),
    )


def test_a_scenario_that_was_replaced_leaves_no_side_or_secret_behind():
    table = Matrix("Ann", begin=False)
    table.move("GM", "load-scenario", file=SIEGE)
    table.move("GM", "load-scenario", file='title = "Open country"')
    assert [actor.name for actor in table.picture().actors] == ["Ann"]
    for move in ("next-round", "end-game", "open-secrets"):
        table.move("GM", move)
    assert not table.knows("Ann", "The well is dry")
