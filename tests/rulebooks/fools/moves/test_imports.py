"""An import or an edit changes only what it states, on the character that it means."""

from dataclasses import replace

import pytest

from rulekeeper.host import Game
from tests.support.larp import INES, ROSTER, TOBIAS, written
from tests.support.sheets import mage, read_one

HEADER, NOOR, WEN, _ = ROSTER.splitlines()
RAVENS = "\n".join([HEADER, NOOR.replace("Noor Haddad", "Raven"), WEN.replace("Wen Jiayi", "Raven")])


def sheet_of(larp, name):
    return larp.picture(name).you.sheet


def edit(larp, name, start, change, **values):
    """As the builder sends it."""
    return larp.move(name, "save-sheet", sheet=written(change(start)), edited_from=written(start), **values)


def with_dots(trait, dots):
    return lambda sheet: replace(
        sheet, traits=tuple(replace(each, dots=dots) if each.name == trait else each for each in sheet.traits)
    )


def noted(text):
    return lambda sheet: replace(sheet, notes=text)


def play_a_month(larp, name):
    larp.move("GM", "award", who=[larp.seats[name]], points=5)
    edit(larp, name, sheet_of(larp, name), lambda sheet: noted("Owes Kit.")(with_dots("Stamina", 3)(sheet)))
    larp.move("GM", "approve-sheet", larp.seats[name])


def gains(sheet):
    return sheet.experience, sheet.dots("Stamina"), "Owes Kit." in sheet.notes


@pytest.fixture
def wen(larp):
    larp.move("GM", "import-roster", roster=ROSTER)
    larp.move("GM", "hand-out", who="Wen Jiayi", to="Bo")
    return larp


def test_importing_a_roster_again_leaves_experience_growth_and_notes_alone(wen):
    play_a_month(wen, "Bo")
    longer = ROSTER.replace("Staff: 4", "Staff: 5") + NOOR.replace("Noor Haddad", "Ida")
    changed, summary = wen.move("GM", "import-roster", roster=longer)
    assert (changed.lines, gains(sheet_of(wen, "Bo"))) == (("Staff: damage 4 → damage 5",), (5, 3, True))
    assert summary.text == "Imported 4 characters (2 unchanged, 1 changed and 1 new)"


