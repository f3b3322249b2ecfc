"""The data folder: where tables, their backups and the host key are kept. Looking in it needs no lock."""

import os
import secrets
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from rulekeeper.engine.words import fold, hint, listed, quoted
from rulekeeper.files.text import decode
from rulekeeper.host import storage
from rulekeeper.host.access import NoSuchTable
from rulekeeper.host.faults import Damaged, StorageFault, storing
from rulekeeper.host.game import rulebook_of
from rulekeeper.host.keys import random_code
from rulekeeper.host.location import usual_folder
from rulekeeper.host.record import Record
from rulekeeper.table.seats import Role, Seat, Settings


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
    imported: datetime | None = None
    """When it was made from an export or a backup, if it was."""
    problem: str = ""
    """Why it cannot be played, if it cannot."""


class Folder:
    def __init__(self, path: str | Path | None = None) -> None:
        """With no path: `RULEKEEPER_DATA`, or else the usual place for a user's data."""
        given = path or os.environ.get("RULEKEEPER_DATA")
        self.path = Path(given).expanduser() if given else usual_folder()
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

    def backed_up(self) -> dict[str, Path]:
        """The folder of each table's backups, even if the table has gone."""
        with storing(self.name):
            return {path.name: path for path in self.path.glob("backups/[!.]*")}

    def new_file(self, id: str = "") -> Path:
        return self.made("tables") / f"{id or random_code(10).lower()}{storage.SUFFIX}"

    def made(self, *inside: str) -> Path:
        """The folder, or one inside it. Other users of the machine are kept out of what is made here."""
        with storing(self.name):
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            (folder := self.path.joinpath(*inside)).mkdir(0o700, parents=True, exist_ok=True)
        return folder

    def listings(self) -> list[Listing]:
        found = [listing(path, archived=old) for old in (False, True) for path in self.files(archived=old).values()]
        return in_order(found)

    def shelve(self, id: str, *, archived: bool) -> None:
        """Move a table into the archive, or out of it. Nobody may be playing at it."""
        path = self.file(id)
        if (target := self.made(_shelf(archived)) / path.name) == path:
            return
        if target.exists():
            raise StorageFault(f"{_shelf(archived)} has a file {path.name} already: rename one of the two")
        with storing(f"the file {path.name}"), storage.writers_lock(path):
            storage.move(path, target)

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
            known = replace(known, started=started, played=played, imported=_imported(record, started))
            rulebook_of(record)
    except StorageFault as fault:
        return replace(known, problem=str(fault))
    return known


def in_order(listings: Iterable[Listing]) -> list[Listing]:
    """The last played first, and the archive after the rest."""
    return sorted(listings, key=lambda each: (each.archived, -each.played.timestamp() if each.played else 0))


def _imported(record: Record, started: datetime) -> datetime | None:
    """Only an import makes a file that is younger than its first move."""
    with suppress(Damaged, ValueError, TypeError):  # The first release did not note when a file was made.
        if (made := datetime.fromisoformat(record.meta("made"))) > started:
            return made
    return None


def name_of(record: Record) -> str:
    if not (settings := record.open_of(Settings)):
        raise Damaged(record.name)
    return settings[0].name


def _shelf(archived: bool) -> str:
    return "archive" if archived else "tables"
