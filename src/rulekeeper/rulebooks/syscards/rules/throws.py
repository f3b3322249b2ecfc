"""The throws that a Round calls for.

Each tells its faces as facts and gives odds only its outcome, so that the faces stay out of the scene's state.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rulekeeper.authoring import D100, Done, Emit, Roll, State, Step, odds

from .act import Act
from .challenge import Sides, tiers
from .facts import ChallengeThrow, SceneFact, Threw
from .priority import chances_of_orders
from .rate import RateThrow

ThrowResult = bool | Sides
FaceSource = Callable[[Act, str], int]
"""Gives a face for an Act, and is told what for."""


class ActThrow(NamedTuple):
    """Whether an Act meets its Rate."""

    act: Act
    test: RateThrow

    def settle(self, throw: FaceSource, facts: list[SceneFact]) -> bool:
        act, test = self
        face = act.throw or throw(act, f"against Rate {test.rate}")
        facts.append(Threw(act.id, face, test.bonus, test.rate, shortfall := test.shortfall(face)))
        return not shortfall

    def start(self) -> State[ThrowResult]:
        return _Thrown(self)

    def closed_form(self) -> Mapping[bool, Fraction]:
        return {not self.test.shortfall(self.act.throw): Fraction(1)} if self.act.throw else chance_to_meet(self.test)


@lru_cache(maxsize=1024)
def rate_throw(rate: int, efficiency: int, ruling: str) -> RateThrow:
    return RateThrow(rate, efficiency, efficiency_rule=ruling)


@lru_cache(maxsize=1024)
def chance_to_meet(test: RateThrow) -> Mapping[bool, Fraction]:
    return {result == "success": chance for result, chance in odds(test).items()}


class GroupChallenge(NamedTuple):
    """The order in which linked Acts go, as places in `acts`. Every tie is settled, the highest first."""

    acts: tuple[Act, ...]
    bonuses: tuple[int, ...]

    def settle(self, throw: FaceSource, facts: list[SceneFact]) -> Sides:
        order: list[int] = []
        made, level = [], [(list(range(len(self.acts))), 0)]
        while level:
            sides, ties = level.pop()
            if len(sides) == 1:
                order += sides
                continue
            totals, why = {}, "to break a tie" if ties else "for a Challenge"
            for side in sides:
                act, bonus = self.acts[side], self.bonuses[side]
                face = act.challenge[ties] if ties < len(act.challenge) else throw(act, why)
                made.append(ChallengeThrow(act.id, face, bonus, ties > 0))
                totals[side] = face + bonus
            level += [(tier, ties + 1) for tier in reversed(tiers(totals))]
        facts += made
        return tuple(order)

    def start(self) -> State[ThrowResult]:
        return _Thrown(self)

    def closed_form(self) -> Mapping[Sides, Fraction]:
        return chances_of_orders(self.bonuses, tuple(act.challenge for act in self.acts))


class _FaceWanted(Exception):
    pass


class _Thrown(NamedTuple):
    """A call as steps, for real dice. It is settled afresh as each face is added."""

    call: ActThrow | GroupChallenge
    faces: tuple[int, ...] = ()

    def step(self) -> Step[ThrowResult]:
        left, facts = list(reversed(self.faces)), list[SceneFact]()

        def throw(act: Act, why: str) -> int:
            if not left:
                raise _FaceWanted(f"{act.by}'s {act.id}, {why}")
            return left.pop()

        try:
            done: Done[ThrowResult] = Done(self.call.settle(throw, facts))
        except _FaceWanted as wanted:
            return Roll(D100, lambda face: _Thrown(self.call, (*self.faces, face)), str(wanted))
        return Emit(tuple(facts), done)
