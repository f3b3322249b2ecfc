import pytest

from rulekeeper import BadInput, resolve
from rulekeeper.rulebooks.dice import DiceRoll


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (" 2 D 6 + 1D4 − 1 ", "2d6+1d4-1"),
        ("4df", "4dF"),
        ("+D%", "d%"),
        ("d20+-2≥10", "d20-2 >= 10"),
        ("6d10 CS ≥ 7 DF 1 == 2", "6d10cs>=7df1 = 2"),
        ("d6#  Climb\n the # Wall\x1b", "d6 # Climb the # Wall\ufffd"),
    ],
)
def test_case_and_spaces_make_no_difference(typed, written):
    assert DiceRoll(typed).expression == written
    assert DiceRoll(written) == DiceRoll(typed)


@pytest.mark.parametrize(
    ("pointed", "says"),
    [
        ("►", "dice or a number must come here"),
        ("2d6 + ►x", "dice or a number must come here"),
        ("2d►", "sides must come here"),
        ("2d►0", "sides must come here"),
        ("d►1001", "the limit is 1,000"),
        ("►9999999d6", "the limit for one roll is 200"),
        ("150d6 - ►51d4", "the limit for one roll is 200"),
        ("d6+9000+►2000", "the limit is 10,000"),
        ("►5 + 2", "no dice"),
        ("d20 ►5", "between two numbers"),
        ("2d6 ►climb", "# before what the roll is for"),
        ("2d6 >=►", "a number must come here"),
        ("2d6 >= 1►d6", "only # and what the roll is for"),
        ("2d6ro►", "a number must come here"),
        ("1d1►rr1", "never end"),
        ("d6►rr<6", "at most half"),
        ("2d6►kh3", "more dice than there are"),
        ("2d6►dl2", "leaves no dice"),
        ("4d6kh3►dl", "kept or dropped already"),
        ("d6!►!", "exploded already"),
        ("6d10►df1", "straight after a count"),
        ("1►..3d6", "a range cannot stand here"),
    ],
)
def test_a_fault_is_pointed_at(pointed, says):
    with pytest.raises(BadInput) as raised:
        DiceRoll(pointed.replace("►", ""))
    assert f"'{pointed}'" in str(raised.value)
    assert says in str(raised.value)


def test_a_fault_in_a_long_expression_is_shown_with_what_is_near_it():
    with pytest.raises(BadInput, match=r"^in '…(d6\+){10}►x(\+d8){9}\+d…'"):
        DiceRoll("d6+" * 50 + "x" + "+d8" * 50)


@pytest.mark.parametrize(
    ("expression", "rolls", "result", "story"),
    [
        ("d20", "17", 17, ["It comes to 17."]),
        ("2d6+1d4-1", "3,4,2", 8, ["3 + 4 + 2 - 1 = 8."]),
        ("d%-2d10", "30+7,0,3", 24, ["37 - 10 - 3 = 24."]),
        ("4dF", "+,-,0,-1", -1, ["1 - 1 + 0 - 1 = -1."]),
        ("4d6kh3", "2,5,1,6", 13, ["4d6kh3: 2, 5, (1), 6, keeping the highest 3. That makes 13."]),
        ("3d6dh", "4,4,2", 6, ["3d6dh: 4, (4), 2, keeping the lowest 2. That makes 6."]),
        ("2d6ro1", "1,1,5", 6, ["2d6ro1: (1) 1, 5. That makes 6."]),
        ("d6rr<3", "1,2,3", 3, ["d6rr<3: (1) (2) 3. That makes 3."]),
        ("2d6!kl", "6,2,3", 3, ["2d6!kl: (6+2), 3, keeping the lowest. That makes 3."]),
        ("d6ro1!", "6,1,4", 10, ["d6ro1!: (1) 6+4. That makes 10."]),
        ("2d6!cs>=8", "6,2,5", 1, ["2d6!cs>=8: 6+2, 5. That is 1 showing 8 or more."]),
        ("-2d4kh", "1,3", -3, ["2d4kh: (1), 3, keeping the highest. That makes 3.", "It comes to -3."]),
        (
            "3d10cs>=7df1",
            "1,7,1",
            -1,
            ["3d10cs>=7df1: 1, 7, 1. That is 1 showing 7 or more, less 2 showing 1, which makes -1."],
        ),
        ("2d6+1>8", "3,4", "failure", ["3 + 4 + 1 = 8.", "It needs more than 8, so 8 fails."]),
    ],
)
def test_a_roll_shows_each_die(expression, rolls, result, story):
    outcome = resolve(DiceRoll(expression), rolls=rolls)
    assert (outcome.result, list(outcome.story)) == (result, story)


def test_a_die_explodes_ten_times_and_no_more():
    assert resolve(DiceRoll("d6!"), rolls=[6] * 11).result == 66


def test_too_few_rolls_name_the_die_that_is_needed():
    with pytest.raises(BadInput, match=r"a d8 die is needed \(die 2 of 2d8!, to add to its 8\)"):
        resolve(DiceRoll("2d8!"), rolls="3,8")
