import pytest

from rulekeeper.authoring.moves import Refused
from rulekeeper.rulebooks.consensus.pages.downloads import as_markdown
from rulekeeper.rulebooks.consensus.state.pieces import Brief
from rulekeeper.rulebooks.consensus.view.report import game_report
from tests.support.matrix_games import Matrix


@pytest.fixture
def table():
    return Matrix(sides={"North": ["Ann"], "South": ["Bo"], "West": ["Cy"]}, order="in-turn", die="d6")


def markdown(table):
    return as_markdown(game_report(table.game.sight(None))).decode().splitlines()


def test_modifiers_come_into_the_sum_with_their_reasons_and_stay_when_one_is_lifted(table):
    table.move("GM", "style", judging="weigh")
    table.move("GM", "standing-modifier", actor="North", amount=2, reason="Air cover")
    table.argue("Ann", "We land", reasons="Calm seas")
    table.move("GM", "modify", amount=-4, reason="Mines")
    table.move("GM", "weigh")
    table.move("GM", "lift-modifier")
    table.roll("We land", "4, 3")
    assert table.card("We land").result == "no"
    assert {r"- \+2: Air cover — GM (counted)", "- Total: 6, a margin of -1"} < set(markdown(table))


def test_an_extra_argument_takes_nobodys_turn(table):
    table.move("GM", "extra-argument", actor="South", reason="Surprise")
    table.argue("Bo", "We strike first", "always")
    table.argue("Ann", "We reel", "always")
    assert (table.story(), table.wanted("Bo")) == (["We strike first", "We reel"], {"argue"})


def test_a_chit_buys_one_more_roll_and_there_are_none_until_they_are_given(table):
    table.argue("Ann", "Rain", "average")
    table.roll("Rain", "2")
    assert "spend-chit" not in table.moves("Ann")
    table.move("GM", "give-chits", actors=["North"])
    table.move("Ann", "spend-chit")
    table.roll("Rain", "3")
    assert "spend-chit" not in table.moves("Ann")
    assert "- A chit bought another roll, in place of 2." in markdown(table)


def test_rounds_carry_their_dates_and_the_report_begins_with_what_was_true(table):
    table.move("GM", "briefing", facts="The bridge is down", round_names="March 2031\nApril 2031")
    while "skip" in table.moves("GM"):
        table.move("GM", "skip")
    (heading,) = table.move("GM", "next-round")
    assert heading.text == "Round 2: April 2031"
    assert {"- The bridge is down", "## Round 1: March 2031"} < set(markdown(table))


def test_a_letter_is_seen_by_two_sides_and_the_gm(table):
    table.move("Ann", "write-to-side", to="South", text="MARKER")
    assert [table.knows(name, "MARKER") for name in ("Ann", "Bo", "GM", "Cy", "")] == [True, True, True, False, False]


def test_the_debrief_reaches_the_report_with_the_secrets(table):
    table.move("GM", "brief", "North", objectives="Hold the pass\nKeep the peace")
    table.move("GM", "end-game")
    table.move("GM", "assess", mark_1="partly-met", comment_1="For a week")
    table.move("GM", "assess", mark_2="missed")
    assert (table.knows("Ann", "For a week"), table.knows("Bo", "For a week")) == (True, False)
    table.move("GM", "open-secrets")
    assert {"- Partly met: Hold the pass — For a week", "- Missed: Keep the peace"} < set(markdown(table))


def test_the_report_has_the_handouts_that_everyone_may_read(table):
    table.move("GM", "add-handout", name="Flood", text="The dam is **full**\n* 2 * 3 <b>\n**[a](b)**")
    (private,) = table.move("GM", "add-handout", name="MARKER", to=["North"])
    assert {"### Handout: Flood", "The dam is **full**", r"- 2 \* 3 \<b\>", r"**\[a\](b)**"} < set(markdown(table))
    assert "MARKER" not in str(markdown(table))
    table.move("GM", "reveal", entry=private.id)
    assert "MARKER" in str(markdown(table))


def test_undoing_a_scenario_takes_along_an_edit_of_one_of_its_briefs():
    table = Matrix(begin=False)
    loaded, *_ = table.move("GM", "load-scenario", file='title = "A"\n[[actor]]\nname = "North"\nbrief = "Hide it."')
    table.move("GM", "brief", "North", objectives="Hold the pass")
    with pytest.raises(Refused):
        table.move("GM", "undo", entry=loaded.id)
    table.move("GM", "undo", entry=loaded.id, along=1)
    assert not table.game.table.all(Brief)
