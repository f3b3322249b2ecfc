import pytest

from rulekeeper.engine.errors import BadInput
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
