"""From a sheet's lines to their entries."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from rulekeeper.authoring import BadInput
from rulekeeper.authoring.words import NAME_LIMIT, TEXT_LIMIT

from ..rules.characters.sheet import TraitKind
from . import labels
from .entries import Entry, Labelled, Place, Placed, Rated, Title, Unread
from .labels import COUNT_LABEL, TEXT_LABEL, Section, Topic
from .markup import PlainLine, reveal, undecorate
from .phrases import says_nothing
from .ratings import RATING
from .trait_lines import DESCRIBED, TraitReader
from .weapons import read_weapons

_FIELD = re.compile(rf"(?i)[\s|,;/·•]*+({TEXT_LABEL})(?: *[:=][ \t|]*| *[|\t] *| +[-–—] +| *[._]{{2,}} *| {{2,}})")
_NEXT_FIELD = re.compile(rf"(?i)(?<=[\s,;|])(?:{TEXT_LABEL}) ?:|(?<=[|\t]) ?(?:{TEXT_LABEL}) ?[|\t]")
_VALUE_END = re.compile(
    rf"(?i)[|\t]|(?<=[\s,;])(?:{TEXT_LABEL}|{COUNT_LABEL}) ?:|(?<=[ ,;] )(?:{COUNT_LABEL}) [0-9]|(?<=   )\w+:"
)
_LONGEST_LINE, _UNDECORATED, _MOST_WORDS_IN_A_TITLE = 10 * TEXT_LIMIT, 9, 8
_undecorated = lru_cache(maxsize=1024)(undecorate)


def read_lines(lines: Sequence[tuple[Place, str]], reader: TraitReader, under: Section) -> Iterator[Placed]:
    page = _Page(reader, under)
    for (place, text), below in zip(lines, [*(text for _, text in lines[1:]), ""], strict=False):
        if len(text) > _LONGEST_LINE:
            raise BadInput(f"{place[1]} is {len(text):,} characters long: the limit for text is {TEXT_LIMIT:,}")
        for entry in page.read(_undecorated(text, "" if below.strip(" =~-") else below.strip()[:3])):
            yield place, entry


class _Page:
    """What the lines above mean for the next one."""

    def __init__(self, reader: TraitReader, section: Section) -> None:
        self._reader = reader
        self._header: dict[int, str] = {}
        """The words above the columns of a table of traits or weapons."""
        self._after_gap = section is Topic.GENERAL
        self._enter((0, section))

    def _enter(self, *columns: tuple[int, Section]) -> None:
        self._columns, self._section = columns, columns[0][1]
        """The headings in force, each with its position: several where they stand side by side."""
        self._waiting: Sequence[str] = ()
        """Labels whose values may be on the next line."""
        self._margin: int | None = None
        """How far in the last line under this heading was set. A line set in further describes it."""

    def read(self, line: PlainLine) -> Sequence[Entry]:
        if self._section is Topic.NOTES and line.raw[:1] in ">":
            self._after_gap = not line.raw and self._margin is not None
            return [Unread(reveal(line.raw[1:].removeprefix(" ")))]
        if not line.text:
            self._header = self._header if line.raw else {}
            self._after_gap |= self._margin is not None
            return ()
        sections, header = _headings_in(line.text)
        if (sections or header) and not self._reader.counted(line.title):
            self._enter(*sections or self._columns)
            self._header, self._after_gap = header or self._header, False
            named = self._section is Topic.NOTES and not labels.key(line.text).startswith("note")
            return [Unread(reveal(line.title))] if named else ()
        waiting, self._waiting = self._waiting, ()
        entries = (waiting and self._values(waiting, line)) or self._content(line)
        self._after_gap = bool(entries) and isinstance(entries[0], Title)
        return entries

    def _values(self, waiting: Sequence[str], line: PlainLine) -> Sequence[Entry]:
        """The entries, if this line holds the values for the labels on the line above."""
        if all(map(self._reader.counted, waiting)):
            values = [found[0] for found in RATING.finditer(line.text)]
            if len(values) == len(waiting) and not labels.key(RATING.sub("", line.text)):
                return self._traits(", ".join(map(": ".join, zip(waiting, values, strict=True))), self._section)
        elif labels.field(waiting[0]) == "resonance" and re.match(r"(?i)(dynamic|entropic|static)\b", line.text):
            self._waiting = waiting
            return [Labelled(waiting[0], reveal(line.text))]
        elif not (waiting[1:] or ":" in line.text or line.rank or RATING.search(line.text)):
            return [Labelled(waiting[0], reveal(line.title))]
        return ()

    def _content(self, line: PlainLine) -> Sequence[Entry]:
        names = [cell.strip(": _") for _, cell in _cells(line.title)] if _is_bare(line.title) else ()
        if names and (labels.field(line.title) or labels.detail(line.title) or all(map(self._reader.counted, names))):
            self._waiting = names
            return ()
        if (line.rank or self._after_gap) and self._is_title(line):
            self._enter((0, Topic.GENERAL))
            return [Title(line.rank or _UNDECORATED, reveal(re.sub("(?i)^name ", "", line.title)))]
        indent = len(line.raw) - len(line.raw.lstrip())
        set_in = self._margin is not None and indent > self._margin + 1 and self._section in DESCRIBED
        self._margin = self._margin if set_in else indent
        if self._section is Topic.NOTES or (set_in and not self._columns[1:]):
            return self._note(line)
        return [entry for part in _fields_apart(self._tidy_row(line.text)) for entry in self._part(part)]

    def _is_title(self, line: PlainLine) -> bool:
        text = line.title
        if len(text) > 2 * NAME_LIMIT or _FIELD.match(text) or self._reader.counted(re.split("[:(]", text)[0].strip()):
            return False
        if line.rank:
            read = self._reader.read(text, Topic.GENERAL if line.rank == 1 else self._section)
            return not any(isinstance(each, Rated) or (line.rank > 1 and getattr(each, "dots", 0)) for each in read)
        plain = _is_bare(text) and not (line.bulleted or text.endswith(".") or "|" in text or says_nothing(text))
        short = len(text.split()) <= _MOST_WORDS_IN_A_TITLE and not self._reader.is_health(labels.key(text))
        return plain and short and self._section not in (Topic.NOTES, Topic.WEAPONS)

    def _note(self, line: PlainLine) -> Sequence[Entry]:
        """Notes end at the next heading, or at a line that is plainly something else."""
        parts, heading = _fields_apart(line.text), ":" in line.text and labels.heading(line.text.partition(":")[0])
        field = isinstance(parts[0], Labelled) and labels.field(parts[0].label)
        if isinstance(parts[0], Labelled) and field in labels.NAME_FIELDS and not self._after_gap:
            return [parts[0]._replace(aside=True)]
        if field or heading not in (False, None, Topic.GENERAL):
            return [entry for part in parts for entry in self._part(part)]
        read = [each for each in self._reader.read(line.text, Topic.NOTES) if not isinstance(each, Section)]
        if read and (known := [each for each in read if isinstance(each, Rated | Labelled)]) == read:
            if any(isinstance(each, Rated) and each.trait.kind is TraitKind.WILLPOWER for each in known):
                self._enter((0, Topic.GENERAL))  # No wand or rote has any.
                return known
            return [each._replace(aside=isinstance(each, Labelled) or not self._after_gap) for each in known]
        like = read[0] if len(read) == 1 and isinstance(read[0], Unread) else Unread("")
        return [Unread(reveal(line.text if "<" in line.raw else line.raw), name=like.name, dots=like.dots)]

    def _tidy_row(self, text: str) -> str:
        """A row of a table with a header, less the figures that are not its rating."""
        if not (words := list(self._header.values())):
            return text
        spaced = dict(zip(self._header, re.split(r" +(?=[0-9])|  +", text.strip()), strict=False))
        row = dict(_cells(text)) if "|" in text or "\t" in text else spaced
        columns = ["dots", "rating", "level"] * ("cost" in words) + labels.RATING_COLUMNS.split("|")
        wanted = next((word for word in columns if word in words), "")
        figures = [cell for at, cell in row.items() if self._header.get(at) == wanted and RATING.match(cell)]
        if not figures or wanted in ("damage", "dmg"):
            return f"{row[min(row)]}: {figures[0]}" if figures else text
        tidy = [""] * (max(row) + 1)
        for at, cell in row.items():
            word = self._header.get(at, wanted)
            said = word.startswith(("special", "note", "descr", "effect")) or (word == "type" and at > min(row))
            tidy[at] = f"({cell})" if said else "" if word != wanted and RATING.fullmatch(cell) else cell
        return "|".join(tidy)

    def _part(self, part: str | Labelled) -> Sequence[Entry]:
        if isinstance(part, Labelled):
            if labels.field(part.label) in labels.NAME_FIELDS:
                self._enter((0, Topic.GENERAL))
            return [part]
        label, *value = re.split(r" ?[:|\t]\s*", part.strip("| "), maxsplit=1)
        if (section := labels.heading(label)) in (Topic.NOTES, Topic.WEAPONS) and value and not self._columns[1:]:
            self._enter((0, Topic(section)))
            note = value[0] if labels.key(label).startswith("note") else part
            return [Unread(reveal(note))] if section is Topic.NOTES else list(read_weapons(value[0]))
        if self._columns[1:]:
            runs = groupby(self._under_headings(part), lambda each: each[0])
            return [each for under, run in runs for each in self._traits(" | ".join(cell for _, cell in run), under)]
        name = label if self._section is not Topic.WEAPONS or ":" in part else RATING.split(label)[0].strip()
        if self._section is Topic.WEAPONS and not (section or self._reader.counted(name)):
            return list(read_weapons(part))
        return self._traits(part, self._section)

    def _under_headings(self, text: str) -> Iterator[tuple[Section, str]]:
        """Each cell with the heading that it stands under. A rating stays with its name."""
        section, barred = self._section, "|" in text or "\t" in text
        for at, cell in _cells(text):
            nearest = min(self._columns, key=lambda each: (barred and each[0] > at, abs(each[0] - at)))
            yield (section := section if RATING.match(cell) else nearest[1]), cell

    def _traits(self, text: str, section: Section) -> Sequence[Entry]:
        entries = []
        for each in self._reader.read(text, section):
            if not isinstance(each, str):
                entries.append(each)
            elif not self._columns[1:] or each is not Topic.GENERAL:
                self._columns, self._section = ((0, each),), each
        return entries


def _cells(text: str) -> Sequence[tuple[int, str]]:
    """The filled cells of a line, each with its position: its column among bars or tabs, else its offset."""
    if "|" in text or "\t" in text:
        return [(column, cell.strip()) for column, cell in enumerate(re.split(r"[|\t]", text)) if cell.strip()]
    return [(found.start(), found[0]) for found in re.finditer(r"\S+(?: \S+)*", text)]


def _is_bare(text: str) -> bool:
    return not (re.search(r":[ _]*+[^ _|]", text) or RATING.search(text))


@lru_cache(maxsize=1024)
def _headings_in(text: str) -> tuple[Sequence[tuple[int, Section]], dict[int, str]]:
    """The sections that a line opens and the columns that it heads, if it does nothing else."""
    cells = _cells(re.sub(r"[-=<> ]{4,}", lambda ornament: " " * len(ornament[0]), text))
    words = {at for at, cell in cells if cells[1:] and labels.COLUMN.fullmatch(labels.key(cell))}
    # `Trait | Dots` under Skills is the head of a table, and no new section.
    sections = [(at, section) for at, cell in cells if at not in words and (section := labels.heading(cell))]
    if len(sections) + len(words) < len(cells):
        kind, *others = {labels.kind_under(labels.heading(word)) for word in text.split()}  # Talents Skills Knowledges
        whole = labels.heading(text) or (None if others or ":" in text else kind)
        return [(0, whole)] if whole else (), {}
    return sections, {at: labels.key(cell) for at, cell in cells if words}


@lru_cache(maxsize=1024)
def _fields_apart(text: str) -> Sequence[str | Labelled]:
    """A line's fields, and the text between them."""
    both = re.fullmatch(r"([\w ]+(?:/[\w ]+)+):([^/:]+(?:/[^/:]+)+)", text)  # As in: Nature/Demeanor: Sage/Loner
    if both and both[1].count("/") == both[2].count("/"):
        text = " | ".join(map(": ".join, zip(both[1].split("/"), both[2].split("/"), strict=True)))
    parts: list[str | Labelled] = []
    start = 0
    while start < len(text):
        field = _FIELD.match(text, start)
        # A label's last word is no label of its own: `Mother's name: Eve`.
        begun = field or re.compile(r"[:|\t0-9●•○*]").search(text, start + 1)
        end = begun and (_VALUE_END if field else _NEXT_FIELD).search(text, begun.end())
        stop = end.start() if end else len(text)
        part, start = text[field.end() if field else start : stop], stop
        parts.append(Labelled(field[1], reveal(part.rstrip(" ,;/·•-–—" if end else "").strip(" _"))) if field else part)
    return parts
