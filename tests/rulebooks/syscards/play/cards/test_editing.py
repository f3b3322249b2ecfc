from dataclasses import replace
from fractions import Fraction

import pytest

from rulekeeper.engine.errors import BadInput
from rulekeeper.rulebooks.syscards.moves.cards import HAND_LIMIT
from rulekeeper.rulebooks.syscards.rules.card import Attribute, Card, Zone
from rulekeeper.table.refusals import Refused
from tests.support.cards import card_called, cards_for


def test_a_player_makes_a_card_with_every_field(table):
    face = {"type": "Character", "info": "Tall.", "efficiency": -5, "velocity": 2, "focus": 3}
    table.move(table.bo, "add-card", name="Pike", power="12,5", **face)
    table.move(table.bo, "set-attribute", card="Pike", name="Luck", value=7)
    table.move(table.bo, "set-zone", card="Pike", name="Tail", resistance="10/3", velocity=4)
    table.move(table.bo, "add-card", name="Net", owner="Pike")
    parts = {"attributes": (Attribute("Luck", "7"),), "zones": (Zone("Tail", Fraction(10, 3), 4),)}
    assert card_called(table, "Pike") == Card("Pike", power=Fraction(25, 2), **face, **parts)
    assert cards_for(table, table.bo) == {"Pike": ["Net"]}


def test_an_edit_keeps_what_is_left_out_clears_what_is_blank_and_is_recorded(table):
    before = card_called(table, "Flurry")
    (entry,) = table.move(table.ann, "edit-card", card="Flurry", power=9, velocity="")
    assert card_called(table, "Flurry") == replace(before, power=Fraction(9), velocity=None)
    assert (entry.lines, entry.seen_by) == (("Power: 0 → 9", "Velocity: 3 → none"), "only Ann and the Master")


def test_an_edit_that_changes_nothing_says_nothing(table):
    assert table.move(table.ann, "edit-card", card="Flurry", velocity=3) == []


def test_a_player_cannot_change_a_card_that_is_only_shown(table):
    table.move(table.gm, "show-card", card="Marsh wisp")
    with pytest.raises(BadInput, match="not a choice"):
        table.move(table.ann, "edit-card", card="Marsh wisp", power=0)


def test_a_copy_is_numbered_has_its_own_things_and_is_not_shown(table):
    table.move(table.gm, "show-card", card="Brother Osk", with_owned=True)
    table.move(table.gm, "copy-card", card="Brother Osk")
    assert cards_for(table, table.gm)["Brother Osk 2"] == ["Lantern ward", "Storm lantern"]
    assert cards_for(table, table.bo) == {"Brother Osk": ["Lantern ward", "Storm lantern"]}


def test_a_card_is_put_away_with_what_it_owns_and_a_void_brings_all_back(table):
    before = cards_for(table, table.ann)
    (entry,) = table.move(table.ann, "remove-card", card="Isaura Vane")
    assert cards_for(table, table.ann) == {}
    table.move(table.gm, "void", entry=entry.id, reason="A slip")
    assert cards_for(table, table.ann) == before


def test_undoing_a_card_takes_along_what_it_has_come_to_own(table):
    (entry,) = table.move(table.bo, "add-card", name="Pike")
    table.move(table.bo, "add-card", name="Net", owner="Pike")
    with pytest.raises(Refused, match="A new card for Pike: Net"):
        table.move(table.gm, "undo", entry=entry.id)
    table.move(table.gm, "undo", entry=entry.id, along=1)
    assert cards_for(table, table.bo) == {}


def test_a_players_cards_have_a_limit_that_counts_nobody_elses(table):
    table.move(table.bo, "import-deck", deck="Name\n" + "Rat\n" * HAND_LIMIT)
    with pytest.raises(Refused, match=f"the limit is {HAND_LIMIT} for a player"):
        table.move(table.bo, "add-card", name="One more")
