"""A card: an Entity, a skill or an item, written down."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import Self, TypeVar

from rulekeeper.authoring import BadInput
from rulekeeper.authoring.words import NAME_LIMIT, fold, hint, quoted

from .amounts import written
from .entity import Ability, Entity

DECK_LIMIT = 2000
PART_LIMIT = 30
"""For one card's attributes, and for its Zones."""


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    value: str = ""

    @property
    def described(self) -> str:
        return self.value or "no value"


@dataclass(frozen=True, slots=True)
class Zone:
    name: str
    resistance: Fraction = Fraction(0)
    velocity: int | None = None

    @property
    def described(self) -> str:
        return f"Resistance {written(self.resistance)}" + (f", Velocity {self.velocity}" if self.velocity else "")


Part = TypeVar("Part", bound=Attribute | Zone)


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    type: str = ""
    info: str = ""
    efficiency: int = 0
    power: Fraction = Fraction(0)
    velocity: int | None = None
    """None if it has none of its own: a skill then goes at its owner's, and an Entity at 1."""
    focus: int = 1
    attributes: tuple[Attribute, ...] = ()
    zones: tuple[Zone, ...] = ()

    def with_attribute(self, attribute: Attribute, replacing: str = "") -> Self:
        return replace(self, attributes=_with(self.attributes, attribute, replacing, "attribute"))

    def with_zone(self, zone: Zone, replacing: str = "") -> Self:
        return replace(self, zones=_with(self.zones, zone, replacing, "Zone"))

    def without_attribute(self, name: str) -> Self:
        return replace(self, attributes=_without(self.attributes, name, "attribute"))

    def without_zone(self, name: str) -> Self:
        return replace(self, zones=_without(self.zones, name, "Zone"))

    @property
    def particulars(self) -> list[str]:
        """Whatever it has beyond its name, type and info, for a person."""
        blank = Card(self.name, self.type)._told()
        return [f"{label[1]}: {value}" for label, value in self._told().items() if blank.get(label) != value]

    def changes_from(self, old: "Card") -> list[str]:
        """What differs, for a person."""
        before, after = old._told(), self._told()
        changes = ["Its info is rewritten"] if old.info != self.info else []
        for label in before | after:
            if label not in after:
                changes.append(f"{label[1]} is taken off")
            elif label not in before:
                changes.append(f"{label[1]}: {after[label]}")
            elif before[label] != after[label]:
                changes.append(f"{label[1]}: {before[label]} → {after[label]}")
        return changes or (["Its attributes or Zones are in a new order"] if self != old else [])

    def _told(self) -> dict[tuple[str, str], object]:
        face = {
            "Name": self.name,
            "Type": self.type or "none",
            "Efficiency": self.efficiency,
            "Power": written(self.power),
            "Velocity": self.velocity or "none",
            "Focus": self.focus,
        }
        return {
            **{("face", label): value for label, value in face.items()},
            **{("attribute", each.name): each.described for each in self.attributes},
            **{("zone", each.name): each.described for each in self.zones},
        }


@dataclass(frozen=True, slots=True)
class Stack:
    """A card with the skills and items that it owns. Ruling: those own nothing in their turn."""

    card: Card
    owned: tuple[Card, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.card, *self.owned

    def entity(self) -> Entity:
        card = self.card
        abilities: dict[str, Ability] = {}
        for name, velocity in self._velocities():
            if velocity:
                ability = Ability(free_name(name[:NAME_LIMIT].rstrip(), abilities), velocity)
                abilities[fold(ability.name)] = ability
        return Entity(card.name, card.power, card.velocity or 1, card.focus, card.efficiency, tuple(abilities.values()))

    def _velocities(self) -> Iterator[tuple[str, int | None]]:
        yield from ((zone.name, zone.velocity) for zone in self.card.zones)
        for card in self.owned:
            yield card.name, card.velocity
            yield from ((f"{card.name}: {zone.name}", zone.velocity) for zone in card.zones)


def free_name(name: str, taken: Collection[str]) -> str:
    """The name or, if `taken` holds it folded, the next in its series: `Goblin 2`, `Goblin 3`."""
    if fold(name) not in taken:
        return name
    stem = re.sub(r" [0-9]+$", "", name)[: NAME_LIMIT - 5].rstrip()
    return next(numbered for number in count(2) if fold(numbered := f"{stem} {number}") not in taken)


def _with(parts: Sequence[Part], part: Part, replacing: str, noun: str) -> tuple[Part, ...]:
    """The part takes the place of the one that it replaces, or of its namesake, or else goes last."""
    namesake = next((at for at, each in enumerate(parts) if fold(each.name) == fold(part.name)), len(parts))
    at = _place(parts, replacing, noun) if replacing else namesake
    if namesake not in (at, len(parts)):
        raise BadInput(f"the card has another {noun} called {quoted(part.name)}")
    if at >= PART_LIMIT:
        raise BadInput(f"the card has too many {noun}s: the limit is {PART_LIMIT}")
    return *parts[:at], part, *parts[at + 1 :]


def _without(parts: Sequence[Part], name: str, noun: str) -> tuple[Part, ...]:
    at = _place(parts, name, noun)
    return *parts[:at], *parts[at + 1 :]


def _place(parts: Sequence[Part], name: str, noun: str) -> int:
    for at, each in enumerate(parts):
        if fold(each.name) == fold(name):
            return at
    raise BadInput(f"the card has no {noun} called {quoted(name)}{hint(name, (each.name for each in parts))}")
