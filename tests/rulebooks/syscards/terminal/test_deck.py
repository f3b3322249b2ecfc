from pathlib import Path

import pytest

from rulekeeper.rulebooks.syscards.files.deck import read_deck
from tests.support.command_line import rulekeeper

DECK = Path(__file__).parents[4] / "examples/decks/saltmarsh-gate.toml"


def test_a_deck_is_listed_with_what_each_card_owns():
    lines = rulekeeper("syscards deck", DECK).out.splitlines()
    assert (lines[0], lines[-1]) == ("Isaura Vane, with Flurry and Her father's rapier", "9 cards, and no fault.")


@pytest.mark.parametrize("format", ["csv", "toml"])
def test_a_converted_deck_holds_the_same_cards(format):
    converted = rulekeeper(f"syscards deck --as {format}", DECK).out
    assert read_deck(converted.encode()).stacks == read_deck(DECK.read_bytes()).stacks


def test_a_fault_in_a_deck_is_named_with_its_place(tmp_path):
    (path := tmp_path / "deck.csv").write_text("Name,Power\nOgre,lots\n")
    ran = rulekeeper("syscards deck", path)
    assert ran.status == 2
    assert all(words in ran.err for words in ("deck.csv", "line 2", "'lots'"))
