from fractions import Fraction

import pytest

from rulekeeper import BadInput, odds, resolve
from rulekeeper.rulebooks.consensus import Poll


@pytest.mark.parametrize(("roll", "result"), [(70, "yes"), (71, "no")])
def test_a_roll_at_or_under_the_median_succeeds(roll, result):
    assert resolve(Poll([90, 10, 70]), rolls=[roll]).result == result


def test_an_even_count_takes_the_mean_of_the_middle_two_rounded_down():
    assert resolve(Poll("90, 30%, 10, 55"), rolls=[43]).story == (
        "4 votes: 10, 30, 55, 90. The median is 42, the mean of the middle two rounded down.",
        "Rolled 43, over the median: it does not happen.",
    )


def test_a_large_poll_is_told_by_its_range():
    assert resolve(Poll(range(101)), rolls=[1]).story[0] == "101 votes: from 0 to 100. The median is 50."


def test_the_median_is_the_chance():
    assert [odds(Poll([vote]))["yes"] for vote in range(101)] == [Fraction(vote, 100) for vote in range(101)]


@pytest.mark.parametrize(("votes", "complaint"), [([50, 130], "0 to 100, not '130'"), ([], "too few votes")])
def test_bad_votes_are_refused(votes, complaint):
    with pytest.raises(BadInput, match=complaint):
        Poll(votes)
