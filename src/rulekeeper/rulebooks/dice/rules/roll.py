"""A roll of plain dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from rulekeeper.authoring import Answer, Done, Odds, Roll, State, Step, Term, Test

from .chances import odds_of_totals, steps_for
from .expression import Expression, Result
from .notation import NOTATION, parse
from .story import story

SUCCESS, FAILURE = "success", "failure"

_HEAVY_STEPS = 5_000_000


@dataclass(frozen=True)
class DiceRoll(Test[Result]):
    """Throw any dice, and add them up.

    Write 2d6+1, d20, d% or 4dF. After dice, kh3 keeps the highest three (so too kl, dh and dl), ro1 throws a 1 again
    once and rr1 until it is gone, and ! adds another throw to a die that shows its highest face, up to ten times.

    6d10cs>=7 counts the dice that show 7 or more, and df1 after that takes one off for each 1.

    End with a comparison, as in 2d6+1 >= 8, for success or failure. Words after # say what the roll is for.
    """

    name = "roll"
    title = "Dice roll"
    counts = "points"
    examples = tuple(
        {"expression": each}
        for each in ("2d6+1", "4d6kh3", "d20+5 >= 15 # climb", "4dF", "2d6ro1-d4!", "3d6rr1dh", "6d10cs>=7df1", "0d6")
    )

    expression: Annotated[str, Term(NOTATION, "What to throw.", positional=True)]

    def __post_init__(self) -> None:
        super().__post_init__()
        if (expression := self.parsed).target:
            object.__setattr__(self, "counts", "")
        elif all(handful.success for handful in expression.handfuls):
            object.__setattr__(self, "counts", "successes")

    @property
    def parsed(self) -> Expression:
        return parse(self.expression)

    @property
    def heavy(self) -> bool:
        return steps_for(self.parsed) > _HEAVY_STEPS

    def start(self) -> State[Result]:
        return _MidRoll(self.parsed, total=self.parsed.bonus)

    def results(self) -> Sequence[Result]:
        return (SUCCESS, FAILURE) if self.parsed.target else self.parsed.totals

    def describe(self) -> str:
        return self.parsed.written + (f", for {self.parsed.purpose}" if self.parsed.purpose else "")

    def label(self, result: Result) -> str:
        return str(result)

    def explain(self, result: Result, answers: Sequence[Answer]) -> Sequence[str]:
        return story(self.parsed, answers)

    def outlook(self, chances: Odds[Result]) -> str:
        if self.parsed.target:
            return ""
        return f"From {min(chances)} to {max(chances)}, and {float(round(chances.mean, 1)):g} on average"

    def closed_form(self) -> Odds[Result]:
        totals = odds_of_totals(expression := self.parsed)
        if target := expression.target:
            chance = totals.of_any(total for total in expression.totals if target.holds(total))
            return Odds({SUCCESS: chance, FAILURE: 1 - chance})
        return totals


class FreeRoll(DiceRoll):
    __doc__ = DiceRoll.__doc__
    name = "dice.roll"
    """Every table stores its rolls under this name, which is not one that its game's own tests could have."""


@dataclass(frozen=True, slots=True)
class _MidRoll:
    expression: Expression = field(compare=False)
    total: int
    place: int = 0
    """Of the handful that is being thrown."""
    finished: int = 0
    """How many of its dice have their values."""
    best: tuple[int, ...] = ()
    """Those values that may yet be kept, where some are dropped."""
    value: int = 0
    explosions: int = 0
    retried: bool = False

    def step(self) -> Step[Result]:
        state, handfuls, target = self, self.expression.handfuls, self.expression.target
        while state.place < len(handfuls) and state.finished == (handful := handfuls[state.place]).size:
            state = _MidRoll(self.expression, state.total + sum(map(handful.score, state.best)), state.place + 1)
        if state.place < len(handfuls):
            return Roll(handful.die, state.after, state.why)
        return Done((SUCCESS if target.holds(state.total) else FAILURE) if target else state.total)

    @property
    def why(self) -> str:
        handful = self.expression.handfuls[self.place]
        which = f"die {self.finished + 1} of {handful.written}" if handful.size > 1 else handful.die.noun
        if self.retried:
            return f"{which}, again"
        return f"{which}, to add to its {self.value}" if self.explosions else which

    def after(self, face: int) -> State[Result]:
        handful, value = self.expression.handfuls[self.place], self.value + face
        if handful.throws_again(face, retried=self.retried):
            return replace(self, retried=True)
        if handful.explodes_on(face, self.explosions):
            return replace(self, value=value, explosions=self.explosions + 1, retried=False)
        if handful.kept == handful.size:
            return _MidRoll(self.expression, self.total + handful.score(value), self.place, self.finished + 1)
        best = sorted((*self.best, value), key=handful.rank)[: handful.kept]
        return _MidRoll(self.expression, self.total, self.place, self.finished + 1, tuple(best))
