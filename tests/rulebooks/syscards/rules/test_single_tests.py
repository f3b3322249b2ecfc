import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekeeper import BadInput, odds, resolve
from rulekeeper.engine.errors import TooLarge
from rulekeeper.engine.walk import walk
from rulekeeper.rulebooks.syscards import RULEBOOK, Challenge, DestinyCheck, RateThrow


@pytest.mark.parametrize(("throw", "result"), [(59, "failure"), (60, "success"), ("00+0", "success")])
def test_a_throw_at_or_above_the_rate_succeeds(throw, result):
    assert resolve(RateThrow("60%"), rolls=[throw]).result == result


def test_a_failure_is_by_the_rate_less_the_throw():
    assert resolve(RateThrow(60), rolls=[43]).story == ("Threw 43 against Rate 60: the Act fails by 17.",)


@pytest.mark.parametrize(("ruling", "chance"), [("challenges", 41), ("all", 51), ("none", 41)])
def test_efficiency_counts_against_a_rate_only_under_the_house_rule(ruling, chance):
    test = RateThrow.build({"rate": 60, "efficiency": 10}, {"efficiency": ruling})
    assert odds(test)["success"] == Fraction(chance, 100)
    assert test.rulings == {"efficiency": ruling}


@pytest.mark.parametrize(("ruling", "first"), [("challenges", 2), ("all", 2), ("none", 1)])
def test_efficiency_is_added_in_a_challenge_unless_it_is_ignored(ruling, first):
    assert resolve(Challenge([0, 20], efficiency_rule=ruling), rolls=[50, 40]).result == first


def test_only_those_who_tie_for_first_place_throw_again():
    outcome = resolve(Challenge([0, 0, 10, 0]), rolls=[70, 5, 60, 5, 1, 2])
    assert outcome.result == 3
    assert [answer.side for answer in outcome.answers] == [0, 1, 2, 3, 0, 2]
    assert "Sides 1 and 3 tie, and throw again." in outcome.story


@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.lists(st.sampled_from([-20, 0, 0, 3, 50, 99, 100, 150]), min_size=2, max_size=4))
def test_the_closed_form_of_a_challenge_equals_the_walk(efficiencies):
    test = Challenge(efficiencies)
    assert dict(odds(test)) == walk(test.start()).results


def test_a_challenge_takes_twenty_sides_and_its_exact_odds_eight():
    assert set(odds(Challenge([0] * 8)).values()) == {Fraction(1, 8)}
    assert resolve(Challenge([0] * 19 + [100]), seed=1).result == 20
    with pytest.raises(TooLarge, match="limit is 8"):
        odds(Challenge([0] * 9))
    with pytest.raises(BadInput, match="limit is 20"):
        Challenge([0] * 21)


@pytest.mark.parametrize(
    ("condition", "hits"),
    [
        ("below 40", 39),
        ("Above 40%", 60),
        ("exactly 40", 1),
        ("at_least 40", 61),
        ("at-most-40", 40),
        ("between 40 and 60", 21),
        ("between-40-and-60", 21),
        ("40% – 60%", 21),
        ("<= 40", 40),
        *((typed, 40) for typed in ("40 or less", "40% or under", "up to 40", "≤ 40", "01-40", "1 to 40")),
        *((typed, 39) for typed in ("under 40", "Less than 40")),
        *((typed, 61) for typed in ("40+", "40 or more", "40 and up", "40-00", "over 39")),
        ("exactly 00", 1),
        ("below 11, above 90", 20),
        ("below 0", 0),
        ("at least 0", 100),
    ],
)
def test_below_and_above_leave_the_number_out_and_between_takes_both_ends_in(condition, hits):
    assert odds(DestinyCheck(condition))["hit"] == Fraction(hits, 100)


def test_several_ranges_give_their_consequence_or_a_miss():
    test = DestinyCheck(["1-30: asleep, snoring", "above 80: Alert", "50: Alert"])
    assert {result: chance * 100 for result, chance in odds(test).items()} == {
        "asleep, snoring": 30,
        "Alert": 21,
        "miss": 49,
    }


@pytest.mark.parametrize(
    ("conditions", "says"),
    [
        (["1-30: a", "at least 30: b"], "overlap"),
        (["60-40"], "backwards"),
        (["below 101"], "0 to 100"),
        (["below -1"], "0 to 100"),
        (["1-5: Miss"], "may not be named 'miss'"),
        (["belwo 40"], "did you mean 'below'"),
        (["1-5:"], "name a consequence"),
        (["1-5: a; b"], "semicolon"),
        *(([typed], "write it as") for typed in ("soon", "40 or so", "below 40+", "1-30 asleep, 31-60 drowsy")),
        *(([typed], "write 'at most 40' or 'exactly 40'") for typed in ("40%", "40", "40%: rain")),
        (["51-0"], "write 51-100"),
        (["00-49"], "00 is 100"),
    ],
)
def test_a_faulty_condition_is_refused_with_its_cause(conditions, says):
    with pytest.raises(BadInput, match=says):
        DestinyCheck(conditions)


@pytest.mark.parametrize("test", [kind(**terms) for kind in RULEBOOK.tests for terms in kind.examples], ids=str)
def test_each_term_reads_back_from_its_value_its_text_and_its_json(test):
    for name, term in test.terms().items():
        value = test.given[name]
        for form in (value, term.kind.write(value), json.loads(json.dumps(value))):
            assert term.kind.read(form, name) == value


@pytest.mark.parametrize(
    "typed",
    [
        *(f"1-30: asleep{gap}31-60: drowsy" for gap in (", ", ",", " ", " / ", ". ", "; ", "\n", " | ")),
        "30 or less = asleep, between 31 and 60 -> drowsy",
        "under 31: asleep, from 31 to 60: drowsy",
    ],
)
def test_ranges_are_parted_however_they_are_run_together(typed):
    assert {result: chance * 100 for result, chance in odds(DestinyCheck(typed)).items()} == {
        "asleep": 30,
        "drowsy": 30,
        "miss": 40,
    }


@pytest.mark.parametrize("consequence", ["2 eggs, 3 hens", "wakes, 6:30 at best", "room 12: dark", "lose 1-3 days"])
def test_a_consequence_keeps_its_own_commas_and_numbers(consequence):
    assert DestinyCheck(f"1-30: {consequence}").results() == [consequence, "miss"]


def test_a_throw_that_meets_its_rate_promises_no_more_since_the_act_may_be_too_weak():
    assert resolve(RateThrow(60), rolls=[60]).story == ("Threw 60 against Rate 60: the Act meets its Rate.",)
