"""The data folder: where tables, their backups and the host key are kept. Looking in it needs no lock."""

import os
import secrets
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from platformdirs import user_data_path

from rulekeeper.engine.words import fold, hint, listed, quoted
from rulekeeper.files.text import decode
from rulekeeper.host import storage
from rulekeeper.host.access import NoSuchTable
from rulekeeper.host.faults import Damaged, StorageFault, storing
from rulekeeper.host.game import rulebook_of
from rulekeeper.host.keys import random_code
from rulekeeper.host.record import Record
from rulekeeper.table.seats import Role, Seat, Settings

BACKUPS_KEPT = 10


@dataclass(frozen=True, kw_only=True)
class Listing:
    """A table as the host's list shows it."""

    id: str
    archived: bool
    name: str = ""
    rulebook: str = ""
    seats: tuple[str, ...] = ()
    """Their names."""
    started: datetime | None = None
    played: datetime | None = None
    problem: str = ""
    """Why it cannot be played, if it cannot."""


class Folder:
    def __init__(self, path: str | Path | None = None) -> None:
        """With no path: `RULEKEEPER_DATA`, or else the usual place for a user's data."""
        given = path or os.environ.get("RULEKEEPER_DATA")
        self.path = Path(given).expanduser() if given else user_data_path("rulekeeper", appauthor=False)
        self.name = "the data folder"

    def files(self, *, archived: bool = False) -> dict[str, Path]:
        """A table's id is its file's name, so a file that is copied in is a table."""
        with storing(self.name):
            found = (self.path / _shelf(archived)).glob(f"[!.]*{storage.SUFFIX}")
            return {path.stem: path for path in sorted(found)}

    def file(self, id: str) -> Path:
        """Of a table in play or archived."""
        if (path := self.files().get(id) or self.files(archived=True).get(id)) is None:
            raise NoSuchTable(f"there is no table {quoted(id)} here")
        return path

    def find(self, typed: str) -> Path:
        """The file of the table that a person means, by its id or its name."""
        with suppress(NoSuchTable):
            return self.file(typed)
        listings = self.listings()
        ids = [each.id for each in listings if fold(typed) in (fold(each.id), fold(each.name))]
        if not ids:
            names = [each.name or each.id for each in listings]
            raise NoSuchTable(f"there is no table {quoted(typed)} in {self.path}{hint(typed, names)}")
        if ids[1:]:
            raise NoSuchTable(f"more than one table is called {quoted(typed)}: give its id, {listed(ids, 'or')}")
        return self.file(ids[0])

    def new_file(self) -> Path:
        return self.made("tables") / f"{random_code(10).lower()}{storage.SUFFIX}"

    def made(self, *inside: str) -> Path:
        """The folder, or one inside it. Other users of the machine are kept out of what is made here."""
        with storing(self.name):
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            (folder := self.path.joinpath(*inside)).mkdir(0o700, parents=True, exist_ok=True)
        return folder

    def listings(self) -> list[Listing]:
        """The last played first."""
        found = [listing(path, archived=old) for old in (False, True) for path in self.files(archived=old).values()]
        return sorted(found, key=lambda each: (each.archived, -each.played.timestamp() if each.played else 0))

    def shelve(self, id: str, *, archived: bool) -> None:
        """Move a table into the archive, or out of it. Nobody may be playing at it."""
        path = self.file(id)
        if (target := self.made(_shelf(archived)) / path.name) == path:
            return
        if target.exists():
            raise StorageFault(f"{_shelf(archived)} has a file {path.name} already: rename one of the two")
        with storing(f"the file {path.name}"), storage.writers_lock(path):
            # After a crash the latest commands are only in the log beside the file.
            with suppress(StorageFault), closing(storage.for_reading(path)) as record:
                record.rows("PRAGMA wal_checkpoint(TRUNCATE)")
            path.rename(target)
            with suppress(FileNotFoundError):
                Path(f"{path}-wal").rename(f"{target}-wal")

    def back_up(self, id: str) -> None:
        """Safe in another thread, while play goes on."""
        backups = self.made("backups", id)
        with closing(storage.for_reading(self.file(id))) as record:
            storage.save_as(record, backups / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}{storage.SUFFIX}")
        with storing(self.name):
            for old in sorted(backups.glob(f"[0-9]*{storage.SUFFIX}"))[:-BACKUPS_KEPT]:
                old.unlink()

    def host_key(self) -> str:
        """`RULEKEEPER_HOST_KEY`, or else one made at the first start."""
        if key := os.environ.get("RULEKEEPER_HOST_KEY", "").strip():
            return key
        path = self.made() / "host-key"
        with storing("the host key's file"):
            if path.exists() and (key := decode(path.read_bytes()).strip()):
                return key
            with storage.drafting(path) as draft:
                draft.touch(0o600)
                draft.write_text(key := secrets.token_urlsafe(24), encoding="ascii")
        return key


def listing(path: Path, *, archived: bool = False) -> Listing:
    known = Listing(id=path.stem, archived=archived)
    try:
        with closing(storage.for_reading(path)) as record:
            seats = tuple(seat.name for seat in record.open_of(Seat) if seat.role is not Role.REMOVED)
            known = replace(known, name=name_of(record), rulebook=record.meta("rulebook"), seats=seats)
            started, played = record.span()
            known = replace(known, started=started, played=played)
            rulebook_of(record)
    except StorageFault as fault:
        return replace(known, problem=str(fault))
    return known


def name_of(record: Record) -> str:
    if not (settings := record.open_of(Settings)):
        raise Damaged(record.name)
    return settings[0].name


def _shelf(archived: bool) -> str:
    return "archive" if archived else "tables"
