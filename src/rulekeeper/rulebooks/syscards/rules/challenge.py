"""A Challenge: who has priority."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Annotated

from rulekeeper.authoring import D100, Answer, Done, Many, Roll, State, Step, Term, Test, TooLarge
from rulekeeper.authoring.words import listed

from .switches import AN_EFFICIENCY, EFFICIENCY, challenge_bonus, sum_in_words

Sides = tuple[int, ...]

_EFFICIENCIES = Term(Many(AN_EFFICIENCY, "Efficiency", 2, 20), "Each side's Efficiency.", positional=True)
_MOST_FOR_ODDS = 8
_HEAVY_SIDES = 4
_FACES = len(D100.faces)


@dataclass(frozen=True)
class Challenge(Test[int]):
    """Decide which of several equally fast Acts has priority.

    Each side throws and adds its Efficiency, and the highest goes first. Those who tie for first place throw again
    among themselves.
    """

    name = "challenge"
    title = "Challenge"
    examples = ({"efficiencies": (20, 35)}, {"efficiencies": (0, 0)}, {"efficiencies": (10, 0, 95)})

    efficiencies: Annotated[Sequence[int], _EFFICIENCIES]
    efficiency_rule: Annotated[str, EFFICIENCY] = field(default=EFFICIENCY.default, kw_only=True)

    @property
    def sides(self) -> int:
        return len(self.efficiencies)

    @property
    def heavy(self) -> bool:
        return self.sides > _HEAVY_SIDES

    def bonus(self, side: int) -> int:
        return challenge_bonus(self.efficiencies[side], self.efficiency_rule)

    def start(self) -> State[int]:
        return _Throwing(self, tuple(range(self.sides)))

    def results(self) -> Sequence[int]:
        return range(1, self.sides + 1)

    def describe(self) -> str:
        return f"Efficiency {' against '.join(map(str, self.efficiencies))}"

    def label(self, result: int) -> str:
        return f"side {result} first"

    def explain(self, result: int, answers: Sequence[Answer]) -> Sequence[str]:
        throws = (int(answer.value) for answer in answers)
        story = []
        level = list(range(self.sides))
        while len(level) > 1:
            totals = {}
            for side, throw in zip(level, throws, strict=False):
                totals[side] = throw + self.bonus(side)
                story.append(f"Side {side + 1} threw {sum_in_words(throw, self.bonus(side))}.")
            level = tiers(totals)[0]
            if len(level) > 1:
                story.append(f"Sides {listed(side + 1 for side in level)} tie, and throw again.")
        return [*story, f"Side {result} has priority."]

    def closed_form(self) -> Mapping[int, Fraction]:
        if self.sides > _MOST_FOR_ODDS:
            raise TooLarge(f"{self.sides} sides are too many for exact odds: the limit is {_MOST_FOR_ODDS}")

        @cache
        def first(level: Sides) -> Mapping[int, Fraction]:
            if len(level) == 1:
                return {level[0] + 1: Fraction(1)}
            ways = self._ways_to_lead(level)
            ways.pop(level, None)  # If all tie, they are back where they began.
            chances: defaultdict[int, Fraction] = defaultdict(Fraction)
            for leaders, count in ways.items():
                for place, chance in first(leaders).items():
                    chances[place] += count * chance
            return {place: chance / ways.total() for place, chance in chances.items()}

        return first(tuple(range(self.sides)))

    def _ways_to_lead(self, level: Sides) -> Counter[Sides]:
        """For each set of leaders, how many ways one throw each can put just them on top."""
        ways: Counter[Sides] = Counter()
        floor = max(map(self.bonus, level))
        for best in range(floor + 1, floor + _FACES + 1):
            leading: list[tuple[Sides, int]] = [((), 1)]
            for side in level:
                needed = best - self.bonus(side)
                joined = [((*leaders, side), count) for leaders, count in leading] if needed <= _FACES else []
                leading = [(leaders, count * min(needed - 1, _FACES)) for leaders, count in leading] + joined
            for leaders, count in leading:
                if leaders and count:
                    ways[leaders] += count
        return ways


def tiers(totals: Mapping[int, int]) -> list[list[int]]:
    """The sides grouped by their totals, the highest first."""
    level = defaultdict(list)
    for side, total in totals.items():
        level[total].append(side)
    return [level[total] for total in sorted(level, reverse=True)]


@dataclass(frozen=True, slots=True)
class _Throwing:
    test: Challenge = field(compare=False)
    waiting: Sides
    leaders: Sides = ()
    best: int = 0

    def step(self) -> Step[int]:
        if self.waiting:
            return Roll(D100, self.after, f"side {self.waiting[0] + 1}'s throw", self.waiting[0])
        if len(self.leaders) > 1:
            return _Throwing(self.test, self.leaders).step()
        return Done(self.leaders[0] + 1)

    def after(self, throw: int) -> State[int]:
        side, waiting = self.waiting[0], self.waiting[1:]
        total = throw + self.test.bonus(side)
        leaders, best = self.leaders, self.best
        if not leaders or total > best:
            leaders, best = (side,), total
        elif total == best:
            leaders = (*leaders, side)
        # Once all have thrown the best total no longer matters, and forgetting it lets equal ties merge.
        return _Throwing(self.test, waiting, leaders, best if waiting else 0)
