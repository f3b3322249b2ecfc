from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from icepool import Die

from rulekeeper import odds, resolve
from rulekeeper.engine.walk import Odds, walk
from rulekeeper.rulebooks.fools import ThrowTilYouLose

DEGREES = [1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5]


def test_the_degree_rises_with_the_pool():
    assert [ThrowTilYouLose(pool).degree for pool in range(15)] == DEGREES


def test_a_house_rule_caps_the_degree_at_three():
    assert [ThrowTilYouLose(pool, degree_above_ten="cap").degree for pool in (4, 10, 11, 200)] == [1, 3, 3, 3]


def test_it_stops_on_the_loss_that_reaches_the_degree():
    outcome = resolve(ThrowTilYouLose(5), rolls="w l t l")
    assert outcome.result == 1
    assert outcome.story == ("4 chops: win, loss, tie, loss.", "2 losses overcame degree 2, with 1 win.")


def test_a_house_rule_stops_it_on_the_next_loss():
    assert resolve(ThrowTilYouLose(4, overcome_degree="exceed"), rolls="l w l").result == 1


def test_a_tie_only_spends_a_chop():
    outcome = resolve(ThrowTilYouLose(3), rolls="t w t")
    assert (outcome.result, outcome.story[-1]) == (1, "The pool ran out, with 1 win.")


def test_a_house_rule_counts_a_tie_as_a_win_or_a_loss():
    assert resolve(ThrowTilYouLose(3, ties="win"), rolls="t,w,l").result == 2
    assert resolve(ThrowTilYouLose(3, ties="loss"), rolls="w,t").story == (
        "2 chops: win, tie. A tie counts as a loss.",
        "1 loss overcame degree 1, with 1 win.",
    )


@pytest.mark.parametrize("ties", ["win", "loss"])
@pytest.mark.parametrize("overcome", ["reach", "exceed"])
def test_the_closed_form_equals_the_walk_when_ties_count(ties, overcome):
    for pool in range(14):
        test = ThrowTilYouLose(pool, ties=ties, overcome_degree=overcome)
        assert odds(test) == Odds(walk(test.start()).results)


def test_there_is_no_botch():
    assert resolve(ThrowTilYouLose(3), rolls="l").result == 0


def test_a_pool_of_zero_gives_zero():
    assert resolve(ThrowTilYouLose(0), rolls=[]).result == 0


@pytest.mark.parametrize("above_ten", ["extend", "cap"])
@pytest.mark.parametrize("overcome", ["reach", "exceed"])
@pytest.mark.parametrize("pool", range(15))
def test_odds_equal_icepools(pool, overcome, above_ten):
    degree = min(DEGREES[pool], 3) if above_ten == "cap" else DEGREES[pool]

    def chop(wins, losses):
        stopped = losses > degree if overcome == "exceed" else losses >= degree
        return (wins, losses) if stopped else Die([(wins + 1, losses), (wins, losses), (wins, losses + 1)])

    wins = Die([(0, 0)]).map(chop, repeat=pool, star=True).marginals[0]
    test = ThrowTilYouLose(pool, overcome_degree=overcome, degree_above_ten=above_ten)
    assert odds(test) == {count: wins.probability(count) for count in wins}


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 30), st.sampled_from(["reach", "exceed"]), st.sampled_from(["extend", "cap"]))
@example(0, "exceed", "extend")
@example(1, "exceed", "extend")
def test_the_closed_form_equals_the_walk(pool, overcome, above_ten):
    test = ThrowTilYouLose(pool, overcome_degree=overcome, degree_above_ten=above_ten)
    assert Odds(test.closed_form()) == walk(test.start()).results


def test_the_largest_pool_has_exact_odds():
    chances = odds(ThrowTilYouLose(200))
    assert (sum(chances.values()), chances[200]) == (1, Fraction(1, 3**200))
