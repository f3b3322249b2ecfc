import json
from dataclasses import replace

import pytest

from rulekeeper.engine.errors import BadInput
from rulekeeper.rulebooks.fools.rules.characters.sheet import Trait, TraitGroup, TraitKind
from rulekeeper.table.refusals import NotOffered, Refused
from tests.support.larp import INES, ROSTER, TOBIAS, written
from tests.support.sheets import mage


@pytest.fixture
def ines(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    return larp


def rolled(larp, name="Ann", **values):
    larp.move(name, "roll", **values)
    prompt = larp.view(name).prompts[-1]
    return prompt.test, prompt.purpose, prompt.terms["pool"]


def test_a_player_with_no_sheet_plays_at_once_with_plain_numbers(larp):
    assert rolled(larp, pool=5) == ("til-win", "", 5)
    larp.move("Ann", "mark", by=2)
    assert rolled(larp, pool=5) == ("til-win", "5 - 1 for Hurt", 4)
    assert rolled(larp, pool=3, test="magic") == ("til-lose", "Arete", 3)


def test_a_test_is_an_attribute_and_a_skill_less_wounds(ines):
    assert rolled(ines, attribute="Wits", skill="Occult") == ("til-win", "Wits + Occult", 6)
    ines.move("Ann", "mark", by=4)
    assert rolled(ines, attribute="Wits", skill="Law", modifier=1) == ("til-win", "Wits + Law + 1 - 2 for Wounded", 2)


def test_true_magic_rolls_arete_which_wounds_spare(ines):
    ines.move("Ann", "mark", by=6)
    assert rolled(ines, test="magic", purpose="Heal") == ("til-lose", "Heal (Arete)", 3)


def test_hedge_magic_is_a_skill_test(larp):
    larp.move("Bo", "save-sheet", sheet=TOBIAS)
    assert rolled(larp, "Bo", attribute="Perception", skill="Divination") == ("til-win", "Perception + Divination", 7)
    with pytest.raises(BadInput, match="not a choice"):
        rolled(larp, "Bo", test="magic")


def test_two_traits_of_one_name_are_told_apart(larp):
    physics = Trait("Science", TraitKind.ABILITY, 1, TraitGroup.KNOWLEDGES, ("physics",))
    botany = replace(physics, dots=3, specialities=("botany",))
    larp.move("Ann", "save-sheet", sheet=written(mage(physics, botany, Science=None)))
    assert [rolled(larp, attribute="Wits", skill=f"Science ({each})")[2] for each in ("physics", "botany")] == [4, 6]


def test_the_gm_asks_several_by_the_names_of_traits(ines):
    ines.move("Bo", "save-sheet", sheet=TOBIAS)
    ines.move("GM", "ask-from-sheet", who=["Inês Carvalho", "Tobias Finch"], attribute="Wits", skill="Herb Lore")
    assert [ines.prompt(name).terms["pool"] for name in ("Ann", "Bo")] == [3, 4]


def test_a_sheet_is_seen_by_its_player_and_the_gm_only(larp):
    assert larp.woken_by("Ann", "save-sheet", sheet=INES) == {"Ann", "GM"}
    assert "Inês" not in larp.bytes_for("Bo")
    larp.move("Ann", "start-fight", who=["Bo"])
    assert not any(word in larp.bytes_for("Bo") for word in ("grandmother", "Verbena", "Medicine"))


def test_counters_start_from_the_sheet_and_each_change_is_recorded(ines):
    assert [ines.counter("Ann", name) for name in ("willpower", "quintessence", "paradox")] == [8, 3, 0]
    (entry,) = ines.move("Ann", "mark", counter="willpower", by=-1, reason="To stay awake.")
    assert (entry.text, entry.lines) == ("Inês Carvalho's Willpower: 8 → 7", ("To stay awake.",))
    with pytest.raises(Refused, match="from 0 to 8"):
        ines.move("Ann", "mark", counter="willpower", by=2)
    ines.move("GM", "void", entry=entry.id, reason="A slip.")
    assert ines.counter("Ann", "willpower") == 8


def test_an_illegal_sheet_can_be_played_and_its_problems_are_named(larp):
    (entry,) = larp.move("Ann", "save-sheet", sheet=written(mage(Life=2)))
    assert "Life 2 is above Arete 1: lower Life, or raise Arete." in entry.lines
    assert rolled(larp, attribute="Wits")[2] == 3


def test_a_roster_is_not_one_sheet(larp):
    with pytest.raises(BadInput, match="3 characters"):
        larp.move("Ann", "save-sheet", sheet=ROSTER)


@pytest.fixture
def grown(larp):
    larp.move("Ann", "save-sheet", sheet=written(mage()))
    larp.move("GM", "approve-sheet")
    larp.move("Ann", "save-sheet", sheet=written(replace(mage(Arete=4, Strength=5), notes="Awake.")))
    return larp


def test_a_change_to_an_approved_sheet_waits_for_the_gm_but_its_notes_do_not(grown):
    sheet = grown.picture("Ann").you.sheet
    assert (sheet.dots("Arete"), sheet.notes) == (1, "Awake.")
    assert grown.view("GM").entries[-1].lines == ("Strength: 2 → 5", "Arete: 1 → 4")


def test_growth_that_the_gm_approved_is_no_problem(grown):
    grown.move("GM", "approve-sheet")
    you = grown.picture("Ann").you
    assert (you.sheet.dots("Arete"), you.problems, you.proposed) == (4, [], None)


def test_a_refused_change_leaves_the_sheet_as_it_was(grown):
    grown.move("GM", "refuse-change", reason="Too soon.")
    you = grown.picture("Ann").you
    assert (you.sheet.dots("Arete"), you.proposed) == (1, None)


def test_the_gm_approves_only_the_version_that_was_shown(grown):
    shown = grown.offer("GM", "approve-sheet").id
    grown.move("Ann", "save-sheet", sheet=written(mage(Arete=9)))
    with pytest.raises(NotOffered):
        grown.game.command(grown.seats["GM"], shown)


def test_experience_is_kept_through_a_change_that_was_waiting(grown):
    grown.move("GM", "award", who=["Inês"], points=3)
    grown.move("GM", "approve-sheet")
    assert grown.picture("Ann").you.sheet.experience == 3


def roster(larp):
    return {each.name: (each.standing, each.player, each.awaits_approval) for each in larp.picture("GM").roster}


def test_the_gm_imports_a_roster_and_hands_characters_out(larp):
    assert larp.woken_by("GM", "import-roster", roster=ROSTER) == {"GM"}
    larp.move("GM", "hand-out", who="Wen Jiayi", to="Bo")
    larp.move("GM", "hand-out", who="Noor Haddad", to="npc")
    assert roster(larp) == {
        "Ann": ("played", "Ann", False),
        "Wen Jiayi": ("played", "Bo", False),
        "Cy": ("played", "Cy", False),
        "Noor Haddad": ("npc", "", False),
        "Émile Roux": ("spare", "", True),
    }
    assert rolled(larp, "Bo", skill="Brawl")[2] == 8


def test_a_roster_is_handed_out_at_once_by_its_players_names(larp):
    larp.move("GM", "import-roster", roster=ROSTER.replace("Alex", "ann").replace("Émile Roux", "Cy"))
    larp.move("GM", "hand-out-all")
    assert [larp.picture(name).you.sheet.tradition for name in ("Ann", "Cy")] == ["Virtual Adepts", "Order of Hermes"]
    assert (larp.picture("Bo").you.sheet, "hand-out-all" in larp.moves("GM")) == (None, False)


def test_a_character_takes_its_wounds_to_a_new_player_and_the_old_one_loses_sight_of_it(ines):
    ines.move("Bo", "save-sheet", sheet=TOBIAS)
    ines.move("Ann", "mark", by=2)
    ines.move("GM", "hand-out", who="Inês Carvalho", to="Bo")
    assert (ines.picture("Ann").you.sheet, ines.counter("Ann", "wounds"), ines.counter("Bo", "wounds")) == (None, 0, 2)
    assert roster(ines)["Tobias Finch"][0] == "spare"


def test_importing_again_updates_sheets_and_makes_no_twins(larp):
    larp.move("GM", "import-roster", roster=ROSTER)
    larp.move("GM", "hand-out", who="Wen Jiayi", to="Bo")
    entries = larp.move("GM", "import-roster", roster=ROSTER.replace("Staff: 4", "Staff: 5"))
    assert [entry.text for entry in entries] == [
        "Wen Jiayi's sheet is changed",
        "Imported 3 characters (2 unchanged and 1 changed)",
    ]
    assert larp.picture("Bo").you.sheet.weapons[0].damage == 5
    larp.move("GM", "void", entry=entries[0].id, reason="An old file.")
    assert larp.picture("Bo").you.sheet.weapons[0].damage == 4


def test_a_removed_seats_character_goes_back_to_the_roster(ines):
    ines.move("GM", "remove-seat", seat="Ann")
    assert roster(ines)["Inês Carvalho"][:2] == ("spare", "")


def test_retiring_can_be_voided(ines):
    ines.move("GM", "retire", who=["Inês Carvalho"])
    assert ines.picture("Ann").you.sheet is None
    ines.move("GM", "void", entry=ines.entry("Retired").id, reason="The wrong one.")
    assert ines.picture("Ann").you.name == "Inês Carvalho"


def test_a_new_night_opens_a_chapter_and_rests_those_chosen(ines):
    for counter, by in (("wounds", 3), ("willpower", -2), ("quintessence", -3), ("paradox", 2)):
        ines.move("Ann", "mark", counter=counter, by=by)
    ines.move("Bo", "mark")
    ines.move("Ann", "start-fight", who=["Bo"])
    entries = ines.move("GM", "new-night", title="February", who=["Inês Carvalho"])
    assert [entry.kind for entry in entries] == ["fight", "chapter", "counter"]
    assert [gauge.value for gauge in ines.picture("Ann").you.counters.values()] == [0, 8, 3, 2]
    assert (ines.counter("Bo", "wounds"), ines.picture("Bo").fights) == (1, [])


def test_last_months_open_tests_do_not_greet_the_new_night(larp):
    larp.move("Cy", "roll")
    larp.move("Ann", "propose", partner="Bo")
    larp.move("Bo", "oppose-proposal", chops="hands")
    larp.move("Ann", "start-fight", who=["Bo"])
    larp.move("Ann", "attack", chops="hands", unaware=True)
    larp.move("GM", "new-night")
    assert not any(larp.wanted(name) or larp.view(name).prompts for name in larp.seats)
    assert larp.view("GM").entries[-1].kind == "chapter"


def test_someone_first_wounded_while_the_new_nights_form_is_open_is_healed_too(larp):
    larp.move("Ann", "mark")
    larp.move("Cy", "mark")
    shown = {"who": json.dumps([larp.seats["Ann"], larp.seats["Cy"]])}
    larp.move("Bo", "mark")
    larp.move("GM", "new-night", who=[larp.seats["Ann"]], _was=shown)
    assert [larp.counter(name, "wounds") for name in ("Ann", "Bo", "Cy")] == [0, 0, 1]


def test_wounds_spare_willpower(ines):
    ines.move("Ann", "mark", by=6)
    ines.move("Bo", "mark", by=6)
    assert (rolled(ines, attribute="Willpower")[2], rolled(ines, "Bo", pool=5, wounds=False)[2]) == (8, 5)
