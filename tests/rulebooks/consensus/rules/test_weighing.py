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


def test_a_modifier_is_added_and_the_target_is_a_house_rule():
    outcome = resolve(Weighing(pros=2, cons=1, modifier=-2, weigh_target=8), rolls="4 5")
    assert outcome.test.needs == 9
    assert outcome.story == (
        "Rolled 4 + 5. With 2 reasons for, 1 against, modifier -2, that makes 8.",
        "It needs 8, so the margin is 0: it happens.",
    )


def test_naturals_stand_whatever_the_modifier_and_the_target():
    assert resolve(Weighing(modifier=20, weigh_target=2), rolls="1 1").result == "no"
    assert resolve(Weighing(modifier=-20, weigh_target=20), rolls="6 6").result == "yes"


def test_reasons_cannot_be_fewer_than_none():
    with pytest.raises(BadInput, match="cons must be from 0"):
        Weighing(cons=-1)


@pytest.mark.parametrize("balance", range(-7, 8))
def test_odds_equal_icepools(balance):
    verdict = (2 @ d(6)).map(lambda dice: "yes" if dice == 12 or (dice > 2 and dice + balance >= 7) else "no")
    assert odds(Weighing(pros=7 + balance, cons=7)) == chances(verdict)
