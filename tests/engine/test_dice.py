import pytest

from rulekeeper import BadInput
from rulekeeper.engine.dice import CHOP, D6, D100, PIECEPACK
from rulekeeper.engine.drivers import split_rolls


@pytest.mark.parametrize(
    ("die", "spellings"),
    [
        (D6, {1: 1, " 6 ": 6}),
        (PIECEPACK, {"n": "N", 1: "N", "Null": "N", "A": "A", "6": "A", "ace": "A", "3": 3}),
        (D100, {37: 37, "07": 7, "100": 100, "00": 100, "00+0": 100, "60+0": 60, "30 + 7": 37, "00+7": 7}),
        (CHOP, {"W": "win", "t": "tie", "Loss": "loss", "lose": "loss"}),
        (CHOP, {"rock/scissors": "win", "Paper / Rock": "win", "s/p": "win", "rock/rock": "tie"}),
        (CHOP, {"scissors/rock": "loss", "rock/paper": "loss", "p/s": "loss"}),
    ],
)
def test_a_face_is_read_however_it_is_spelt(die, spellings):
    assert {typed: die.read(typed) for typed in spellings} == spellings


@pytest.mark.parametrize(
    ("die", "typed"),
    [(D6, 0), (D6, 7), (D6, True), (PIECEPACK, ""), (D100, "0"), (D100, 101), (D100, "35+2"), (CHOP, "rock")],
)
def test_what_is_no_face_is_refused_with_what_would_be(die, typed):
    with pytest.raises(BadInput) as raised:
        die.read(typed)
    assert die.spelling in str(raised.value)


def test_a_misspelt_hand_is_told_the_likely_one():
    with pytest.raises(BadInput, match="did you mean 'scissors'"):
        CHOP.read("rock/scisors")


def test_rolls_part_at_commas_and_spaces_but_pairs_stay_together():
    assert split_rolls("30 + 7, rock / paper;w  N,") == ["30+7", "rock/paper", "w", "N"]


def test_a_plus_that_joins_no_two_numbers_is_a_roll_of_its_own():
    assert split_rolls("+ + -, 0, +1") == ["+", "+", "-", "0", "+1"]


@pytest.mark.parametrize(
    "typed", ["won, tied, lost", "WTL", "w-d-l", "W/T/L", "Win, draw and lose.", "rock vs scissors then p/p, l"]
)
def test_chops_are_read_as_they_are_told(typed):
    assert [CHOP.read(each) for each in split_rolls(typed)] == ["win", "tie", "loss"]
