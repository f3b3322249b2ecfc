from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

import pytest

from rulekeeper.analysis.fairness import UNUSUAL, Conclusion, judge
from rulekeeper.analysis.luck import bands, two_tails
from rulekeeper.engine.answers import Source
from rulekeeper.engine.dice import CHOP, D6, D100, PIECEPACK, Die


def thrown(random, die, throws, weight=lambda face: 1):
    return Counter(random.choices(die.faces, [weight(face) for face in die.faces], k=throws))


def alone(die, faces, source=Source.TYPED):
    return judge({(die, source): {"Ann": Counter(faces)}})


@pytest.mark.parametrize("share", [Fraction(1, 100), Fraction(1, 6), Fraction(1, 2)])
@pytest.mark.parametrize("throws", [1, 7, 60])
def test_the_tails_are_the_binomial_sums(throws, share):
    each = [comb(throws, count) * share**count * (1 - share) ** (throws - count) for count in range(throws + 1)]
    for seen in range(throws + 1):
        tail = sum(each[: seen + 1]) if seen < throws * share else sum(each[seen:])
        assert two_tails(seen, throws, float(share)) == pytest.approx(min(2 * tail, 1), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("dice", "seats", "throws", "tables"),
    [([D6], 1, 8, 1500), ([CHOP], 1, 300, 1500), ([D100], 1, 30, 500), ([CHOP, PIECEPACK, D6], 12, 40, 300)],
)
def test_fair_dice_are_seldom_accused(dice, seats, throws, tables):
    random = Random(1)

    def verdict():
        by_die = {die: {str(seat): thrown(random, die, throws) for seat in range(seats)} for die in dice}
        return judge({(die, Source.DRAWN): by_seat for die, by_seat in by_die.items()}).verdict

    assert [verdict() for _ in range(tables)].count(Conclusion.UNUSUAL) <= 1.5 * UNUSUAL * tables


@pytest.mark.parametrize(
    ("die", "throws", "weight", "named"),
    [
        (D6, 200, lambda face: 3 if face == 6 else 1, "6 came up"),
        (CHOP, 250, lambda face: 3 if face == "win" else 1, "win came up"),
        (D100, 300, lambda face: 3 if face > 50 else 1, "1–50 came up"),
        (D100, 300, lambda face: 15 if face == 100 else 1, "100 came up"),
        (D100, 300, lambda face: 4 if face % 10 == 7 else 1, "numbers ending in 7 came up"),
    ],
)
def test_one_loaded_die_among_fair_ones_is_caught_and_nobody_else_is_blamed(die, throws, weight, named):
    random = Random(2)
    caught = blamed = 0
    for _ in range(40):
        by_seat = {name: thrown(random, die, throws) for name in ("Bo", "Cy", "Di")}
        (report,) = judge({(die, Source.TYPED): {"Ann": thrown(random, die, throws, weight), **by_seat}}).dice
        caught += named in report.seats[0].words
        blamed += any(seat.verdict is Conclusion.UNUSUAL for seat in report.seats[1:])
    assert caught >= 38
    assert blamed <= 1


def test_a_lucky_run_is_too_few_to_tell_but_twenty_sixes_are_not():
    assert alone(D6, {6: 3}).verdict is Conclusion.TOO_FEW
    words = alone(D6, {6: 20}).dice[0].everyone.words
    assert words.startswith("Unusual: 6 came up 20 times in 20, against 3.3 expected.")
    assert "fewer than 1 table in 1,000,000" in words


def test_what_is_unusual_alone_is_ordinary_as_the_luckiest_of_two_hundred():
    lucky, even = Counter(win=20, tie=5, loss=5), Counter(win=10, tie=10, loss=10)
    assert alone(CHOP, lucky).verdict is Conclusion.UNUSUAL
    crowd = {"Ann": lucky, **{str(seat): even for seat in range(199)}}
    assert judge({(CHOP, Source.TYPED): crowd}).verdict is Conclusion.ORDINARY


def test_two_hands_are_play_and_not_dice():
    assert "it is play, not dice" in alone(CHOP, {"win": 30}, Source.HANDS).dice[0].everyone.words


def test_percentile_dice_are_shown_in_tens():
    assert [band.label for band in bands(D100)][::9] == ["1–10", "91–100"]


def test_a_face_that_a_die_has_twice_is_expected_twice_as_often():
    (report,) = alone(Die("average", "an average die", (2, 3, 3, 4, 4, 5)), {2: 100, 3: 200, 4: 200, 5: 100}).dice
    assert [count.about for count in report.everyone.counts] == ["100", "200", "200", "100"]
    assert report.everyone.verdict is Conclusion.ORDINARY


def test_a_table_with_no_throws_says_so():
    assert judge({}).words == "There are no throws to count."
