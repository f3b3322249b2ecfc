"""From rows and columns to characters' entries: one character a row, or traits down the side."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from rulekeeper.authoring.files import Row, split_at_header

from . import labels
from .entries import Entry, Labelled, Placed, Unread
from .labels import NAME_FIELDS, Section, Topic
from .markup import undecorate
from .phrases import says_nothing
from .ratings import RATING
from .trait_lines import TraitReader
from .written import read_lines

_SCALE = r" ?\([0-9]+ ?[-–] ?[0-9]+\)"
_RULE = re.compile(r"[\s:=-]*")
_SPECIALITY = re.compile(r"(?i)(\w+)\W+spec(?:iali?t(?:y|ies))?\W*")
# A row that says it sums up others, and has a figure that no trait could have: two digits, or a fraction.
_SUMMARY, _NOT_DOTS = re.compile("(?i)(?:totals?|sum|average|mean):?"), re.compile(r"[0-9][0-9.,]+|=.+")


class SheetTable:
    """One worksheet, or one CSV file."""

    def __init__(self, rows: Sequence[Row], reader: TraitReader) -> None:
        self._rows = [row for row in rows if not all(map(_RULE.fullmatch, row.cells))]
        self._reader, self._entries = reader, cache(self._read_cell)
        self._is_trait = cache(self._names_a_trait)

    def across(self, *, needs_name: bool) -> Sequence[Sequence[Placed]]:
        """The entries of each row under a header of traits."""
        above, table = split_at_header(self._rows, self._is_header)
        if not table or (needs_name and not any(labels.field(cell) in NAME_FIELDS for cell in table[0].cells)):
            return []
        characters: list[Sequence[Placed]] = []
        width = max(len(row.cells) for row in table)
        for row in table:
            place, cells = (row.number, row.place), [cell.strip() for cell in row.cells]
            first = next(filter(None, cells))
            if self._is_header(row):
                columns = self._columns(row, above[-1] if above else Row(0, ()), width)
                joins = list(self._joins([label for label, _ in columns]))
            elif len(table) > 3 and _SUMMARY.fullmatch(first) and any(map(_NOT_DOTS.fullmatch, cells)):
                characters.append([(place, Unread(first))])
            else:
                for at, owner, form in (each for each in joins if row.cell(each[0]) and row.cell(each[1])):
                    cells[owner], cells[at] = cells[owner] + form.format(cells[at]), ""
                read = (self._entries(*column, cell) for column, cell in zip(columns, cells, strict=False) if cell)
                characters.append([(place, each) for entries in read for each in entries])
        return characters

    def down(self) -> Sequence[Sequence[Placed]]:
        """The entries of each column beside the one column of traits, if those are characters' columns."""
        traits = [(row, at) for row in self._rows for at, cell in enumerate(row.cells) if self._is_trait(cell)]
        if len({at for _, at in traits}) != 1 or 5 * len(traits) < len(self._rows):
            return []
        top, side = traits[0]
        rated = {at for row, _ in traits for at in range(side + 1, len(row.cells)) if RATING.match(row.cell(at))}
        names = [row for row in self._rows if labels.field(row.cell(side)) in NAME_FIELDS]
        above = [row for row in self._rows if rated and row.number < top.number and row.cell(min(rated))]
        heads = [row for row in above if not (labels.field(row.cell(side)) or labels.detail(row.cell(side)))]
        head = next(iter(names or heads[-1:]), Row(0, ()))
        whose = [head.cell(at) for at in rated if head.cell(at)]
        # One character's columns are left to be read line by line, which also takes in whatever stands around them.
        if names[1:] or len(whose) <= len(names) or any(labels.COLUMN.fullmatch(labels.key(each)) for each in whose):
            return []
        characters: dict[int, list[Placed]] = {}
        section: Section = Topic.GENERAL
        for row in (row for row in self._rows if row is head or not heads or row.number > heads[-1].number):
            headings = (labels.heading(row.cell(at)) for at in range(side + (len(row.cells) <= side + 1)))
            section = next(filter(None, headings), section)
            for at in filter(row.cell, range(side + 1, len(row.cells))):
                entries = self._entries("Name" if row is head else _plain(row.cell(side)), section, row.cell(at))
                place = row.number, f"{row.place}, column {at + 1}"
                characters.setdefault(at, []).extend((place, each) for each in entries)
        return [characters[at] for at in sorted(characters)]

    def _names_a_trait(self, cell: str) -> bool:
        """`Wits`, `Wits (1-5)`, `Mental: Wits` or `Attributes [Wits]`, but with no rating or description."""
        bare = re.sub(rf"{_SCALE}|\((?!spec)[^()0-9]*\)", "", cell)
        name, *rest = (part.strip(" *_]") for part in re.split(r"[:\[]", bare))
        return bool(self._reader.listed(rest[0] if rest and labels.heading(name) else name if not any(rest) else ""))

    def _is_header(self, row: Row) -> bool:
        return not any(map(RATING.fullmatch, map(str.strip, row.cells))) and sum(map(self._is_trait, row.cells)) > 1

    def _columns(self, header: Row, band: Row, width: int) -> Sequence[tuple[str, Section]]:
        """Each one's label and heading. `band` is the row above, whose merged cells may say Talents or Skills."""
        names = [_plain(header.cell(at) or band.cell(at)) for at in range(width)]
        at = next(at for at, name in enumerate(names) if labels.detail(name) not in labels.ROW_LABELS)
        taken = self._is_trait(names[at]) or labels.field(names[at]) or labels.detail(names[at])
        if not (taken or any(labels.field(name) in NAME_FIELDS for name in names)):
            names[at] = "Name"
        names[0] = names[0] or "No"
        bands = accumulate(map(band.cell, range(width)), lambda last, cell: cell or last, initial="")
        return [(name, labels.heading(each) or Topic.GENERAL) for name, each in zip(names, [*bands][1:], strict=True)]

    def _joins(self, names: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """Each column of specialities, or of single dots, with its trait's column and how it is added to that."""
        owner, places = None, {name: at for at, name in enumerate(names)}
        for at, name in enumerate(names):
            owner = owner if not name else at if self._is_trait(name) else None
            if not name and owner is not None:
                yield at, owner, " | {}"
            elif (special := _SPECIALITY.fullmatch(name)) and special[1] in places:
                yield at, places[special[1]], " ({})"

    def _read_cell(self, label: str, section: Section, cell: str) -> Sequence[Entry]:
        counted, text = self._reader.counted(label) or self._is_trait(label), " ".join(cell.split())
        kind = None if counted else labels.heading(label)
        if kind is Topic.NOTES:
            return [Unread(cell if labels.key(label).startswith("note") else f"{label}: {cell}")]
        if not counted and (labels.field(label) or labels.detail(label)):
            return [Labelled(label, cell)]
        if says_nothing(text):
            return ()
        if not label or (kind and RATING.fullmatch(cell)):
            return [Unread(cell, "has no heading to say what it is", not label and bool(RATING.fullmatch(cell)))]
        if not (kind or counted or section is not Topic.GENERAL or re.match(r"\W?\d|[^\w\s]|[xo]+\b", text, re.I)):
            return [Labelled(label, cell)]
        if counted:
            read = self._reader.read(undecorate(f"{label}: {text}", "").text, section)
            return [each for each in read if not isinstance(each, str)]
        lines = [((0, ""), each) for each in (cell.split("\n") if kind else [f"{label}: {text}"])]
        return [entry for _, entry in read_lines(lines, self._reader, kind or section)]


def _plain(label: str) -> str:
    label = " ".join(re.sub(f"_|{_SCALE}", " ", label).split()).strip(" :*")
    return "No" if label in ("#", "№") else re.sub(r"^(\w+) \[(.+)\]", r"\1: \2", label)
