"""One argument, rolled against its strength."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from rulekeeper.engine.answers import Answer, faces
from rulekeeper.engine.dice import Face
from rulekeeper.engine.steps import Done, Roll, State, Step
from rulekeeper.engine.terms import Term
from rulekeeper.engine.test import Test
from rulekeeper.rulebooks.consensus.rules.ladder import ALWAYS, LADDER, NEVER, STRENGTH, Ladder, in_words
from rulekeeper.rulebooks.consensus.rules.scale import DEFAULT_DIE, DIE, Extreme, Scale, scale
from rulekeeper.rulebooks.consensus.rules.verdict import Verdict

_TWISTS = {
    (Extreme.BEST, Extreme.BEST): Verdict.YES_AND,
    (Extreme.BEST, Extreme.WORST): Verdict.YES_BUT,
    (Extreme.WORST, Extreme.BEST): Verdict.NO_BUT,
    (Extreme.WORST, Extreme.WORST): Verdict.NO_AND,
}


@dataclass(frozen=True)
class Argument(Test[Verdict]):
    """Roll for one argument: does it happen?

    The stronger the argument, the more faces succeed. After a best or a worst face, roll once more: another best or
    worst adds a twist (yes-and, yes-but, no-but, no-and), and the GM says what it means.
    """

    name = "argue"
    title = "Argument"
    examples = (
        {"strength": "strong"},
        {"strength": "very-weak", "die": "d6"},
        {"strength": "average", "die": "d100"},
        {"strength": "always"},
        {"strength": "never"},
    )

    strength: Annotated[str, Term(STRENGTH, "How strong the argument was rated.", positional=True)]
    die: Annotated[str, DIE] = DEFAULT_DIE
    ladder: Annotated[Ladder, LADDER] = field(default=LADDER.default, kw_only=True)

    @cached_property
    def scale(self) -> Scale:
        return scale(self.die, self.ladder)

    def start(self) -> State[Verdict]:
        return Done(Verdict.plain(self.strength == ALWAYS)) if self.strength in (ALWAYS, NEVER) else _FirstRoll(self)

    def results(self) -> Sequence[Verdict]:
        return list(Verdict)

    def describe(self) -> str:
        return in_words(self.strength) + ("" if self.strength in (ALWAYS, NEVER) else f", on {self.die}")

    def explain(self, result: Verdict, answers: Sequence[Answer]) -> Sequence[str]:
        if not (rolls := faces(answers)):
            return [f"Rated {self.strength}: {result.meaning}, with no roll."]
        rated = f"Rated {in_words(self.strength)}, it needs {self.scale.needs(self.strength)}."
        if len(rolls) == 1:
            return [rated, f"Rolled {rolls[0]}: {result.meaning}."]
        first, second = rolls
        story = [rated, f"Rolled {first}, a {self.scale.extreme(first)} face, which calls for a second roll."]
        if not result.twisted:
            return [*story, f"Then {second}, neither best nor worst, so the first roll stands: {result.meaning}."]
        return [
            *story,
            f"Then {second}, a {self.scale.extreme(second)} face: {result.meaning}.",
            "The twist gives the GM an unexpected event, to say what it means.",
        ]


@dataclass(frozen=True, slots=True)
class _FirstRoll:
    test: Argument = field(compare=False)

    def step(self) -> Step[Verdict]:
        scale, strength = self.test.scale, self.test.strength
        return Roll(scale.die, self.after, f"{in_words(strength)} needs {scale.needs(strength)}")

    def after(self, face: Face) -> State[Verdict]:
        if extreme := self.test.scale.extreme(face):
            return _SecondRoll(self.test, extreme)
        return Done(Verdict.plain(self.test.scale.succeeds(self.test.strength, face)))


@dataclass(frozen=True, slots=True)
class _SecondRoll:
    test: Argument = field(compare=False)
    first: Extreme

    def step(self) -> Step[Verdict]:
        return Roll(self.test.scale.die, self.after, f"the second roll, after a {self.first} face")

    def after(self, face: Face) -> State[Verdict]:
        # Ruling: there is never a third roll.
        second = self.test.scale.extreme(face)
        return Done(_TWISTS[self.first, second] if second else Verdict.plain(self.first is Extreme.BEST))
