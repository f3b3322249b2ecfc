"""One side's throw in a scene's Challenge, made apart so that the other sides' can be drawn, or hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from rulekeeper.authoring import D100, Answer, Done, Roll, Step, Term, Test

from .switches import AN_EFFICIENCY, sum_in_words


@dataclass(frozen=True)
class SideThrow(Test[int]):
    """Throw for priority in a Challenge.

    Each side throws and adds its Efficiency, and the highest goes first. Those who tie throw again.
    """

    name = "challenge-throw"
    title = "Challenge"
    examples = ({"bonus": 20},)

    bonus: Annotated[int, Term(AN_EFFICIENCY, "What Efficiency adds to the throw.")] = 0

    @property
    def heavy(self) -> bool:
        """It has no odds worth showing: they hang on the other sides."""
        return True

    def start(self) -> Self:
        return self

    def step(self) -> Step[int]:
        return Roll(D100, Done, "for priority: the highest goes first")

    def results(self) -> Sequence[int]:
        return D100.faces

    def describe(self) -> str:
        return f"adding Efficiency {self.bonus}" if self.bonus else "with no Efficiency to add"

    def label(self, result: int) -> str:
        return sum_in_words(result, self.bonus)

    def explain(self, result: int, answers: Sequence[Answer]) -> Sequence[str]:
        return [f"Threw {self.label(result)} for priority."]
