from dataclasses import dataclass
from fractions import Fraction

import pytest

from rulekeeper import BadInput, odds, resolve
from rulekeeper.engine.answers import Answer, Source
from rulekeeper.engine.dice import D6
from rulekeeper.engine.drivers import finish_with, replay
from rulekeeper.engine.errors import TooLarge
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Call, Choose, Done, Emit, Option, Roll
from rulekeeper.engine.walk import prospects, walk
from tests.support.coins import COIN, Toss, Tossing


@dataclass(frozen=True)
class Ruin:
    """A gambler who wins a coin on a 5 or 6 and otherwise loses one, until broke or holding five."""

    coins: int

    def step(self):
        if self.coins in (0, 5):
            return Done(self.coins)
        return Roll(D6, lambda face: Ruin(self.coins + (1 if face > 4 else -1)))


@dataclass(frozen=True)
class Doing:
    """A state that takes whatever step it is given, and merges with no other."""

    do: object

    def step(self):
        return self.do()


def tosses_then_a_die():
    def after(heads):
        return Doing(
            lambda: Emit((f"{heads} heads", "tossed"), Doing(lambda: Roll(D6, lambda face: Done(face <= heads))))
        )

    return Doing(lambda: Call(Toss(2), after))


@pytest.mark.parametrize("coins", [1, 2, 3, 4])
def test_loops_within_loops_come_out_as_the_gamblers_ruin_formula_says(coins):
    rich = Fraction(2**coins - 1, 2**5 - 1)
    assert walk(Ruin(coins)).results == {5: rich, 0: 1 - rich}


def test_a_re_roll_is_as_if_that_face_were_not_there():
    again = Doing(lambda: Roll(D6, lambda face: again if face == 6 else Done(face)))
    assert walk(again).results == dict.fromkeys(range(1, 6), Fraction(1, 5))


def test_a_called_test_is_one_weighted_roll_and_facts_have_their_chances():
    walked = walk(tosses_then_a_die())
    assert walked.results == {True: Fraction(1, 6), False: Fraction(5, 6)}
    assert walked.facts == {
        "0 heads": Fraction(1, 4),
        "1 heads": Fraction(1, 2),
        "2 heads": Fraction(1, 4),
        "tossed": 1,
    }


def test_a_run_plays_the_called_test_and_collects_the_facts():
    run = Run(tosses_then_a_die())
    assert finish_with(run, "heads,heads,2") is True
    assert run.facts == ["2 heads", "tossed"]


def test_a_fact_inside_a_loop_is_a_fault_in_the_rule():
    again = Doing(lambda: Emit(("again",), toss))
    toss = Doing(lambda: Roll(COIN, lambda face: again if face == "heads" else Done(0)))
    with pytest.raises(ValueError, match="inside a loop"):
        walk(again)


def test_a_choice_takes_its_default_and_each_answer_has_its_prospects():
    choice = Choose("Toss?", {"no": Option("No", Done(0)), "yes": Option("Yes", Tossing(1))}, default="yes")
    even = {0: Fraction(1, 2), 1: Fraction(1, 2)}
    assert walk(Doing(lambda: choice)).results == even
    assert prospects(Toss(1), choice) == {"no": {0: 1}, "yes": even}


def test_equal_states_merge_and_too_many_are_refused():
    assert walk(Tossing(40), most_states=41 * 42 // 2).results[40] == Fraction(1, 2**40)
    with pytest.raises(TooLarge, match="860"):
        walk(Tossing(40), most_states=860)


def test_a_walk_may_be_deeper_than_pythons_stack():
    def countdown(left):
        return Doing(lambda: Emit((), countdown(left - 1))) if left else Done("over")

    assert walk(countdown(5000)).results == {"over": 1}


def test_an_impossible_result_has_chance_0():
    chances = odds(Toss(1))
    assert (chances[7], 7 in chances, list(chances)) == (0, False, [0, 1])


def test_recorded_answers_must_fit_and_finish_the_test():
    answers = resolve(Toss(2), rolls=["heads", "heads"]).answers
    assert replay(Toss(2), answers) == 2
    with pytest.raises(BadInput, match="do not finish"):
        replay(Toss(3), answers)
    with pytest.raises(BadInput, match="no use for '3'"):
        replay(Toss(2), [Answer(3, Source.TYPED, "d6")])


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"rolls": ["heads"]}, "after 1 roll, a coin is needed"),
        ({"rolls": "heads heads tails"}, "leaving 'tails'"),
        ({"rolls": "heads edge"}, "roll 2: 'edge'"),
        ({"rolls": [], "seed": 0}, "not both"),
    ],
)
def test_given_rolls_must_be_exactly_enough(given, says):
    with pytest.raises(BadInput, match=says):
        resolve(Toss(2), **given)
