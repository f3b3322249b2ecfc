"""A conflict: the sides roll in rank order, and the first success says how the fight ends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle

from rulekeeper.authoring import Answer, Done, State, Step

from .ladder import ALWAYS, NEVER
from .rivals import NONE, Rivals, Winner


@dataclass(frozen=True)
class Conflict(Rivals):
    """Settle a fight between ranked sides.

    Each side argues how the fight ends. They roll one at a time, the highest ranked first, and the first success
    settles it. There are no twists.
    """

    name = "conflict"
    title = "Conflict"
    party = "side"
    examples = (
        {"strengths": ("strong", "weak")},
        {"strengths": ("very-weak", "never", "average"), "die": "d100"},
        {"strengths": ("weak", "always", "strong"), "die": "d6"},
        {"strengths": ("never", "never")},
    )

    @property
    def rolls_again(self) -> bool:
        # Ruling: with only `never` sides, nothing is settled.
        return super().rolls_again and set(self.strengths) != {NEVER}

    def start(self) -> State[Winner]:
        return _Turn(self)

    def explain(self, result: Winner, answers: Sequence[Answer]) -> Sequence[str]:
        if isinstance(result, str):
            return [*self._turns(answers), "Every side missed, so nothing is settled."]
        return [*self._turns(answers), f"The first success settles it: the fight ends as side {result} argued."]

    def _turns(self, answers: Sequence[Answer]) -> Iterator[str]:
        rolls = iter(answers)
        for side, strength in cycle(enumerate(self.strengths)):
            if strength == ALWAYS:
                yield f"Side {side + 1} is rated always, and succeeds with no roll."
                return
            if strength == NEVER:
                yield f"Side {side + 1} is rated never, and misses with no roll."
            else:
                yield self.tell(roll := next(rolls))
                if self.succeeds(side, roll.value):
                    return
            if side + 1 == self.sides:
                if not self.rolls_again:
                    return
                yield "Every side missed, so they go round again."


@dataclass(frozen=True, slots=True)
class _Turn:
    test: Conflict = field(compare=False)
    side: int = 0

    def step(self) -> Step[Winner]:
        if (strength := self.test.strengths[self.side]) in (ALWAYS, NEVER):
            return self.after(strength == ALWAYS).step()
        return self.test.roll(self.side, self.after)

    def after(self, succeeded: bool) -> State[Winner]:
        if succeeded:
            return Done(self.side + 1)
        if self.side + 1 < self.test.sides:
            return _Turn(self.test, self.side + 1)
        return _Turn(self.test) if self.test.rolls_again else Done(NONE)
