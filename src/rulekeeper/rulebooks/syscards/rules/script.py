"""A whole scene written down beforehand: its opening, and every Round's announcements."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from rulekeeper.authoring import Done, Emit, HouseRules, State, Step

from .act import Result
from .facts import Resolved, SceneFact
from .round import SceneRound
from .scene import Announcements, Scene
from .switches import Rulings
from .throws import FaceSource

ROUND_LIMIT = 10_000


@dataclass(frozen=True, eq=False)
class Script:
    """Equal only to itself, so that a state which holds one costs nothing more to hash."""

    title: str
    opening: Scene
    rounds: tuple[Announcements, ...]

    def under(self, rules: HouseRules) -> Self:
        return replace(self, opening=self.opening._replace(rulings=Rulings.of(rules)))

    def start(self) -> State[Scene]:
        return Between(self, self.opening)

    def play(self, throw: FaceSource) -> tuple[Scene, list[SceneFact]]:
        """As its steps would go, with no pause at each throw."""
        scene, facts = self.opening, list[SceneFact]()
        while round := self.round_after(scene):
            call = (play := round.begin()).play_on()
            while call:
                call = play.play_on(call.settle(throw, play.facts))
            scene = play.next_scene()
            facts += play.facts
        return scene, [*facts, *_pending(scene)]

    def round_after(self, scene: Scene) -> SceneRound | None:
        played = scene.round - self.opening.round
        return (
            SceneRound(scene, self.rounds[played], _NamedAfter(self, scene.round))
            if played < len(self.rounds)
            else None
        )

    @cached_property
    def last_named(self) -> Mapping[str, int]:
        """For each Act that another opposes or helps, the last Round to announce such an Act."""
        rounds = enumerate(self.rounds, self.opening.round)
        return {act.names: number for number, round in rounds for act in round.acts if act.names}


class Between(NamedTuple):
    """A script between two Rounds."""

    script: Script
    scene: Scene

    def step(self) -> Step[Scene]:
        if round := self.script.round_after(self.scene):
            return round.leading_to(lambda after: Between(self.script, after))
        return Emit(_pending(self.scene), Done(self.scene))


def _pending(scene: Scene) -> tuple[Resolved, ...]:
    return tuple(Resolved(each.act.id, Result.PENDING, each.due) for each in scene.acts if not scene.stands(each))


@dataclass(frozen=True, slots=True)
class _NamedAfter:
    script: Script
    round: int

    def __contains__(self, id: object) -> bool:
        return isinstance(id, str) and self.script.last_named.get(id, 0) > self.round
