"""A whole scene written down beforehand: its opening, and every Round's announcements."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.steps import Done, Emit, State, Step
from rulekeeper.rulebooks.syscards.rules.act import Result
from rulekeeper.rulebooks.syscards.rules.facts import Resolved
from rulekeeper.rulebooks.syscards.rules.round import Round
from rulekeeper.rulebooks.syscards.rules.scene import Announcements, Scene
from rulekeeper.rulebooks.syscards.rules.switches import Rulings

ROUND_LIMIT = 10_000


@dataclass(frozen=True, eq=False)
class Script:
    """Equal only to itself, so that a state which holds one costs nothing more to hash."""

    title: str
    opening: Scene
    rounds: tuple[Announcements, ...]

    def under(self, rules: HouseRules) -> Self:
        return replace(self, opening=replace(self.opening, rulings=Rulings.of(rules)))

    def start(self) -> State[Scene]:
        return Between(self, self.opening)

    @cached_property
    def last_named(self) -> Mapping[str, int]:
        """For each Act that another opposes or helps, the last Round to announce such an Act."""
        rounds = enumerate(self.rounds, self.opening.round)
        return {act.names: number for number, round in rounds for act in round.acts if act.names}


@dataclass(frozen=True, slots=True)
class Between:
    """A script between two Rounds."""

    script: Script
    scene: Scene

    def step(self) -> Step[Scene]:
        script, scene = self.script, self.scene
        if (played := scene.round - script.opening.round) < len(script.rounds):
            round = Round(scene, script.rounds[played], _NamedAfter(script, scene.round))
            return round.leading_to(lambda after: Between(script, after))
        pending = (Resolved(each.act.id, Result.PENDING, each.due) for each in scene.acts if not scene.stands(each))
        return Emit(tuple(pending), Done(scene))


@dataclass(frozen=True, slots=True)
class _NamedAfter:
    script: Script
    round: int

    def __contains__(self, id: object) -> bool:
        return isinstance(id, str) and self.script.last_named.get(id, 0) > self.round
