import json
from contextlib import closing

import pytest

from rulekeeper.host.fairness import fairness_at
from rulekeeper.host.game import Game
from rulekeeper.table.values import plain
from tests.support.command_line import rulekeeper
from tests.support.tables import Sitting, bare, sit_down


def counted(table, seat):
    """Throws by source and thrower."""
    dice = fairness_at(table.game, table.game.sight(seat)).dice
    return {(each.source, tally.who): tally.throws for each in dice for tally in each.seats or [each.everyone]}


def typed(table, rolls="w,w", **asking):
    table.ask(pool=4, difficulty=2, **asking)
    return table.move(table.ann, "enter", rolls=rolls)[-1].id


def test_drawn_and_typed_throws_and_two_hands_are_kept_apart():
    table = sit_down()
    typed(table)
    table.ask(who=["Bo"], pool=1, draw=True, at_half="press")
    table.ask(pool=1, others=["Bo"], at_half="press")
    table.move(table.ann, "show-hand", hand="rock")
    table.move(table.bo, "show-hand", hand="paper")
    assert counted(table, None) == {("drawn", "Bo"): 1, ("typed", "Ann"): 2, ("hands", "Ann"): 1}


def test_each_side_of_a_test_is_counted_for_whoever_threw_it():
    table = sit_down("syscards")
    table.ask("challenge", efficiencies="0, 0", others=["Bo"])
    table.move(table.gm, "enter", rolls="95, 5")
    (report,) = fairness_at(table.game, table.game.sight(None)).dice
    seen = {seat.who: [count.faces for count in seat.counts if count.seen] for seat in report.seats}
    assert seen == {"Ann": ["91–100"], "Bo": ["1–10"]}


def test_a_seat_counts_only_the_throws_that_it_may_see():
    table = sit_down()
    typed(table, seen_by="parties")
    table.ask(pool=1, hide="throw", draw=True, at_half="press")
    assert counted(table, table.bo) == counted(table, None) == {}
    assert counted(table, table.ann) == {("typed", "Ann"): 2}
    assert counted(table, table.gm) == {("typed", "Ann"): 2, ("drawn", "Ann"): 1}


def test_a_throw_counts_once_though_revealed_overruled_and_revealed_again():
    table = sit_down()
    entry = typed(table, seen_by="parties")
    table.move(table.gm, "reveal", entry=entry)
    assert table.move(table.gm, "overrule", entry=entry, result="failure", reason="Fog")[-1].kind == "reveal"
    assert counted(table, table.gm) == counted(table, table.bo) == {("typed", "Ann"): 2}


def test_a_voided_throw_counts_and_so_does_the_same_throw_made_again():
    table = sit_down()
    table.move(table.gm, "void", entry=typed(table), reason="Cocked")
    table.move(table.ann, "enter", rolls="w,w")
    assert counted(table, None) == {("typed", "Ann"): 4}


def test_throws_made_before_the_gm_ruled_on_a_test_count():
    table = sit_down()
    table.ask(pool=6, difficulty=2)
    table.move(table.ann, "enter", rolls="l")
    table.move(table.gm, "rule", result="success", reason="Mercy")
    assert counted(table, None) == {("typed", "Ann"): 1}


@pytest.mark.parametrize("move", ["withdraw", "start-again"])
def test_the_throws_of_a_test_that_was_broken_off_count_once(move):
    table = sit_down()
    table.ask(pool=6, difficulty=2, seen_by="parties")
    table.move(table.ann, "enter", rolls="l,l")
    (entry,) = table.move(table.gm, move)
    assert (counted(table, table.ann), counted(table, table.bo)) == ({("typed", "Ann"): 2}, {})
    table.move(table.gm, "reveal", entry=entry.id)
    assert counted(table, table.ann) == counted(table, table.bo) == {("typed", "Ann"): 2}


def test_the_throws_of_a_withdrawal_that_is_undone_count_with_the_rest_of_their_test():
    table = sit_down()
    table.ask(pool=6, difficulty=2)
    table.move(table.ann, "enter", rolls="w")
    table.move(table.gm, "withdraw")
    table.move(table.gm, "undo")
    table.move(table.ann, "enter", rolls="w")
    assert counted(table, None) == {("typed", "Ann"): 2}


def test_withdrawing_a_test_does_not_tell_its_hidden_terms():
    table = sit_down()
    table.ask(pool=6, difficulty=2, hide="terms")
    table.move(table.ann, "enter", rolls="l")
    table.move(table.gm, "withdraw")
    assert "difficulty" not in json.dumps([plain(entry) for entry in table.game.view(table.ann).entries])
    assert (counted(table, table.gm), counted(table, table.ann)) == ({("typed", "Ann"): 1}, {})


def test_a_renamed_seat_is_still_one_seat():
    table = sit_down()
    typed(table)
    table.move(table.gm, "rename-seat", seat=table.ann, name="Anna")
    typed(table, who=["Anna"])
    assert counted(table, None) == {("typed", "Anna"): 4}


@pytest.fixture
def file(tmp_path):
    with closing(Game.create("Friday", bare("fools"), seed=1, path=tmp_path / "friday.sqlite")) as game:
        table = Sitting(game, game.gm, game.join("Ann"), game.join("Bo"))
        for _ in range(10):
            typed(table, seen_by="parties")
        table.ask(who=["Bo"], pool=30, difficulty=30, draw=True, at_half="press")
    return tmp_path / "friday.sqlite"


def test_the_command_says_what_is_public_unless_it_is_given_a_seat(file):
    public = rulekeeper("table fairness", file).out
    assert public.startswith("The dice look fair. Nothing in 30 throws goes beyond ordinary luck.")
    assert "Ann" not in public
    own = rulekeeper("table fairness --seat ann", file).out
    assert "Ann: Unusual: win came up 20 times in 20, against 6.7 expected." in own


def test_the_command_gives_every_count_as_json(file):
    found = rulekeeper("table fairness --seat Ann --json", file).json
    assert (found["verdict"], found["throws"]) == ("unusual", 50)
    assert [(each["die"], each["source"]) for each in found["dice"]] == [("chop", "drawn"), ("chop", "typed")]
    assert found["dice"][1]["everyone"]["counts"][0] == {"faces": "win", "seen": 20, "expected": pytest.approx(20 / 3)}
