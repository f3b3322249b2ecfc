from fractions import Fraction
from itertools import combinations_with_replacement

import icepool
import pytest

from rulekeeper import BadInput, odds, resolve
from rulekeeper.engine.errors import TooLarge
from rulekeeper.rulebooks.consensus import Competition
from tests.support.strength_table import FACES, STRENGTHS, chances, one_roll

TEN_RUNGS = {f"rung-{percent}": percent for percent in (83, 79, 71, 67, 59, 53, 41, 37, 23, 17)}


def test_those_that_miss_drop_out_until_one_is_left():
    outcome = resolve(Competition(["strong", "average", "weak"]), rolls="A, N, 5, 2, A")
    assert outcome.result == 3
    assert [answer.side for answer in outcome.answers] == [0, 1, 2, 0, 2]
    assert outcome.story == (
        "Argument 1 (strong) needs 3, 4, 5 or A, rolls A and succeeds.",
        "Argument 2 (average) needs 4, 5 or A, rolls N and misses.",
        "Argument 3 (weak) needs 5 or A, rolls 5 and succeeds.",
        "Still in: arguments 1 and 3 roll again.",
        "Argument 1 (strong) needs 3, 4, 5 or A, rolls 2 and misses.",
        "Argument 3 (weak) needs 5 or A, rolls A and succeeds.",
        "Only argument 3 (weak) is left: it happens.",
    )


def test_the_last_to_roll_must_roll_though_all_before_it_missed():
    with pytest.raises(BadInput, match=r"argument 2 \(weak\) needs 5 or A"):
        resolve(Competition(["strong", "weak"]), rolls="2")


def test_when_all_miss_only_those_same_ones_roll_again():
    outcome = resolve(Competition(["average"] * 3), rolls="2 4 4, 2 2, 4 2")
    assert outcome.result == 2
    assert "All missed: arguments 2 and 3 roll again." in outcome.story


def test_a_house_rule_lets_nothing_happen_when_all_miss():
    outcome = resolve(Competition(["strong", "weak"], all_miss="nothing"), rolls="A A, 2 2")
    assert (outcome.result, outcome.story[-1]) == ("none", "No argument is left, so none happens.")


def test_a_never_argument_drops_out_before_anyone_rolls():
    outcome = resolve(Competition(["never", "strong", "weak"]), rolls="2 5")
    assert (outcome.result, [answer.side for answer in outcome.answers]) == (3, [1, 2])


def test_an_always_argument_wins_before_anyone_rolls():
    assert resolve(Competition(["strong", "always", "never"]), rolls=[]).result == 2


def test_two_always_arguments_must_be_rated_again():
    with pytest.raises(BadInput, match=r"arguments 1 and 3 are each rated always.*rate them again"):
        Competition(["always", "weak", "always"])


@pytest.mark.parametrize(("roll", "result"), [("A", 2), ("N", "none")])
def test_an_argument_with_no_rival_rolls_just_once(roll, result):
    assert resolve(Competition(["never", "weak"]), rolls=roll).result == result


def test_with_none_left_none_happens():
    assert resolve(Competition(["never", "never"]), rolls=[]).result == "none"


def test_half_of_a_two_word_strength_gets_the_whole_words():
    with pytest.raises(BadInput, match="did you mean 'very-strong' or 'very-weak'"):
        Competition(["very", "strong", "weak"])


def test_each_argument_is_a_side():
    assert Competition("strong, weak, never").sides == 3


def test_twenty_arguments_are_the_limit():
    with pytest.raises(BadInput, match="the limit is 20"):
        Competition(["weak"] * 21)


def test_past_ten_arguments_six_strengths_may_be_played_but_have_no_exact_odds():
    test = Competition((list(TEN_RUNGS)[:6] * 2)[:11], "d100", ladder=TEN_RUNGS)
    assert resolve(test, seed=1).result in range(1, 12)
    with pytest.raises(TooLarge, match="past 10 arguments the limit is 5 different strengths"):
        odds(test)


@pytest.mark.parametrize(
    "test",
    [
        Competition(STRENGTHS * 4, "d100"),
        Competition([*STRENGTHS * 3, "never"], all_miss="nothing"),
        Competition(list(TEN_RUNGS), "d100", ladder=TEN_RUNGS),
    ],
)
def test_odds_at_the_limits_are_heavy_sum_to_one_and_favour_the_stronger(test):
    winning = odds(test)
    assert test.heavy
    assert sum(winning.values()) == 1
    assert winning[1] > winning[2] > winning[3] > winning[4] > winning[5]


def test_twenty_equal_arguments_are_light_and_share_the_odds():
    test = Competition(["weak"] * 20, "d100")
    assert not test.heavy
    assert odds(test) == dict.fromkeys(range(1, 21), Fraction(1, 20))


def by_icepool(rolls, all_miss):
    def after(*hits):
        through = {place: roll for (place, roll), hit in zip(rolls.items(), hits, strict=True) if hit}
        if len(through) == len(rolls) or (not through and all_miss == "again"):
            return icepool.Reroll
        return by_icepool(through, all_miss) if len(through) > 1 else next(iter(through), 0)

    return icepool.map(after, *rolls.values(), star=False)


@pytest.mark.parametrize("all_miss", ["again", "nothing"])
@pytest.mark.parametrize("die", FACES)
def test_odds_equal_icepools(die, all_miss):
    pairs, triples = (combinations_with_replacement(STRENGTHS, size) for size in (2, 3))
    for strengths in (*pairs, *triples, STRENGTHS):
        rolls = {place: one_roll(die, strength) for place, strength in enumerate(strengths, 1)}
        assert odds(Competition(strengths, die, all_miss=all_miss)) == chances(by_icepool(rolls, all_miss)), strengths
