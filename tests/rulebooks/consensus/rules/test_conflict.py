from itertools import product

import icepool
import pytest

from rulekeeper import odds, resolve
from rulekeeper.rulebooks.consensus import Conflict
from tests.support.strength_table import FACES, STRENGTHS, chances, one_roll


def test_the_first_success_settles_it_with_no_second_roll():
    assert resolve(Conflict(["weak", "strong"]), rolls="A").result == 1


def test_when_all_miss_they_go_round_again():
    outcome = resolve(Conflict(["strong", "never", "weak"], "d6"), rolls="2, 2, 1, 6")
    assert outcome.result == 3
    assert [answer.side for answer in outcome.answers] == [0, 2, 0, 2]
    assert outcome.story[2:] == (
        "Side 3 (weak) needs 5 or more, rolls 2 and misses.",
        "Every side missed, so they go round again.",
        "Side 1 (strong) needs 3 or more, rolls 1 and misses.",
        "Side 2 is rated never, and misses with no roll.",
        "Side 3 (weak) needs 5 or more, rolls 6 and succeeds.",
        "The first success settles it: the fight ends as side 3 argued.",
    )


def test_a_house_rule_leaves_nothing_settled_when_all_miss():
    outcome = resolve(Conflict(["strong", "weak"], all_miss="nothing"), rolls="2, 2")
    assert (outcome.result, outcome.story[-1]) == ("none", "Every side missed, so nothing is settled.")


@pytest.mark.parametrize(("roll", "result"), [(5, 1), (4, 2)])
def test_an_always_side_waits_for_its_turn(roll, result):
    outcome = resolve(Conflict(["weak", "always", "always"]), rolls=[roll])
    assert outcome.result == result
    assert ("Side 2 is rated always, and succeeds with no roll." in outcome.story) == (result == 2)


def test_a_side_facing_only_never_goes_round_until_it_succeeds():
    assert odds(Conflict(["never", "very-weak"])) == {2: 1}


def test_with_only_never_sides_nothing_is_settled():
    outcome = resolve(Conflict(["never", "never"]), rolls=[])
    assert (outcome.result, len(outcome.story)) == ("none", 3)


@pytest.mark.parametrize("all_miss", ["again", "nothing"])
@pytest.mark.parametrize("die", FACES)
def test_odds_equal_icepools(die, all_miss):
    def first_success(*hits):
        return hits.index(True) + 1 if any(hits) else icepool.Reroll if all_miss == "again" else 0

    for strengths in (*product(STRENGTHS, repeat=2), STRENGTHS, STRENGTHS[::-1]):
        winner = icepool.map(first_success, *(one_roll(die, strength) for strength in strengths), star=False)
        assert odds(Conflict(strengths, die, all_miss=all_miss)) == chances(winner), strengths
