"""The numbers and lists of character creation, each a house rule."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulekeeper.authoring import BadInput, Kind, Many, Number, Origin, Switch, Text
from rulekeeper.authoring.words import NAME_LIMIT, quoted

_LIST_LIMIT = 100
_HALVES = re.compile(r"[:=(]|(?<=[^\W\d]) (?=[-−–]?[0-9]+$)")


class _Name(Text):
    """One that can stand in a typed list."""

    @property
    def spelling(self) -> str:
        return "a name"

    def read(self, value: object, name: str) -> str:
        text = " ".join(super().read(value, name).split())
        if not any(map(str.isalpha, text)) or "," in text or ":" in text:
            raise BadInput(f"{name} must be a name with no comma or colon in it, not {quoted(value)}")
        return text


class _Shares(Many):
    """The free dots of three groups, the largest first: `6/4/3`."""

    @property
    def spelling(self) -> str:
        return "three numbers, such as 7/5/3"

    def read(self, value: object, name: str) -> tuple[int, ...]:
        shares = re.findall(r"[^\s/,]+", value) if isinstance(value, str) else value
        if not isinstance(shares, list | tuple) or len(shares) != self.most:
            raise BadInput(f"{name} must be {self.spelling}, not {quoted(value)}")
        return tuple(sorted(super().read(shares, name), reverse=True))

    def write(self, value: Sequence[object]) -> str:
        return "/".join(map(str, value))


@dataclass(frozen=True)
class _Pair(Kind):
    """A name and what goes with it: `Hurt: 1`."""

    second: Kind
    example: str

    @property
    def spelling(self) -> str:
        return f"like '{self.example}'"

    def read(self, value: object, name: str) -> tuple[str, object]:
        halves = _HALVES.split(value.strip().removesuffix(")")) if isinstance(value, str) else value
        if not isinstance(halves, list | tuple) or len(halves) != 2:
            raise BadInput(f"{name} must be {self.spelling}, not {quoted(value)}")
        first = _NAME.read(halves[0], name)
        return first, self.second.read(halves[1], first)

    def write(self, value: Sequence[object]) -> str:
        return f"{value[0]}: {value[1]}"


class _Penalty(Number):
    """A sheet prints what a wound takes off as `-1`."""

    def _number(self, value: object) -> int | None:
        number = super()._number(value)
        return number and abs(number)


class _Pairs(Many):
    """Also read from a TOML table."""

    def read(self, value: object, name: str) -> tuple[object, ...]:
        return super().read(list(value.items()) if isinstance(value, Mapping) else value, name)


_NAME = _Name(NAME_LIMIT)
_NUMBER = Number(0, 99)
SWITCHES: list[Switch] = []


def _switch(name: str, kind: Kind, default: object, help: str, origin: Origin = Origin.CUSTOM) -> Switch:
    SWITCHES.append(Switch(name, kind, kind.read(default, name), help, origin))
    return SWITCHES[-1]


def _number(name: str, default: int, help: str) -> Switch:
    return _switch(name, _NUMBER, default, help)


def _shares(name: str, default: str, help: str, origin: Origin = Origin.CUSTOM) -> Switch:
    return _switch(name, _Shares(_NUMBER, "a group's dots", 3, 3), default, help, origin)


def _names(name: str, default: str, help: str = "") -> Switch:
    return _switch(name, Many(_NAME, f"each of the {name}", 0, _LIST_LIMIT), default, help or f"The {name.title()}.")


ATTRIBUTE_DOTS = _shares("attribute_dots", "6/4/3", "Free attribute dots, beyond the first in each.", Origin.BOOK)
ABILITY_DOTS = _shares("ability_dots", "13/9/5", "Free ability dots.")
BACKGROUND_DOTS = _number("background_dots", 7, "Free background dots.")
SPHERE_DOTS = _number("sphere_dots", 5, "Free Sphere dots, besides the one for the Tradition's Sphere.")
FREEBIES = _number("freebies", 15, "Freebies to spend.")
HEDGE_ATTRIBUTE_DOTS = _shares("hedge_attribute_dots", "6/4/3", "A hedge mage's free attribute dots.")
HEDGE_ABILITY_DOTS = _shares("hedge_ability_dots", "11/7/4", "A hedge mage's free ability dots.")
HEDGE_BACKGROUND_DOTS = _number("hedge_background_dots", 5, "A hedge mage's free background dots.")
PATH_DOTS = _number("path_dots", 5, "A hedge mage's free dots of Paths.")
HEDGE_FREEBIES = _number("hedge_freebies", 21, "A hedge mage's freebies.")
FREE_ARETE = _number("free_arete", 1, "The Arete that a mage starts with.")
FREE_WILLPOWER = _number("free_willpower", 5, "The Willpower that a character starts with.")

ATTRIBUTE_COST = _number("attribute_cost", 5, "Freebies for a dot of an attribute.")
ABILITY_COST = _number("ability_cost", 2, "Freebies for a dot of an ability.")
BACKGROUND_COST = _number("background_cost", 1, "Freebies for a dot of a background.")
SPHERE_COST = _number("sphere_cost", 7, "Freebies for a dot of a Sphere.")
PATH_COST = _number("path_cost", 7, "Freebies for a dot of a Path.")
ARETE_COST = _number("arete_cost", 4, "Freebies for a dot of Arete.")
WILLPOWER_COST = _number("willpower_cost", 1, "Freebies for a dot of Willpower.")
QUINTESSENCE_A_FREEBIE = _switch("quintessence_a_freebie", Number(1, 99), 4, "The Quintessence that a freebie buys.")

MOST_DOTS = _number("most_dots", 5, "The most dots in an attribute, ability, background, Sphere or Path.")
MOST_FREE_ABILITY = _number("most_free_ability", 3, "The most that free dots can raise an ability to.")
MOST_STARTING_ARETE = _number("most_starting_arete", 3, "The most Arete at creation.")
MOST_ARETE = _number("most_arete", 10, "The most Arete in play.")
MOST_WILLPOWER = _number("most_willpower", 10, "The most Willpower.")
MOST_FROM_FLAWS = _number("most_from_flaws", 7, "The most freebies that flaws give back.")

PHYSICAL = _names("physical", "Strength, Dexterity, Stamina", "The Physical attributes.")
SOCIAL = _names("social", "Charisma, Manipulation, Appearance", "The Social attributes.")
MENTAL = _names("mental", "Perception, Intelligence, Wits", "The Mental attributes.")
TALENTS = _names(
    "talents",
    "Alertness, Athletics, Awareness, Brawl, Dodge, Expression, Intimidation, Leadership, Streetwise, Subterfuge",
)
SKILLS = _names(
    "skills", "Crafts, Drive, Etiquette, Firearms, Meditation, Melee, Performance, Stealth, Survival, Technology"
)
KNOWLEDGES = _names(
    "knowledges", "Academics, Computer, Cosmology, Enigmas, Investigation, Law, Linguistics, Medicine, Occult, Science"
)
BACKGROUNDS = _names(
    "backgrounds",
    "Allies, Arcane, Avatar, Contacts, Destiny, Dream, Influence, Library, Mentor, Node, Resources, Wonder",
)
SPHERES = _names("spheres", "Correspondence, Entropy, Forces, Life, Matter, Mind, Prime, Spirit, Time")
PATHS = _names("paths", "", "Paths to know by name. Any other is known by its heading.")
ESSENCES = _names("essences", "Dynamic, Pattern, Primordial, Questing")
TRADITIONS = _switch(
    "traditions",
    _Pairs(_Pair(_NAME, "Verbena: Life"), "a Tradition", 0, _LIST_LIMIT),
    "Akashic Brotherhood: Mind, Celestial Chorus: Prime, Cult of Ecstasy: Time, Dreamspeakers: Spirit, "
    "Euthanatos: Entropy, Order of Hermes: Forces, Sons of Ether: Matter, Verbena: Life, "
    "Virtual Adepts: Correspondence",
    "The Traditions, each with its Sphere.",
)
HEALTH_LEVELS = _switch(
    "health_levels",
    _Pairs(_Pair(_Penalty(0, 99), "Hurt: 1"), "a health level", 1, 20),
    "Bruised: 0, Hurt: 1, Injured: 1, Wounded: 2, Mauled: 2, Crippled: 5",
    "The health levels before Incapacitated, each with what it takes off a pool.",
)
