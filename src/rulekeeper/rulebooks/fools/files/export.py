"""Writing sheets as Markdown or CSV. Either is read back as the same sheets, tidied."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rulekeeper.authoring import HouseRules
from rulekeeper.authoring.files import write_csv

from ..rules.characters.catalogue import catalogue
from ..rules.characters.sheet import COUNT_FIELDS, NATURE_FIELDS, Sheet, Trait
from . import labels
from .markup import undecorate
from .phrases import is_plain_name, says_nothing
from .ratings import DOT_SIGNS, RATING
from .trait_lines import MOST_LIKELY_DOTS, TraitReader

# Markdown's own signs, and any space but a single one between words.
_MARKUP = r"[*_`<>\[\]\\|~#]|&(?=\S)|[^\S ]|(?<!\S) | (?!\S)"
_IN_NOTES = re.compile(f"{_MARKUP}|%[rR]")
_UNUSUAL = r"[^\w .,;'’‘\"“”!?()/&+%@$=–—-]"
_IN_TEXT = re.compile(rf"{_MARKUP}|{_UNUSUAL}|''|!!|%[rtRT]|(?<=[,;] )(?=(?i:{labels.COUNT_LABEL}) [0-9]).")
_IN_NAMES = re.compile(rf"{_IN_TEXT.pattern}|[(),;/&+=]|(?<= )[-–—]|\.(?=\.)|^\W|\W$|[{DOT_SIGNS}]")
_LIKE_A_LIST = re.compile(r"and |[0-9]+\. |[IVX]+\. ")
_ENDS_IN_A_LABEL = re.compile(rf"(?<=\W)(?:{labels.TEXT_LABEL}|damage|damage rating|dmg|dam)$", re.IGNORECASE)


def write_markdown(sheets: Iterable[Sheet], rules: HouseRules | None = None) -> bytes:
    """It reads as well as plain text."""
    writer = _Writer(rules)
    return "\n".join(f"{block}\n" for sheet in sheets for block in writer.blocks(sheet)).encode()


def write_roster(sheets: Iterable[Sheet], rules: HouseRules | None = None) -> bytes:
    """CSV with a character a row, and a column for each listed trait. The rest go in lists, by heading."""
    writer = _Writer(rules)
    rows = [writer.row(sheet) for sheet in sheets]
    fixed = ["Name", *map(str.title, NATURE_FIELDS), *(trait.name for trait in writer.known.traits)]
    lists = [heading for row in rows for heading in row if heading not in fixed]
    header = list(dict.fromkeys([*fixed, *map(str.title, COUNT_FIELDS), *lists]))
    return write_csv([header, *([row.get(column, "") for column in header] for row in rows)])


class _Writer:
    def __init__(self, rules: HouseRules | None) -> None:
        self.known = catalogue(rules)
        self._reader = TraitReader(self.known)

    def blocks(self, sheet: Sheet) -> Iterator[str]:
        sheet = self.known.tidied(sheet)
        yield f"# {self._name(sheet.name)}"
        texts = ((field, getattr(sheet, field)) for field in ("name", *NATURE_FIELDS))
        yield _bullets(f"{field.title()}: {_escape(text, _IN_TEXT)}" for field, text in texts if text)
        sections = [("Details", self._details(sheet))]
        for heading, traits in groupby(sheet.traits, lambda trait: trait.heading):
            sections.append((heading, [f"{self._label(trait)}: {trait.drawn}" for trait in traits]))
        advantages = next(lines for heading, lines in sections if heading == "Advantages")
        advantages += [f"{label}: {count}" for label, count in _counts(sheet).items()]
        for heading, lines in (*sections, ("Weapons", self._weapons(sheet))):
            if lines:
                yield f"## {heading}\n\n{_bullets(lines)}"
        if sheet.notes:
            yield "## Notes\n\n" + "\n".join(
                f"> {_escape(line, _IN_NOTES)}".rstrip() for line in sheet.notes.split("\n")
            )

    def row(self, sheet: Sheet) -> dict[str, object]:
        sheet = self.known.tidied(sheet)
        row: dict[str, object] = {field.title(): getattr(sheet, field) for field in ("name", *NATURE_FIELDS)}
        lists: dict[str, list[str]] = {}
        for trait in sheet.traits:
            if self.known.lists(trait) and trait.name not in row:
                row[trait.name] = f"{trait.dots}{self._specialities(trait)}" if trait.specialities else trait.dots
            else:
                lists.setdefault(trait.heading, []).append(f"{self._label(trait)}: {trait.dots}")
        lists |= {"Weapons": self._weapons(sheet), "Details": self._details(sheet), "Notes": [sheet.notes]}
        return row | _counts(sheet) | {heading: "\n".join(lines) for heading, lines in lists.items() if any(lines)}

    def _label(self, trait: Trait) -> str:
        name = trait.name if self.known.lists(trait) else self._name(trait.name, odd=trait.dots > MOST_LIKELY_DOTS)
        return name + self._specialities(trait)

    def _specialities(self, trait: Trait) -> str:
        return f" ({', '.join(map(self._name, trait.specialities))})" if trait.specialities else ""

    def _weapons(self, sheet: Sheet) -> list[str]:
        return [f"{self._name(weapon.name, digits=True)}: {weapon.damage}" for weapon in sheet.weapons]

    def _details(self, sheet: Sheet) -> list[str]:
        return [
            f"{each.label}: {_escape(each.text, _IN_TEXT)}"
            if each.label in labels.DETAILS
            else f"{self._name(each.label)}: {self._name(each.text)}"
            for each in sheet.details
        ]

    def _name(self, name: str, *, digits: bool = False, odd: bool = False) -> str:
        """A name that can be taken for nothing else: neither dots, nor a heading, a label or a listed trait."""
        special = [*_IN_NAMES.finditer(name), *(() if digits else RATING.finditer(name))]
        escaped = {at for found in special for at in range(*found.span())}
        if len(name.split()) > 6:  # As a speciality it would be taken for a description.
            escaped.update(at for at, character in enumerate(name) if character == " ")
        if label := _ENDS_IN_A_LABEL.search(name):
            escaped.add(label.start())
        first, *rest = (_entity(character) if at in escaped else character for at, character in enumerate(name))
        seen = undecorate("".join([first, *rest]), "").text
        plain = digits or (is_plain_name(seen) and not labels.TALLY.search(seen))
        return "".join([first if plain and not (odd or self._is_taken(name)) else _entity(name[0]), *rest])

    def _is_taken(self, name: str) -> bool:
        known = labels.heading(name) or labels.COLUMN.fullmatch(labels.key(name)) or self._reader.counted(name)
        label = labels.field(name) or labels.detail(name) or self._reader.is_health(labels.key(name))
        return bool(known or label or says_nothing(name) or _LIKE_A_LIST.match(name))


def _counts(sheet: Sheet) -> dict[str, int]:
    """Those that differ from a blank sheet's."""
    counts = {field: getattr(sheet, field) for field in COUNT_FIELDS}
    return {field.title(): count for field, count in counts.items() if count != getattr(Sheet, field)}


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _entity(character: str) -> str:
    return f"&#{ord(character)};"


def _escape(text: str, special: re.Pattern[str]) -> str:
    return special.sub(lambda found: "".join(map(_entity, found[0])), text)
