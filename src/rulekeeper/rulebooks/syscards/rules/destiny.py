"""A Destiny Check: luck, and whatever no rule covers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Annotated, Self

from rulekeeper.engine.answers import Answer
from rulekeeper.engine.dice import D100
from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.steps import Done, Roll, State, Step
from rulekeeper.engine.terms import Kind, Many, Term, Text
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import fold, match, quoted
from rulekeeper.rulebooks.syscards.rules.rate import PERCENTAGE

HIT, MISS = "hit", "miss"

_NUMBER = r"(-?[0-9]+)\s*%?"
_BETWEEN = re.compile(rf"(?:(?:between|from)-?)?[\s_]*{_NUMBER}[\s_]*(?:-?(?:and|to)-?|\.\.|[-‐-―−])[\s_]*{_NUMBER}")
_BOUND = re.compile(rf"([^0-9]*?)(?:(?<=[a-z])-|\s*){_NUMBER}")
_SIGNS = {"<": "below", ">": "above", "<=": "at most", ">=": "at least", "=": "exactly", "": "exactly"}


@dataclass(frozen=True)
class Range:
    wording: str
    throws: range
    consequence: str

    @classmethod
    def read(cls, condition: str) -> Self:
        bounds, colon, consequence = (" ".join(part.split()) for part in condition.partition(":"))
        if colon and not consequence:
            raise BadInput("name a consequence after the colon")
        if fold(consequence) == MISS:
            raise BadInput("a consequence may not be named 'miss', which is the result when no range is hit")
        if ";" in condition:
            raise BadInput("a semicolon parts conditions, and cannot be inside one")
        return cls(*_bounds(bounds.lower()), consequence or HIT)

    def __str__(self) -> str:
        return self.wording if self.consequence == HIT else f"{self.wording}: {self.consequence}"


def _bounds(text: str) -> tuple[str, range]:
    if between := _BETWEEN.fullmatch(text):
        low, high = (PERCENTAGE.read(number, "each number") for number in between.groups())
        if low > high:
            raise BadInput(f"the range runs backwards: write {high}-{low}")
        return f"between {low} and {high}", range(low, high + 1)
    if not (bound := _BOUND.fullmatch(text)):
        raise BadInput(f"write it as {Condition().spelling}")
    number = PERCENTAGE.read(bound[2], "the number")
    # Ruling: "below" and "above" leave the number out.
    meanings = {
        "below": range(number),
        "above": range(number + 1, 101),
        "exactly": range(number, number + 1),
        "at least": range(number, 101),
        "at most": range(number + 1),
    }
    word = match(_SIGNS.get(bound[1], bound[1]), meanings, "comparison")
    return f"{word} {number}", meanings[word]


class Condition(Kind):
    @property
    def spelling(self) -> str:
        return "'below 40' (or above, exactly, at least, at most), 'between 40 and 60' or '1-30: asleep'"

    def read(self, value: object, name: str) -> str:
        text = Text().read(value, name)
        with within(f"{name} {quoted(text)}"):
            # Spelt out it may be longer, and must still be read back.
            return Text().read(str(Range.read(text)), "it")


_CONDITIONS = Term(
    Many(Condition(), "condition", 1, 100, separator=";"),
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
