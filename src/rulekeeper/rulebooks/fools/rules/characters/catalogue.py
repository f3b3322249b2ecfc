"""The traits and Traditions that a table knows by name, with the price and range of each kind of trait."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rulekeeper.authoring import HouseRules, Switch
from rulekeeper.authoring.words import fold

from . import switches
from .sheet import DOTS, Sheet, Trait, TraitGroup, TraitKind

_SHORT = {
    "str": "strength",
    "dex": "dexterity",
    "sta": "stamina",
    "stam": "stamina",
    "cha": "charisma",
    "man": "manipulation",
    "manip": "manipulation",
    "app": "appearance",
    "per": "perception",
    "perc": "perception",
    "int": "intelligence",
    "corr": "correspondence",
    "ally": "allies",
    "areté": "arete",
    "wp": "willpower",
    "will-power": "willpower",
}
_ORDER = {each: place for place, each in enumerate((*TraitKind, *TraitGroup, None))}
_VAGUE = ("of", "order", "cult")
_LISTS = (
    (switches.PHYSICAL, TraitKind.ATTRIBUTE, TraitGroup.PHYSICAL),
    (switches.SOCIAL, TraitKind.ATTRIBUTE, TraitGroup.SOCIAL),
    (switches.MENTAL, TraitKind.ATTRIBUTE, TraitGroup.MENTAL),
    (switches.TALENTS, TraitKind.ABILITY, TraitGroup.TALENTS),
    (switches.SKILLS, TraitKind.ABILITY, TraitGroup.SKILLS),
    (switches.KNOWLEDGES, TraitKind.ABILITY, TraitGroup.KNOWLEDGES),
    (switches.BACKGROUNDS, TraitKind.BACKGROUND, None),
    (switches.SPHERES, TraitKind.SPHERE, None),
    (switches.PATHS, TraitKind.PATH, None),
)


@dataclass(frozen=True)
class TraitScale:
    """What holds for every trait of one kind."""

    cost: int
    """Freebies a dot."""
    least: int
    most: int
    """At creation."""
    most_in_play: int
    start: int
    """The dots on a blank sheet."""


class Catalogue:
    """Index it by one of the `switches` for that switch's number. Get one with `catalogue`."""

    def __init__(self, settings: Sequence[object]) -> None:
        self._settings: HouseRules = {
            switch.name: setting for switch, setting in zip(switches.SWITCHES, settings, strict=True)
        }
        most = self[switches.MOST_DOTS]
        arete = (self[switches.MOST_STARTING_ARETE], self[switches.MOST_ARETE], self[switches.FREE_ARETE])
        willpower = (self[switches.MOST_WILLPOWER], self[switches.MOST_WILLPOWER], self[switches.FREE_WILLPOWER])
        self.scales: Mapping[TraitKind, TraitScale] = {
            TraitKind.ATTRIBUTE: TraitScale(self[switches.ATTRIBUTE_COST], 1, most, most, 1),
            TraitKind.ABILITY: TraitScale(self[switches.ABILITY_COST], 0, most, most, 0),
            TraitKind.BACKGROUND: TraitScale(self[switches.BACKGROUND_COST], 0, most, most, 0),
            TraitKind.SPHERE: TraitScale(self[switches.SPHERE_COST], 0, most, most, 0),
            TraitKind.PATH: TraitScale(self[switches.PATH_COST], 0, most, most, 0),
            TraitKind.ARETE: TraitScale(self[switches.ARETE_COST], min(1, self[switches.FREE_ARETE]), *arete),
            TraitKind.WILLPOWER: TraitScale(self[switches.WILLPOWER_COST], 0, *willpower),
            TraitKind.MERIT: TraitScale(1, 0, DOTS.most, DOTS.most, 0),
            TraitKind.FLAW: TraitScale(0, 0, DOTS.most, DOTS.most, 0),
        }
        named = [(name, kind, group) for switch, kind, group in _LISTS for name in self._settings[switch.name]]
        named += [(kind.heading, kind, None) for kind in (TraitKind.ARETE, TraitKind.WILLPOWER)]
        self._traits = {fold(name): Trait(name, kind, self.scales[kind].start, group) for name, kind, group in named}
        self.traits: Sequence[Trait] = list(self._traits.values())
        """Every listed trait, with the dots that it has on a blank sheet."""
        self._names = {kind: tuple(trait.name for trait in self.traits if trait.kind is kind) for kind in TraitKind}
        self._places = {(trait.name, trait.kind, trait.group): place for place, trait in enumerate(self.traits)}
        self.traditions: Mapping[str, str] = dict(self._settings[switches.TRADITIONS.name])
        """Each Tradition's Sphere."""
        self.essences: Sequence[str] = self._settings[switches.ESSENCES.name]
        self.health_levels: Mapping[str, int] = dict(self._settings[switches.HEALTH_LEVELS.name])

    def __getitem__(self, switch: Switch) -> int:
        return int(self._settings[switch.name])

    def shares(self, switch: Switch) -> Sequence[int]:
        return tuple(self._settings[switch.name])

    def trait(self, name: str) -> Trait | None:
        return self._traits.get(fold(name))

    def spelt_out(self, name: str) -> str:
        """The listed name behind `Dex`, `Computers` or `Areté`. Any other name comes back as it is."""
        key = fold(name).rstrip(".")
        spellings = (key, _SHORT.get(key), f"{key}s", key.removesuffix("s"))
        return next((self._traits[each].name for each in spellings if each in self._traits), name)

    def names(self, kind: TraitKind) -> Sequence[str]:
        return self._names[kind]

    def group(self, trait: Trait) -> TraitGroup | None:
        """The lists in force decide, since house rules may have changed since the sheet was written."""
        listed = self.trait(trait.name)
        return listed.group if listed and listed.kind is trait.kind else trait.group

    def tradition(self, written: str) -> str | None:
        """The Tradition meant by `Virtual Adept`, `Akashic` or `Order of Hermes (House Flambeau)`."""
        if not (key := fold(written).removeprefix("the-").removesuffix("s")):
            return None
        for name in self.traditions:
            known = fold(name).removesuffix("s")
            if key.startswith(known) or (key not in _VAGUE and f"-{key}-" in f"-{known}-"):
                return name
        return None

    def blank(self, name: str) -> Sheet:
        """A dynamic mage with only the dots that everyone has."""
        return Sheet(name=name, traits=tuple(trait for trait in self.traits if trait.dots))

    def completed(self, sheet: Sheet) -> Sheet:
        """Ruling: a sheet that leaves out Willpower, or a dynamic mage's Arete, has what everyone starts with."""
        implied = {TraitKind.WILLPOWER} if sheet.hedge else {TraitKind.ARETE, TraitKind.WILLPOWER}
        implied -= {trait.kind for trait in sheet.traits}
        if not implied:
            return sheet
        return replace(sheet, traits=(*sheet.traits, *(trait for trait in self.traits if trait.kind in implied)))

    def tidied(self, sheet: Sheet) -> Sheet:
        """The completed sheet in the order of a printed one, less its empty lines. Sheets are read and written so."""
        sheet = self.completed(sheet)
        even_at_0 = (TraitKind.ATTRIBUTE, TraitKind.WILLPOWER, TraitKind.PATH if sheet.hedge else TraitKind.ARETE)
        kept = (trait for trait in sheet.traits if trait.dots or trait.specialities or trait.kind in even_at_0)
        details = tuple(detail for detail in sheet.details if detail.text)
        return replace(sheet, traits=self.in_order(kept), details=details)

    def in_order(self, traits: Iterable[Trait]) -> tuple[Trait, ...]:
        """As a printed sheet has them."""
        return tuple(sorted(traits, key=self._place))

    def _place(self, trait: Trait) -> tuple[int, int, int]:
        listed = self._places.get((trait.name, trait.kind, trait.group), len(self._places))
        return _ORDER[trait.kind], _ORDER[trait.group], listed

    def lists(self, trait: Trait) -> bool:
        """Whether this very trait is listed: by the same spelling, and in the same place."""
        return (trait.name, trait.kind, trait.group) in self._places


def catalogue(rules: HouseRules | None = None) -> Catalogue:
    return _catalogue(tuple(switch.setting(rules) for switch in switches.SWITCHES)) if rules else _BY_THE_BOOK


_catalogue = lru_cache(maxsize=32)(Catalogue)
_BY_THE_BOOK = Catalogue([switch.default for switch in switches.SWITCHES])
