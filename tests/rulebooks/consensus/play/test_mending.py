import pytest

from rulekeeper.table.refusals import Refused
from tests.support.matrix_games import Matrix


def void(table, words):
    table.move("GM", "void", entry=table.entry(words).id, reason="A slip")


def correct(table, words, text):
    table.move("GM", "correct", entry=table.entry(words).id, text=text, reason="A slip")


@pytest.fixture
def table():
    """Round 2 has just opened, and round 1's only argument failed."""
    table = Matrix("Ann", minutes=5)
    table.argue("Ann", "Rain", "strong")
    table.roll("Rain", "2")
    table.move("GM", "next-round")
    return table


def test_the_last_roll_is_mended_by_voiding_the_next_round_first(table):
    table.move("GM", "pause-clock")
    overrule = {"entry": table.entry("Ann — Rain").id, "result": "yes", "reason": "It was agreed"}
    with pytest.raises(Refused, match="Round 2"):
        table.move("GM", "overrule", **overrule)
    void(table, "Round 2")
    assert (table.picture().round, table.picture().due, table.picture().paused_at) == (1, None, None)
    table.move("GM", "overrule", **overrule)
    table.move("GM", "next-round")
    assert (table.picture().round, table.story(), table.wanted("Ann")) == (2, ["Rain"], {"argue"})
    assert table.picture().due


def test_a_round_with_an_argument_in_it_is_not_voided_until_that_is(table):
    table.argue("Ann", "Sun")
    with pytest.raises(Refused, match="Ann argues: Sun"):
        void(table, "Round 2")
    void(table, "Ann argues: Sun")
    void(table, "Round 2")
    assert [card.text for card in table.cards()] == ["Rain"]


def test_a_game_begun_too_soon_can_still_take_a_scenario():
    table = Matrix("Ann")
    void(table, "Round 1")
    table.move("GM", "scenario", name="drowned-bell")
    assert table.picture().phase == "setting-up"


def test_a_corrected_argument_is_shown_and_told_in_its_new_words():
    table = Matrix("Ann")
    table.argue("Ann", "Rian", "strong")
    correct(table, "Ann argues", "Ann argues: Rain")
    table.roll("Rain", "4")
    assert table.entry("It happens").text == "It happens: Rain"


def test_a_correction_changes_the_story_in_later_rounds_and_blocks_no_void():
    table = Matrix("Ann")
    table.argue("Ann", "Rian", "strong")
    table.roll("Rian", "4")
    correct(table, "It happens", "Rain")
    table.move("GM", "next-round")
    assert table.story() == ["Rain"]
    void(table, "Round 2")
    void(table, "Ann — Rian")
    assert (table.story(), table.wanted("Ann")) == ([], {"throw"})


def test_an_argument_that_is_taken_back_returns_to_its_form():
    table = Matrix("Ann", "Bo")
    table.argue("Ann", "Rian", reasons="Clouds\nWind")
    table.move("Bo", "reason", text="It is June")
    table.move("Ann", "retract")
    (offer,) = [offer for offer in table.view("Ann").offers if offer.move == "argue"]
    assert [field.default for field in offer.fields] == ["Rian", "Clouds\nWind"]


def test_trouble_that_was_let_go_by_a_slip_can_be_brought_back():
    table = Matrix("Ann")
    table.argue("Ann", "Rain")
    table.move("GM", "foresee", "brings trouble")
    table.move("GM", "rate", strength="always")
    table.move("GM", "dismiss")
    void(table, "No trouble")
    assert table.wanted("GM") == {"trouble"}


def test_undo_takes_back_an_argument_with_its_rating_its_roll_and_its_place_in_the_story():
    table = Matrix("Ann")
    table.argue("Ann", "Rain", "strong")
    table.roll("Rain", "4")
    table.move("GM", "undo")
    assert (table.story(), table.cards(), table.wanted("Ann")) == ([], [], {"argue"})


def test_an_argument_of_an_earlier_round_is_undone_and_nothing_else_with_it():
    table = Matrix("Ann")
    for text in ("Rain", "Sun"):
        table.argue("Ann", text, "always")
        table.move("GM", "next-round")
    table.move("GM", "undo", entry=table.entry("Ann argues: Rain").id)
    assert (table.story(), table.picture().round) == (["Sun"], 3)


def test_one_reason_is_voided_from_among_others():
    table = Matrix("Ann", "Bo")
    table.argue("Ann", "Rain")
    for text in ("It is June", "It is dry"):
        table.move("Bo", "reason", text=text)
    void(table, "It is June")
    assert [reason.text for reason in table.card("Rain").reasons] == ["It is dry"]


def test_a_correction_reaches_both_entries_that_hold_the_words_and_can_be_undone():
    table = Matrix("Ann")
    table.argue("Ann", "Rian", "always")
    correct(table, "Ann argues", "Ann argues: Rain")
    assert (table.entry("It happens").wording, table.story()) == ("It happens: Rain", ["Rain"])
    table.move("GM", "undo")
    assert (table.entry("It happens").wording, table.story()) == ("It happens: Rian", ["Rian"])


def test_votes_that_are_set_aside_by_a_rivalry_are_announced():
    table = Matrix("Ann", "Bo", judging="poll")
    table.argue("Ann", "Rain")
    table.argue("Bo", "Sun")
    table.on("Rain", "Bo", "vote", chance=30)
    (compete,) = [offer for offer in table.view().offers if offer.move == "compete"]
    assert [choice.note for choice in compete.fields[0].choices] == ["Its votes will be set aside.", ""]
    table.move("GM", "compete")
    assert table.entry("Rivals need a strength — Ann", "Bo").lines == ("That sets aside 1 sealed vote.",)
