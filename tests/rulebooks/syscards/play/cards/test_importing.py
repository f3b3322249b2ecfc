from dataclasses import replace

import pytest

from rulekeeper.engine.errors import BadInput
from rulekeeper.rulebooks.syscards.files.deck import WRITERS
from rulekeeper.rulebooks.syscards.rules.card import Stack
from tests.support.cards import SALTMARSH, card_called, cards_for


def test_importing_again_changes_only_what_differs_and_keeps_who_has_it(table):
    before = cards_for(table, table.ann)
    deck = SALTMARSH.replace("power = 20", "power = 25") + '[[card]]\nname = "Gull"'
    news, change = table.move(table.gm, "import-deck", deck=deck)
    assert news.text.endswith("10 cards (1 changed, 8 unchanged and 1 new)")
    assert (change.lines, change.id) == (("Power: 20 → 25",), table.last(table.ann).id)
    assert cards_for(table, table.ann) == before


def test_a_players_import_meets_none_of_the_masters_cards(table):
    (news,) = table.move(table.bo, "import-deck", deck="Name,Power\nThe Gate Crab,1")
    assert news.text == "Bo imports 1 card (new)"
    assert card_called(table, "The Gate Crab").power == 80


def test_a_faulty_file_imports_nothing(table):
    with pytest.raises(BadInput, match="line 3"):
        table.move(table.bo, "import-deck", deck="Name,Power\nRat,1\nOgre,lots")
    assert cards_for(table, table.bo) == {}


WATCHDOG = "Name,Power,Info\nWatchdog,77,MARKER"


@pytest.mark.parametrize("way", ["made", "imported", "given"])
def test_a_decks_npc_never_overwrites_a_players_namesake(table, way):
    if way == "imported":
        table.move(table.bo, "import-deck", deck="Name,Power\nWatchdog,5")
    else:
        table.move(table.bo if way == "made" else table.gm, "add-card", name="Watchdog", power=5)
        table.move(table.gm, "give-card", card="Watchdog", player="Bo")
    before = table.bytes_for(table.bo)
    for status in ("new", "unchanged"):
        (news,) = table.move(table.gm, "import-deck", deck=WATCHDOG)
        assert news.text.endswith(f"1 card ({status})")
    assert table.bytes_for(table.bo) == before


def test_the_master_can_spare_a_card_that_was_imported_and_dealt(table):
    before = table.bytes_for(table.ann)
    table.move(table.gm, "import-deck", deck="Name,Power\nIsaura Vane,99", spare_players=True)
    assert table.bytes_for(table.ann) == before


def test_importing_again_leaves_plays_changes_alone(table):
    table.move(table.ann, "edit-card", card="Isaura Vane", name="Isaura the Bold", efficiency=30)
    table.move(table.ann, "set-attribute", card="Isaura the Bold", name="Scars", value=2)
    table.move(table.ann, "remove-zone", card="Isaura the Bold", name="Head")
    table.move(table.gm, "set-card-owner", card="Storm lantern", owner="Isaura the Bold")
    played, cards = card_called(table, "Isaura the Bold"), cards_for(table, table.gm)
    for _ in range(2):
        table.move(table.gm, "import-deck", deck=SALTMARSH.replace("power = 20", "power = 25"))
        assert (card_called(table, "Isaura the Bold"), cards_for(table, table.gm)) == (replace(played, power=25), cards)


def test_namesakes_each_meet_their_own_row_again(table):
    table.move(table.bo, "import-deck", deck="Name,Type,Power\nRaven,Bird,1\nRaven,Thief,9")
    (news,) = table.move(table.bo, "import-deck", deck="Name,Type,Power\nRaven,Thief,10\nRaven,Bird,1")
    assert news.lines == ("Raven: Power: 9 → 10",)


def test_an_export_of_the_whole_table_imports_again_unchanged(table):
    table.move(table.bo, "add-card", name="Pike")
    table.move(table.gm, "set-card-owner", card="Storm lantern", owner="Isaura Vane")
    cards = table.game.view(table.gm).picture.cards
    exported = WRITERS["csv"]([Stack(top.card, tuple(each.card for each in top.owned)) for top in cards])
    (news,) = table.move(table.gm, "import-deck", deck=exported.decode("utf-8-sig"))
    assert news.text.endswith("10 cards (unchanged)")


def test_an_import_is_undone_whole_though_a_card_of_it_was_dealt(table):
    (news,) = table.move(table.gm, "import-deck", deck=WATCHDOG)
    table.move(table.gm, "give-card", card="Watchdog", player="Bo")
    table.move(table.gm, "edit-card", card="Marsh wisp", power=1)
    table.move(table.gm, "undo", entry=news.id, along=1)
    assert (cards_for(table, table.bo), card_called(table, "Marsh wisp").power) == ({}, 1)


def test_a_file_that_repeats_a_players_card_cannot_change_it_through_a_namesake(table):
    for seat in (table.gm, table.bo):
        table.move(seat, "add-card", name="Watchdog", power=5)
    before = table.bytes_for(table.bo)
    table.move(table.gm, "import-deck", deck="Name,Power\nWatchdog,5\nWatchdog,77")
    assert table.bytes_for(table.bo) == before
