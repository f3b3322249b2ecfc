import pytest

from rulekeeper.table.refusals import Refused
from tests.support.cards import cards_for

ISAURA = {"Isaura Vane": ["Flurry", "Her father's rapier"]}


def test_a_card_is_seen_only_by_the_master_and_its_player(table):
    assert (cards_for(table, table.ann), cards_for(table, table.bo), cards_for(table, None)) == (ISAURA, {}, {})
    assert "Crab" not in table.bytes_for(table.ann)
    assert "Isaura" not in table.bytes_for(table.bo)


def test_a_card_that_is_given_on_leaves_its_old_player(table):
    table.move(table.gm, "give-card", card="Isaura Vane", player="Bo")
    assert (cards_for(table, table.ann), cards_for(table, table.bo)) == ({}, ISAURA)
    assert table.last(table.ann).text == "The card Isaura Vane goes to Bo"


def test_a_card_can_be_shown_without_what_it_owns_and_hidden_again(table):
    table.move(table.gm, "show-card", card="Brother Osk")
    assert cards_for(table, table.bo) == {"Brother Osk": []}
    assert "Lantern ward" not in table.bytes_for(table.bo)
    table.move(table.gm, "hide-card", card="Brother Osk")
    assert cards_for(table, table.bo) == {}


def test_a_shown_item_never_names_a_secret_owner(table):
    table.move(table.gm, "show-card", card="Storm lantern")
    table.move(table.gm, "set-card-owner", card="Storm lantern", owner="The Gate Crab")
    table.move(table.gm, "remove-card", card="The Gate Crab")
    seen = table.bytes_for(table.bo)
    assert "Storm lantern changes hands" in seen and "Osk" not in seen and "Crab" not in seen


def test_an_item_goes_to_the_player_of_its_new_owner(table):
    table.move(table.gm, "set-card-owner", card="Storm lantern", owner="Isaura Vane")
    table.move(table.gm, "set-card-owner", card="Flurry", owner="The Gate Crab")
    assert cards_for(table, table.ann) == {"Isaura Vane": ["Her father's rapier", "Storm lantern"]}
    assert "Crab" not in table.bytes_for(table.ann)


def test_a_card_cannot_own_itself(table):
    with pytest.raises(Refused, match="itself"):
        table.move(table.gm, "set-card-owner", card="Marsh wisp", owner="Marsh wisp")
