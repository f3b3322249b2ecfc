"""The words that head a sheet's sections, label its fields and head its columns."""

import re
from enum import StrEnum
from functools import lru_cache

from ..rules.characters.sheet import COUNT_FIELDS, TraitGroup, TraitKind


class Topic(StrEnum):
    """A section that gives no one kind to the traits under it."""

    GENERAL = "general"
    MERITS_AND_FLAWS = "merits and flaws"
    WEAPONS = "weapons"
    DETAILS = "details"
    NOTES = "notes"


Section = TraitKind | TraitGroup | Topic

_SECTIONS: dict[Section, str] = {
    TraitKind.ATTRIBUTE: "attributes",
    TraitKind.ABILITY: "abilities, ability, secondary abilities, other abilities",
    TraitKind.BACKGROUND: "backgrounds, other backgrounds",
    TraitKind.SPHERE: "spheres, spheres of magic, spheres of magick",
    TraitKind.PATH: "paths, numina, sorcery, hedge magic, hedge paths, hedge magic paths, sorcery paths",
    TraitKind.MERIT: "merits",
    TraitKind.FLAW: "flaws",
    **{group: f"{group}, {group} attributes, other {group}, secondary {group}" for group in TraitGroup},
    Topic.GENERAL: "advantages, traits, other traits, other, stats, magic, magick, misc, health, health levels",
    Topic.MERITS_AND_FLAWS: "merits and flaws, merits flaws, merit flaw",
    Topic.WEAPONS: "weapons, combat, attacks",
    Topic.DETAILS: "details, basics, identity, profile, personal details, general, info, basic info, character info",
    Topic.NOTES: "notes, comments, history, backstory, biography, bio, description, personality, goals, equipment, "
    "gear, inventory, possessions, rotes, rituals, foci, focus, languages, freebies, freebie points, freebies spent, "
    "experience log, xp log, specialities, specialties, talismans, familiars, expanded backgrounds, story",
}
_FIELDS = {
    "character": "Character|Character name|Character's name|Char name|PC|PC name|Mage name",
    "name": "Name|Full name",
    "first": "First name|Given name|Forename",
    "last": "Last name|Surname|Family name",
    "alias": "Shadow name|Craft name|Alias|Nickname",
    "sect": "Sect|Faction|Convention",
    "demeanor": "Demeanor|Demeanour",
    "essence": "Essence|Avatar essence",
    **{field: field.title() for field in ("mage", "tradition", "affiliation", "nature", "resonance", "paradox")},
    "quintessence": "Quintessence|Quint|Starting Quintessence",
    "experience": "Experience|Experience points|XP|Exp",
}
NAME_FIELDS = ("character", "name", "first", "mage")
ROW_LABELS = ("Timestamp", "Date", "ID", "No")
DETAILS = (
    *("Player", "Player name", "Chronicle", "Concept", "Cabal", "Chantry", "House", "Paradigm", "Status", *ROW_LABELS),
    *("Age", "Apparent age", "Sex", "Gender", "Pronouns", "Height", "Weight", "Occupation", "Email", "Phone"),
)
TEXT_LABEL = "|".join([*(labels for field, labels in _FIELDS.items() if field not in COUNT_FIELDS), *DETAILS])
"""A pattern for the label of any field or detail that holds text."""
COUNT_LABEL = "|".join([*map(_FIELDS.__getitem__, COUNT_FIELDS), "Arete", "Willpower"])
RATING_COLUMNS = "damage|dmg|total|final|permanent|perm|dots|rating|value|level|score|rank|current|points|pts|cost"
"""The columns that may hold a row's one figure, the likeliest first."""
COLUMN = re.compile(
    rf"{RATING_COLUMNS}|trait|name|type|kind|category|group|speciali?t(?:y|ies)|field|base|start(?:ing)?|bought|xp|exp"
    r"|freebies?|bonus|max|temp(?:orary)?|notes|effect|description|diff(?:iculty)?|range|rate|clip|conceal"
)
"""The `key` of a word that heads a column in a table of one character's traits or weapons."""
TALLY = re.compile(
    r"(?i)\b(?:(?:sub)?totals?(?! recall)|sum|(?:un)?spent|remaining|current|freebies?|xp|difficulty|dice)\b|^(?:cost"
    r"|price|points|pts|dots|diff|bonus|penalty|page|pg?|initiative|soak|armou?r|primary|secondary|tertiary)$"
)
"""The name of a number that adds up others, or is worked out from them."""
# What may follow a heading: (13), [primary], 6/4/3, - 7 dots.
_ASIDE = r"(?i)(?<=[^\W\d_])[\s:\-–—]{0,9}(?:[(\[][^()\[\]]{0,40}[)\]]|primary|secondary|tertiary|\d+ ?(?:dots|p\w*ts))"


@lru_cache(maxsize=1024)
def key(label: str) -> str:
    """Its letters alone, so that no decoration, spacing or case matters."""
    return re.sub(r"[^\w\ud800-\udfff]|[\d_]", "", label).casefold()


_HEADINGS = {key(name): section for section, names in _SECTIONS.items() for name in names.split(",")}
_HEADINGS |= {name.removesuffix("s"): section for name, section in _HEADINGS.items()}
_FIELD_KEYS = {key(label): field for field, labels in _FIELDS.items() for label in labels.split("|")}
_DETAILS = {key(label): label for label in DETAILS} | dict.fromkeys(("yourname", "playersname", "playedby"), "Player")


@lru_cache(maxsize=1024)
def heading(text: str) -> Section | None:
    return _HEADINGS.get(key(re.sub(_ASIDE, "", text))) if len(text) <= 200 else None


def kind_under(section: Section | None) -> TraitKind | None:
    return section.kind if isinstance(section, TraitGroup) else section if isinstance(section, TraitKind) else None


def field(label: str) -> str | None:
    """What a label stands for. A sign-up form may put it as a question: `What is your character's name?`"""
    return "character" if key(label).endswith(("charactersname", "charactername")) else _FIELD_KEYS.get(key(label))


def detail(label: str) -> str | None:
    return _DETAILS.get(key(label))
