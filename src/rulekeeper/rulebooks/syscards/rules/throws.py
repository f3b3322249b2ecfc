"""The throws that a Round calls for.

Each tells its faces as facts and gives odds only its outcome, so that the faces stay out of the scene's state.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Generic, Literal, Self

from rulekeeper.engine.dice import D100
from rulekeeper.engine.steps import Done, Emit, R, Roll, State, Step
from rulekeeper.engine.walk import odds
from rulekeeper.rulebooks.syscards.rules.act import Act
from rulekeeper.rulebooks.syscards.rules.challenge import Sides, tiers
from rulekeeper.rulebooks.syscards.rules.facts import ChallengeThrow, Threw
from rulekeeper.rulebooks.syscards.rules.priority import chances_of_orders
from rulekeeper.rulebooks.syscards.rules.rate import RateThrow


@dataclass(frozen=True, slots=True)
class Occasion:
    """What a throw is for. The waiting roll's `side` is a place in `acts` and in `entities`."""

    kind: Literal["rate", "challenge"]
    acts: tuple[str, ...]
    entities: tuple[str, ...]


@dataclass(frozen=True)
class _Telling(Generic[R]):
    emit: Emit[R]

    def step(self) -> Step[R]:
        return self.emit


@dataclass(frozen=True, slots=True)
class ActThrow:
    """Whether an Act meets its Rate."""

    act: Act
    test: RateThrow

    @property
    def occasion(self) -> Occasion:
        return Occasion("rate", (self.act.id,), (self.act.by,))

    def start(self) -> State[bool]:
        return self if self.act.throw is None else self._tell(self.act.throw)

    def step(self) -> Step[bool]:
        why = f"{self.act.by}'s {self.act.id}, against Rate {self.test.rate}"
        return Roll(D100, self._tell, why)

    def _tell(self, throw: int) -> State[bool]:
        shortfall = self.test.shortfall(throw)
        threw = Threw(self.act.id, throw, self.test.bonus, self.test.rate, shortfall)
        return _Telling(Emit((threw,), Done(not shortfall)))

    def closed_form(self) -> Mapping[bool, Fraction]:
        if self.act.throw is not None:
            return {not self.test.shortfall(self.act.throw): Fraction(1)}
        return _chance_to_meet(self.test)


@lru_cache(maxsize=1024)
def _chance_to_meet(test: RateThrow) -> Mapping[bool, Fraction]:
    return {result == "success": chance for result, chance in odds(test).items()}


@dataclass(frozen=True, slots=True)
class GroupChallenge:
    """The order in which linked Acts go, as places in `acts`. Every tie is settled, the highest first."""

    acts: tuple[Act, ...]
    bonuses: tuple[int, ...]

    @property
    def occasion(self) -> Occasion:
        return Occasion("challenge", tuple(act.id for act in self.acts), tuple(act.by for act in self.acts))

    def start(self) -> State[Sides]:
        return _Ranking(self, (), ((tuple(range(len(self.acts))), 0),))

    def closed_form(self) -> Mapping[Sides, Fraction]:
        return chances_of_orders(self.bonuses, tuple(act.challenge for act in self.acts))


@dataclass(frozen=True, slots=True)
class _Ranking:
    of: GroupChallenge
    placed: Sides
    level: tuple[tuple[Sides, int], ...]
    """The groups still to be placed, the highest first, each with how many throws its sides have made."""
    totals: tuple[int, ...] = ()
    """Those made so far in the first group."""

    def step(self) -> Step[Sides]:
        if not self.level:
            return Done(self.placed)
        sides, thrown = self.level[0]
        side = sides[len(self.totals)]
        act = self.of.acts[side]
        if thrown < len(act.challenge):
            return self._tell(act.challenge[thrown])
        why = f"{act.by}'s {act.id}, {'to break a tie' if thrown else 'for a Challenge'}"
        return Roll(D100, lambda throw: _Telling(self._tell(throw)), why, side)

    def _tell(self, throw: int) -> Emit[Sides]:
        sides, thrown = self.level[0]
        side = sides[len(self.totals)]
        bonus = self.of.bonuses[side]
        return Emit((ChallengeThrow(self.of.acts[side].id, throw, bonus, thrown > 0),), self._after(throw + bonus))

    def _after(self, total: int) -> Self:
        (sides, thrown), totals = self.level[0], (*self.totals, total)
        if len(totals) < len(sides):
            return replace(self, totals=totals)
        # Past the real throws that were given, one tie is like another.
        thrown = min(thrown + 1, max(1, *(len(self.of.acts[side].challenge) for side in sides)))
        level = [*((tuple(tier), thrown) for tier in tiers(dict(zip(sides, totals, strict=True)))), *self.level[1:]]
        alone = next((place for place, (tier, _) in enumerate(level) if len(tier) > 1), len(level))
        placed = (*self.placed, *(tier[0] for tier, _ in level[:alone]))
        return replace(self, placed=placed, level=tuple(level[alone:]), totals=())
