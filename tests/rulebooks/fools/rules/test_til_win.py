from fractions import Fraction
from functools import cache

import pytest
from icepool import Die

from rulekeeper import BadInput, odds, resolve
from rulekeeper.engine.run import Run
from rulekeeper.engine.walk import prospects
from rulekeeper.rulebooks.fools import ThrowTilYouWin


def play(rolls, answer="press", **terms):
    """The outcome, and the questions that were asked on the way."""
    asked = []
    outcome = resolve(ThrowTilYouWin(**terms), rolls=rolls, choose=lambda step: asked.append(step.question) or answer)
    return outcome, asked


def test_the_difficulty_is_usually_one():
    assert play("t w", pool=6)[0].result == "success"


def test_wins_overcome_the_difficulty_on_reaching_it():
    assert play("w w", pool=6, difficulty=2)[0].result == "success"


def test_a_house_rule_makes_wins_exceed_the_difficulty():
    assert play("w w w", pool=6, difficulty=2, overcome_difficulty="exceed")[0].result == "success"
    assert play("w t", pool=2, overcome_difficulty="exceed")[0].result == "failure"


def test_the_choice_comes_once_at_half_the_pool_rounded_down():
    assert play("t l t l t l t", pool=7)[1] == ["3 chops, no win: quit now, or press on?"]


def test_quitting_is_a_failure_with_no_risk():
    outcome, _ = play("l l l", "quit", pool=6)
    assert outcome.result == "failure"
    assert outcome.story[-1] == "Half-way, with no win: quit, for a failure with no risk of a botch."


def test_a_whole_pool_with_no_win_is_a_botch():
    assert play("t l t l", pool=4)[0].result == "botch"


def test_one_win_averts_the_botch():
    assert play("l l l w", pool=4, difficulty=2)[0].result == "failure"


def test_wins_from_the_first_half_count_in_the_second():
    assert play("w l t w", pool=4, difficulty=2)[0].story == (
        "2 chops: win, loss.",
        "Half-way, with 1 win: pressed on.",
        "2 chops: tie, win.",
        "2 wins overcame difficulty 2.",
    )


def test_a_pool_of_one_meets_the_choice_before_any_chop():
    outcome, asked = play("", "quit", pool=1)
    assert (outcome.result, len(asked)) == ("failure", 1)


def test_success_on_the_last_chop_of_the_first_half_needs_no_choice():
    outcome, asked = play("l l w", pool=6)
    assert (outcome.result, asked) == ("success", [])


def test_the_test_runs_on_when_success_is_out_of_reach():
    with pytest.raises(BadInput, match="a chop is needed"):
        play("l l l", pool=4, difficulty=4)


@pytest.mark.parametrize("pool", [0, "2 - 5"])
def test_an_empty_pool_fails_with_no_chop_and_no_choice(pool):
    outcome, asked = play("", pool=pool)
    assert (outcome.result, asked) == ("failure", [])


def test_safe_presses_on_only_with_a_win_in_hand():
    assert play("l l", pool=4, difficulty=2, at_half="safe")[0].result == "failure"
    assert play("w l w", pool=4, difficulty=2, at_half="safe")[0].result == "success"


def test_the_choice_knows_the_odds_of_pressing_on():
    test = ThrowTilYouWin(6)
    run = Run(test.start())
    for chop in "tlt":
        run.throw(chop)
    assert prospects(test, run.step) == {
        "press": {"success": Fraction(19, 27), "botch": Fraction(8, 27)},
        "quit": {"failure": 1},
    }


@pytest.mark.parametrize("terms", [{"pool": 201}, {"pool": 5, "difficulty": 0}, {"pool": 5, "difficulty": 201}])
def test_a_term_past_its_limit_is_refused(terms):
    with pytest.raises(BadInput, match="to 200"):
        ThrowTilYouWin(**terms)


@cache
def wins_in(chops):
    return chops @ Die([1, 0, 0])


def by_icepool(pool, needed, policy):
    def second_half(wins):
        if wins >= needed:
            return "success"
        if not pool or policy == "quit" or (policy == "safe" and not wins):
            return "failure"
        total = wins + wins_in(pool - pool // 2)
        return total.map(lambda total: "success" if total >= needed else "failure" if total else "botch")

    verdicts = wins_in(pool // 2).map(second_half)
    return {verdict: verdicts.probability(verdict) for verdict in verdicts}


@pytest.mark.parametrize("overcome", ["reach", "exceed"])
@pytest.mark.parametrize("policy", ["ask", "press", "quit", "safe"])
def test_odds_equal_icepools(policy, overcome):
    for pool in range(11):
        for difficulty in range(1, pool + 2):
            test = ThrowTilYouWin(pool, difficulty, at_half=policy, overcome_difficulty=overcome)
            assert odds(test) == by_icepool(pool, difficulty + (overcome == "exceed"), policy), test


def test_a_house_rule_counts_a_tie_as_a_win():
    assert resolve(ThrowTilYouWin(4, 2, ties="win"), rolls="t,l,t").story == (
        "2 chops: tie, loss. A tie counts as a win.",
        "Half-way, with 1 win: pressed on.",
        "1 chop: tie. A tie counts as a win.",
        "2 wins overcame difficulty 2.",
    )
    assert odds(ThrowTilYouWin(4, 2, ties="loss")) == odds(ThrowTilYouWin(4, 2))
