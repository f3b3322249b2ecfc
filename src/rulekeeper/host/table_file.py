"""The one writer's record, which makes sure that what it writes is in the file that the next start will open."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rulekeeper.host.faults import Displaced, StorageFault
from rulekeeper.host.record import Record

_LONGEST_LOG = 4 * 2**20


def log_of(path: Path) -> Path:
    """SQLite's write-ahead log, which holds the commands that are not in the file itself yet."""
    return Path(f"{path.resolve()}-wal")


def last_command(record: Record) -> tuple[int, str]:
    """Its number and its id."""
    return next(iter(record.rows("SELECT seq, id FROM commands ORDER BY seq DESC LIMIT 1")), (0, ""))


def is_sound(record: Record) -> bool:
    return record.rows("PRAGMA quick_check(1)") == [("ok",)]


class TableFile(Record):
    """SQLite would go on writing to a file that has been deleted, and would mix its log into one copied over it."""

    def __init__(self, db: sqlite3.Connection, name: str, path: Path, release: Callable[[], object]) -> None:
        super().__init__(db, name, self._close)
        self.path = path.absolute()
        self.overwritten = False
        """Whether something was copied into this very file, so that what it held cannot be read any more."""
        self._displaced = False
        self._release = release
        self._log = log_of(path)
        # Only `checkpoint` writes to the file itself, so any other change to it is someone else's.
        self.rows("PRAGMA wal_autocheckpoint = 0")
        self._last = last_command(self)
        self._as_left = self.path.stat()
        self._logged = self._log.stat().st_size

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.check()
        with super().transaction():
            yield
            last = last_command(self)
        self._last = last
        self.check()
        if self._logged > _LONGEST_LOG:
            self.checkpoint()

    def check(self) -> None:
        """Once this has raised `Displaced`, it always does."""
        self._displaced = self._displaced or not self._in_place()
        if self._displaced:
            raise Displaced(f"{self.name} was removed or replaced while it was open, so this was not done")

    def checkpoint(self) -> None:
        """Empty the log into the file, so that a copy of that alone is whole. A reader or a full disk puts it off."""
        if self._logged:
            self.check()
            with suppress(StorageFault):
                self._empty_log()
            with suppress(OSError):
                if os.path.samestat(now := self.path.stat(), self._as_left):
                    self._as_left, self._logged = now, self._log.stat().st_size

    def _empty_log(self) -> None:
        [(patience,)] = self.rows("PRAGMA busy_timeout")
        self.rows("PRAGMA busy_timeout = 0")
        try:
            self.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self.rows(f"PRAGMA busy_timeout = {patience}")

    def _in_place(self) -> bool:
        try:
            now, logged = self.path.stat(), self._log.stat().st_size
        except OSError:
            return False
        if not os.path.samestat(now, self._as_left):
            return False
        touched = (now.st_size, now.st_mtime_ns) != (self._as_left.st_size, self._as_left.st_mtime_ns)
        if touched and not self._is_whole():
            self.overwritten = True
            return False
        self._as_left, self._logged = now, logged
        return True

    def _is_whole(self) -> bool:
        """Programs that sync or scan files touch them, and change nothing."""
        try:
            self.rows("PRAGMA shrink_memory")
            return last_command(self) == self._last and self.rows("PRAGMA integrity_check(1)") == [("ok",)]
        except StorageFault:
            return False

    def _close(self) -> None:
        """No log is left to be mixed into a file that has taken this one's place."""
        self.close = lambda: None
        with suppress(Displaced):
            self.check()
        with suppress(OSError, StorageFault):
            if self.overwritten:
                os.truncate(self._log, 0)
            elif self._displaced:
                self._empty_log()
        self._release()
