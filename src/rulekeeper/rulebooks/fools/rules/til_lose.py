"""Throw 'til you Lose: count successes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import Annotated

from rulekeeper.authoring import CHOP, Answer, Done, Roll, State, Step, Switch, Term, Test, Word, faces
from rulekeeper.authoring.words import counted

from .chops import OVERCOME, POOL, TIES, counts_as, number_of, tally, to_overcome, wins_in_words

OVERCOME_DEGREE = Switch(
    "overcome_degree", OVERCOME, "reach", "Whether the test stops on the loss that reaches the degree, or on the next."
)
DEGREE_ABOVE_TEN = Switch(
    "degree_above_ten",
    Word(("extend", "cap")),
    "extend",
    "Whether a pool above 10 gains a degree for each three, or stays at degree 3.",
)
_TOP_DEGREE_IN_THE_BOOK = 3


@dataclass(frozen=True)
class ThrowTilYouLose(Test[int]):
    """Count successes, for damage and true magic.

    Chop until your losses overcome the degree (1 for a pool of up to 4, 2 up to 7, 3 up to 10) or the pool is used
    up. Each win is a success, and by the book a tie only spends a chop.
    """

    name = "til-lose"
    title = "Throw 'til you Lose"
    counts = "successes"
    examples = ({"pool": 6}, {"pool": 0}, {"pool": 3}, {"pool": 12})

    pool: Annotated[int, Term(POOL, "How many chops: a damage rating, or Arete.")]
    overcome_degree: Annotated[str, OVERCOME_DEGREE] = field(default=OVERCOME_DEGREE.default, kw_only=True)
    degree_above_ten: Annotated[str, DEGREE_ABOVE_TEN] = field(default=DEGREE_ABOVE_TEN.default, kw_only=True)
    ties: Annotated[str, TIES] = field(default=TIES.default, kw_only=True)

    @property
    def degree(self) -> int:
        degree = max(1, (self.pool + 1) // 3)
        return min(degree, _TOP_DEGREE_IN_THE_BOOK) if self.degree_above_ten == "cap" else degree

    @property
    def last_loss(self) -> int:
        """The loss on which the test stops."""
        return to_overcome(self.degree, self.overcome_degree)

    def start(self) -> State[int]:
        return _Counting(self)

    def results(self) -> Sequence[int]:
        return range(self.pool + 1)

    def describe(self) -> str:
        return f"pool {self.pool}, degree {self.degree}"

    def label(self, result: int) -> str:
        return counted(result, "success", "successes")

    def explain(self, result: int, answers: Sequence[Answer]) -> Sequence[str]:
        if not (chops := faces(answers)):
            return ["A pool of 0 has no chop to throw."]
        losses = number_of("loss", chops, self.ties)
        overcome = f"{counted(losses, 'loss', 'losses')} overcame degree {self.degree}"
        return [
            tally(chops, self.ties),
            f"{overcome if losses == self.last_loss else 'The pool ran out'}, with {wins_in_words(result)}.",
        ]

    def closed_form(self) -> Mapping[int, Fraction]:
        """For each number of wins, count the ways that the whole pool may fall, as if a stop did not end it.

        Either the last loss comes after exactly those wins, whatever ties lie between, or it never comes.
        """
        if self.ties != "neither":
            return {wins: self._chance_with_no_ties(wins) for wins in self.results()}
        pool, spare = self.pool, self.last_loss - 1
        # Each list is indexed by n. Building it from its previous item is several times quicker than `comb`.
        picks = [*accumulate(range(pool), lambda ways, n: ways * (pool - n) // (n + 1), initial=1)]
        # The orders of n wins and the spare losses.
        orders = [*accumulate(range(1, pool + 1), lambda ways, n: ways * (n + spare) // n, initial=1)]
        # The ways for n or more chops not to be ties, once the first n of those are fixed.
        untied = [*accumulate(reversed(picks), lambda more, ways: ways + 2 * more)][::-1] + [0] * self.last_loss
        # The ways for n ties and losses to hold no more than the spare losses.
        unstopped = [*accumulate(([0] * spare + orders)[:pool], lambda ways, stopped: 2 * ways - stopped, initial=1)]
        total = 3**pool
        return {
            wins: Fraction(orders[wins] * untied[wins + spare + 1] + picks[wins] * unstopped[pool - wins], total)
            for wins in self.results()
        }

    def _chance_with_no_ties(self, wins: int) -> Fraction:
        """Either the last loss comes straight after these wins and the other losses, or the pool is used up first."""
        win = Fraction(number_of("win", CHOP.faces, self.ties), len(CHOP.faces))
        losses = min(self.last_loss, self.pool - wins)
        return comb(wins + losses - (losses == self.last_loss), wins) * win**wins * (1 - win) ** losses


@dataclass(frozen=True, slots=True)
class _Counting:
    test: ThrowTilYouLose = field(compare=False)
    thrown: int = 0
    wins: int = 0
    losses: int = 0

    def step(self) -> Step[int]:
        if self.losses == self.test.last_loss or self.thrown == self.test.pool:
            return Done(self.wins)
        return Roll(CHOP, self.after, f"chop {self.thrown + 1} of {self.test.pool}")

    def after(self, chop: str) -> State[int]:
        counts = counts_as(chop, self.test.ties)
        return _Counting(self.test, self.thrown + 1, self.wins + (counts == "win"), self.losses + (counts == "loss"))
