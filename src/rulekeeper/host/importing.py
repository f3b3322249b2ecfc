"""From the host's export to a new table: read as a stream, and kept only if all of it is sound."""

import io
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import IO, Any, Literal, TypeVar

from pydantic import ValidationError

from rulekeeper import rulebooks
from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import quoted
from rulekeeper.files.encodings import UNICODE, encoding_of
from rulekeeper.host import storage
from rulekeeper.host.access import CodeKind
from rulekeeper.host.codec import Kinds, Unknown, decode
from rulekeeper.host.export import export
from rulekeeper.host.folder import Folder
from rulekeeper.host.game import Game
from rulekeeper.host.keys import Keys
from rulekeeper.host.plays import play_of
from rulekeeper.host.record import Record, StoredCommand
from rulekeeper.table.events import Changed, Event, Marked, Said
from rulekeeper.table.seats import Deadline, seated
from rulekeeper.table.values import adapter

T = TypeVar("T")

LINE_LIMIT = 64 * 2**20
_WANTED = "import the .jsonl file that the host's list of tables, or `rulekeeper table export`, saves"
_OTHER_FILES = {
    storage.MAGIC: "this is a table's own file, not an export: bring it in with `rulekeeper table import`",
    b"PK\3\4": f"this is a ZIP archive or an office document: unpack it, or {_WANTED}",
    b"\x1f\x8b": "this file is compressed with gzip: unpack it first",
}
_OTHER_TEXTS = {
    "# ": "this is a Markdown export, which is for reading: import the host's export in JSON Lines",
    "<": f"this is a web page or XML, not a table's export: {_WANTED}",
    "{\\rtf": "this was saved as rich text: use the export as it was first saved",
    '{"command"': "the export's first line, which names its rulebook, is missing: export the table again",
    '{"entry"': "this is part of one seat's export, which holds only what it may see: import the host's",
}
_YEARS = range(1971, 3000)


@dataclass(frozen=True)
class _Heading:
    rulekeeper: Literal["table"]
    format: int
    rulebook: str = ""
    whole: bool = False


@dataclass(frozen=True)
class _Line:
    command: StoredCommand | None = None
    deeds: tuple[tuple[dict[str, Any], ...], ...] = ()
    end: int | None = None


def import_table(folder: Folder, file: IO[bytes]) -> str:
    """Returns the new table's id. Safe in another thread, while others play."""
    return _import(folder, _lines(file))


def import_path(folder: Folder, path: Path) -> str:
    """Also takes a table's own file, by way of its export: so it is checked as closely, and leaves its keys behind."""
    if storage.is_table_file(path):
        with closing(storage.for_reading(path)) as record:
            return _import(folder, enumerate(export(record, "jsonl"), 1))
    try:
        with path.open("rb") as file:
            return import_table(folder, file)
    except OSError as error:
        raise BadInput(f"cannot read {quoted(path)}: {str(error.strerror).lower()}") from None


def _import(folder: Folder, lines: Iterator[tuple[int, str]]) -> str:
    rulebook = _read_heading(next(lines, (1, ""))[1])
    path = folder.new_file()
    with storage.drafting(path) as draft, closing(storage.blank(rulebook.name, path=draft)) as record, record.db:
        _read_commands(record, lines, play_of(rulebook).kinds)
        # A server that is running reads a new file's codes once, as it appears.
        Keys(record).new_code(CodeKind.PERSONAL, _playable(record, rulebook).gm)
        Keys(record).new_code(CodeKind.JOIN)
    return path.stem


