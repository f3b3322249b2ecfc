"""From rows and columns to characters' entries: one character a row, or traits down the side."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from unicodedata import normalize

from rulekeeper.engine.words import quoted
from rulekeeper.files.spreadsheets import Row, split_at_header
from rulekeeper.rulebooks.fools.files import labels
from rulekeeper.rulebooks.fools.files.entries import Described, Entry, Field, Prose, Rated, Remark, Specialised
from rulekeeper.rulebooks.fools.files.labels import Section, Topic
from rulekeeper.rulebooks.fools.files.literal import hide
from rulekeeper.rulebooks.fools.files.ratings import RATING
from rulekeeper.rulebooks.fools.files.trait_lines import TraitReader, says_nothing, split_specialities
from rulekeeper.rulebooks.fools.files.written import read_lines

Column = Callable[[str, str], Iterable[Entry]]
"""Reads a filled cell, given with its place."""

_TAGGED = re.compile(r"([^:(\[]+)[:(\[]\s*([^)\]]+)[)\]]?")
_SPECIALITY = re.compile(r"(.{1,80}?)[ _:(-]+spec(?:iality|ialty|ialities|ialties)?\.?\)?", re.IGNORECASE)
_RULE_OR_FENCE = re.compile(r"[\s:=-]*|\s*```\w*\s*")
_SUMMARY = ("total", "totals", "sum", "average", "mean")
_NOT_DOTS = re.compile(r"[0-9][0-9.,]+|=.+")
_PLAIN_DOTS = frozenset(map(str, range(11)))
_FEWEST_TRAITS = 2
_STAND_IN = "this cell"


class Table:
    """One worksheet, or one CSV file."""

    def __init__(self, rows: Sequence[Row], reader: TraitReader) -> None:
        self._rows = [row for row in rows if not all(map(_RULE_OR_FENCE.fullmatch, row.cells))]
        self._reader = reader

    def across(self, *, needs_name: bool) -> Sequence[Sequence[Entry]]:
        """The entries of each row under a header of traits."""
        above, table = split_at_header(self._rows, self._is_header)
        if not table or (needs_name and not any(labels.field(cell) == "name" for cell in table[0].cells)):
            return []
        band = above[-1] if above else Row(0, ())
        columns: Sequence[Column] = []
        characters: list[Sequence[Entry]] = []
        for row in table:
            if self._is_header(row):
                columns = self._columns(row, band)
            elif _is_summary(row):
                characters.append([Remark(row.place, "a row of totals or averages is no character")])
            else:
                characters.append(list(_read_row(row, columns)))
        return characters

    def down(self) -> Sequence[Sequence[Entry]]:
        """The entries of each column beside the one column of traits."""
        traits = [(row, at) for row in self._rows for at, cell in enumerate(row.cells) if self._is_trait(cell)]
        sides = Counter(at for _, at in traits)
        side = min(sides, default=0)
        rated = {at for row, _ in traits for at in range(side + 1, len(row.cells)) if RATING.match(row.cell(at))}
        names = [row for row in self._rows if labels.field(row.cell(side)) == "name"]
        if len(sides) != 1 or len(names) > 1 or not rated:
            return []
        above = [row for row in self._rows if row.number < traits[0][0].number and row.cell(min(rated))]
        heads = [row for row in above if not (labels.field(row.cell(side)) or labels.detail(row.cell(side)))]
        head = next(iter(names or heads[-1:]), None)
        # One named column of dots is left to be read line by line, which also takes in whatever stands around it.
        if not head or labels.is_column_word(head.cell(min(rated))) or (names and len(rated) == 1):
            return []
        return self._read_down(side, head, sorted(rated), start=min(head.number, heads[-1].number + 1 if heads else 0))

    def _read_down(self, side: int, head: Row, whose: Sequence[int], start: int) -> Sequence[Sequence[Entry]]:
        characters: dict[int, list[Entry]] = {at: [Field(head.place, "name", head.cell(at))] for at in whose}
        section: Section = Topic.GENERAL
        for row in self._rows:
            if row is head or row.number < start:
                continue
            headings = (labels.heading(row.cell(at)) for at in range(side + (len(row.cells) <= side + 1)))
            section = next(filter(None, headings), section)
            column = self._column(row.cell(side), section)
            for at in range(side + 1, len(row.cells)):
                if cell := row.cell(at):
                    place = f"{row.place}, column {at + 1}"
                    if at in whose:
                        characters[at].extend(column(cell, place))
                    else:
                        characters.setdefault(at, []).append(Remark(place, f"{quoted(cell)} is in no one's column"))
        return list(characters.values())

    def _is_trait(self, cell: str) -> bool:
        return any(self._reader.listed(part.strip(" *_")) for part in re.split(r"[:()\[\]]", cell)[:2])

    def _is_header(self, row: Row) -> bool:
        # A character's row is told at its first number, which spares looking up its every cell.
        if any(RATING.fullmatch(cell.strip()) for cell in row.cells):
            return False
        bare = (cell for cell in row.cells if not RATING.search(re.sub(r"\([0-9]+ ?[-–] ?[0-9]+\)", "", cell)))
        return sum(map(self._is_trait, bare)) >= _FEWEST_TRAITS

    def _columns(self, header: Row, band: Row) -> Sequence[Column]:
        """`band` is the row above the header, whose merged cells may say Talents, Skills and so on."""
        columns = []
        section: Section = Topic.GENERAL
        for at in range(len(header.cells)):
            if band.cell(at):
                section = labels.heading(band.cell(at)) or Topic.GENERAL
            columns.append(self._column(header.cell(at) or band.cell(at), section))
        if not any(labels.field(cell) == "name" for cell in (*header.cells, *band.cells)):
            first = header.cell(0)
            if not (self._is_trait(first) or labels.field(first) or labels.detail(first)):
                columns[0] = partial(_field, "name")
        return columns

    def _column(self, label: str, section: Section) -> Column:
        label = " ".join(label.replace("_", " ").split()).strip(" :*")
        if (field := labels.field(label)) in labels.TEXT_FIELDS.values():
            return partial(_field, str(field))
        if label == "#" or labels.detail(label):
            return partial(_detail, labels.detail(label) or label)
        if (owner := _SPECIALITY.fullmatch(label)) and self._reader.listed(owner[1]):
            return partial(_specialities, owner[1])
        if (tagged := _TAGGED.fullmatch(label)) and not field:
            first, second = (part.strip() for part in tagged.groups())
            for tag, name in ((first, second), (second, first)):
                if (kind := labels.heading(tag)) and labels.key(name) and not labels.is_column_word(name):
                    return partial(self._trait, name, kind)
            if self._reader.listed(first) and not labels.key(second):
                label = first  # As in: Strength (1-5)
        if not self._reader.counted(label) and (kind := labels.heading(label)):
            return partial(_notes, label) if kind is Topic.NOTES else partial(self._list, kind)
        return partial(self._trait, label, section)

    def _trait(self, label: str, section: Section, cell: str, place: str) -> Iterator[Entry]:
        if cell in _PLAIN_DOTS and self._reader.listed(label):  # Nearly every cell of a roster.
            yield Rated(place, label, int(cell), section)
            return
        text = hide(normalize("NFKC", cell) if cell.isdecimal() else " ".join(cell.split()))  # As in a full-width ３.
        if says_nothing(text):
            return
        if not label:
            yield from _unheaded(cell, place)
        elif section is Topic.WEAPONS and not self._reader.counted(label):
            yield from self._list(section, f"{label}: {cell}", place)
        elif RATING.match(text):
            # The label is kept out of the line that is read, as it may have digits or commas in it.
            name, _, speciality = label.removesuffix(")").partition("(")
            for entry in self._reader.read(f"{_STAND_IN}: {text}", place, lambda _: section):
                if isinstance(entry, Rated) and entry.name == _STAND_IN:
                    yield replace(
                        entry, name=name.strip(), specialities=(*split_specialities(speciality), *entry.specialities)
                    )
                elif isinstance(entry, Remark):
                    yield replace(entry, message=entry.message.replace(quoted(_STAND_IN), quoted(label)))
                elif isinstance(entry, Entry):
                    yield entry
        elif self._reader.counted(label) or not isinstance(section, Topic):
            yield Remark(place, f"{quoted(label)} is {quoted(cell)}, which is not a number or dots", blocking=True)
        else:
            yield Described(place, label, cell)

    def _list(self, section: Section, cell: str, place: str) -> Iterator[Entry]:
        """A cell such as Merits, which holds what would stand under that heading."""
        if RATING.fullmatch(cell):
            yield Remark(place, f"{quoted(cell)} under {section.title()} names no trait, and was taken for a total")
        else:
            yield from read_lines(((place, line) for line in cell.split("\n")), self._reader, section)


def _is_summary(row: Row) -> bool:
    """Its label says so, and it has a figure that no trait could have: two digits, or a fraction."""
    label, *figures = (cell.strip() for cell in row.cells if cell.strip())
    return label.rstrip(":").casefold() in _SUMMARY and any(map(_NOT_DOTS.fullmatch, figures))


def _read_row(row: Row, columns: Sequence[Column]) -> Iterator[Entry]:
    place = row.place
    for at in range(len(row.cells)):
        if cell := row.cell(at):
            yield from (columns[at] if at < len(columns) else _unheaded)(cell, place)


def _field(name: str, cell: str, place: str) -> Iterator[Entry]:
    yield Field(place, name, cell)


def _detail(label: str, cell: str, place: str) -> Iterator[Entry]:
    yield Described(place, label, cell)


def _notes(label: str, cell: str, place: str) -> Iterator[Entry]:
    yield Prose(place, cell if labels.key(label).startswith("note") else f"{label}: {cell}")


def _specialities(trait: str, cell: str, place: str) -> Iterator[Entry]:
    yield Specialised(place, trait, tuple(split_specialities(cell)))


def _unheaded(cell: str, place: str) -> Iterator[Entry]:
    yield Remark(place, f"{quoted(cell)} has no heading to say what it is", blocking=bool(RATING.fullmatch(cell)))
