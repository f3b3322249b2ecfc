"""One table's record: a SQLite file of commands and their events, and indexes that keep every lookup short."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from rulekeeper.engine.words import quoted
from rulekeeper.host.codec import decode, encode
from rulekeeper.table.audience import Audience
from rulekeeper.table.events import Changed, Deed, Event, Marked, PastDeed, Said
from rulekeeper.table.refusals import Refused
from rulekeeper.table.voiding import VOID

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
"""
_BATCH = 256
_END = 2**62


@dataclass(frozen=True)
class Command:
    seat: str
    """Empty for the host."""
    id: str
    digest: str
    at: datetime
    reply: Sequence[str]
    """The ids of the new entries that the seat may see."""


class Record:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def meta(self, name: str) -> str:
        return str(self.db.execute("SELECT value FROM meta WHERE name = ?", [name]).fetchone()[0])

    def command(self, seat: str, id: str) -> Command | None:
        row = self.db.execute("SELECT digest, at, reply FROM commands WHERE seat = ? AND id = ?", [seat, id]).fetchone()
        return Command(seat, id, row[0], datetime.fromisoformat(row[1]), tuple(json.loads(row[2]))) if row else None

    def append(self, command: Command, deeds: Sequence[Deed]) -> None:
        """Write a command and its events. The caller holds the transaction."""
        row = [command.seat, command.id, command.digest, command.at.isoformat(), json.dumps(command.reply)]
        seq = self.db.execute("INSERT INTO commands VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
        for deed, events in enumerate(deeds):
            for event in events:
                self._append_event(seq, deed, event)

    def _append_event(self, command: int | None, deed: int, event: Event) -> None:
        piece = _key(event.kind, event.id) if isinstance(event, Changed) else None
        entry = event.entry.id if isinstance(event, Said) else event.entry if isinstance(event, Marked) else None
        body = json.dumps(encode(event), separators=(",", ":"))
        run = self.db.execute
        seq = run("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?)", [command, deed, piece, entry, body]).lastrowid
        if isinstance(event, Said):
            self.db.executemany("INSERT INTO readers VALUES (?, ?)", [(reader, seq) for reader in event.audience])
        elif isinstance(event, Changed) and event.placed:
            run("INSERT INTO pieces VALUES (NULL, ?, ?) ON CONFLICT (piece) DO UPDATE SET event = ?", [piece, seq, seq])
        elif isinstance(event, Changed):
            run("DELETE FROM pieces WHERE piece = ?", [piece])

    def open_pieces(self) -> list[Event]:
        return self._events("SELECT body FROM pieces JOIN events ON seq = event ORDER BY rank")

    def said(self, entry: str) -> Said | None:
        """An entry with its marks."""
        events = self._events("SELECT body FROM events WHERE entry = ? ORDER BY seq", entry)
        if not events or not isinstance(said := events[0], Said):
            return None
        marks: dict[str, Any] = {event.mark: event.text for event in events if isinstance(event, Marked)}
        return Said(replace(said.entry, **marks), said.audience) if marks else said

    def read(self, readers: Audience, cursor: str = "", *, backwards: bool = False) -> Iterator[Said]:
        """The entries that these readers may see, onward from the one named by `cursor`, or from the end."""
        position = self._position(readers, cursor) if cursor else _END if backwards else 0
        query = (
            f"SELECT event, entry FROM readers JOIN events ON seq = event WHERE reader = ? "
            f"AND event {'< ? ORDER BY event DESC' if backwards else '> ? ORDER BY event'} LIMIT {_BATCH}"
        )
        while batch := {row for reader in readers for row in self.db.execute(query, [reader, position])}:
            rows = sorted(batch, reverse=backwards)[:_BATCH]
            yield from filter(None, (self.said(entry) for _, entry in rows))
            position = rows[-1][0]

    def _position(self, readers: Audience, entry: str) -> int:
        said = self.said(entry)
        if said is None or said.audience.isdisjoint(readers):
            raise Refused(f"there is no entry {quoted(entry)}")
        return self._locate(entry)[0]

    def _locate(self, entry: str) -> tuple[int, int, int]:
        query = "SELECT seq, command, deed FROM events WHERE entry = ? ORDER BY seq LIMIT 1"
        seq, command, deed = self.db.execute(query, [entry]).fetchone()
        return seq, command, deed

    def deed_of(self, entry: str) -> PastDeed:
        _, command, deed = self._locate(entry)
        start = self.db.execute(
            "SELECT min(seq) FROM events WHERE command = ? AND deed = ?", [command, deed]
        ).fetchone()
        events = self._deed(command, deed)
        after = {_key(event.kind, event.id): event for event in events if isinstance(event, Changed)}
        before = []
        for key, change in after.items():
            earlier = self._events(
                "SELECT body FROM events WHERE piece = ? AND seq < ? ORDER BY seq DESC LIMIT 1", key, start[0]
            )
            before.append(earlier[0] if earlier and isinstance(earlier[0], Changed) else replace(change, placed=None))
        return PastDeed(self._entries_in(events), before, list(after.values()))

    def later_change(self, entry: str, kind: str, id: str) -> Said | None:
        seq, *own = self._locate(entry)
        query = "SELECT command, deed FROM events WHERE piece = ? AND seq > ? ORDER BY seq DESC LIMIT ?"
        for place in self.db.execute(query, [_key(kind, id), seq, _BATCH]).fetchall():
            said = self._entries_in(self._deed(*place)) if list(place) != own else []
            if said and not said[0].entry.voided and said[0].entry.kind != VOID:
                return said[0]
        return None

    def _deed(self, command: int, deed: int) -> list[Event]:
        return self._events("SELECT body FROM events WHERE command = ? AND deed = ? ORDER BY seq", command, deed)

    def _entries_in(self, events: Sequence[Event]) -> list[Said]:
        return list(filter(None, (self.said(event.entry.id) for event in events if isinstance(event, Said))))

    def _events(self, query: str, *parameters: object) -> list[Event]:
        return [decode(json.loads(body)) for (body,) in self.db.execute(query, parameters)]


def _key(kind: str, id: str) -> str:
    return f"{kind} {id}"
