"""The words that head a sheet's sections and label its fields."""

import re
from enum import StrEnum
from functools import lru_cache

from rulekeeper.rulebooks.fools.files.literal import HIDDEN
from rulekeeper.rulebooks.fools.rules.characters.sheet import Group, TraitKind


class Topic(StrEnum):
    """A section that gives no one kind to the traits under it."""

    GENERAL = "general"
    MERITS_AND_FLAWS = "merits and flaws"
    WEAPONS = "weapons"
    DETAILS = "details"
    NOTES = "notes"


Section = TraitKind | Group | Topic

_SECTIONS: dict[Section, str] = {
    TraitKind.ATTRIBUTE: "attributes",
    TraitKind.ABILITY: "abilities, ability, secondary abilities, other abilities",
    TraitKind.BACKGROUND: "backgrounds, other backgrounds",
    TraitKind.SPHERE: "spheres, spheres of magic, spheres of magick",
    TraitKind.PATH: "paths, numina, sorcery, hedge magic, hedge paths, hedge magic paths, sorcery paths",
    TraitKind.MERIT: "merits",
    TraitKind.FLAW: "flaws",
    **{group: f"{group}, {group} attributes" for group in Group if group.kind is TraitKind.ATTRIBUTE},
    **{group: f"{group}, other {group}, secondary {group}" for group in Group if group.kind is TraitKind.ABILITY},
    Topic.GENERAL: "advantages, traits, other traits, other, stats, magic, magick, misc, health, health levels",
    Topic.MERITS_AND_FLAWS: "merits and flaws, merits flaws, merit flaw",
    Topic.WEAPONS: "weapons, combat, attacks",
    Topic.DETAILS: "details, basics, identity, profile, personal details, general, info, basic info, character info",
    Topic.NOTES: "notes, comments, history, backstory, biography, bio, description, personality, goals, equipment, "
    "gear, inventory, possessions, rotes, rituals, foci, languages, freebies, freebie points, freebies spent, "
    "experience log, xp log, specialities, specialties",
}
TEXT_FIELDS = {
    **dict.fromkeys(("name", "character", "character name", "char name", "full name", "pc", "pc name"), "name"),
    **dict.fromkeys(("tradition", "affiliation"), "tradition"),
    **dict.fromkeys(("demeanor", "demeanour"), "demeanor"),
    **{field: field for field in ("nature", "essence", "resonance")},
}
COUNT_FIELDS = {
    **dict.fromkeys(("quintessence", "quint", "starting quintessence"), "quintessence"),
    **dict.fromkeys(("experience", "experience points", "xp", "exp"), "experience"),
    "paradox": "paradox",
}
DETAILS = (
    *("Player", "Player name", "Chronicle", "Concept", "Cabal", "Chantry", "Faction", "Sect", "House", "Paradigm"),
    *("Age", "Apparent age", "Sex", "Gender", "Pronouns", "Height", "Weight", "Occupation", "Email", "Phone"),
    *("Timestamp", "Date", "ID", "No", "Status"),
)
TEXT_LABEL = "|".join(sorted(map(re.escape, (*TEXT_FIELDS, *DETAILS)), key=len, reverse=True))
"""A pattern for the label of any field or detail that holds text."""
_COLUMN_WORDS = "trait name dots rating value level score points cost rank type kind category group speciality "
_COLUMN_WORDS += "specialty specialities specialties field damage dmg diff difficulty range rate clip conceal"

_NOT_LETTERS = re.compile(rf"[^\w{HIDDEN}]|[\d_]")
# What may follow a heading: (13), [primary], 6/4/3, - 7 dots.
_ASIDE = re.compile(
    r"(?<=[^\W\d_])[\s:\-–—]{0,9}(?:[(\[][^()\[\]]{0,40}[)\]]|primary|secondary|tertiary|[0-9]+ ?(?:dots|points|pts))",
    re.IGNORECASE,
)
_LONGEST = 200


@lru_cache(maxsize=512)
def key(label: str) -> str:
    """Its letters alone, so that no decoration, spacing or case matters."""
    return _NOT_LETTERS.sub("", label).casefold()


_HEADINGS = {
    spelling: section
    for section, names in _SECTIONS.items()
    for name in names.split(",")
    for spelling in (key(name), key(name).removesuffix("s"))
}
_FIELDS = {key(label): field for label, field in (TEXT_FIELDS | COUNT_FIELDS).items()}
_DETAILS = {key(label): label for label in DETAILS}


@lru_cache(maxsize=512)
def heading(text: str) -> Section | None:
    return _HEADINGS.get(key(_ASIDE.sub("", text))) if len(text) <= _LONGEST else None


def field(label: str) -> str | None:
    """The field of a `Sheet` that has this label."""
    return _FIELDS.get(key(label))


def detail(label: str) -> str | None:
    return _DETAILS.get(key(label))


def is_column_word(text: str) -> bool:
    """Whether this heads a column in a table of one character's traits or weapons."""
    return key(text) in _COLUMN_WORDS.split()
