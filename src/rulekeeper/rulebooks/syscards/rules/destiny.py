"""A Destiny Check: luck, and whatever no rule covers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Annotated, Self

from rulekeeper.authoring import D100, Answer, BadInput, Done, Roll, State, Step, Term, Test
from rulekeeper.authoring.words import quoted

from .conditions import CONDITIONS, HIT, MISS, Range

_CONDITIONS = Term(
    CONDITIONS,
    "A condition such as 'below 40', or ranges with their consequences: '1-30: asleep'.",
    positional=True,
)


@dataclass(frozen=True)
class DestinyCheck(Test[str]):
    """Leave it to luck: one throw against the Master's condition.

    The result is a hit or a miss. The Master may instead name several ranges that do not overlap, each with its
    consequence. Below and above leave their number out, and between takes both ends in.
    """

    name = "destiny"
    title = "Destiny Check"
    examples = ({"conditions": ("below 40",)}, {"conditions": ("1-30: asleep", "above 80: alert")})

    conditions: Annotated[Sequence[str], _CONDITIONS]

    def __post_init__(self) -> None:
        super().__post_init__()
        for one, other in combinations(self.ranges, 2):
            if shared := set(one.throws).intersection(other.throws):
                raise BadInput(f"{quoted(one)} and {quoted(other)} overlap: both take in {max(shared)}")

    @cached_property
    def ranges(self) -> Sequence[Range]:
        return [Range.read(condition) for condition in self.conditions]

    def start(self) -> Self:
        return self

    def step(self) -> Step[str]:
        return Roll(D100, self._after, "for Destiny")

    def _after(self, throw: int) -> State[str]:
        hit = self._hit_by(throw)
        return Done(hit.consequence if hit else MISS)

    def _hit_by(self, throw: int) -> Range | None:
        return next((each for each in self.ranges if throw in each.throws), None)

    def results(self) -> Sequence[str]:
        return [*dict.fromkeys(each.consequence for each in self.ranges), MISS]

    def describe(self) -> str:
        return "; ".join(self.conditions)

    def label(self, result: str) -> str:
        return result

    def explain(self, result: str, answers: Sequence[Answer]) -> Sequence[str]:
        throw = int(answers[0].value)
        if hit := self._hit_by(throw):
            return [f"Threw {throw}, which is {hit.wording}: {'a hit' if result == HIT else result}."]
        missed = f"not {self.ranges[0].wording}" if len(self.ranges) == 1 else "in none of the ranges"
        return [f"Threw {throw}, which is {missed}: a miss."]
