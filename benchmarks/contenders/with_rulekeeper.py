"""The benchmarks' odds from our public API, checking of the terms included."""

from rulekeeper import odds
from rulekeeper.rulebooks.consensus import Argument, Competition
from rulekeeper.rulebooks.consensus.rules.ladder import BOOK_LADDER
from rulekeeper.rulebooks.dice import DiceRoll
from rulekeeper.rulebooks.fools import ThrowTilYouLose, ThrowTilYouWin


def til_lose(pool):
    return odds(ThrowTilYouLose(pool))


def til_win(pool):
    return odds(ThrowTilYouWin(pool))


def argue(percent):
    strength = next(rung.strength for rung in BOOK_LADDER if rung.percent == percent)
    return odds(Argument(strength, die="d100"))


def compete(of_each):
    return odds(Competition([rung.strength for rung in BOOK_LADDER] * of_each, die="d6"))


def summed(dice):
    return odds(DiceRoll(f"{dice}d6"))


def kept(dice):
    return odds(DiceRoll(f"{dice}d20kh{dice // 2}"))


def successes(dice):
    return odds(DiceRoll(f"{dice}d10cs>=7df1"))


def exploding(dice):
    return odds(DiceRoll(f"{dice}d6!"))


chances = dict
