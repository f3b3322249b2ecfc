"""A table's file: making, opening, locking and copying it. docs/reference/formats.md describes what is in it."""

import os
import re
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from rulekeeper.host.faults import Damaged, StorageFault, TooNew, storing
from rulekeeper.host.record import SCHEMA, Record
from rulekeeper.host.table_file import TableFile, is_sound, log_of

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"RKPR")
SUFFIX = ".sqlite"
MAGIC = b"SQLite format 3\0"

_SECTOR = 512
_PATIENCE = 0.25
"""Seconds to wait for another program to let go. Every table waits meanwhile."""
_UNWRITABLE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL)
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"


def is_table_file(path: Path) -> bool:
    """By its name or its first bytes. Ask before opening it: closing any handle on a file drops SQLite's locks."""
    if path.suffix == SUFFIX:
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(MAGIC)) == MAGIC
    return False


def blank(rulebook: str, salt: str = "", path: Path | None = None) -> Record:
    """A record with nothing in it yet; in memory, if it has no path."""
    db = sqlite3.connect(path or ":memory:", check_same_thread=False)
    db.executescript(f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {SCHEMA}")
    meta = {"rulebook": rulebook, "salt": salt or secrets.token_hex(), "made": datetime.now(UTC).isoformat()}
    with db:
        db.executemany("INSERT INTO meta VALUES (?, ?)", meta.items())
    return Record(db)


def for_reading(path: Path) -> Record:
    """Works while another program is playing at the table, and on a disk that is read-only or full."""
    with storing(_named(path)), ExitStack() as undo:
        db = undo.enter_context(closing(_connect_to_read(path)))
        db.execute("PRAGMA query_only = ON")
        return Record(db, _named(path), undo.pop_all().close)


def for_writing(path: Path) -> TableFile:
    """The one writer's record. The whole file is checked first, since writing to a damaged one would do more harm."""
    with storing(_named(path)), ExitStack() as undo:
        path.stat()
        undo.enter_context(writers_lock(path))
        db = undo.enter_context(closing(_connect(path)))
        if not is_sound(Record(db, _named(path))):
            raise Damaged(_named(path))
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        held = ExitStack()
        file = TableFile(db, _named(path), path, held.close)
        held.push(undo.pop_all())
        return file


@contextmanager
def writers_lock(path: Path) -> Iterator[None]:
    """A transaction left open on an empty database beside the file: it works anywhere, and dies with its process.

    A lock of another kind, such as `filelock`'s, would not keep out an earlier release that is running.
    """
    with closing(sqlite3.connect(f"{path.resolve()}-lock", timeout=0, check_same_thread=False)) as db:
        db.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Somewhere to write a file that takes its name only once it is whole."""
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    with storing(_named(path)):
        try:
            yield draft
            draft.replace(path)
            _flush_folder(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def save_as(record: Record, path: Path) -> None:
    """Copy a record to a new file."""
    if path.exists() or log_of(path).exists():
        raise StorageFault(f"{_named(path)} exists already: open it, or choose another name")
    with drafting(path) as draft:
        copied(record, draft).close()


def copied(record: Record, path: Path) -> Record:
    """A copy in a new file, checked, so that damage never takes the place of a good backup."""
    with storing(record.name), ExitStack() as undo:
        copy = Record(undo.enter_context(closing(sqlite3.connect(path))), record.name)
        record.db.backup(copy.db)
        if not is_sound(copy):
            raise Damaged(record.name)
        undo.pop_all()
    return copy


def move(path: Path, target: Path) -> None:
    """Move a file that nobody is writing to. After a crash its latest commands are in its log, which goes too."""
    if log_of(path).exists():
        with suppress(StorageFault), closing(for_reading(path)) as record:
            record.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    remove_log(target)
    if log_of(path).exists():
        shutil.copy(log_of(path), log_of(target))
    shutil.move(path, target)
    remove_log(path)


def remove_log(path: Path) -> None:
    for beside in (log_of(path), Path(f"{path.resolve()}-shm")):
        beside.unlink(missing_ok=True)


def _connect(path: Path, options: str = "mode=rw", first: str = "") -> sqlite3.Connection:
    # SQLite would take an empty file for a new database, and pad out a last page that is cut short.
    if not (size := path.stat().st_size) or size % _SECTOR:
        raise Damaged(_named(path))
    with ExitStack() as undo:
        db = sqlite3.connect(f"{_uri(path.resolve())}?{options}", timeout=_PATIENCE, uri=True, check_same_thread=False)
        undo.callback(db.close)
        db.execute(first)
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise Damaged(_named(path), "is not one of rulekeeper's tables")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise TooNew(_named(path), f"is in format {version}")
        undo.pop_all()
        return db


def _connect_to_read(path: Path) -> sqlite3.Connection:
    """Readers share an index in a file beside the table's. Where that cannot be made, nobody can be writing either."""
    try:
        return _connect(path)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in _UNWRITABLE:
            raise
    if log_of(path).exists():
        return _connect(path, f"mode=ro&vfs={_NO_LOCKS}", "PRAGMA locking_mode = EXCLUSIVE")
    return _connect(path, "immutable=1")


def _uri(path: Path) -> str:
    """SQLite takes no host in a URI, so the server of a Windows share goes in the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def _flush_folder(folder: Path) -> None:
    """Make a new name outlast a power cut. Windows cannot open a folder."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _named(path: Path) -> str:
    return f"the file {path.name}"
