"""From a file, an upload or pasted text to the characters in it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePath

from rulekeeper.authoring import BadInput, HouseRules
from rulekeeper.authoring.files import Row, decode, encoding_remarks, is_workbook, read_rows, split_rows
from rulekeeper.authoring.words import NAME_LIMIT, fold, hint, listed, quoted

from ..rules.characters.catalogue import catalogue
from ..rules.characters.sheet import TraitKind
from . import labels
from .draft import Reading, Remark, SheetDraft
from .entries import Labelled, Place, Placed, Rated, Title
from .markup import shown_lines
from .ratings import empty_letters
from .strangers import refuse_a_stranger
from .tabular import SheetTable
from .trait_lines import TraitReader
from .written import read_lines

ROSTER_LIMIT = 2000
_ENTRY_LIMIT = 5000
_LINE_LIMIT = 150 * ROSTER_LIMIT
_SPREADSHEETS = (".csv", ".tsv", ".tab")


@dataclass(frozen=True)
class Roster:
    """What a file holds: at least one character."""

    characters: tuple[Reading, ...]
    remarks: tuple[Remark, ...]
    """About what belongs to no one character."""

    def find(self, name: str) -> Reading:
        """The character with this name, or with a part of it that no other has."""
        names = [each.sheet.name for each in self.characters]
        key = fold(name)
        found = [each for each in self.characters if fold(each.sheet.name) == key]
        found = found or [each for each in self.characters if f"-{key}-" in f"-{fold(each.sheet.name)}-"]
        if not found:
            raise BadInput(f"unknown character {quoted(name)}{hint(name, names)}")
        if len(found) > 1:
            some = (f"{quoted(each.sheet.name)} ({each.place})" for each in found[:5])
            raise BadInput(f"{quoted(name)} could be {listed(some, 'or')}")
        return found[0]


def read_sheets(file_name: str, content: bytes, rules: HouseRules | None = None) -> Roster:
    """The name may be empty, as for pasted text. Complaints leave it out: wrap the call in `within(file_name)`."""
    path, known = PurePath(file_name), catalogue(rules)
    said: list[str] = []
    if is_workbook(content) or path.suffix.lower() in _SPREADSHEETS:
        rows = read_rows(content, said)
        reader = TraitReader(known, empty_letters(text := "\n".join("|".join(row.cells) for row in rows)))
        found = [each for _, page in groupby(rows, lambda row: row.page) for each in _from_rows(list(page), reader)]
    else:
        text, said = decode(content), encoding_remarks(content)
        found = list(_from_text(text, TraitReader(known, empty_letters(text))))
    refuse_a_stranger(text, found, known)
    sheets = list(filter(_is_character, found))
    if not sheets:
        nobody = "there is no character in it: a sheet needs traits with their dots, such as 'Strength: 2'"
        raise BadInput("; ".join([nobody, *said]))
    if len(sheets) > ROSTER_LIMIT:
        raise BadInput(f"{len(sheets):,} sheets are too many for one roster: the limit is {ROSTER_LIMIT:,}")
    lone = path.stem.strip()[:NAME_LIMIT] if len(sheets) == 1 else ""
    characters = [SheetDraft(entries, known).reading(lone or f"Unnamed {at}") for at, entries in enumerate(sheets, 1)]
    passed_over = (_passed_over(entries) for entries in found if entries and not _is_character(entries))
    return Roster(tuple(characters), (*(Remark("", each) for each in said), *passed_over, *_namesakes(characters)))


def _from_text(text: str, reader: TraitReader) -> Sequence[Sequence[Placed]]:
    """Text may be a table all the same: one pasted from a spreadsheet, or drawn in Markdown."""
    rows = []
    with suppress(BadInput):  # Prose is free to leave a quotation mark open.
        rows = split_rows(text)
    if "|" not in text and sum(len(row.cells) > 1 and reader.counted(row.cell(0)) for row in rows) > len(rows) / 2:
        return _from_rows(rows, reader)
    table, lines = SheetTable(rows, reader), [((number, f"line {number}"), line) for number, line in shown_lines(text)]
    return table.across(needs_name=True) or table.down() or _from_lines(lines, reader)


def _from_rows(rows: Sequence[Row], reader: TraitReader) -> Sequence[Sequence[Placed]]:
    """Rows that make no table are a sheet laid out for the eye, and are read as its lines."""
    table = SheetTable(rows, reader)
    texts = ((row, " | ".join(row.cells) if any(row.cells[:-1]) else row.cells[-1]) for row in rows)
    lines = (((row.number, row.place), line) for row, text in texts for line in text.split("\n"))
    return table.across(needs_name=False) or table.down() or _from_lines(list(lines), reader)


def _from_lines(lines: Sequence[tuple[Place, str]], reader: TraitReader) -> Sequence[Sequence[Placed]]:
    """A run of titles and fields opens a new character if an attribute is then repeated, or a name and a trait."""
    if len(lines) > _LINE_LIMIT:
        raise BadInput(f"{len(lines):,} lines are too many: the limit is {_LINE_LIMIT:,}")
    characters: list[list[Placed]] = [[]]
    seen: set[str] = set()
    cut, opening = 0, set[str]()
    for place, entry in read_lines(lines, reader, labels.Topic.GENERAL):
        (last := characters[-1]).append((place, entry))
        label, first = (each.label if isinstance(each, Labelled) else "" for each in (entry, last[0][1]))
        opens = label == first or labels.field(label) in labels.NAME_FIELDS if label else isinstance(entry, Title)
        if opens and (not opening or label in opening - {""}):
            cut, opening = len(last) - 1, set()
        opening = opening | {label} if opens else opening if label else set()
        if isinstance(entry, Rated) and entry.listed:
            attribute = entry.trait.kind is TraitKind.ATTRIBUTE
            again = entry.trait.name in seen and (attribute or entry.section is not labels.Topic.NOTES)
            named = cut and (attribute or again) and _has_name(last[:cut]) and _has_name(last[cut:])
            if named or (cut and attribute and again):
                characters[-1:], seen, cut = [last[:cut], last[cut:]], set(), 0
            seen.add(entry.trait.name)
            cut = 0 if attribute else cut
        if len(last) > _ENTRY_LIMIT:  # Checked on the way, or one endless sheet would keep the table waiting.
            raise BadInput(f"{place[1]}: one sheet is too long: the limit is {_ENTRY_LIMIT:,} traits and lines")
    return characters


def _has_name(entries: Sequence[Placed]) -> bool:
    return any(isinstance(each, Labelled) and labels.field(each.label) in labels.NAME_FIELDS for _, each in entries)


def _is_character(entries: Sequence[Placed]) -> bool:
    return any(isinstance(entry, Rated) and entry.listed for _, entry in entries)


def _passed_over(entries: Sequence[Placed]) -> Remark:
    (_, place), first = entries[0]
    return Remark(place, f"{quoted(getattr(first, 'text', 'this'))} has no traits of its own, and is no character")


def _namesakes(characters: Sequence[Reading]) -> Iterator[Remark]:
    first: dict[str, Reading] = {}
    for each in characters:
        if (other := first.setdefault(fold(each.sheet.name), each)) is not each:
            yield Remark(each.place, f"{quoted(each.sheet.name)} is also the name on {other.place}")
