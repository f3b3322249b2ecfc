import pytest

from tests.support.command_line import rulekeeper


def test_a_roll_needs_no_rulebook_and_gives_the_usual_json():
    found = rulekeeper('roll "2d6+1 >= 8 # climb" --rolls 3,4 --json').json
    assert (found["result"], found["rolls"], found["terms"]) == (
        "success",
        [3, 4],
        {"expression": "2d6+1 >= 8 # climb"},
    )
    assert rulekeeper("roll 4d6kh3 --seed 7") == rulekeeper("dice roll 4d6kh3 --seed 7")


def test_spaces_need_no_quotation_marks():
    assert rulekeeper("roll 2d6 + 1 - d4 --rolls 3,4,2 --json").json["result"] == 6


def test_each_real_die_is_asked_for_in_turn():
    ran = rulekeeper("roll 2d8ro1 --ask --json", typed="1\n9\n7\n2\n")
    assert ran.json["result"] == 9
    assert "Die 1 of 2d8ro1, again: 9\n  '9' is not a result of a d8 die: give 1 to 8" in ran.err


def test_a_terminal_strikes_out_the_dice_that_do_not_count():
    line = "roll 4d6kh3 --rolls 2,5,1,6"
    assert "5, \x1b[2m\x1b[9m(1)\x1b[0m, 6" in rulekeeper(line, terminal=True).out
    assert "5, (1), 6" in rulekeeper(line, terminal=True, env={"NO_COLOR": "1"}).out
    assert "5, (1), 6" in rulekeeper(line).out


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("odds 2d6+", "'2d6+►'"),
        ("odds 2x6", "'2►x6'"),
        ("odds dics", "did you mean 'dice'?"),
        ("roll 2d6 1", "+ or - must come between two numbers"),
        ("roll 1..3d6", "a range works only in odds"),
        ("odds 1..200d1000", "too large for exact odds: 200d1000"),
        ("odds 3..1d6", "runs backwards"),
        ('odds "2d6 | 2d6>7"', "cannot share a table"),
    ],
)
def test_bad_dice_get_one_plain_message(line, says):
    assert says in rulekeeper(line).complaint


def test_totals_below_zero_have_their_mean_and_their_chance_of_at_least():
    found = rulekeeper("odds dF-1 --json").json
    assert (found["mean"], found["at_least"]) == ("-1", {"-2": "1", "-1": "2/3", "0": "1/3"})


def test_a_comparison_has_no_mean():
    assert "mean" not in rulekeeper('odds "d6>4" --json').json


def test_any_number_may_be_a_range_but_not_one_in_the_purpose():
    found = rulekeeper('odds "1..2dF-0..1 >= -1..0 # rooms 1..3" --json').json
    assert [(axis["name"], axis["values"]) for axis in found["axes"]] == [("N", [1, 2]), ("M", [0, 1]), ("X", [-1, 0])]
    assert found["cases"][2]["terms"] == {"expression": "1dF-1 >= -1 # rooms 1..3"}


def test_many_totals_are_shown_in_bands():
    rows = [line.split() for line in rulekeeper("odds d1000").out.splitlines()[3:-2]]
    assert (len(rows), rows[0][:5], rows[-1][:5]) == (
        20,
        ["1", "to", "50", "5.0%", "100.0%"],
        ["951", "to", "1000", "5.0%", "5.0%"],
    )
    assert "Mean: 5005.00" in rulekeeper("odds 10d1000").out


def test_a_mean_below_zero_is_charted_within_its_scale(tmp_path):
    assert rulekeeper("odds 1..3d6-8 --chart", tmp_path / "chart.svg").status == 0
    assert ">-6<" in (tmp_path / "chart.svg").read_text("utf-8")
