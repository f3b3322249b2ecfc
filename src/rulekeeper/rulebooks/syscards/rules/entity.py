"""Anything that can act or be acted on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from heapq import nlargest

from rulekeeper.authoring import Number

from .beats import VELOCITY_LIMIT

ENTITY_LIMIT = 500
VELOCITY = Number(1, VELOCITY_LIMIT)
FOCUS = Number(0, 10**9)


@dataclass(frozen=True, slots=True)
class Ability:
    """A skill or a Zone with a Velocity of its own."""

    name: str
    velocity: int


@dataclass(frozen=True, slots=True)
class Entity:
    name: str
    power: Fraction = Fraction(0)
    velocity: int = 1
    focus: int = 1
    efficiency: int = 0
    abilities: tuple[Ability, ...] = ()

    def velocity_using(self, ability: str | None) -> int | None:
        """None if it has no such ability."""
        if ability is None:
            return self.velocity
        return next((each.velocity for each in self.abilities if each.name == ability), None)


@dataclass(frozen=True)
class SceneCast:
    """The Entities of a scene."""

    entities: tuple[Entity, ...] = ()

    def __hash__(self) -> int:
        return len(self.entities)

    def __getitem__(self, name: str) -> Entity:
        return self._named[name]

    def __contains__(self, name: str) -> bool:
        return name in self._named

    @property
    def top_velocity(self) -> int:
        """That of the fastest Entity, whose beats the Round is drawn in."""
        return self._fastest[0].velocity if self.entities else 1

    def fastest_but(self, name: str) -> Entity | None:
        return next((entity for entity in self._fastest if entity.name != name), None)

    @cached_property
    def _named(self) -> Mapping[str, Entity]:
        return {entity.name: entity for entity in self.entities}

    @cached_property
    def _fastest(self) -> Sequence[Entity]:
        return nlargest(2, self.entities, key=lambda entity: entity.velocity)