def _lines(file: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Those with anything on them, and their numbers. PowerShell's `>` writes UTF-16, and Notepad may add a mark."""
    source: Any = file
    stream = io.BufferedReader(source)
    for start, what in _OTHER_FILES.items():
        if stream.peek(len(start)).startswith(start):
            raise BadInput(what)
    encoding = encoding_of(stream.peek(), whole=False)
    text = io.TextIOWrapper(stream, encoding if encoding in UNICODE else "utf-8")
    for number in count(1):
        try:
            line = text.readline(LINE_LIMIT + 1)
        except UnicodeError:
            raise BadInput(f"this is not text in UTF-8 or UTF-16: {_WANTED}") from None
        if not line:
            return
        if len(line) > LINE_LIMIT:
            raise BadInput(f"line {number} is too long: the limit is {LINE_LIMIT // 2**20} MB")
        if line.strip():
            yield number, line


def _read_heading(line: str) -> Rulebook:
    try:
        heading = _parsed(_Heading, line)
    except ValidationError as error:
        raise BadInput(_not_a_heading(line, error)) from None
    if heading.format > storage.FORMAT:
        raise BadInput(f"this export is in format {heading.format}, from a newer rulekeeper: upgrade to import it")
    if not heading.whole:
        raise BadInput("this is one seat's export, which holds only what it may see: import the host's")
    return rulebooks.find(heading.rulebook)


def _not_a_heading(line: str, error: ValidationError) -> str:
    if not (text := line.strip()):
        return "the file is empty"
    if known := next((what for start, what in _OTHER_TEXTS.items() if text.startswith(start)), None):
        return known
    if text in ("{", "["):
        return "this is JSON spread over many lines, and an export has one record to a line: use it as it was saved"
    if text.startswith('{"rulekeeper"'):
        return f"line 1: {_complaint(error, line)}"
    return f"this begins {quoted(text)}, which no table's export does: {_WANTED}"


def _read_commands(record: Record, lines: Iterator[tuple[int, str]], kinds: Kinds) -> None:
    number = 1
    for commands, (number, text) in enumerate(lines):
        with within(f"line {number}"):
            if (end := _take(record, text, kinds)) is None:
                continue
            if end != commands:
                raise BadInput(f"lines are missing or added: the export had {end:,} commands, and has {commands:,}")
        if extra := next(lines, None):
            raise BadInput(f"line {extra[0]}: there is more after the export's end")
        return
    raise BadInput(f"the export is cut off after line {number}: export the table again")


def _take(record: Record, text: str, kinds: Kinds) -> int | None:
    """Add a command to the record; or, at the last line, give the number of commands that it vouches for."""
    try:
        line = _parsed(_Line, text)
        changesets = [[decode(stored, kinds) for stored in each] for each in line.deeds]
    except ValidationError as error:
        raise BadInput(_complaint(error, text)) from None
    except Unknown as error:
        raise BadInput(f"it holds {error}, which this version of rulekeeper does not know") from None
    except ValueError:
        raise BadInput("one of its events is not whole") from None
    if line.command is None:
        if line.end is None:
            raise BadInput("this is neither a command nor the export's end")
        return line.end
    _check_time(line.command.at)
    written: set[str] = set()
    for changeset in changesets:
        for event in changeset:
            _check(record, event, written)
    try:
        record.append(line.command, changesets)
    except sqlite3.IntegrityError:
        raise BadInput("it repeats an earlier command") from None
    return None


def _check(record: Record, event: Event, written: set[str]) -> None:
    """`written` gathers the entries of the command, which are not in the record yet."""
    match event:
        case Said(entry):
            _check_time(entry.at)
            if entry.id in written or record.said(entry.id):
                raise BadInput("it repeats an earlier entry")
            written.add(entry.id)
        case Marked(id) if id not in written and not record.said(id):
            raise BadInput("it marks an entry that is not there")
        case Changed(_, id, placed) if placed:
            if placed.piece.id != id:
                raise BadInput("it puts a piece under another's id")
            if isinstance(placed.piece, Deadline):
                _check_time(placed.piece.due)


def _check_time(time: datetime) -> None:
    if time.tzinfo is None or time.year not in _YEARS:
        raise BadInput(f"the time {time.isoformat()} needs a time zone, and a year that a clock could show")


def _playable(record: Record, rulebook: Rulebook) -> Game:
    try:
        game = Game(record, rulebook)
        game.view(game.gm)
        for seat in seated(game.table):
            game.view(seat.id)
    except (LookupError, ValueError, TypeError, AssertionError) as error:
        raise BadInput("the export has been altered, and no longer makes a table that can be played") from error
    return game


def _parsed(cls: type[T], text: str) -> T:
    value: T = adapter(cls).validate_json(text)
    return value


def _complaint(error: ValidationError, text: str) -> str:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return "this is not JSON" if text.endswith("\n") else "the export is cut off here: export the table again"
    if first["type"] == "string_pattern_mismatch":
        return f"an audience has the reader {quoted(first['input'])}, which is not everyone, gm, a seat or a group"
    return f"{'.'.join(map(str, first['loc'])) or 'it'}: {first['msg'].lower()}"
