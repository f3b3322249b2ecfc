"""What competitions and conflicts share: several arguments, of which at most one happens."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, ClassVar, Final, Literal

from rulekeeper.authoring import Answer, Face, HouseRules, Many, Roll, State, Switch, Term, Test, Word

from .ladder import LADDER, STRENGTH, Ladder, in_words
from .scale import DEFAULT_DIE, DIE, Scale, scale

NONE: Final = "none"
Winner = int | Literal["none"]
"""A place in the list, from 1."""

ARGUMENT_LIMIT = 20
ALL_MISS = Switch(
    "all_miss",
    Word(("again", "nothing")),
    "again",
    "When all in a competition or a conflict miss: whether they roll again, or nothing happens.",
)
_STRENGTHS = Term(
    Many(STRENGTH, "strength", 1, ARGUMENT_LIMIT), "Each argument's strength, in the order they roll.", positional=True
)


@dataclass(frozen=True)
class Rivals(Test[Winner]):
    """A `side` is an argument's place in `strengths`, from 0."""

    party: ClassVar[str]
    """What the story calls each of them."""

    strengths: Annotated[Sequence[str], _STRENGTHS]
    die: Annotated[str, DIE] = DEFAULT_DIE
    all_miss: Annotated[str, ALL_MISS] = field(default=ALL_MISS.default, kw_only=True)
    ladder: Annotated[Ladder, LADDER] = field(default=LADDER.default, kw_only=True)

    @classmethod
    def showcase(cls, rules: HouseRules) -> Mapping[str, object]:
        """The rungs next to the top and the bottom: in the book, strong against weak."""
        rungs = [rung.strength for rung in LADDER.setting(rules)]
        inner = rungs[1:-1] if rungs[3:] else rungs
        return {"strengths": (inner[0], inner[-1])}

    @cached_property
    def scale(self) -> Scale:
        return scale(self.die, self.ladder)

    @property
    def sides(self) -> int:
        return len(self.strengths)

    @property
    def rolls_again(self) -> bool:
        """Whether a round in which all miss is rolled over."""
        return self.all_miss == "again"

    def results(self) -> Sequence[Winner]:
        return [*range(1, self.sides + 1), NONE]

    def describe(self) -> str:
        return f"{' against '.join(map(in_words, self.strengths))}, on {self.die}"

    def label(self, result: Winner) -> str:
        return result if isinstance(result, str) else self.named(result - 1)

    def named(self, side: int) -> str:
        return f"{self.party} {side + 1} ({in_words(self.strengths[side])})"

    def roll(self, side: int, after: Callable[[bool], State[Winner]]) -> Roll[Winner]:
        """One side's roll, which only succeeds or misses: no second roll follows a best or a worst face."""
        why = f"{self.named(side)} needs {self.scale.needs(self.strengths[side])}"
        missed, succeeded, good = after(False), after(True), frozenset(self.scale.good_faces(self.strengths[side]))
        return Roll(self.scale.die, lambda face: succeeded if face in good else missed, why, side)

    def succeeds(self, side: int, face: Face) -> bool:
        return self.scale.succeeds(self.strengths[side], face)

    def tell(self, roll: Answer) -> str:
        fate = "succeeds" if self.succeeds(roll.side, roll.value) else "misses"
        needs = self.scale.needs(self.strengths[roll.side])
        return f"{self.named(roll.side).capitalize()} needs {needs}, rolls {roll.value} and {fate}."
