"""Competing arguments: they cannot all be true, so they roll until one is left."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from math import prod

from rulekeeper.authoring import Answer, BadInput, Done, State, Step, TooLarge
from rulekeeper.authoring.words import listed

from .ladder import ALWAYS, NEVER
from .rivals import NONE, Rivals, Winner
from .survivors import last_survivor

_ANY_MIX_LIMIT = 10
_STRENGTH_LIMIT = 5
_HEAVY_MIXES = 500


@dataclass(frozen=True)
class Competition(Rivals):
    """Settle arguments that cannot all be true.

    Each rolls against its own strength, and those that miss drop out. The rest roll again until one is left, and
    that one happens. There are no twists.
    """

    name = "compete"
    title = "Competing arguments"
    party = "argument"
    examples = (
        {"strengths": ("strong", "weak")},
        {"strengths": ("very-strong", "average", "average", "never"), "die": "d100"},
        {"strengths": ("strong", "always"), "die": "d6"},
        {"strengths": ("never", "weak")},
        {"strengths": ("never", "never")},
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(certain := self._rated(ALWAYS)) > 1:
            raise BadInput(f"{self._numbered(certain)} are each rated always, and cannot compete: rate them again")

    @property
    def contenders(self) -> tuple[int, ...]:
        """Ruling: before anyone rolls, an `always` argument wins and a `never` argument drops out."""
        return self._rated(ALWAYS) or tuple(side for side, strength in enumerate(self.strengths) if strength != NEVER)

    @property
    def heavy(self) -> bool:
        strengths = [self.strengths[side] for side in self.contenders]
        return prod(strengths.count(strength) + 1 for strength in set(strengths)) > _HEAVY_MIXES

    def start(self) -> State[Winner]:
        if certain := self._rated(ALWAYS):
            return Done(certain[0] + 1)
        return _Round(self, self.contenders) if self.contenders else Done(NONE)

    def explain(self, result: Winner, answers: Sequence[Answer]) -> Sequence[str]:
        if certain := self._rated(ALWAYS):
            return [f"Argument {certain[0] + 1} is rated always: it happens, and nobody rolls."]
        story = [f"Argument {side + 1} is rated never, and drops out with no roll." for side in self._rated(NEVER)]
        if len(self.contenders) == 1:
            story.append(f"Argument {self.contenders[0] + 1} has no rival, and rolls once.")
        story += self._rounds(answers)
        if isinstance(result, str):
            return [*story, "No argument is left, so none happens."]
        return [*story, f"Only {self.label(result)} is left: it happens."]

    def closed_form(self) -> Mapping[Winner, Fraction] | None:
        if len(contenders := self.contenders) <= 1:
            return None
        strengths = [self.strengths[side] for side in contenders]
        if len(contenders) > _ANY_MIX_LIMIT and len(set(strengths)) > _STRENGTH_LIMIT:
            raise TooLarge(
                f"too large for exact odds: past {_ANY_MIX_LIMIT} arguments the limit is {_STRENGTH_LIMIT} different "
                f"strengths, and these have {len(set(strengths))}"
            )
        chances = [self.scale.chance(strength) for strength in strengths]
        winners: list[Winner] = [*(side + 1 for side in contenders), NONE]
        return dict(zip(winners, last_survivor(chances, self.rolls_again), strict=True))

    def _rounds(self, answers: Sequence[Answer]) -> Iterator[str]:
        still_in, told = self.contenders, 0
        untold = iter(answers)
        while rolls := list(islice(untold, len(still_in))):
            yield from map(self.tell, rolls)
            through = tuple(roll.side for roll in rolls if self.succeeds(roll.side, roll.value))
            still_in, told = through or still_in, told + len(rolls)
            if told < len(answers):
                yield f"{'Still in' if through else 'All missed'}: {self._numbered(still_in)} roll again."

    def _rated(self, strength: str) -> tuple[int, ...]:
        return tuple(side for side, rated in enumerate(self.strengths) if rated == strength)

    @staticmethod
    def _numbered(sides: Sequence[int]) -> str:
        return f"arguments {listed(side + 1 for side in sides)}"


@dataclass(frozen=True, slots=True)
class _Round:
    test: Competition = field(compare=False)
    still_in: tuple[int, ...]
    turn: int = 0
    through: tuple[int, ...] = ()

    def step(self) -> Step[Winner]:
        return self.test.roll(self.still_in[self.turn], self.after)

    def after(self, succeeded: bool) -> State[Winner]:
        through = (*self.through, self.still_in[self.turn]) if succeeded else self.through
        if self.turn + 1 < len(self.still_in):
            return _Round(self.test, self.still_in, self.turn + 1, through)
        if through:
            return Done(through[0] + 1) if len(through) == 1 else _Round(self.test, through)
        # Ruling: an argument that had no rival from the start gets its one roll, and no more.
        return _Round(self.test, self.still_in) if self.test.rolls_again and len(self.still_in) > 1 else Done(NONE)
