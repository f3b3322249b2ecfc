import csv
import io
from decimal import Decimal
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from tests.support.command_line import rulekeeper


def cells(line, **settings):
    return [row.split() for row in rulekeeper(f"odds {line}", **settings).out.splitlines()]


def sheet(line, *more):
    return list(csv.reader(io.StringIO(rulekeeper(f"odds {line} --csv", *more).out.removeprefix("\ufeff"))))


def test_odds_are_a_table_with_bars():
    assert rulekeeper("odds syscards act --rate 51").out.splitlines()[2:] == [
        "result   chance",
        "success   50.0%  ███████████████",
        "failure   50.0%  ███████████████",
    ]


def test_a_count_has_its_mean_and_at_least():
    found = rulekeeper("odds fools til-lose --pool 2 --json").json
    assert found["odds"] == {"0": "5/9", "1": "1/3", "2": "1/9"}
    assert (found["mean"], found["at_least"]) == ("5/9", {"0": "1", "1": "4/9", "2": "1/9"})
    shown = cells("fools til-lose --pool 2")
    assert shown[4][:4] == ["1", "success", "33.3%", "44.4%"]
    assert shown[-1] == ["Mean:", "0.56", "successes."]


def test_a_winners_place_has_no_mean():
    assert "mean" not in rulekeeper("odds consensus compete strong weak --json").json


def test_the_long_tails_of_a_count_are_left_to_json():
    shown = rulekeeper("odds fools til-lose --pool 200").out
    assert len(shown.splitlines()) < 70
    assert "Counts not shown are each under 0.1%." in shown
    assert len(rulekeeper("odds fools til-lose --pool 200 --json").json["odds"]) == 201


def test_a_fraction_of_any_length_is_written_whole():
    strengths = "very-strong strong average weak very-weak " * 4
    found = rulekeeper(f"odds consensus compete {strengths} --die d100 --json").json["odds"]
    assert max(map(len, found.values())) > 10_000
    assert sum(Fraction(*(int(Decimal(part)) for part in each.split("/"))) for each in found.values()) == 1


def test_two_ranges_make_a_grid_for_each_result():
    shown = cells("fools til-win --pool 5..6 --difficulty 1..2")
    assert shown[2:6] == [
        ["Chance", "of", "success,", "with", "difficulty", "across"],
        ["pool", "1", "2"],
        ["5", "86.8%", "53.9%"],
        ["6", "91.2%", "64.9%"],
    ]


def test_two_rulings_stand_side_by_side_with_the_change():
    shown = cells("fools til-win --pool 6 --compare overcome_difficulty=reach,exceed")
    assert shown[3:] == [
        ["success", "91.2%", "64.9%", "-26.3"],
        ["failure", "0.0%", "26.3%", "+26.3"],
        ["botch", "8.8%", "8.8%", "same"],
    ]


def test_a_compared_term_need_not_be_given():
    found = rulekeeper("odds consensus argue --compare strength=always,never --json").json
    assert found["axes"] == [{"name": "strength", "values": ["always", "never"]}]
    assert [(case["at"], case["odds"]) for case in found["cases"]] == [
        (["always"], {"yes": "1"}),
        (["never"], {"no": "1"}),
    ]


@pytest.mark.parametrize("columns", [40, 80])
def test_a_wide_grid_goes_on_below_and_loses_no_figure(columns):
    shown = rulekeeper("odds syscards act --rate 50..51 --efficiency 1..30", env={"COLUMNS": str(columns)}).out
    assert shown.count("%") == 2 * 30 * 2
    assert max(len(row) for row in shown.splitlines() if "%" in row) <= columns


def test_csv_has_a_row_for_each_case():
    assert sheet("syscards act --rate 26..76..25") == [
        ["rate", "success", "failure"],
        ["26", "0.75", "0.25"],
        ["51", "0.5", "0.5"],
        ["76", "0.25", "0.75"],
    ]


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    assert sheet("syscards destiny", "1-25: =1+1")[1] == ["'=1+1", "0.25"]
    assert sheet("syscards challenge -5..-4 0")[1][0] == "-5"


def test_a_chart_is_saved_beside_the_usual_output(tmp_path):
    ran = rulekeeper("odds fools til-win --pool 1..4 --json --chart", tmp_path / "odds.svg")
    assert len(ran.json["cases"]) == 4
    assert ElementTree.parse(tmp_path / "odds.svg").getroot().tag == "{http://www.w3.org/2000/svg}svg"


def test_a_chart_never_takes_the_place_of_another_kind_of_file(tmp_path):
    (tmp_path / "rules.toml").write_text("kept")
    assert ".svg" in rulekeeper("odds fools til-win --pool 4 --chart", tmp_path / "rules.toml").complaint
    assert (tmp_path / "rules.toml").read_text() == "kept"


def test_a_chart_that_cannot_be_saved_says_so(tmp_path):
    assert "cannot be written" in rulekeeper("odds fools til-win --pool 4 --chart", tmp_path / "no/odds.svg").complaint


def test_one_format_at_a_time():
    assert "not both" in rulekeeper("odds fools til-win --pool 4 --csv --json").complaint


def test_slow_cases_show_their_progress_only_to_a_person():
    line = "odds fools til-win --pool 40..42 --json"
    assert "Working out the odds" in rulekeeper(line, terminal=True).err
    assert rulekeeper(line).err == ""


def test_a_range_may_be_written_with_a_dash_or_a_word_unless_it_could_be_a_sum():
    dotted = rulekeeper("odds fools til-win --pool 1..10 --difficulty 1..3").out
    assert rulekeeper("odds fools til-win --pool '1 to 10' --difficulty 1-3").out == dotted
    assert "write 1..10, or 1 - 10" in rulekeeper("odds fools til-win --pool 1-10").complaint
    assert rulekeeper("odds fools til-win --pool 10-1 --json").json["terms"]["pool"] == 9
