"""What can go wrong with a table's file. None of these changes the game, or touches another table."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from rulekeeper.engine.errors import RulekeeperError


class StorageFault(RulekeeperError):
    """A file could not be read or written. A command that meets this has done nothing, and may be sent again."""


class DiskFull(StorageFault):
    pass


class InUse(StorageFault):
    """Another program is writing to it."""


class Displaced(StorageFault):
    """It was deleted, moved or replaced while it was open."""


class Damaged(StorageFault):
    def __init__(self, name: str, how: str = "is damaged or cut off") -> None:
        super().__init__(f"{name} {how}: its host can restore a backup, or import an export")


class TooNew(StorageFault):
    def __init__(self, name: str, what: str) -> None:
        super().__init__(f"{name} {what}, which this version of rulekeeper does not know: upgrade to open it")


@contextmanager
def storing(name: str) -> Iterator[None]:
    """Turn the complaints of SQLite and the system into ones for a person. Players read them: `name` is no path."""
    try:
        yield
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        raise fault(name, error) from error


def fault(name: str, error: sqlite3.Error | OSError | UnicodeDecodeError) -> StorageFault:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        return DiskFull("the host's disk is full, so this was not saved: free some space and try again")
    # SQLite's complaint of a damaged schema quotes it, and Python then fails to decode the complaint.
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or isinstance(error, UnicodeDecodeError):
        return Damaged(name)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return InUse(f"{name} is in use by another program: close that, and try again")
    cause = str(getattr(error, "strerror", None) or error)
    if isinstance(error, FileNotFoundError):
        return StorageFault(f"{name} cannot be read or written: it, or its folder, is not there")
    return StorageFault(f"{name} cannot be read or written ({cause}): check the disk's free space and permissions")
