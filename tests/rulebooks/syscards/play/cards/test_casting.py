import pytest


def entities(table, seat):
    return table.game.view(seat).picture.entities


def test_a_card_enters_for_its_player_with_its_skills_and_zones_velocities(table):
    table.move(table.gm, "play-cards", cards=["Isaura Vane"])
    (entity,) = entities(table, table.ann)
    assert (entity.player, entity.numbers.power, entity.numbers.efficiency) == ("Ann", "20", 15)
    assert [(each.name, each.velocity) for each in entity.numbers.abilities] == [("Sword arm", 2), ("Flurry", 3)]


def test_an_npc_enters_as_often_as_wanted_and_tells_only_its_name(table):
    for _ in range(2):
        table.move(table.gm, "play-cards", cards=["The Gate Crab"])
    seen = table.bytes_for(table.bo)
    assert "The Gate Crab 2" in seen and "claw" not in seen


def test_the_card_of_a_player_who_has_left_enters_as_an_npc(table):
    table.move(table.gm, "remove-seat", seat="Ann")
    table.move(table.gm, "play-cards", cards=["Isaura Vane"])
    assert [entity.seat for entity in entities(table, table.gm)] == [""]


@pytest.mark.parametrize("mid_round", [False, True])
def test_dealing_a_card_that_is_in_the_scene_hands_over_its_entity_and_its_throw(table, mid_round):
    table.move(table.gm, "play-cards", cards=["Isaura Vane"], hide="numbers")
    table.move(table.gm, "mode")
    table.move(table.gm, "draft", name="Lunge", rate=50)
    if mid_round:
        table.move(table.gm, "start-round")
    table.move(table.gm, "give-card", card="Isaura Vane", player="Bo")
    (for_ann,), (for_bo,) = entities(table, table.ann), entities(table, table.bo)
    assert (for_ann.player, for_ann.numbers, for_bo.numbers.power) == ("Bo", None, "20")
    move = "throw" if mid_round else "edit-draft"
    assert (move in table.moves(table.ann), move in table.moves(table.bo)) == (False, True)


def test_dealing_an_npcs_card_tells_its_numbers_to_nobody_else(table):
    table.move(table.gm, "play-cards", cards=["The Gate Crab"])
    table.move(table.gm, "give-card", card="The Gate Crab", player="Bo")
    assert [bool(entities(table, seat)[0].numbers) for seat in (table.ann, table.bo)] == [False, True]


def test_an_item_that_is_in_the_scene_goes_to_the_player_of_its_new_owner(table):
    table.move(table.gm, "play-cards", cards=["Storm lantern"])
    table.move(table.gm, "set-card-owner", card="Storm lantern", owner="Isaura Vane")
    assert entities(table, table.bo)[0].player == "Ann"
