from fractions import Fraction
from random import Random

import pytest
from icepool import d

from rulekeeper import BadInput, odds, resolve
from rulekeeper.engine.walk import walk
from rulekeeper.rulebooks.dice import DiceRoll
from rulekeeper.rulebooks.dice.rules.story import thrown


def any_handful(random):
    def condition():
        return f"{random.choice(['', '>=', '>', '<=', '<', '='])}{random.randint(0, 4)}"

    size, explodes = random.randint(0, 4), random.random() < 0.2
    modifiers = [
        f"{random.choice(['kh', 'kl', 'dh', 'dl'])}{random.randint(1, 3)}",
        f"{random.choice(['ro', 'rr'])}{condition()}",
        f"cs{condition()}" + random.choice(["", f"df{condition()}"]),
    ]
    dice = f"{min(size, 2)}d{random.choice('12F')}!" if explodes else f"{size}d{random.choice('123456F')}"
    return dice + "".join(random.sample(modifiers, random.randint(0, 3)))


def any_rolls(count):
    random = Random(count)
    while count:
        parts = [any_handful(random), *random.sample([any_handful(random), "2"], random.randint(0, 2))]
        typed = "".join(random.choice("++-") + part for part in parts) + random.choice(["", "", ">=3", "<2", "=0"])
        if typed.count("!") < 2 and DiceRoll.terms()["expression"].kind.takes(typed):
            count -= 1
            yield DiceRoll(typed)


def test_the_fast_path_equals_walking_every_throw():
    for test in any_rolls(250):
        assert odds(test) == walk(test.start()).results, test
        assert set(odds(test)) <= set(test.results()), test


def test_the_dice_that_are_shown_add_up_to_the_result():
    for seed, test in enumerate(test for test in any_rolls(300) if not test.parsed.target):
        outcome = resolve(test, seed=seed)
        handfuls = thrown(test.parsed, outcome.answers)
        assert sum(each.score for each in handfuls) + test.parsed.bonus == outcome.result, test
        assert tuple(throw.face for each in handfuls for die in each.dice for throw in die.throws) == outcome.rolls


@pytest.mark.parametrize(
    ("expression", "die"),
    [
        ("30d6-2d20+3", lambda: 30 @ d(6) - 2 @ d(20) + 3),
        ("12d12kh5", lambda: d(12).highest(12, 5)),
        ("9d8dh2", lambda: d(8).lowest(9, 7)),
        ("4d6!kh2", lambda: d(6).explode(depth=10).highest(4, 2)),
        ("3d8ro<=2!", lambda: 3 @ d(8).reroll([1, 2], depth=1).explode(depth=10)),
        ("5d10rr1", lambda: 5 @ (d(9) + 1)),
        ("30d10cs>=7df1", lambda: 30 @ d(10).map(lambda face: (face >= 7) - (face == 1))),
    ],
)
def test_larger_odds_equal_icepools(expression, die):
    die = die()
    assert odds(DiceRoll(expression)) == {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


@pytest.mark.parametrize("expression", ["200d1000", "200d1000! >= 5", "200d100kh100", "+".join(["d100!"] * 99)])
def test_odds_that_are_too_large_are_refused_with_the_limit_and_the_dice_can_still_be_rolled(expression):
    test = DiceRoll(expression)
    with pytest.raises(BadInput, match="the limit is 5,000,000,000"):
        odds(test)
    assert test.heavy
    assert resolve(test, seed=1).result in test.results()


def test_a_table_has_time_for_the_odds_of_ordinary_rolls():
    assert not any(DiceRoll(each).heavy for each in ("d100", "8d6", "20d6", "4d6kh3", "2d20kl+5", "2d6!", "20d10cs>=7"))
