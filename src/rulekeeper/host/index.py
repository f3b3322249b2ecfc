"""What the host knows of the tables that it does not have open: their codes, and when their deadlines fall."""

from collections.abc import Container
from contextlib import closing, suppress
from pathlib import Path

from rulekeeper.host import storage
from rulekeeper.host.deadlines import Deadlines
from rulekeeper.host.faults import StorageFault
from rulekeeper.host.folder import Folder
from rulekeeper.host.keys import Keys
from rulekeeper.table.seats import Deadline


class Index:
    def __init__(self, folder: Folder, deadlines: Deadlines, open_tables: Container[str]) -> None:
        self.codes: dict[str, str] = {}
        """The table of each code. It may have been archived since, or have changed its codes."""
        self._folder = folder
        self._deadlines = deadlines
        self._open = open_tables
        self._read: dict[str, tuple[Path, int]] = {}
        """Where each file was when it was read, and when it had last changed."""

    def refresh(self) -> None:
        """Read the files that are new, or have been moved or changed."""
        served = self._folder.files()
        for table, path in (self._folder.files(archived=True) | served).items():
            with suppress(StorageFault, OSError):
                if table not in self._open and self._read.get(table) != (stamp := (path, path.stat().st_mtime_ns)):
                    self._note(table, path, served=table in served)
                    self._read[table] = stamp
        self._deadlines.served = served

    def _note(self, table: str, path: Path, *, served: bool) -> None:
        with closing(storage.for_reading(path)) as record:
            for code in Keys(record).codes():
                if served or code not in self.codes:  # A copy in the archive does not take its original's codes.
                    self.codes[code] = table
            self._deadlines.watch(table, min((each.due for each in record.open_of(Deadline)), default=None), record)
