import pickle
from fractions import Fraction

import pytest

from rulekeeper import BadInput, odds
from rulekeeper.analysis.measures import headline, rows
from rulekeeper.analysis.survey import survey
from rulekeeper.rulebooks.consensus import Competition
from rulekeeper.rulebooks.fools import ThrowTilYouLose, ThrowTilYouWin
from rulekeeper.rulebooks.syscards import Challenge, RateThrow
from tests.support.coins import Toss


def at(found):
    return [case.values for case in found.cases]


def test_each_case_has_the_odds_of_its_own_test():
    found = survey(ThrowTilYouWin, {"pool": "5 .. 6", "difficulty": "1..2"}, compare=["At Half=press,Safe"])
    assert at(found) == [(pool, hard, half) for pool in (5, 6) for hard in (1, 2) for half in ("press", "safe")]
    for case in found.cases:
        pool, difficulty, at_half = case.values
        assert case.odds == odds(ThrowTilYouWin(pool, difficulty, at_half=at_half))


def test_a_range_may_take_steps_carry_its_unit_and_be_one_item_of_a_list():
    assert at(survey(RateThrow, {"rate": "10%..35%..10"})) == [(10,), (20,), (30,)]
    found = survey(Challenge, {"efficiencies": "5, -1..0"})
    assert [case.test.efficiencies for case in found.cases] == [(5, -1), (5, 0)]
    assert found.fixed == "efficiencies 5, #2"


def test_a_comparison_takes_the_place_of_the_rule_in_force_and_the_others_stay():
    rules = {"overcome_degree": "exceed", "degree_above_ten": "cap"}
    found = survey(ThrowTilYouLose, {"pool": "1..2"}, rules, ["overcome_degree=reach,exceed"])
    assert [case.test.overcome_degree for case in found.cases] == ["reach", "exceed"] * 2
    assert found.fixed == "degree_above_ten = cap"


def test_the_values_tell_a_term_from_a_switch_of_the_same_name():
    found = survey(RateThrow, {"rate": "60"}, compare=["efficiency=0,10", "efficiency=none,all"])
    assert [case.odds["success"] * 100 for case in found.cases] == [41, 41, 41, 51]


def test_lists_are_compared_between_bars_and_a_label_that_varies_is_made_plain():
    found = survey(Competition, {"die": "d6"}, compare=["strengths=strong,weak|weak,weak"])
    assert [case.odds[1] for case in found.cases] == [Fraction(4, 5), Fraction(1, 2)]
    assert found.results == {1: "#1", 2: "argument 2 (weak)"}


def test_a_count_has_a_mean_and_at_least_chances():
    found = survey(Toss, {"coins": "1..2"})
    assert [(measure.label, measure.written) for measure in headline(found)] == [
        ("mean", ["0.50", "1.00"]),
        ("1+", ["50.0%", "75.0%"]),
        ("2+", ["0.0%", "25.0%"]),
    ]
    assert rows(found) == [
        ["coins", "mean", "0", "1", "2", "at least 0", "at least 1", "at least 2"],
        [1, 0.5, 0.5, 0.5, 0, 1, 0.5, 0],
        [2, 1, 0.25, 0.5, 0.25, 1, 0.75, 0.25],
    ]
    assert rows(survey(Toss, {"coins": "1"})) == [["result", "chance", "at least"], [0, 0.5, 1], [1, 0.5, 0.5]]


def test_a_survey_can_cross_to_another_process_however_long_its_fractions():
    strengths = "very-strong, strong, average, weak, very-weak, " * 4
    found = survey(pickle.loads(pickle.dumps(Competition)), {"strengths": strengths}, compare=["die=d6,d100"])
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("terms", "compare", "says"),
    [
        ({"pool": "9..2"}, [], r"write 2\.\.9"),
        ({"pool": "1.."}, [], "a range is written as"),
        ({"pool": "1...5"}, [], "a range is written as"),
        ({"pool": "1..5..0"}, [], "step must be from 1"),
        ({"pool": "1..201"}, [], "0 to 200"),
        ({"pool": "1..200", "difficulty": "1..6"}, [], "1,200 cases, and the limit is 1,000"),
        ({"pool": "1..3"}, ["pool=1,2"], "varied twice"),
        ({"pool": "3"}, ["at_half"], "name=one,other"),
        ({"pool": "3"}, ["at_half=quit,Quit"], "two different values"),
        ({"pool": "3"}, ["at_half=quit,pres"], "did you mean 'press'"),
        ({"pool": "3"}, ["overcome_dificulty=reach,exceed"], "did you mean 'overcome_difficulty'"),
    ],
)
def test_a_bad_question_is_refused_before_any_work(terms, compare, says):
    with pytest.raises(BadInput, match=says):
        survey(ThrowTilYouWin, terms, compare=compare, track=pytest.fail)
