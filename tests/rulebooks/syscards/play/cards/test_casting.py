from fractions import Fraction

from rulekeeper.rulebooks.syscards.play.board import Board
from rulekeeper.rulebooks.syscards.rules.entity import Ability, Entity


def test_a_card_enters_for_its_player_with_its_skills_and_zones_velocities(table):
    table.move(table.gm, "play-cards", cards=["Isaura Vane"])
    board = Board(table.game.sight(table.ann))
    (figure,) = board.figures.values()
    abilities = (Ability("Sword arm", 2), Ability("Flurry", 3))
    assert (figure.seat, board.entity(figure)) == (table.ann, Entity("Isaura Vane", Fraction(20), 1, 1, 15, abilities))


def test_an_npc_enters_as_often_as_wanted_and_tells_only_its_name(table):
    for _ in range(2):
        table.move(table.gm, "play-cards", cards=["The Gate Crab"])
    seen = table.bytes_for(table.bo)
    assert "The Gate Crab 2" in seen and "claw" not in seen


def test_the_card_of_a_player_who_has_left_enters_as_an_npc(table):
    table.move(table.gm, "remove-seat", seat="Ann")
    table.move(table.gm, "play-cards", cards=["Isaura Vane"])
    assert [figure.seat for figure in Board(table.game.table).figures.values()] == [""]
