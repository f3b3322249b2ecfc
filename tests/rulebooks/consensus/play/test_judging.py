import pytest

from rulekeeper.rulebooks.consensus.pages import views
from rulekeeper.rulebooks.consensus.view.report import game_report
from rulekeeper.table.refusals import Refused
from tests.support.matrix_games import Matrix

SIDES = {"North": ["Ann", "Bo"], "South": ["Cy"]}


def test_only_the_reasons_that_the_gm_marks_are_weighed():
    table = Matrix("Ann", "Bo", judging="weigh", order="in-turn")
    table.argue("Ann", "Rain", reasons="Clouds\n\nMy knee aches\nIt is April")
    table.move("Bo", "reason", text="The glass is high", stance="against")
    table.move("GM", "weigh", counts=["For: Clouds", "For: It is April", "Against: The glass is high"])
    assert (table.card("Rain").judged, table.card("Rain").odds) == ("2 reasons for, 1 against", "72%")
    table.roll("Rain", "3,3")
    assert table.story() == ["Rain"]


def test_a_weighing_keeps_the_target_that_it_was_rolled_against():
    table = Matrix("Ann", "Bo", judging="weigh", order="in-turn")
    table.move("GM", "house-rules", weigh_target=9)
    table.argue("Ann", "Rain", reasons="Clouds")
    table.move("GM", "modify", amount=3, reason="Monsoon")
    seen = table.game.sight(None)
    assert views.tallies(seen, table.card("Rain").reasons) == {
        0: "+0, needs 9, 28%",
        1: "+1, needs 8, 42%",
        3: "+3, needs 6, 72%",
        4: "+4, needs 5, 83%",
    }
    table.move("GM", "weigh")
    table.move("GM", "house-rules", weigh_target=5)
    table.roll("Rain", "2,2")
    card = table.card("Rain")
    assert (card.judged, card.odds, card.result) == ("1 reason for, 0 against, modifier +3", "83%", "no")
    assert views.weighed(seen, card).needs == 5
    assert game_report(seen).rounds[0].arguments[0].sum == (8, -1)


def test_a_rung_past_the_books_ladder_is_rated_and_rolled_at_the_table():
    table = Matrix("Ann", "Bo", die="d100", order="in-turn")
    table.move("GM", "house-rules", ladder="sure 90, remote 10")
    table.argue("Ann", "Rain", "sure")
    assert table.card("Rain").odds == "90%"
    table.roll("Rain", "88")
    assert table.story() == ["Rain"]


def test_an_argument_takes_only_so_many_reasons():
    with pytest.raises(Refused, match="41 reasons: the limit for one argument is 40"):
        Matrix("Ann").argue("Ann", "Rain", reasons="Clouds\n" * 41)


def test_an_unopposed_argument_passes_with_no_roll():
    table = Matrix("Ann", judging="unopposed")
    table.argue("Ann", "Rain")
    assert table.wanted("GM") == {"pass"}
    table.move("GM", "pass")
    assert (table.story(), table.card("Rain").faces) == (["Rain"], ())


def test_an_objection_turns_a_pass_into_a_weighing():
    table = Matrix("Ann", "Bo", judging="unopposed")
    table.argue("Ann", "Rain")
    table.move("Bo", "reason", text="Drought", stance="against")
    assert table.wanted("GM") == {"weigh"}
    assert "pass" not in table.moves("GM")


def polled(**style):
    table = Matrix(sides=SIDES, judging="poll", **style)
    table.argue("Ann", "Rain")
    return table


def test_votes_are_sealed_from_everyone_until_all_are_in():
    table = polled()
    table.move("Ann", "vote", chance=37)
    table.move("Bo", "vote", chance=90)
    assert [table.card("Rain", name).ballot.own for name in ("Ann", "Bo", "GM")] == [["37%"], ["90%"], []]
    assert table.game.view(table.game.gm, table.seats["Ann"]).picture.lots[0].arguments[0].ballot.own == []
    assert table.card("Rain").ballot.awaited == ["Cy"]
    table.move("Cy", "vote", chance=90)
    ballot = table.card("Rain", "Cy").ballot
    assert (ballot.spread, ballot.median) == ([(37, 1), (90, 2)], 90)


def test_the_gm_can_close_a_poll_early_and_a_changed_vote_counts_once():
    table = polled()
    table.move("Ann", "vote", chance=10)
    table.move("Ann", "vote", chance=30)
    table.move("Bo", "vote", chance=55)
    table.move("GM", "close-vote")
    assert table.card("Rain").judged == "2 votes, median 42"


def test_by_side_any_of_its_seats_casts_its_one_vote():
    table = polled(polls_by="side")
    table.move("Bo", "vote", chance=70)
    assert (table.wanted("Ann"), table.card("Rain", "Ann").ballot.own) == (set(), ["70%"])
    table.move("Cy", "vote", chance=10)
    assert table.card("Rain").judged == "2 votes, median 40"


def test_a_poll_does_not_wait_for_a_seat_that_only_watches_now():
    table = polled()
    table.move("Ann", "vote", chance=10)
    table.move("Bo", "vote", chance=30)
    table.move("GM", "set-role", seat="Cy", role="observer")
    assert table.card("Rain").ballot.median == 20


def test_the_gm_changes_the_way_for_one_argument_only():
    table = polled()
    table.argue("Cy", "Sun")
    table.on("Rain", "Ann", "vote", chance=10)
    table.on("Rain", "GM", "judge-by", way="strength")
    assert [card.stage for card in table.cards()] == ["judging", "voting"]


def test_polled_arguments_that_compete_are_rated_instead():
    table = polled()
    table.argue("Cy", "Sun")
    table.move("GM", "compete", arguments=["North: Rain", "South: Sun"])
    assert [card.way for card in table.cards()] == ["strength", "strength"]


def test_a_poll_with_nobody_to_vote_becomes_a_rating():
    table = Matrix(sides={"North": ["Ann"], "South": []}, judging="poll")
    table.argue("Ann", "Rain")
    table.move("GM", "remove-seat", seat="Ann")
    table.argue("GM", "Sun")
    assert [card.way for card in table.cards()] == ["strength", "strength"]


def test_a_reason_backs_your_own_argument_and_opposes_anothers_unless_you_say():
    table = Matrix("Ann", "Bo")
    table.argue("Ann", "Rain")
    for name in ("Ann", "Bo"):
        table.move(name, "reason", text="Look at the sky")
    assert [reason.against for reason in table.card("Rain").reasons] == [False, True]


def test_one_move_shows_every_poll_that_waits_for_an_absent_voter():
    table = Matrix("Ann", "Bo", judging="poll")
    for name, text, chance in (("Ann", "Rain", 30), ("Bo", "Sun", 70)):
        table.argue(name, text)
        table.on(text, "Ann", "vote", chance=chance)
    table.move("GM", "close-vote", "all")
    assert [card.odds for card in table.cards()] == ["30%", "70%"]
