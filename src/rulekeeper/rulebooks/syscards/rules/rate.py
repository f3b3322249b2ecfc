"""An Act's throw against its Necessary Rate."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Self

from rulekeeper.authoring import D100, Answer, Done, Number, Roll, State, Step, Term, Test

from .switches import AN_EFFICIENCY, EFFICIENCY, sum_in_words

PERCENTAGE = Number(0, 100, "%")


@dataclass(frozen=True)
class RateThrow(Test[str]):
    """Throw for an Act: at or above the Rate succeeds.

    The Master sets the Necessary Rate. High is good, and a higher throw earns nothing more. Efficiency is added
    only under the house rule efficiency=all.
    """

    name = "act"
    title = "Act"
    examples = ({"rate": 60}, {"rate": 0}, {"rate": 100, "efficiency": 10})

    rate: Annotated[int, Term(PERCENTAGE, "The Necessary Rate that the throw must reach.")]
    efficiency: Annotated[int, Term(AN_EFFICIENCY, "The Efficiency of whoever acts.")] = 0
    efficiency_rule: Annotated[str, EFFICIENCY] = field(default=EFFICIENCY.default, kw_only=True)

    @property
    def bonus(self) -> int:
        return self.efficiency if self.efficiency_rule == "all" else 0

    def shortfall(self, throw: int) -> int:
        """By how much the throw fails, or 0 if it succeeds."""
        return max(0, self.rate - throw - self.bonus)

    def start(self) -> Self:
        return self

    def step(self) -> Step[str]:
        return Roll(D100, self._after, f"against Rate {self.rate}")

    def _after(self, throw: int) -> State[str]:
        return Done("failure" if self.shortfall(throw) else "success")

    def results(self) -> Sequence[str]:
        return ("success", "failure")

    def describe(self) -> str:
        return f"Rate {self.rate}" + (f", Efficiency {self.efficiency}" if self.efficiency else "")

    def explain(self, result: str, answers: Sequence[Answer]) -> Sequence[str]:
        throw = int(answers[0].value)
        verdict = f"fails by {short}" if (short := self.shortfall(throw)) else "meets its Rate"
        story = [f"Threw {sum_in_words(throw, self.bonus)} against Rate {self.rate}: the Act {verdict}."]
        if self.efficiency != self.bonus:
            story.append("Efficiency is added to a throw against a Rate only under the house rule efficiency=all.")
        return story
