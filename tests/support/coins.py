"""A fourth rulebook, as small as one can be."""

from dataclasses import dataclass
from typing import Annotated

from rulekeeper.engine.dice import Die
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.steps import Done, Roll
from rulekeeper.engine.terms import Number, Term
from rulekeeper.engine.test import Test

COIN = Die("coin", "a coin", ("heads", "tails"))


@dataclass(frozen=True)
class Toss(Test[int]):
    """Count the heads."""

    name = "toss"
    title = "Toss"
    counts = "heads"
    examples = ({"coins": 3},)

    coins: Annotated[int, Term(Number(1, 10), "How many coins.", positional=True)]

    def start(self):
        return Tossing(self.coins)

    def results(self):
        return range(self.coins + 1)

    def explain(self, result, answers):
        return [f"{result} of {len(answers)} came up heads."]


@dataclass(frozen=True)
class Tossing:
    left: int
    heads: int = 0

    def step(self):
        if not self.left:
            return Done(self.heads)
        return Roll(COIN, lambda face: Tossing(self.left - 1, self.heads + (face == "heads")))


RULEBOOK = Rulebook(name="coins", title="Coins", blurb="Heads or tails.", credit="Traditional.", tests=(Toss,))