def test_pasting_a_sheet_again_leaves_experience_growth_and_notes_alone(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    larp.move("GM", "approve-sheet")
    play_a_month(larp, "Ann")
    (entry,) = larp.move("Ann", "save-sheet", sheet=INES.replace("Drive 3", "Drive 4").replace("grandmother", "aunt"))
    you = larp.picture("Ann").you
    assert (entry.lines, gains(you.proposed), "aunt" in you.sheet.notes) == (("Drive: 3 → 4",), (5, 3, True), True)


def test_the_gms_roster_does_not_take_back_what_a_players_own_file_changed(wen):
    wen.move("Bo", "save-sheet", sheet=written(with_dots("Stamina", 3)(sheet_of(wen, "Bo"))))
    wen.move("GM", "approve-sheet", "Wen")
    wen.move("GM", "import-roster", roster=ROSTER)
    assert sheet_of(wen, "Bo").dots("Stamina") == 3


def test_a_file_whose_change_was_refused_asks_for_it_again(wen):
    stronger = written(with_dots("Strength", 4)(sheet_of(wen, "Bo")))
    wen.move("Bo", "save-sheet", sheet=stronger)
    wen.move("GM", "refuse-change")
    assert wen.move("Bo", "save-sheet", sheet=stronger)[0].lines == ("Strength: 3 → 4",)


def test_another_characters_sheet_inherits_nothing(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    larp.move("GM", "award", who=["Inês Carvalho"], points=5)
    larp.move("Ann", "save-sheet", sheet=TOBIAS)
    larp.move("Bo", "save-sheet", sheet=TOBIAS)
    assert sheet_of(larp, "Ann") == sheet_of(larp, "Bo")


def test_a_line_that_was_made_a_trait_stays_one_when_its_file_comes_again(larp):
    raw, mended = written(mage(Drive=None)), written(mage())
    larp.move("Ann", "save-sheet", sheet=mended, as_read=raw)
    larp.move("Ann", "save-sheet", sheet=raw)
    assert sheet_of(larp, "Ann").dots("Drive") == 3


def test_two_of_one_name_each_keep_their_own_sheet_in_any_order(larp):
    larp.move("GM", "import-roster", roster=RAVENS)
    for choice, seat in zip(larp.offer("GM", "hand-out").fields[0].choices, ("Ann", "Bo"), strict=True):
        larp.move("GM", "hand-out", who=choice.value, to=seat)
    header, first, second = RAVENS.replace("Staff: 4", "Staff: 5").splitlines()
    larp.move("GM", "import-roster", roster="\n".join([header, second, first]))
    assert [sheet_of(larp, name).weapons[0].damage for name in ("Ann", "Bo")] == [2, 5]
    assert len(larp.picture("GM").roster) == 3


def test_namesakes_are_told_apart_where_the_gm_picks_one(larp):
    larp.move("GM", "import-roster", roster=RAVENS)
    notes = [choice.note for choice in larp.offer("GM", "hand-out").fields[0].choices]
    assert notes == ["no player yet, Virtual Adepts", "no player yet, Akashic Brotherhood"]


def test_importing_npcs_never_touches_a_players_character(wen):
    for damage in (6, 7):
        wen.move(
            "GM", "import-roster", roster="\n".join([HEADER, WEN.replace("Staff: 4", f"Staff: {damage}")]), npcs=True
        )
    assert sheet_of(wen, "Bo").weapons[0].damage == 4
    assert [each.standing for each in wen.picture("GM").roster if each.name == "Wen Jiayi"] == ["played", "npc"]


@pytest.mark.parametrize("npcs", [False, True])
def test_a_roster_does_not_write_over_a_stranger_of_the_same_name(larp, npcs):
    stranger = TOBIAS.replace("Tobias Finch", "Wen Jiayi")
    larp.move("GM", "import-roster", roster=stranger, npcs=True) if npcs else larp.move(
        "Ann", "save-sheet", sheet=stranger
    )
    assert larp.move("GM", "import-roster", roster=ROSTER)[-1].text == "Imported 3 characters (new)"


def test_an_edit_that_was_open_during_an_award_keeps_the_experience(wen):
    opened = sheet_of(wen, "Bo")
    wen.move("GM", "award", who=["Wen Jiayi"], points=5)
    (entry,) = edit(wen, "Bo", opened, noted("Met Noor."))
    you = wen.picture("Bo").you
    assert (entry.lines, you.sheet.experience, you.proposed) == (("Notes changed",), 5, None)


def test_experience_that_an_edit_spends_comes_off_what_was_awarded_meanwhile(wen):
    wen.move("GM", "award", who=["Wen Jiayi"], points=4)
    opened = sheet_of(wen, "Bo")
    wen.move("GM", "award", who=["Wen Jiayi"], points=5)
    edit(wen, "Bo", opened, lambda sheet: replace(sheet, experience=1))
    wen.move("GM", "approve-sheet", "Wen")
    assert sheet_of(wen, "Bo").experience == 6


@pytest.mark.parametrize("by_import", [False, True])
def test_the_gms_change_leaves_a_players_change_waiting(wen, by_import):
    opened = sheet_of(wen, "Bo")
    edit(wen, "Bo", opened, with_dots("Strength", 5))
    if by_import:
        wen.move("GM", "import-roster", roster=ROSTER.replace("Brotherhood,3,4", "Brotherhood,3,3"))
    else:
        edit(wen, "GM", opened, with_dots("Dexterity", 3), who="Wen Jiayi")
    you = wen.picture("Bo").you
    assert [(each.dots("Strength"), each.dots("Dexterity")) for each in (you.sheet, you.proposed)] == [(3, 3), (5, 3)]


def test_the_gms_edit_does_not_approve_a_new_sheet(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    edit(larp, "GM", sheet_of(larp, "Ann"), noted("Check Drive."), who="Inês Carvalho")
    assert not larp.picture("Ann").you.approved


def test_two_who_add_to_the_notes_at_once_both_keep_their_lines(wen):
    opened = sheet_of(wen, "Bo")
    edit(wen, "GM", opened, noted("Cursed."), who="Wen Jiayi")
    edit(wen, "Bo", opened, noted("Met Noor."))
    assert sheet_of(wen, "Bo").notes == "Met Noor.\nCursed."


def test_a_players_own_file_leaves_alone_what_only_the_roster_stated(wen):
    own = replace(with_dots("Stamina", 3)(sheet_of(wen, "Bo")), details=(), weapons=())
    (entry,) = wen.move("Bo", "save-sheet", sheet=written(own))
    assert (entry.lines, sheet_of(wen, "Bo").details[0].text) == (("Stamina: 2 → 3",), "Robin")


def test_imported_sheets_are_whole_when_their_table_is_opened_again(tmp_path):
    with Game.create("Friday", "fools", path=tmp_path / "t.sqlite") as game:
        ann = game.join("Ann")
        game.move(game.gm, "import-roster", roster=INES)
        game.move(game.gm, "hand-out", to="Ann")
    with Game.open(tmp_path / "t.sqlite") as game:
        assert game.view(ann).picture.you.sheet == read_one(INES).sheet
