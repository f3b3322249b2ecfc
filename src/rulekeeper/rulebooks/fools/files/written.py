"""From a sheet in plain text or Markdown to its entries, line by line."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import NAME_LIMIT, TEXT_LIMIT, quoted
from rulekeeper.rulebooks.fools.files import labels
from rulekeeper.rulebooks.fools.files.decoration import Line, cells, undecorate
from rulekeeper.rulebooks.fools.files.entries import Described, Entry, Field, Prose, Rated, Remark, Title
from rulekeeper.rulebooks.fools.files.labels import TEXT_LABEL, Section, Topic
from rulekeeper.rulebooks.fools.files.literal import reveal
from rulekeeper.rulebooks.fools.files.ratings import RATING
from rulekeeper.rulebooks.fools.files.trait_lines import TraitReader, read_weapons, says_nothing
from rulekeeper.rulebooks.fools.rules.characters.sheet import TraitKind

_COUNT_LABEL = "|".join((*labels.COUNT_FIELDS, "arete", "willpower"))
_FIELD = re.compile(rf"[\s|,;/·•]*({TEXT_LABEL})(?: *[:=][ \t|]*| *[|\t] *| +[-–—] +| *[._]{{2,}} *| {{2,}})", re.I)
_NEXT_FIELD = re.compile(rf"(?<=[\s,;|])(?:{TEXT_LABEL}) ?:|(?<=[|\t]) ?(?:{TEXT_LABEL}) ?[|\t]", re.I)
_VALUE_END = re.compile(rf"[|\t]|(?<=[\s,;])(?:{TEXT_LABEL}|{_COUNT_LABEL}) ?:", re.I)
_LABELLED = re.compile(r"([^:|\t]{1,400}?) ?[:|\t]\s*(.*)")
_RESONANCE = re.compile(r"(dynamic|entropic|static)\b", re.I)
_LONGEST_LINE = 10 * TEXT_LIMIT
_UNDECORATED = 9
_MOST_WORDS_IN_A_TITLE = 8


def read_lines(
    lines: Iterable[tuple[str, str]], reader: TraitReader, under: Section = Topic.GENERAL
) -> Iterator[Entry]:
    """The entries on lines, each given with its place."""
    page = _Page(reader, under)
    numbered = list(lines)
    for (place, text), (_, below) in zip(numbered, [*numbered[1:], ("", "")], strict=False):
        if len(text) > _LONGEST_LINE:
            raise BadInput(f"{place} is {len(text):,} characters long: the limit for text is {TEXT_LIMIT:,}")
        yield from page.read(undecorate(text, below), place)


class _Page:
    """What the lines above mean for the next one."""

    def __init__(self, reader: TraitReader, section: Section) -> None:
        self._reader = reader
        self._columns: Sequence[tuple[int, Section]] = [(0, section)]
        """The headings in force, each with its position: several where they stand side by side."""
        self._header: Sequence[str] = ()
        """The words above the columns of a table of traits or weapons."""
        self._waiting: Sequence[str] = ()
        """Labels whose values may be on the next line."""
        self._after_gap = section is Topic.GENERAL
        self._section_empty = section is not Topic.GENERAL

    @property
    def _section(self) -> Section:
        return self._columns[0][1]

    def read(self, line: Line, place: str) -> Iterator[Entry]:
        if self._section is Topic.NOTES and (line.quoted is not None or not line.raw):
            yield Prose(place, reveal(line.quoted or ""))
        elif not line.text:
            self._after_gap = not self._section_empty
        elif self._take_headings(line):
            if self._section is Topic.NOTES and not labels.key(line.text).startswith("note"):
                yield Prose(place, reveal(line.title))
        else:
            self._section_empty = False
            waiting, self._waiting = self._waiting, ()
            entries = self._values(waiting, line, place) or list(self._content(line, place))
            self._after_gap = any(isinstance(entry, Title) for entry in entries)
            yield from entries

    def _enter(self, *columns: tuple[int, Section]) -> None:
        self._columns, self._header, self._waiting = columns, (), ()

    def _take_headings(self, line: Line) -> bool:
        """Take in a line that only says what is beneath it."""
        parts = cells(line.text)
        if labels.heading(line.text) and len(parts) > 1 and not all(labels.heading(text) for _, text in parts):
            parts = [(0, line.text)]
        sections = [(at, section) for at, text in parts if (section := labels.heading(text))]
        words = [text for _, text in parts if labels.is_column_word(text)]
        if not all(labels.heading(text) or labels.is_column_word(text) for _, text in parts):
            return False
        if len(parts) == 1 and (not sections or self._reader.counted(line.title)):
            return False
        header = [labels.key(text) for _, text in parts] if words else ()
        # `Trait | Dots` under Skills is the head of a table, and no new section.
        if sections := [each for each in sections if not (words and each[1] in (Topic.GENERAL, Topic.NOTES))]:
            self._enter(*sections)
        self._header, self._after_gap, self._section_empty = header, False, True
        return True

    def _values(self, waiting: Sequence[str], line: Line, place: str) -> Sequence[Entry]:
        """The entries, if this line holds the values for the labels on the line above."""
        if not waiting:
            return ()
        if all(map(self._reader.counted, waiting)):
            values = [found[0] for found in RATING.finditer(line.text)]
            if len(values) == len(waiting) and not labels.key(RATING.sub("", line.text)):
                return list(self._traits(", ".join(map(": ".join, zip(waiting, values, strict=True))), place))
        elif labels.field(waiting[0]) == "resonance" and _RESONANCE.match(line.text):
            self._waiting = waiting
            return [Field(place, "resonance", reveal(line.text))]
        elif len(waiting) == 1 and not (":" in line.text or line.rank or RATING.search(line.text)):
            return list(_labelled(place, waiting[0], line.text))
        return ()

    def _content(self, line: Line, place: str) -> Iterator[Entry]:
        names = [text.strip(": ") for _, text in cells(line.title)]
        bare = not (RATING.search(line.text) or re.search(r":[ _]*[^ _|]", line.text))
        if bare and (all(map(self._reader.counted, names)) or labels.field(line.title) or labels.detail(line.title)):
            self._waiting = names
        elif self._is_title(line):
            self._enter((0, Topic.GENERAL))
            yield Title(place, reveal(re.sub("(?i)^name ", "", line.title)), line.rank or _UNDECORATED)
        elif self._section is Topic.NOTES:
            yield from self._note(line, place)
        elif self._is_health(line):
            if re.search(r"(?i)[■☑☒]|\[[x/*]\]|\bx\b", line.text):
                yield Remark(place, "wounds are not read from a sheet: mark them at the table")
        else:
            yield from self._fields_and_traits(line.text, place)

    def _is_title(self, line: Line) -> bool:
        text = line.title
        if len(text) > 2 * NAME_LIMIT or _FIELD.match(text) or self._reader.counted(re.split("[:(]", text)[0].strip()):
            return False
        if line.rank:
            rated = [entry.name for entry in self._read_traits(text, "") if isinstance(entry, Rated)]
            return not rated or (line.rank == 1 and not any(map(self._reader.counted, rated)))
        plain = not (RATING.search(text) or ":" in text or text.endswith(".") or line.bulleted or self._is_health(line))
        short = len(text.split()) <= _MOST_WORDS_IN_A_TITLE and not says_nothing(text)
        return self._after_gap and plain and short and self._section not in (Topic.NOTES, Topic.WEAPONS)

    def _is_health(self, line: Line) -> bool:
        return self._section is not TraitKind.FLAW and self._reader.is_health_level(RATING.sub("", line.text))

    def _note(self, line: Line, place: str) -> Iterator[Entry]:
        """Notes end at the next heading, or at a line that is plainly something else."""
        label = _LABELLED.match(line.text)
        field = _FIELD.match(line.text)
        if (field and labels.field(field[1])) or (label and labels.heading(label[1]) not in (None, Topic.GENERAL)):
            yield from self._fields_and_traits(line.text, place)
            return
        entries = [entry for entry in self._read_traits(line.text, place) if isinstance(entry, Entry)]
        if entries and all(isinstance(entry, Rated) and self._reader.counted(entry.name) for entry in entries):
            yield from entries
        else:
            yield Prose(place, reveal(line.raw))

    def _fields_and_traits(self, text: str, place: str) -> Iterator[Entry]:
        at = 0
        while at < len(text):
            if field := _FIELD.match(text, at):
                end = _VALUE_END.search(text, field.end())
                at = end.start() if end else len(text)
                value = text[field.end() : at]
                if labels.field(field[1]) == "name":
                    self._enter((0, Topic.GENERAL))
                yield from _labelled(place, field[1], value.rstrip(" ,;/·•-–—") if end else value)
            else:
                end = _NEXT_FIELD.search(text, at + 1)
                start, at = at, end.start() if end else len(text)
                yield from self._phrase(text[start:at], place)

    def _phrase(self, text: str, place: str) -> Iterator[Entry]:
        label, value = found.groups() if (found := _LABELLED.match(text.strip("| "))) else ("", "")
        section = labels.heading(label)
        if section is Topic.NOTES:
            self._enter((0, section))
            yield Prose(place, reveal(value if labels.key(label).startswith("note") else text))
        elif section is Topic.WEAPONS:
            self._enter((0, section))
            yield from read_weapons(value, place)
        elif section or self._reader.counted(label or RATING.split(text)[0].strip()):
            yield from self._traits(text, place)
        elif self._section is Topic.WEAPONS:
            yield from read_weapons(self._weapon_row(text), place)
        elif value and self._describes(label, value):
            yield Described(place, reveal(label), reveal(value))
        else:
            yield from self._traits(text, place)

    def _describes(self, label: str, value: str) -> bool:
        """Whether `Label: value` is a detail, such as `Hair: red`, and no trait."""
        if self._section not in (Topic.GENERAL, Topic.DETAILS) or RATING.search(label):
            return False
        entries = self._read_traits(f"{label}: {value}", "")
        if any(isinstance(entry, Rated) and self._reader.counted(entry.name) for entry in entries):
            return False
        return not RATING.match(value) and not self._reader.counted(re.sub(r"[(\[].*", "", label).strip())

    def _weapon_row(self, text: str) -> str:
        row = [cell for _, cell in cells(text)]
        if "damage" in self._header and len(row) == len(self._header):
            return f"{row[0]}: {row[self._header.index('damage')]}"
        return text

    def _read_traits(self, text: str, place: str) -> Iterator[Entry | Section]:
        def section_at(offset: int) -> Section:
            if len(self._columns) == 1:
                return self._section
            if "|" in text or "\t" in text:
                column = len(re.findall(r"[|\t]", text[:offset]))
                return next((each for at, each in reversed(self._columns) if at <= column), self._section)
            return min(self._columns, key=lambda each: abs(each[0] - offset))[1]

        return self._reader.read(text, place, section_at)

    def _traits(self, text: str, place: str) -> Iterator[Entry]:
        if self._header and self._header[-1].startswith("special") and len(row := cells(text)) == len(self._header):
            text = f"{' | '.join(cell for _, cell in row[:-1])} ({row[-1][1]})"
        found = list(self._read_traits(text, place))
        if sections := [each for each in found if isinstance(each, Section)]:
            self._columns = [(0, sections[-1])]
        entries = [each for each in found if isinstance(each, Entry)]
        if entries and all(isinstance(entry, Prose) for entry in entries):
            entries = [self._unread(reveal(text.strip()), place)]
        elif self._is_sentence(text, entries):
            entries = [Prose(place, reveal(text.strip()), stray=True)]
        yield from entries

    def _unread(self, text: str, place: str) -> Entry:
        if self._section in (Topic.GENERAL, Topic.DETAILS, Topic.NOTES) or len(text.split()) > 4:
            return Prose(place, text, stray=True)
        return Remark(place, f"{quoted(text)} has no number or dots", blocking=True)

    def _is_sentence(self, text: str, entries: Sequence[Entry]) -> bool:
        """Whether its numbers are only those of prose: `She left Prague in 1998, aged 19.`"""
        rated = [entry for entry in entries if isinstance(entry, Rated)]
        if not rated or any(self._reader.counted(entry.name) for entry in rated):
            return False
        wordy = any(len(entry.name.split()) > 2 and entry.name.split()[1].islower() for entry in rated)
        return wordy and (text.rstrip().endswith((".", "!", "?")) or any(entry.dots > 10 for entry in rated))


def _labelled(place: str, label: str, value: str) -> Iterator[Entry]:
    text = reveal(value.strip(" _"))
    if field := labels.field(label):
        yield Field(place, field, text)
    else:
        yield Described(place, labels.detail(label) or label, text)
