import pytest
from icepool import d

from rulekeeper import BadInput, odds, resolve
from rulekeeper.rulebooks.consensus import Weighing
from tests.support.strength_table import chances


@pytest.mark.parametrize(("rolls", "result", "margin"), [("2 3", "yes", 0), ("2 2", "no", -1), ("6 4", "yes", 5)])
def test_the_dice_and_the_reasons_need_seven(rolls, result, margin):
    outcome = resolve(Weighing(pros=3, cons=1), rolls=rolls)
    assert (outcome.result, outcome.test.margin(outcome.rolls)) == (result, margin)


def test_a_natural_two_always_fails():
    assert resolve(Weighing(pros=9), rolls="1 1").story == (
        "Rolled 1 + 1. With 9 reasons for, 0 against, that makes 11.",
        "It needs 7, so the margin is +4.",
        "But a natural 2 always fails: it does not happen.",
    )


def test_a_natural_twelve_always_succeeds():
    assert resolve(Weighing(cons=9), rolls="6 6").result == "yes"


def test_reasons_cannot_be_fewer_than_none():
    with pytest.raises(BadInput, match="cons must be from 0"):
        Weighing(cons=-1)


@pytest.mark.parametrize("balance", range(-7, 8))
def test_odds_equal_icepools(balance):
    verdict = (2 @ d(6)).map(lambda dice: "yes" if dice == 12 or (dice > 2 and dice + balance >= 7) else "no")
    assert odds(Weighing(pros=7 + balance, cons=7)) == chances(verdict)
