"""A character sheet. Tables store it by its field names, so a field may be added but never renamed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rulekeeper.authoring import BadInput, Number, Text
from rulekeeper.authoring.words import NAME_LIMIT, TEXT_LIMIT, fold, printable, quoted

from ..chops import POOL_LIMIT

LIST_LIMIT = 300
DOTS = Number(0, 99)
DAMAGE = Number(0, POOL_LIMIT)
POINTS = Number(0, 9999)
_NAME = Text(NAME_LIMIT)
_TEXT = Text(TEXT_LIMIT)


class TraitKind(StrEnum):
    """In the order that a sheet shows them."""

    ATTRIBUTE = "attribute"
    ABILITY = "ability"
    BACKGROUND = "background"
    SPHERE = "sphere"
    PATH = "path"
    ARETE = "arete"
    WILLPOWER = "willpower"
    MERIT = "merit"
    FLAW = "flaw"

    @property
    def heading(self) -> str:
        irregular = {"ability": "Abilities", "arete": "Arete", "willpower": "Willpower"}
        return irregular.get(self, f"{self.title()}s")

    @property
    def rolled(self) -> bool:
        """Whether its dots can make a pool. A merit's or flaw's are only its price."""
        return self not in (TraitKind.MERIT, TraitKind.FLAW)


class TraitGroup(StrEnum):
    """The thirds of the attributes and of the abilities, among which the free dots are shared."""

    PHYSICAL = "physical"
    SOCIAL = "social"
    MENTAL = "mental"
    TALENTS = "talents"
    SKILLS = "skills"
    KNOWLEDGES = "knowledges"

    @property
    def kind(self) -> TraitKind:
        return TraitKind.ATTRIBUTE if self in GROUPS[TraitKind.ATTRIBUTE] else TraitKind.ABILITY

    @property
    def heading(self) -> str:
        return self.title()


ADVANTAGES = (TraitKind.ARETE, TraitKind.WILLPOWER)
"""The kinds that are each one trait."""
GROUPS = {
    TraitKind.ATTRIBUTE: (TraitGroup.PHYSICAL, TraitGroup.SOCIAL, TraitGroup.MENTAL),
    TraitKind.ABILITY: (TraitGroup.TALENTS, TraitGroup.SKILLS, TraitGroup.KNOWLEDGES),
}


@dataclass(frozen=True, slots=True)
class Trait:
    name: str
    kind: TraitKind
    dots: int
    group: TraitGroup | None = None
    specialities: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _settle(self, name=_name(self.name, "a trait's name"))
        _settle(
            self,
            dots=DOTS.read(self.dots, self.name),
            specialities=tuple(_name(each, f"a speciality of {self.name}") for each in self.specialities),
        )

    @property
    def label(self) -> str:
        return f"{self.name} ({', '.join(self.specialities)})" if self.specialities else self.name

    @property
    def heading(self) -> str:
        """What it stands under on a sheet."""
        return "Advantages" if self.kind in ADVANTAGES else (self.group or self.kind).heading

    @property
    def drawn(self) -> str:
        """Its dots as a sheet shows them: `●●○○○`, or a number for a price or for more than there is room for."""
        room = 10 if self.kind in ADVANTAGES else 5
        return ("●" * self.dots).ljust(room, "○") if self.kind.rolled and self.dots <= room else str(self.dots)


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    damage: int
    """Its damage rating: the pool of the test for damage."""

    def __post_init__(self) -> None:
        _settle(self, name=_name(self.name, "a weapon's name"))
        _settle(self, damage=DAMAGE.read(self.damage, f"the damage of {self.name}"))


@dataclass(frozen=True, slots=True)
class Detail:
    """Something that no rule uses: Player, Concept, Cabal."""

    label: str
    text: str

    def __post_init__(self) -> None:
        _settle(self, label=_name(self.label, "a detail's label"))
        _settle(self, text=_text(self.text, self.label))


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """What is written down, legal or not. The counters that change in play are the table's."""

    name: str
    tradition: str = ""
    nature: str = ""
    demeanor: str = ""
    essence: str = ""
    resonance: str = ""
    details: tuple[Detail, ...] = ()
    traits: tuple[Trait, ...] = ()
    """Everything with dots, Paths, merits and flaws among them."""
    quintessence: int | None = None
    """What the character starts with, or None for as much as Avatar."""
    paradox: int = 0
    weapons: tuple[Weapon, ...] = ()
    experience: int = 0
    notes: str = ""

    def __post_init__(self) -> None:
        _settle(self, name=_name(self.name, "the character's name"))
        _settle(self, **{field: _text(getattr(self, field), field.title()) for field in (*NATURE_FIELDS, "notes")})
        for field in COUNT_FIELDS:
            POINTS.read(getattr(self, field) or 0, field.title())
        for field in ("traits", "weapons", "details"):
            if len(getattr(self, field)) > LIST_LIMIT:
                raise BadInput(f"{quoted(self.name)} has too many {field}: the limit is {LIST_LIMIT}")

    @classmethod
    def of_fields(cls, values: Mapping[str, object]) -> "Sheet":
        return cls(**values)  # type: ignore[arg-type]

    @property
    def hedge(self) -> bool:
        """A hedge mage is known by Paths. One that is listed with no dot yet counts only if no Sphere has one."""
        if not (paths := self.of(TraitKind.PATH)):
            return False
        return any(path.dots for path in paths) or not any(sphere.dots for sphere in self.of(TraitKind.SPHERE))

    @property
    def starting_quintessence(self) -> int:
        return self.dots("Avatar") if self.quintessence is None else self.quintessence

    def of(self, kind: TraitKind) -> Sequence[Trait]:
        return [trait for trait in self.traits if trait.kind == kind]

    def trait(self, name: str) -> Trait | None:
        """The trait of this name, however it is typed. Merits and flaws are found with `of`."""
        key = fold(name)
        return next((trait for trait in self.traits if fold(trait.name) == key and trait.kind.rolled), None)

    def dots(self, name: str) -> int:
        return trait.dots if (trait := self.trait(name)) else 0


NATURE_FIELDS = ("tradition", "nature", "demeanor", "essence", "resonance")
COUNT_FIELDS = ("quintessence", "paradox", "experience")


def _name(typed: str, what: str) -> str:
    if not (name := _NAME.read(printable(" ".join(typed.split())), what)):
        raise BadInput(f"{what} is missing")
    return name


def _text(typed: str, what: str) -> str:
    return _TEXT.read(printable("\n".join(typed.splitlines())), what)


def _settle(value: object, **fields: object) -> None:
    """Give a frozen value's fields their one form, so that a sheet is equal to its own export."""
    for field, settled in fields.items():
        object.__setattr__(value, field, settled)
