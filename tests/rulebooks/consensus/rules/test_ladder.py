import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekeeper import BadInput, odds, resolve
from rulekeeper.engine.terms import Word
from rulekeeper.files.toml import parse_toml
from rulekeeper.rulebooks.consensus import RULEBOOK, Argument, Competition
from rulekeeper.rulebooks.consensus.rules.ladder import LADDER

OWN = (("very-likely", 80), ("even", 50))


def chance(test):
    return sum(chance for verdict, chance in odds(test).items() if verdict.succeeded)


def comes_back(kind, value):
    forms = (value, kind.write(value), json.loads(json.dumps(value)))
    return all(kind.read(form, "it") == value for form in forms)


@pytest.mark.parametrize(
    "typed",
    [
        "very likely 80, even 50",
        "Even: 50 %\r\nVery_Likely = 80%,",
        ["very-likely 80", "even 50"],
        parse_toml(b'[ladder]\neven = 50\n"Very likely" = "80%"')["ladder"],
    ],
)
def test_a_ladder_reads_the_same_however_it_is_written(typed):
    assert RULEBOOK.house_rules({"ladder": typed}) == {"ladder": OWN}


@pytest.mark.parametrize("typed", ["90/70/50/30/10", "90%, 70%, 50%, 30%, 10%", " 10 30 50 70 90"])
def test_five_chances_alone_keep_the_books_names(typed):
    named = "very strong 90, strong 70, average 50, weak 30, very weak 10"
    assert RULEBOOK.house_rules({"ladder": typed}) == RULEBOOK.house_rules({"ladder": named})


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("sure 100", "'sure' must be from 1 to 99, not '100'"),
        ("slim 0", "from 1 to 99"),
        ("likely", "a name and a percent chance"),
        ("likely 70 even 50", "comma"),
        ([70], "a name and a percent chance"),
        ({"likely": 0.7}, "whole number"),
        ("even 50, Even 40", "'even' twice"),
        ("always 85", "on every ladder"),
        ({"a, b": 50}, "cannot name a rung"),
        ({"\x1b[2J": 50}, "cannot name a rung"),
        ({"-": 50}, "cannot name a rung"),
        ({"x" * 81: 50}, "the limit is 80"),
        ({f"r{n}": 50 for n in range(21)}, "the limit is 20"),
        ("", "too few"),
        (7, "must be a list"),
    ],
)
def test_a_faulty_ladder_is_refused_with_its_cause(typed, complaint):
    with pytest.raises(BadInput, match=complaint):
        RULEBOOK.house_rules({"ladder": typed})


@pytest.mark.parametrize("percent", [1, 10, 15, 62, 85, 90, 99])
def test_a_rung_is_its_own_percent_on_d100(percent):
    assert chance(Argument("fair", "d100", ladder={"fair": percent})) == Fraction(percent, 100)


@pytest.mark.parametrize(
    ("percent", "rolls", "result"),
    [
        (90, "90", "yes"),
        (90, "91, 100", "no-and"),
        (10, "11", "no"),
        (10, "10, 86", "yes-but"),
        (10, "1, 15", "yes-and"),
    ],
)
def test_only_a_best_face_that_succeeds_or_a_worst_that_fails_brings_a_second_roll(percent, rolls, result):
    assert resolve(Argument("fair", "d100", ladder={"fair": percent}), rolls=rolls).result == result


@pytest.mark.parametrize(("percent", "faces"), [(1, 1), (24, 1), (25, 2), (41, 2), (42, 3), (75, 4), (76, 5), (99, 5)])
def test_six_sided_dice_take_the_nearest_sixth_and_a_tie_goes_towards_even(percent, faces):
    assert chance(Argument("fair", ladder={"fair": percent})) == Fraction(faces, 6)


def test_the_strength_term_follows_the_ladder_and_keeps_always_and_never():
    offered = Word(("always", "very-likely", "even", "never"))
    assert Argument.terms()["strength"].kind.under({"ladder": OWN}) == offered
    assert Competition.terms()["strengths"].kind.under({"ladder": OWN}).each == offered


def test_the_books_strengths_are_not_on_another_ladder():
    with pytest.raises(BadInput, match="choose always, very-likely, even or never"):
        Argument.build({"strength": "strong"}, {"ladder": OWN})


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(max_size=12) | st.text("a1 -%é\n", max_size=6), st.integers(1, 99))
def test_any_rung_that_is_taken_comes_back_from_text_and_json(name, percent):
    try:
        ladder = LADDER.kind.read({name: percent}, "ladder")
    except BadInput:
        return
    assert comes_back(LADDER.kind, ladder)


@pytest.mark.parametrize("test_class", RULEBOOK.tests)
def test_every_term_and_switch_comes_back_from_text_and_json(test_class):
    for test in (test_class(**terms) for terms in test_class.examples):
        assert all(comes_back(term.kind, test.given[name]) for name, term in test.terms().items())
        assert all(comes_back(switch.kind, test.rulings[switch.name]) for switch in test.switches())
