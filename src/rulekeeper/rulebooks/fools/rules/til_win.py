"""Throw 'til you Win: pass or fail."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from rulekeeper.authoring import (
    CHOP,
    Answer,
    Choose,
    Done,
    Number,
    Option,
    Roll,
    State,
    Step,
    Switch,
    Term,
    Test,
    Word,
    faces,
)
from rulekeeper.authoring.words import counted

from .chops import OVERCOME, POOL, POOL_LIMIT, TIES, counts_as, number_of, tally, to_overcome, wins_in_words

OVERCOME_DIFFICULTY = Switch(
    "overcome_difficulty", OVERCOME, "reach", "Whether wins must reach the difficulty or exceed it."
)
_AT_HALF = Term(
    Word(("ask", "press", "quit", "safe")),
    "What to do at the half-way mark. Safe presses on only with a win in hand, and so never botches.",
)
_HEAVY_POOL = 30


class Verdict(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    BOTCH = "botch"


_SUCCESS = Done(Verdict.SUCCESS)


@dataclass(frozen=True)
class ThrowTilYouWin(Test[Verdict]):
    """Pass or fail, for skills and hedge magic.

    Chop until your wins overcome the difficulty. Half-way through the pool you may quit with a plain failure, or
    press on: use up the whole pool without a single win, and you botch.
    """

    name = "til-win"
    title = "Throw 'til you Win"
    examples = ({"pool": 6, "difficulty": 2}, {"pool": 1}, {"pool": 0}, {"pool": 5, "at_half": "safe"})

    pool: Annotated[int, Term(POOL, "How many chops: an attribute plus a skill.")]
    difficulty: Annotated[int, Term(Number(1, POOL_LIMIT), "The number that wins must overcome.")] = 1
    at_half: Annotated[str, _AT_HALF] = field(default="ask", kw_only=True)
    overcome_difficulty: Annotated[str, OVERCOME_DIFFICULTY] = field(default=OVERCOME_DIFFICULTY.default, kw_only=True)
    ties: Annotated[str, TIES] = field(default=TIES.default, kw_only=True)

    @property
    def half(self) -> int:
        return self.pool // 2

    @property
    def wins_needed(self) -> int:
        return to_overcome(self.difficulty, self.overcome_difficulty)

    @property
    def heavy(self) -> bool:
        return self.pool > _HEAVY_POOL

    def start(self) -> State[Verdict]:
        # Ruling: with no chop to throw there is nothing to botch.
        return _Chopping(self) if self.pool else Done(Verdict.FAILURE)

    def results(self) -> Sequence[Verdict]:
        return list(Verdict)

    def describe(self) -> str:
        policy = "" if self.at_half == "ask" else f", {self.at_half} at half-way"
        return f"pool {self.pool}, difficulty {self.difficulty}{policy}"

    def explain(self, result: Verdict, answers: Sequence[Answer]) -> Sequence[str]:
        if not self.pool:
            return ["A pool of 0 has no chop to throw, and fails."]
        chops = faces(answers)
        first, second = chops[: self.half], chops[self.half :]
        story = [tally(first, self.ties)] if first else []
        half_way = f"Half-way, with {wins_in_words(number_of('win', first, self.ties))}"
        if second:
            story += [f"{half_way}: pressed on.", tally(second, self.ties)]
        elif result is not Verdict.SUCCESS:
            return [*story, f"{half_way}: quit, for a failure with no risk of a botch."]
        wins = counted(number_of("win", chops, self.ties), "win")
        endings = {
            Verdict.SUCCESS: f"{wins} overcame difficulty {self.difficulty}.",
            Verdict.FAILURE: f"The pool ran out with {wins} of the {self.wins_needed} needed. Any win averts a botch.",
            Verdict.BOTCH: "The pool ran out without a single win: a botch.",
        }
        return [*story, endings[result]]


@dataclass(frozen=True, slots=True)
class _Chopping:
    test: ThrowTilYouWin = field(compare=False)
    thrown: int = 0
    wins: int = 0
    pressing: bool = False

    def step(self) -> Step[Verdict]:
        test = self.test
        if not self.pressing and self.thrown == test.half:
            return self.at_half_way()
        won, missed = self.after(self.wins + 1), self.after(self.wins)
        after = {"win": won, "tie": won if counts_as("tie", test.ties) == "win" else missed, "loss": missed}
        return Roll(CHOP, after.__getitem__, f"chop {self.thrown + 1} of {test.pool}")

    def after(self, wins: int) -> State[Verdict]:
        """One more chop has been thrown, and there are now this many wins."""
        if wins >= self.test.wins_needed:
            return _SUCCESS
        if self.thrown + 1 == self.test.pool:
            return Done(Verdict.FAILURE if wins else Verdict.BOTCH)
        return _Chopping(self.test, self.thrown + 1, wins, self.pressing)

    def at_half_way(self) -> Step[Verdict]:
        options: dict[str, Option[Verdict]] = {
            "press": Option("Press on", _Chopping(self.test, self.thrown, self.wins, pressing=True)),
            "quit": Option("Quit", Done(Verdict.FAILURE)),
        }
        match self.test.at_half:
            case "ask":
                so_far = f"{counted(self.thrown, 'chop')}, {wins_in_words(self.wins)}"
                return Choose(f"{so_far}: quit now, or press on?", options, default="press")
            case "safe":
                return options["press" if self.wins else "quit"].then.step()
            case answer:
                return options[answer].then.step()
