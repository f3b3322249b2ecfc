"""Polling the table on an argument's chance, as professional matrix games do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from rulekeeper.authoring import D100, Answer, Done, Many, Number, Roll, State, Step, Term, Test
from rulekeeper.authoring.words import counted

from .verdict import PLAIN, Verdict

VOTE = Number(0, 100, "%")
USUAL_CARDS = (10, 30, 50, 70, 90)

_VOTE_LIMIT = 500
_VOTES = Term(Many(VOTE, "a vote", 1, _VOTE_LIMIT), "The chance that each voter gives it, 0 to 100.", positional=True)
_MOST_VOTES_LISTED = 12


@dataclass(frozen=True)
class Poll(Test[Verdict]):
    """Judge an argument by a vote.

    Each voter gives it a chance from 0 to 100, in secret. It succeeds on a d100 at or under the median.
    """

    name = "poll"
    title = "Polled argument"
    examples = ({"votes": (30, 50, 70)}, {"votes": (10, 30, 55, 90)}, {"votes": (0,)}, {"votes": (100, 100)})

    votes: Annotated[Sequence[int], _VOTES]

    @cached_property
    def median(self) -> int:
        """Ruling: an even count takes the mean of the middle two, rounded down."""
        votes, middle = sorted(self.votes), len(self.votes) // 2
        return (votes[middle] + votes[-1 - middle]) // 2

    def start(self) -> State[Verdict]:
        return _AgainstTheMedian(self)

    def results(self) -> Sequence[Verdict]:
        return PLAIN

    def describe(self) -> str:
        return f"{counted(len(self.votes), 'vote')}, median {self.median}"

    def explain(self, result: Verdict, answers: Sequence[Answer]) -> Sequence[str]:
        votes = sorted(self.votes)
        spread = ", ".join(map(str, votes)) if len(votes) <= _MOST_VOTES_LISTED else f"from {votes[0]} to {votes[-1]}"
        how = "" if len(votes) % 2 else ", the mean of the middle two rounded down"
        return [
            f"{counted(len(votes), 'vote')}: {spread}. The median is {self.median}{how}.",
            f"Rolled {answers[0].value}, {'at or under' if result.succeeded else 'over'} the median: {result.meaning}.",
        ]


@dataclass(frozen=True, slots=True)
class _AgainstTheMedian:
    test: Poll = field(compare=False)

    def step(self) -> Step[Verdict]:
        return Roll(D100, self.after, f"the poll needs {self.test.median} or less")

    def after(self, face: int) -> State[Verdict]:
        return Done(Verdict.plain(face <= self.test.median))
