from fractions import Fraction

import pytest

from rulekeeper import BadInput
from rulekeeper.engine.errors import TooLarge, within
from rulekeeper.engine.words import counted, exact, fold, hint, likely, listed, percent, printable, quoted


@pytest.mark.parametrize(
    ("one", "other"), [("Very Strong", "very_strong"), ("Zoe\u0308", "ZOË"), ("O’Neil", "o'neil"), (" a – b ", "a-b")]
)
def test_spellings_of_one_word_fold_together(one, other):
    assert fold(one) == fold(other)


def test_an_accent_still_tells_two_names_apart():
    assert fold("Zoë") != fold("Zoe")


def test_a_hint_is_the_likely_word_or_a_short_list_or_nothing():
    assert hint("strog", ["strong", "weak"]) == ": did you mean 'strong'?"
    assert hint("x", ["strong", "weak"]) == ": choose strong or weak"
    assert hint("x", map(str, range(50))) == ""


def test_nothing_that_a_terminal_obeys_is_printed_or_quoted():
    assert printable("é\x1b[2J\r\u202e\udc80") == "é\ufffd[2J\ufffd\ufffd\ufffd"
    assert quoted("a\nb\x07") == "'a b\ufffd'"
    assert quoted("x" * 999) == f"'{'x' * 60}…'"


@pytest.mark.parametrize(
    ("chance", "places", "shown"),
    [
        ("0", 0, "0%"),
        ("1", 1, "100.0%"),
        ("19/27", 0, "70%"),
        ("1/8", 0, "13%"),
        ("1/5000", 1, "<0.1%"),
        ("999/1000", 0, ">99%"),
    ],
)
def test_only_the_impossible_is_0_percent_and_only_the_certain_100(chance, places, shown):
    assert percent(Fraction(chance), places) == shown


def test_a_fraction_is_written_whole_at_any_length():
    assert [exact(Fraction(text)) for text in ("0", "1", "-4/6")] == ["0", "1", "-2/3"]
    assert exact(Fraction(1, 10**20_000)) == "1/1" + "0" * 20_000


def test_lists_and_counts_read_as_english():
    assert [listed("abc"[:length], "or") for length in range(4)] == ["", "a", "a or b", "a, b or c"]
    assert [counted(1, "win"), counted(0, "win"), counted(1200, "loss", "losses")] == [
        "1 win",
        "0 wins",
        "1,200 losses",
    ]


def test_places_go_in_front_of_a_complaint_and_keep_its_kind():
    with pytest.raises(BadInput, match=r"^file: round 2: no$") as raised, within("file"), within("round 2"):
        raise TooLarge("no")
    assert raised.type is TooLarge


def test_a_run_of_accents_too_long_for_a_name_is_folded_in_parts():
    assert max(map(len, fold("\u0301\u0316" * 5000).split("\u034f"))) == 160


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("knife", ["Pruning knife"]), ("Intim", ["Intimidation"]), ("Int", ["Intelligence", "Intimidation"])),
        *(("Dexterty", ["Dexterity"]), ("Lfie", ["Life"]), ("wife", []), ("Mime", []), ("Mace", []), ("Climb", [])),
    ],
)
def test_a_likely_word_holds_what_was_typed_or_is_a_slip_away(typed, meant):
    known = ["Life", "Time", "Matter", "Intelligence", "Intimidation", "Dexterity", "Pruning knife"]
    assert likely(typed, known) == meant


def test_a_word_that_only_rhymes_is_not_suggested():
    assert "did you mean" not in hint("knife", ["Life", "Time"]) + hint("Intim", ["Life", "Time"])
