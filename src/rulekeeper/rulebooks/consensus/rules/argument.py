"""One argument, rolled against its strength."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from rulekeeper.authoring import Answer, Done, Face, HouseRules, Roll, State, Step, Term, Test, faces

from .ladder import ALWAYS, LADDER, NEVER, STRENGTH, Ladder, in_words
from .scale import DEFAULT_DIE, DIE, Extreme, Scale, scale
from .verdict import Verdict

_TWISTS = {
    (Extreme.BEST, Extreme.BEST): Verdict.YES_AND,
    (Extreme.BEST, Extreme.WORST): Verdict.YES_BUT,
    (Extreme.WORST, Extreme.BEST): Verdict.NO_BUT,
    (Extreme.WORST, Extreme.WORST): Verdict.NO_AND,
}


@dataclass(frozen=True)
class Argument(Test[Verdict]):
    """Roll for one argument: does it happen?

    The stronger the argument, the more faces succeed. After a best face that succeeds or a worst that fails, roll
    once more: another best or worst adds a twist (yes-and, yes-but, no-but, no-and), and the GM says what it means.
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

    @classmethod
    def showcase(cls, rules: HouseRules) -> Mapping[str, object]:
        return {"strength": " | ".join(rung.strength for rung in LADDER.setting(rules))}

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
        good = scale.good_faces(strength)
        after: dict[Face, State[Verdict]] = dict.fromkeys(scale.die.faces, Done(Verdict.NO))
        after |= dict.fromkeys(good, Done(Verdict.YES))
        # Ruling: the rung alone decides, so only a best face that succeeds or a worst that fails brings a second roll.
        after |= dict.fromkeys(scale.best[: len(good)], _SecondRoll(self.test, Extreme.BEST))
        after |= dict.fromkeys(set(scale.worst).difference(good), _SecondRoll(self.test, Extreme.WORST))
        return Roll(scale.die, after.__getitem__, f"{in_words(strength)} needs {scale.needs(strength)}")


@dataclass(frozen=True, slots=True)
class _SecondRoll:
    test: Argument = field(compare=False)
    first: Extreme

    def step(self) -> Step[Verdict]:
        scale = self.test.scale
        # Ruling: there is never a third roll.
        after = dict.fromkeys(scale.die.faces, Done(Verdict.plain(self.first is Extreme.BEST)))
        after |= dict.fromkeys(scale.best, Done(_TWISTS[self.first, Extreme.BEST]))
        after |= dict.fromkeys(scale.worst, Done(_TWISTS[self.first, Extreme.WORST]))
        return Roll(scale.die, after.__getitem__, f"the second roll, after a {self.first} face")
