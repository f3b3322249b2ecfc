from dataclasses import replace
from importlib import import_module

import pytest

from rulekeeper import rulebooks
from rulekeeper.authoring.features import board, handouts, pictures
from rulekeeper.authoring.moves import Play
from rulekeeper.host import Game, NotOffered
from rulekeeper.host.export import export
from rulekeeper.host.folder import Folder
from rulekeeper.host.importing import import_path
from rulekeeper.testing import Hints, Secret, check_table
from tests.support.matrix_games import Matrix
from tests.support.pictures import picture, upload

PLAY = Play(parts=[pictures, board, handouts])


@pytest.fixture
def table():
    return Matrix(sides={"North": ["Ann"], "South": ["Bo"]})


def places(table, name="GM"):
    return {each.name: each.at for each in table.picture(name).markers}


def test_a_hidden_marker_is_known_only_to_its_side_and_the_gm_until_it_is_shown(table):
    table.move("GM", "add-marker", name="MARKER", owner="North", hidden=True)
    table.move("GM", "move-marker", x=1, y=2)
    assert [table.knows(name, "MARKER") for name in ("GM", "Ann", "Bo", "")] == [True, True, False, False]
    table.move("GM", "edit-marker", hidden=False)
    assert places(table, "Bo") == {"MARKER": (1, 2)}


def test_hiding_a_marker_looks_just_like_taking_it_off(table):
    table.move("GM", "add-marker", name="Spy")
    table.move("GM", "edit-marker", hidden=True)
    assert (table.entries("Bo")[-1].text, places(table, "Bo")) == ("Spy leaves the board", {})
    assert "Spy" in places(table)


def test_sides_move_their_own_markers_once_the_gm_allows_it(table):
    table.move("GM", "add-marker", name="Fleet", owner="North")
    with pytest.raises(NotOffered):
        table.move("Ann", "move-marker", x=5, y=5)
    table.move("GM", "set-board", players_move=True)
    table.move("Ann", "move-marker", x=900, y=900)
    assert (table.entries()[-1].text, "move-marker" in table.moves("Bo")) == ("Fleet moves south-east", False)


def test_a_run_of_moves_is_one_card_and_undo_takes_back_one_at_a_time(table):
    table.move("GM", "add-marker", name="Fleet")
    moves = [table.move("GM", "move-marker", x=x, y=0)[0] for x in (300, 400, 500)]
    assert len({entry.action for entry in moves}) == 1
    table.move("GM", "undo")
    assert places(table) == {"Fleet": (400, 0)}
    table.move("GM", "undo", entry=moves[0].id)
    assert places(table) == {"Fleet": (400, 0)}


def test_the_board_is_remembered_as_everyone_knew_it_after_each_round(table):
    table.move("GM", "add-marker", name="Spy", hidden=True)
    table.move("GM", "add-marker", name="Fleet")
    for x in (300, 400):
        table.move("GM", "move-marker", marker="Fleet", x=x, y=0)
        table.move("GM", "skip")
        table.move("GM", "next-round")
    rounds = board.after_each_round(table.game.sight(table.game.gm), "")
    assert [[(each.name, each.at[0]) for each in rounds[n].markers.values()] for n in (1, 2)] == [
        [("Fleet", 300)],
        [("Fleet", 400)],
    ]


def test_the_map_goes_with_an_export(table, tmp_path):
    table.move("GM", "set-board", picture=upload(picture()))
    (tmp_path / "game.jsonl").write_text("".join(export(table.game.record, "jsonl")))
    folder = Folder(tmp_path)
    with Game.open(folder.file(import_path(folder, tmp_path / "game.jsonl"))) as copy:
        assert pictures.bitmap_of(copy.table, board.board_of(copy.table).picture).width == 60


def secret(attempt):
    hidden = attempt.offer.move == "add-marker" and attempt.values["hidden"]
    return Secret(["name"], lasting=False) if hidden else None


@pytest.mark.parametrize("game", ["fools", "syscards", "dice"])
def test_no_game_has_a_move_named_as_one_of_the_boards_or_the_handouts(game):
    own = import_module(f"rulekeeper.rulebooks.{game}.play").PLAY
    assert not own.moves.keys() & PLAY.moves.keys()


def test_any_game_can_switch_on_the_board_and_handouts():
    rulebook = replace(rulebooks.find("syscards"), play=f"{__name__}:PLAY")
    weights = dict.fromkeys(["add-marker", "move-marker", "add-handout", "prepare-inject"], 4)
    hints = Hints(secret=secret, weights=weights, values={"picture": [upload(picture()), None]})
    played = check_table(rulebook, seed=1, moves=100, hints=hints)
    assert all(played.accepted[move] for move in weights)
    assert played.secrets["add-marker"]
