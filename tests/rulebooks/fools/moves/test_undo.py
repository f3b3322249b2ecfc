import pytest

from rulekeeper.table.refusals import Refused
from tests.support.larp import INES, ROSTER, Evening


@pytest.fixture
def brawl(larp):
    larp.move("Ann", "start-fight", who=["Bo", "Cy"], name="The yard")
    return larp


def hit(larp, name, target, wounds, dodge=False):
    larp.move(name, "attack", target=target, damage=8, chops="hands", unaware=not dodge)
    if dodge:
        larp.move(target, "dodge", chops="hands")
        larp.move(target, "enter", rolls="l")
    larp.move(name, "enter", rolls="w")
    return larp.move(name, "tell-result", result=str(wounds))[0]


def undo(larp, entry, **values):
    larp.move("GM", "undo", entry=entry.id, **values)


def test_an_attack_with_its_dodge_and_damage_is_one_action_whose_undoing_gives_both_actions_back(brawl):
    before = brawl.picture("Bo")
    entry = hit(brawl, "Ann", "Bo", 2, dodge=True)
    assert [each.action for each in brawl.view("GM").entries[-4:]] == [entry.action] * 4
    undo(brawl, entry)
    assert (brawl.picture("Bo"), brawl.view("Ann").prompts, brawl.story("Bo")[-1][:5]) == (before, [], "Void:")


def test_undoing_the_attack_that_ended_a_round_brings_the_round_back():
    larp = Evening(("Ann", "Bo"))
    larp.move("Ann", "start-fight", who=["Bo"])
    entry = hit(larp, "Ann", "Bo", 2, dodge=True)
    assert larp.fight("Bo").round == 2
    undo(larp, entry)
    assert (larp.fight("Bo").round, larp.acted("Bo")) == (1, {})


def test_a_hit_is_undone_alone_after_its_victim_has_acted_been_hit_again_and_the_fight_has_ended(brawl):
    first = hit(brawl, "Ann", "Bo", 2)
    hit(brawl, "Bo", "Ann", 1)
    hit(brawl, "Cy", "Bo", 6)
    brawl.move("Ann", "end-fight")
    undo(brawl, first)
    assert ([brawl.counter(name, "wounds") for name in ("Ann", "Bo")], brawl.picture("Bo").fights) == ([1, 6], [])


def test_an_undone_wound_is_gone_from_a_fight_that_began_after_it(larp):
    (entry,) = larp.move("Bo", "mark", by=3)
    larp.move("Ann", "start-fight", who=["Bo"])
    undo(larp, entry)
    assert larp.fight("Ann").fighters[1].wounds == 0


def test_a_hit_can_still_be_taken_back_step_by_step(brawl):
    hit(brawl, "Ann", "Bo", 2)
    for text in ("damage to", "attacks Bo"):
        brawl.move("GM", "void", entry=brawl.entry(text).id, reason="The wrong target.")
    brawl.move("GM", "withdraw")
    assert (brawl.counter("Bo", "wounds"), brawl.acted("Bo"), brawl.view("GM").prompts) == (0, {}, [])


def test_undoing_a_fights_start_lists_what_was_done_in_it(brawl):
    brawl.move("Bo", "pass")
    with pytest.raises(Refused, match="1 later action builds on it, 'Bo waits'"):
        undo(brawl, brawl.entry("begins"))


def contribute(larp, name, successes):
    larp.move(name, "contribute", pool=4, chops="hands")
    return larp.move(name, "tell-result", result=str(successes))[0]


def test_a_contribution_is_undone_from_among_others_and_a_ritual_that_falls_short_is_open_again(larp):
    larp.move("Ann", "start-ritual", name="The ward", target=6, who=["Bo"])
    first, second = contribute(larp, "Ann", 2), contribute(larp, "Bo", 1)
    contribute(larp, "Ann", 1)
    undo(larp, first)
    assert larp.picture("Bo").rituals[0].successes == 2
    contribute(larp, "Bo", 4)
    assert larp.picture("Bo").rituals == []
    undo(larp, second)
    assert larp.story("Bo")[-1] == "The ward is open again, with 5 of 6 successes"


def test_an_award_and_a_spent_point_are_undone_from_among_later_changes(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    entries = [
        *larp.move("GM", "award", who=["Inês Carvalho"], points=5),
        *larp.move("Ann", "mark", counter="willpower", by=-3),
    ]
    larp.move("Ann", "save-sheet", sheet=INES.replace("Drive 3", "Drive 2"))
    larp.move("GM", "award", who=["Inês Carvalho"], points=2)
    larp.move("Ann", "mark", counter="willpower", by=-1)
    for entry in entries:
        undo(larp, entry)
    sheet = larp.picture("Ann").you.sheet
    assert (sheet.experience, sheet.dots("Drive"), larp.counter("Ann", "willpower")) == (2, 2, 7)


def test_a_retirement_is_undone_after_its_player_has_proposed_a_test(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    larp.move("Ann", "propose", partner="Cy")
    larp.move("GM", "retire", who=["Inês Carvalho"])
    larp.move("Ann", "propose", partner="Bo")
    undo(larp, larp.entry("Retired"))
    assert (larp.picture("Ann").you.name, len(larp.picture("Bo").proposals)) == ("Inês Carvalho", 1)


def test_an_import_is_undone_whole(larp):
    larp.move("GM", "import-roster", roster=ROSTER)
    larp.move("GM", "hand-out", who="Wen Jiayi", to="Bo")
    before = larp.picture("GM"), larp.picture("Bo")
    larp.move("GM", "import-roster", roster=ROSTER.replace("Staff: 4", "Staff: 5").replace("Noor", "Nour"))
    larp.move("GM", "undo")
    assert (larp.picture("GM"), larp.picture("Bo")) == before


@pytest.mark.parametrize("move", ["mark", "award"])
def test_a_change_to_a_character_that_has_since_been_handed_on_is_not_undone_in_name_only(larp, move):
    larp.move("Ann", "save-sheet", sheet=INES)
    (entry,) = larp.move("GM", move, who="Inês Carvalho")
    larp.move("GM", "hand-out", who="Inês Carvalho", to="Bo")
    with pytest.raises(Refused, match="builds on it"):
        undo(larp, entry)
