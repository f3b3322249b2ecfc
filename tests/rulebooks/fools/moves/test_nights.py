import pytest

from tests.support.larp import INES


@pytest.fixture
def second_night(larp):
    larp.move("Ann", "save-sheet", sheet=INES)
    larp.move("GM", "new-night", title="The second night")
    return larp


def here(larp, name="GM"):
    return [each for each, id in larp.seats.items() if id in larp.picture(name).here]


def experience(larp):
    return [larp.picture(name).you.experience for name in ("Ann", "Bo", "Cy")]


def test_whoever_checks_in_throws_or_joins_is_here_and_only_a_gm_sees_them_all(second_night):
    larp = second_night
    assert here(larp) == []
    assert larp.woken_by("Ann", "check-in") == {"GM", "Ann"}
    larp.move("Bo", "by-hand", pool=4, rolls="win")
    larp.seats["Di"] = larp.game.join("Di")
    assert (here(larp), here(larp, "Bo")) == (["Ann", "Bo", "Di"], ["Bo"])


def test_renaming_someone_who_is_away_does_not_bring_them(second_night):
    second_night.move("GM", "rename-seat", seat="Cy", name="Cyril")
    assert here(second_night) == []


def test_the_night_ends_with_experience_for_those_here_and_a_list_of_wounds_for_the_gm(second_night):
    larp, before = second_night, experience(second_night)
    larp.move("Ann", "check-in")
    larp.move("Bo", "check-in")
    larp.move("Ann", "mark", by=2)
    larp.move("Ann", "by-hand", test="attack", target="Bo", pool=4, damage=1, rolls="win, win")
    larp.move("GM", "end-night", points=3)
    assert experience(larp) == [before[0] + 3, 3, 0]
    lines = ["Here: Inês Carvalho and Bo.", "Inês Carvalho: Hurt", "Bo: 1 level awaiting a yes"]
    assert list(larp.entry("2 players tonight").lines) == lines
    assert larp.story("Cy")[-1] == "The night ends"
    assert ("end-night" in larp.moves("GM"), "check-in" in larp.moves("Cy")) == (False, False)


def test_undo_opens_the_night_again_and_takes_its_experience_back(second_night):
    larp, before = second_night, experience(second_night)
    larp.move("GM", "end-night", who=["Inês Carvalho", "Bo"])
    larp.move("GM", "undo", entry=larp.entry("The night ends").id)
    assert (experience(larp), "end-night" in larp.moves("GM")) == (before, True)


def test_experience_earned_with_no_sheet_goes_on_the_first(larp):
    larp.move("GM", "end-night", who=["Bo"], points=3)
    for name in ("Ann", "Bo"):
        larp.move(name, "save-sheet", sheet=INES)
    assert larp.picture("Bo").you.sheet.experience == larp.picture("Ann").you.sheet.experience + 3
