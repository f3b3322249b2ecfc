from datetime import timedelta

import pytest

from rulekeeper import BadInput
from rulekeeper.host import storage
from rulekeeper.host.game import Game
from tests.support.matrix_games import Matrix


def left(table):
    return table.picture().due and table.picture().due - table.now


def test_at_the_deadline_the_absent_are_skipped():
    table = Matrix("Ann", "Bo", minutes=5)
    table.argue("Ann", "Rain")
    table.wait(minutes=4, seconds=59)
    assert table.wanted("Bo") == {"argue"}
    table.wait(seconds=1)
    assert (table.card("Bo").result, table.picture().due) == ("skipped", None)


def test_a_table_may_leave_the_late_to_the_gm():
    table = Matrix("Ann", minutes=5, at_deadline="wait")
    table.wait(minutes=6)
    assert (table.entries()[-1].text, table.wanted("Ann")) == ("Time is up", {"argue"})


def test_a_paused_clock_keeps_its_time_and_can_be_given_more():
    table = Matrix("Ann", minutes=5)
    table.wait(minutes=2)
    table.move("GM", "pause-clock")
    table.wait(hours=1)
    table.move("GM", "extend-clock")
    assert (table.picture().paused_at, left(table)) == (240, None)
    table.move("GM", "resume-clock")
    assert left(table) == timedelta(minutes=4)


def test_the_clock_stops_when_all_are_in_and_starts_afresh_next_round():
    table = Matrix("Ann", minutes=5)
    table.wait(minutes=2)
    table.argue("Ann", "Rain", "always")
    assert left(table) is None
    table.move("GM", "next-round")
    assert left(table) == timedelta(minutes=5)


def test_in_turn_each_side_gets_the_whole_time():
    table = Matrix("Ann", "Bo", minutes=5, order="in-turn")
    table.wait(minutes=5)
    assert (table.wanted("Bo"), left(table)) == ({"argue"}, timedelta(minutes=5))


def test_a_deadline_after_the_arguments_shows_the_votes_and_rolls():
    table = Matrix("Ann", "Bo", judging="poll")
    table.argue("Ann", "Rain")
    table.move("Bo", "sit-out")
    table.move("Ann", "vote", chance=100)
    table.move("GM", "start-clock", length=1, unit="days")
    table.wait(days=1)
    assert table.story() == ["Rain"]


def test_a_deadline_survives_a_restart(tmp_path):
    table = Matrix("Ann")
    table.move("GM", "start-clock", length=2, unit="days")
    storage.save_as(table.game.record, tmp_path / "post.sqlite")
    with Game.open(tmp_path / "post.sqlite") as table.game:
        table.game.clock = lambda: table.now
        assert left(table) == timedelta(days=2)
        table.wait(days=3)
        assert table.card("Ann").result == "skipped"


def test_a_deadline_cannot_be_years_off():
    with pytest.raises(BadInput, match="60 days"):
        Matrix("Ann").move("GM", "start-clock", length=80_000, unit="days")


def test_in_a_game_by_post_more_time_is_a_day():
    table = Matrix("Ann", minutes=2 * 24 * 60)
    table.move("GM", "extend-clock")
    assert (table.picture().due - table.now).days == 3
