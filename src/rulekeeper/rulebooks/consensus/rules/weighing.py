"""Weighing an argument by its reasons for and against, as professional matrix games do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from rulekeeper.authoring import D6, Answer, Done, Face, Number, Origin, Roll, State, Step, Switch, Term, Test, faces
from rulekeeper.authoring.words import counted

from .verdict import PLAIN, Verdict

REASON_LIMIT = 200

_REASONS = Number(0, REASON_LIMIT)
MODIFIER = Number(-1000, 1000)
WEIGH_TARGET = Switch("weigh_target", Number(2, 20), 7, "The total that a weighed argument must reach.", Origin.CUSTOM)
# Ruling: these stand whatever the reasons.
_NATURALS = {2: Verdict.NO, 12: Verdict.YES}


@dataclass(frozen=True)
class Weighing(Test[Verdict]):
    """Judge an argument by its reasons.

    Roll two d6, add 1 for each strong reason for and take 1 for each against, and add any modifier. It succeeds if that
    reaches the target, which is usually 7. A natural 2 always fails, and a natural 12 always succeeds.
    """

    name = "weigh"
    title = "Weighed argument"
    examples = ({"pros": 3, "cons": 1}, {"modifier": -2}, {}, {"cons": 9}, {"pros": 9})

    pros: Annotated[int, Term(_REASONS, "How many strong reasons there are for it.")] = 0
    cons: Annotated[int, Term(_REASONS, "How many strong reasons there are against it.")] = 0
    modifier: Annotated[int, Term(MODIFIER, "What else is added to the dice.")] = 0
    weigh_target: Annotated[int, WEIGH_TARGET] = field(default=WEIGH_TARGET.default, kw_only=True)

    @property
    def bonus(self) -> int:
        """All that is added to the dice."""
        return self.pros - self.cons + self.modifier

    @property
    def needs(self) -> int:
        """What the two dice must come to."""
        return max(3, min(self.weigh_target - self.bonus, 12))

    def total(self, dice: Sequence[Face]) -> int:
        return _natural(dice) + self.bonus

    def margin(self, dice: Sequence[Face]) -> int:
        """How far the total comes above the target, or below it."""
        return self.total(dice) - self.weigh_target

    def start(self) -> State[Verdict]:
        return _Rolling(self)

    def results(self) -> Sequence[Verdict]:
        return PLAIN

    def describe(self) -> str:
        modifier = f", modifier {self.modifier:+}" if self.modifier else ""
        return f"{counted(self.pros, 'reason')} for, {self.cons} against{modifier}"

    def explain(self, result: Verdict, answers: Sequence[Answer]) -> Sequence[str]:
        dice = faces(answers)
        margin, natural = self.margin(dice), _natural(dice)
        story = [f"Rolled {dice[0]} + {dice[1]}. With {self.describe()}, that makes {self.total(dice)}."]
        against = f"It needs {self.weigh_target}, so the margin is {f'{margin:+}' if margin else 0}"
        if result.succeeded == (margin >= 0):
            return [*story, f"{against}: {result.meaning}."]
        always = "succeeds" if result.succeeded else "fails"
        return [*story, f"{against}.", f"But a natural {natural} always {always}: {result.meaning}."]


def _natural(dice: Sequence[Face]) -> int:
    return sum(map(int, dice))


@dataclass(frozen=True, slots=True)
class _Rolling:
    test: Weighing = field(compare=False)
    first: int | None = None

    def step(self) -> Step[Verdict]:
        needs = f"two dice, which need {self.test.needs} or more"
        return Roll(D6, self.after, needs if self.first is None else f"the second die, to add to the {self.first}")

    def after(self, face: int) -> State[Verdict]:
        if self.first is None:
            return _Rolling(self.test, face)
        dice = (self.first, face)
        return Done(_NATURALS.get(_natural(dice), Verdict.plain(self.test.margin(dice) >= 0)))
