"""One table's record: commands and their events in SQLite, and indexes that keep every lookup short."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import Any

from rulekeeper.engine.words import printable, quoted
from rulekeeper.host.codec import RENAMED, Kinds, Unknown, compact, decode, encode
from rulekeeper.host.faults import Damaged, TooNew, fault, storing
from rulekeeper.table.audience import Audience
from rulekeeper.table.events import Changed, Changeset, Event, Heading, Key, Marked, Ordered, Position, Said
from rulekeeper.table.pieces import P, Placed
from rulekeeper.table.refusals import Refused
from rulekeeper.table.undo import heading_of

SCHEMA = """
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE commands (
    seq INTEGER PRIMARY KEY, seat TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, at TEXT NOT NULL,
    reply TEXT NOT NULL, UNIQUE (seat, id)
);
CREATE TABLE events (
    seq INTEGER PRIMARY KEY, command INTEGER NOT NULL, deed INTEGER NOT NULL, piece TEXT, entry TEXT, body TEXT NOT NULL
);
CREATE INDEX events_by_deed ON events (command, deed);
CREATE INDEX events_by_piece ON events (piece, seq) WHERE piece IS NOT NULL;
CREATE INDEX events_by_entry ON events (entry, seq) WHERE entry IS NOT NULL;
CREATE TABLE pieces (rank INTEGER PRIMARY KEY, piece TEXT NOT NULL UNIQUE, event INTEGER NOT NULL);
CREATE TABLE readers (reader TEXT NOT NULL, event INTEGER NOT NULL, PRIMARY KEY (reader, event)) WITHOUT ROWID;
CREATE TABLE tokens (seq INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, seat TEXT NOT NULL);
CREATE TABLE codes (code TEXT PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, UNIQUE (kind, subject));
"""
_BATCH = 64
_LOOK_BACK = 256
_ACTION = "#action"
_END = 2**62
_FIRST_NAMES = {new: old for old, new in RENAMED.items()}


class NoSuchEntry(Refused):
    """Said alike of an entry that does not exist and of one that the seat may not see."""

    def __init__(self, entry: str) -> None:
        super().__init__(f"there is no entry {quoted(entry)}")


@dataclass(frozen=True)
class StoredCommand:
    seat: str
    """Empty for the host."""
    id: str
    digest: str
    at: datetime
    reply: Sequence[str]
    """The ids of the new entries that the seat may see."""


class Record:
    """`name` is what a message calls it. No read is left open between calls, so a slow reader holds nothing up."""

    def __init__(
        self, db: sqlite3.Connection, name: str = "the table's file", close: Callable[[], object] | None = None
    ) -> None:
        self.db = db
        self.name = name
        self.close = close or db.close
        self.kinds: Kinds = {}
        """The classes of its pieces, once its game is known."""
        self._lately_decoded = lru_cache(_BATCH * 2)(self._decoded)
        """Every page reads the same few entries."""

    def rows(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self.db.execute(query, parameters).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise fault(self.name, error) from error

    @contextmanager
    def held_still(self) -> Iterator[None]:
        """Read the record as it stands now, though another program plays on."""
        self.rows("BEGIN")
        try:
            yield
        finally:
            self.db.rollback()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """On leaving, all that was written is on disk; or else none of it is."""
        with storing(self.name), self.db:
            yield

    def meta(self, name: str) -> str:
        if not (found := self.rows("SELECT value FROM meta WHERE name = ?", name)):
            raise Damaged(self.name)
        return str(found[0][0])

    def command(self, seat: str, id: str) -> StoredCommand | None:
        found = self.rows("SELECT seat, id, digest, at, reply FROM commands WHERE seat = ? AND id = ?", seat, id)
        return self._command(*found[0]) if found else None

    def commands_by(self, seat: str) -> int:
        return int(self.rows("SELECT count(*) FROM commands WHERE seat = ?", seat)[0][0])

    def span(self) -> tuple[datetime, datetime]:
        """When the first command was made, and the latest."""
        query = "SELECT * FROM commands WHERE seq IN (1, (SELECT max(seq) FROM commands)) ORDER BY seq"
        if not (ends := [self._command(*row).at for _, *row in self.rows(query)]):
            raise Damaged(self.name)
        return ends[0], ends[-1]

    def history(self) -> Iterator[tuple[StoredCommand, list[list[str]]]]:
        """Every command made before the reading began, with the stored JSON of the events of each of its changesets."""
        [(last,)] = self.rows("SELECT coalesce(max(seq), 0) FROM commands")
        for start in range(1, last + 1, _BATCH):
            span = (start, min(start + _BATCH - 1, last))
            found: dict[int, dict[int, list[str]]] = {}
            query = "SELECT command, deed, body FROM events WHERE command BETWEEN ? AND ? ORDER BY seq"
            for seq, deed, body in self.rows(query, *span):
                self._check_text(body)
                found.setdefault(seq, {}).setdefault(deed, []).append(body)
            for seq, *row in self.rows("SELECT * FROM commands WHERE seq BETWEEN ? AND ? ORDER BY seq", *span):
                yield self._command(*row), list(found.get(seq, {}).values())

    def append(self, command: StoredCommand, changesets: Sequence[Changeset]) -> None:
        """Write a command and its events. The caller holds the transaction."""
        row = [command.seat, command.id, command.digest, command.at.isoformat(), json.dumps(command.reply)]
        seq = self.db.execute("INSERT INTO commands VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
        for deed, events in enumerate(changesets):
            for event in events:
                self._append_event(seq, deed, event)

    def _append_event(self, command: int | None, deed: int, event: Event) -> None:
        """The column `piece` indexes a change by its piece, and a heading or an entry by its action."""
        action = event.entry.action if isinstance(event, Said) else event.action if isinstance(event, Heading) else ""
        piece = _key(event.kind, event.id) if isinstance(event, Changed) else _key(_ACTION, action) if action else None
        entry = event.entry.id if isinstance(event, Said) else event.entry if isinstance(event, Marked) else None
        body = compact(encode(event))
        run = self.db.execute
        seq = run("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?)", [command, deed, piece, entry, body]).lastrowid
        match event:
            case Said(_, audience):
                self.db.executemany("INSERT INTO readers VALUES (?, ?)", [(reader, seq) for reader in audience])
            case Changed(placed=None):
                run("DELETE FROM pieces WHERE piece = ?", [piece])
            case Changed():
                run(
                    "INSERT INTO pieces VALUES (NULL, ?, ?) ON CONFLICT (piece) DO UPDATE SET event = ?",
                    [piece, seq, seq],
                )
            case Ordered(kind, ids):
                last = "UPDATE pieces SET rank = (SELECT max(rank) + 1 FROM pieces) WHERE piece = ?"
                self.db.executemany(last, [[_key(kind, id)] for id in ids])

    def events(self) -> Iterator[tuple[int, Event]]:
        """Every event in order, with the number by which the indexes know it."""
        return self._scan("1")

    def _scan(self, condition: str) -> Iterator[tuple[int, Event]]:
        query, last = f"SELECT seq, body FROM events WHERE seq > ? AND {condition} ORDER BY seq LIMIT {_BATCH}", 0
        while batch := self.rows(query, last):
            yield from ((seq, self._decoded(body)) for seq, body in batch)
            last = batch[-1][0]

    def open_pieces(self) -> list[Event]:
        return self._events("SELECT body FROM pieces JOIN events ON seq = event ORDER BY rank")

    def open_of(self, cls: type[P]) -> list[P]:
        """The open pieces of one kind, for a look at a table that is not being played."""
        query = "SELECT body FROM pieces JOIN events ON seq = event WHERE pieces.piece GLOB ? ORDER BY rank"
        events = (self._decoded(body, {cls.kind: cls}) for (body,) in self.rows(query, _key(cls.kind, "*")))
        placed = [event.placed for event in events if isinstance(event, Changed)]
        return [each.piece for each in placed if each and isinstance(each.piece, cls)]

    def said(self, entry: str) -> Said | None:
        """An entry with its marks."""
        return next(self._marked([printable(entry)]), None)

    def _marked(self, entries: Sequence[str]) -> Iterator[Said]:
        stored: dict[str, list[str]] = {entry: [] for entry in entries}
        query = f"SELECT entry, body FROM events WHERE entry IN ({','.join('?' * len(stored))}) ORDER BY entry, seq"
        for entry, body in self.rows(query, *stored):
            stored[entry].append(body)
        for bodies in stored.values():
            events = list(map(self._lately_decoded, bodies))
            if events and isinstance(said := events[0], Said):
                marks: dict[str, Any] = {event.mark: event.text for event in events if isinstance(event, Marked)}
                yield Said(replace(said.entry, **marks), said.audience) if marks else said

    def with_throws(self) -> Iterator[Said]:
        """The entries that may hold faces, without their marks. SQLite passes over the rest, which are most."""
        found = self._scan("""entry IS NOT NULL AND instr(body, '"answers":[{')""")
        return (event for _, event in found if isinstance(event, Said))

    def read(self, readers: Audience | None, cursor: str = "", *, backwards: bool = False) -> Iterator[Said]:
        """The entries that these readers may see (with None, all), on from the one named by `cursor`, or from an end.

        Those written after the reading began are left out.
        """
        position = self._locate(cursor)[0] if cursor else _END if backwards else 0
        [(last,)] = self.rows("SELECT coalesce(max(seq), 0) FROM events")
        while batch := [row for row in self._batch(readers, position, backwards) if row[0] <= last]:
            yield from self._marked([entry for _, entry in batch])
            position = batch[-1][0]

    def _batch(self, readers: Audience | None, position: int, backwards: bool) -> list[tuple[int, str]]:
        onward = f"event {'< ? ORDER BY event DESC' if backwards else '> ? ORDER BY event'} LIMIT {_BATCH}"
        if readers is None:
            first = "(SELECT min(seq) FROM events WHERE entry = said.entry)"
            return self.rows(
                f"SELECT seq AS event, entry FROM events AS said WHERE seq = {first} AND {onward}", position
            )
        query = f"SELECT event, entry FROM readers JOIN events ON seq = event WHERE reader = ? AND {onward}"
        found = {row for reader in readers for row in self.rows(query, reader, position)}
        return sorted(found, reverse=backwards)[:_BATCH]

    def _locate(self, entry: str) -> tuple[int, int, int]:
        query = "SELECT seq, command, deed FROM events WHERE entry = ? ORDER BY seq LIMIT 1"
        for seq, command, deed in self.rows(query, printable(entry)):
            return seq, command, deed
        raise NoSuchEntry(entry)

    def said_in(self, action: str) -> list[Said]:
        query = "SELECT entry FROM events WHERE piece = ? AND entry IS NOT NULL ORDER BY seq"
        entries = [entry for (entry,) in self.rows(query, _key(_ACTION, printable(action)))]
        return [said for start in range(0, len(entries), _BATCH) for said in self._marked(entries[start:][:_BATCH])]

    def position_of(self, entry: str) -> Position:
        return self._locate(entry)[1:]

    def positions_of(self, action: str) -> list[Position]:
        query = "SELECT DISTINCT command, deed FROM events WHERE piece = ? ORDER BY seq"
        return self.rows(query, _key(_ACTION, printable(action)))

    def latest_positions(self) -> list[Position]:
        return self.rows(
            "SELECT DISTINCT command, deed FROM events ORDER BY command DESC, deed DESC LIMIT ?", _LOOK_BACK
        )

    def changeset(self, position: Position) -> Changeset:
        events = self._events("SELECT body FROM events WHERE command = ? AND deed = ? ORDER BY seq", *position)
        return [(self.said(event.entry.id) or event) if isinstance(event, Said) else event for event in events]

    def changesets_from(self, position: Position) -> Iterator[tuple[Position, Changeset]]:
        query = """SELECT command, deed, body FROM events WHERE seq >= ? AND body NOT GLOB '{"event":"entry"*'"""
        for found, rows in groupby(self.rows(f"{query} ORDER BY seq", self._start_of(position)), lambda row: row[:2]):
            yield found, [self._decoded(body) for *_, body in rows]

    def marks_on(self, entry: str) -> list[tuple[Position, Marked]]:
        rows = self.rows("SELECT command, deed, body FROM events WHERE entry = ? ORDER BY seq", entry)
        return [(row[:2], event) for row in rows if isinstance(event := self._decoded(row[2]), Marked)]

    def before(self, key: Key, position: Position) -> Placed | None:
        query = "SELECT body FROM events WHERE piece = ? AND seq < ? ORDER BY seq DESC LIMIT 1"
        found = self._events(query, _key(*key), self._start_of(position))
        return next((event.placed for event in found if isinstance(event, Changed)), None)

    def first_put(self, key: Key) -> int:
        query = """SELECT seq, command, deed, body GLOB '{"event":"drop"*' FROM events WHERE piece = ? ORDER BY seq"""
        first, absent = _END, True
        for seq, command, number, dropped in self.rows(query, _key(*key)):
            if absent and not dropped and (first == _END or not heading_of(self.changeset((command, number))).undoes):
                first = seq
            absent = dropped
        return first

    def _start_of(self, position: Position) -> int:
        return int(
            self.rows("SELECT seq FROM events WHERE command = ? AND deed = ? ORDER BY seq LIMIT 1", *position)[0][0]
        )

    def _command(self, seat: str, id: str, digest: str, at: str, reply: str) -> StoredCommand:
        self._check_text(seat, id, digest, at, reply)
        try:
            return StoredCommand(seat, id, digest, datetime.fromisoformat(at), tuple(json.loads(reply)))
        except (ValueError, TypeError) as error:
            raise Damaged(self.name) from error

    def _check_text(self, *cells: object) -> None:
        """SQLite lets a column hold a value of any type."""
        if not all(isinstance(cell, str) for cell in cells):
            raise Damaged(self.name)

    def _events(self, query: str, *parameters: object) -> list[Event]:
        return [self._decoded(body) for (body,) in self.rows(query, *parameters)]

    def _decoded(self, body: str, kinds: Kinds | None = None) -> Event:
        try:
            return decode(json.loads(body), kinds or self.kinds)
        except Unknown as error:
            raise TooNew(self.name, f"holds {error}") from error
        except (ValueError, TypeError) as error:
            raise Damaged(self.name) from error


def _key(kind: str, id: str) -> str:
    """A kind keeps its first name in the index, so that a piece's events are all found together."""
    return f"{_FIRST_NAMES.get(kind, kind)} {id}"
