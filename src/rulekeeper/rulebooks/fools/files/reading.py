"""From a file, an upload or pasted text to the characters in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePath

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.words import NAME_LIMIT, fold, hint, listed, quoted
from rulekeeper.files.spreadsheets import Row, read_rows, split_rows
from rulekeeper.files.text import decode
from rulekeeper.files.workbooks import is_workbook
from rulekeeper.rulebooks.fools.files.draft import Reading, assemble
from rulekeeper.rulebooks.fools.files.entries import Entry, Field, Rated, Remark, Title
from rulekeeper.rulebooks.fools.files.ratings import writes_empty_dots_as_o
from rulekeeper.rulebooks.fools.files.tabular import Table
from rulekeeper.rulebooks.fools.files.trait_lines import TraitReader
from rulekeeper.rulebooks.fools.files.written import read_lines
from rulekeeper.rulebooks.fools.rules.characters.catalogue import catalogue
from rulekeeper.rulebooks.fools.rules.characters.sheet import TraitKind

ROSTER_LIMIT = 2000
_ENTRY_LIMIT = 5000
_LINE_LIMIT = 150 * ROSTER_LIMIT
_SPREADSHEETS = (".csv", ".tsv", ".tab")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*[mK]")
"""What comes along when a sheet is copied from a terminal, or from a chat's coloured code block."""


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
    path = PurePath(file_name)
    if is_workbook(content):
        rows = read_rows(content)
        reader = TraitReader(catalogue(rules), writes_empty_dots_as_o("\n".join(map(_as_line, rows))))
        found = [each for _, page in groupby(rows, lambda row: row.page) for each in _from_rows(list(page), reader)]
    else:
        text = _COLOUR_CODE.sub("", decode(content))
        reader = TraitReader(catalogue(rules), writes_empty_dots_as_o(text))
        spreadsheet = path.suffix.lower() in _SPREADSHEETS
        found = list(_from_rows(split_rows(text), reader) if spreadsheet else _from_text(text, reader))

    sheets = [entries for entries in found if _is_character(entries, reader)]
    if not sheets:
        raise BadInput("there is no character in it: a sheet needs traits with their dots, such as 'Strength: 2'")
    if len(sheets) > ROSTER_LIMIT:
        raise BadInput(f"{len(sheets):,} sheets are too many for one roster: the limit is {ROSTER_LIMIT:,}")
    lone = path.stem.strip()[:NAME_LIMIT] if len(sheets) == 1 else ""
    characters = [assemble(entries, reader, lone or f"Unnamed {at}") for at, entries in enumerate(sheets, 1)]
    passed_over = (_passed_over(entries) for entries in found if entries and not _is_character(entries, reader))
    return Roster(tuple(characters), (*passed_over, *_namesakes(characters)))


def _from_text(text: str, reader: TraitReader) -> Sequence[Sequence[Entry]]:
    """Text may be a table all the same: one pasted from a spreadsheet, or drawn in Markdown."""
    rows = []
    with suppress(BadInput):  # Prose is free to leave a quotation mark open.
        rows = split_rows(text)
    table = Table(rows, reader)
    if characters := table.across(needs_name=True) or table.down():
        return characters
    if sum(len(row.cells) == 2 and reader.counted(row.cell(0)) for row in rows) > len(rows) / 2:
        return _from_lines(((row.place, _as_line(row)) for row in rows), reader)
    return _from_lines(((f"line {number}", line) for number, line in enumerate(text.split("\n"), 1)), reader)


def _from_rows(rows: Sequence[Row], reader: TraitReader) -> Sequence[Sequence[Entry]]:
    """Rows that make no table are a sheet laid out for the eye, and are read as its lines."""
    table = Table(rows, reader)
    lines = ((row.place, line) for row in rows for line in _as_line(row).split("\n"))
    return table.across(needs_name=False) or table.down() or _from_lines(lines, reader)


def _as_line(row: Row) -> str:
    filled = [cell for cell in row.cells if cell.strip()]
    return filled[0] if len(filled) == 1 else " | ".join(row.cells)


def _from_lines(lines: Iterable[tuple[str, str]], reader: TraitReader) -> Sequence[Sequence[Entry]]:
    """A name or a title opens a new character if what follows it repeats the last one's name or an attribute."""
    numbered = list(lines)
    if len(numbered) > _LINE_LIMIT:
        raise BadInput(f"{len(numbered):,} lines are too many: the limit is {_LINE_LIMIT:,}")
    characters: list[list[Entry]] = [[]]
    seen: set[str] = set()
    for passage in _passages(read_lines(numbered, reader)):
        marks = {mark for entry in passage if (mark := _once_a_sheet(entry, reader))}
        if marks & seen:
            characters.append([])
            seen.clear()
        characters[-1] += passage
        _check_length(characters[-1])
        seen |= marks
    return characters


def _passages(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """The entries, cut before each run of titles and each name that follows no title."""
    passage: list[Entry] = []
    for entry in entries:
        if (isinstance(entry, Title) or _is_name(entry)) and passage and not isinstance(passage[-1], Title):
            yield passage
            passage = []
        passage.append(entry)
        _check_length(passage)
    yield passage


def _check_length(entries: Sequence[Entry]) -> None:
    """Checked on the way, or one endless sheet would keep the table waiting for as long as it took to read."""
    if len(entries) > _ENTRY_LIMIT:
        raise BadInput(f"{entries[-1].place}: one sheet is too long: the limit is {_ENTRY_LIMIT:,} traits and lines")


def _once_a_sheet(entry: Entry, reader: TraitReader) -> str | None:
    if isinstance(entry, Rated) and (trait := reader.listed(entry.name)) and trait.kind is TraitKind.ATTRIBUTE:
        return trait.name
    return "name" if _is_name(entry) else None


def _is_name(entry: Entry) -> bool:
    return isinstance(entry, Field) and entry.name == "name"


def _is_character(entries: Sequence[Entry], reader: TraitReader) -> bool:
    return any(isinstance(entry, Rated) and reader.listed(entry.name) for entry in entries)


def _passed_over(entries: Sequence[Entry]) -> Remark:
    if isinstance(first := entries[0], Remark):
        return first
    text = next((entry.text for entry in entries if isinstance(entry, Field | Title)), "")
    return Remark(first.place, f"{quoted(text) if text else 'this'} has no traits, and is not read as a character")


def _namesakes(characters: Sequence[Reading]) -> Iterator[Remark]:
    first: dict[str, Reading] = {}
    for each in characters:
        if (other := first.setdefault(fold(each.sheet.name), each)) is not each:
            yield Remark(each.place, f"{quoted(each.sheet.name)} is also the name on {other.place}")
