"""A table's backups: making them, listing them, and putting one in the table's place."""

import re
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from rulekeeper.engine.words import quoted
from rulekeeper.host import storage
from rulekeeper.host.access import NoSuchTable
from rulekeeper.host.faults import Damaged, StorageFault, storing
from rulekeeper.host.folder import Folder, Listing, in_order, listing
from rulekeeper.host.keys import Keys
from rulekeeper.host.record import Record
from rulekeeper.host.table_file import last_command

KEPT = 10
"""For each occasion, so that an evening's play never pushes out the chapters."""


class Occasion(StrEnum):
    CHAPTER = "chapter"
    PLAY = "play"
    CLOSING = "closing"
    RESTORE = "restore"
    """What a restore took the place of."""
    RESCUE = "rescue"
    """What was open when the table's file went."""


GONE = "its file has gone, and its backups are still here"
_NUMBERED = re.compile(rf"(\d+)-({'|'.join(Occasion)})")
_DATED = re.compile(r"\d{4}(-\d+){4}")
"""As the first release named them. They are all of chapters, and come before any that is numbered."""


@dataclass(frozen=True, order=True)
class Backup:
    number: int
    """These go by order and not by the clock, which may be put back."""
    path: Path
    occasion: Occasion


@dataclass(frozen=True)
class RestorePoint:
    """A backup as the host's page shows it."""

    name: str
    occasion: Occasion
    played: datetime
    moves: int


class Backups:
    """Safe in another thread while play goes on, but in only one at a time."""

    def __init__(self, folder: Folder, table: str) -> None:
        self._folder = folder
        self._table = table

    def newest_first(self) -> list[Backup]:
        with storing(self._folder.name):
            shelf = self._folder.backed_up().get(self._table)
            paths = shelf.glob(f"*{storage.SUFFIX}") if shelf else ()
            return sorted(filter(None, map(_backup_at, paths)), reverse=True)

    def restore_points(self) -> list[RestorePoint]:
        """Those that can be read, the newest first."""
        found = []
        for backup in self.newest_first():
            with suppress(StorageFault), closing(storage.for_reading(backup.path)) as record:
                found.append(RestorePoint(backup.path.stem, backup.occasion, record.span()[1], last_command(record)[0]))
        return found

    def listing(self) -> Listing:
        """The table as its newest sound backup has it."""
        found = (listing(backup.path) for backup in self.newest_first())
        return replace(next((each for each in found if each.name), Listing(id="", archived=False)), id=self._table)

    def make(self, occasion: Occasion) -> None:
        """Of the table's file. Closing makes none if the newest has every move."""
        with closing(storage.for_reading(self._folder.file(self._table))) as record:
            if occasion is not Occasion.CLOSING or last_command(record) != self._last_saved():
                self.save(record, occasion)

    def save(self, record: Record, occasion: Occasion) -> None:
        earlier = self.newest_first()
        storage.save_as(record, self._next_name(f"{occasion}{storage.SUFFIX}"))
        with storing(self._folder.name):
            for old in [each for each in earlier if each.occasion is occasion][KEPT - 1 :]:
                old.path.unlink()

    def restore(self, name: str) -> None:
        """Nobody may be playing at the table. What it holds now is kept, and so are its links and codes."""
        if (chosen := next((each for each in self.newest_first() if each.path.stem == name), None)) is None:
            raise NoSuchTable(f"this table has no backup {quoted(name)}")
        try:
            path = self._folder.file(self._table)
        except NoSuchTable:
            path = self._folder.new_file(self._table)
        with storing(self._folder.name), storage.writers_lock(path), storage.drafting(path) as draft:
            with closing(storage.for_reading(chosen.path)) as source, closing(storage.copied(source, draft)) as copy:
                source.close()  # Making room for the table as it is may delete this backup.
                self._set_aside(path)
                self._give_latest_keys(copy)
            storage.remove_log(path)

    def _set_aside(self, path: Path) -> None:
        try:
            if path.exists():
                self.make(Occasion.RESTORE)
        except Damaged:
            storage.move(path, self._next_name(f"{path.name}.damaged"))

    def _give_latest_keys(self, copy: Record) -> None:
        """A link that was ended after the backup was made stays ended."""
        for backup in self.newest_first():
            with suppress(Damaged), closing(storage.for_reading(backup.path)) as latest, copy.transaction():
                Keys(copy).replace_with(latest)
                return

    def _last_saved(self) -> tuple[int, str] | None:
        for backup in self.newest_first()[:1]:
            with suppress(StorageFault), closing(storage.for_reading(backup.path)) as record:
                return last_command(record)
        return None

    def _next_name(self, ending: str) -> Path:
        number = max((backup.number for backup in self.newest_first()), default=0) + 1
        return self._folder.made("backups", self._table) / f"{number:05}-{ending}"


def with_backups(folder: Folder) -> list[Listing]:
    """Every table, the last played first. One whose file is unreadable or has gone is described by its backups."""
    found = {each.id: each for each in reversed(folder.listings())}
    for table in folder.backed_up():
        if not (table in found and found[table].name) and (kept := (backups := Backups(folder, table)).newest_first()):
            # One that was deleted while nobody was playing counts as put away.
            gone = Listing(id=table, archived=kept[0].occasion is not Occasion.RESCUE, problem=GONE)
            known = found.get(table, gone)
            found[table] = replace(backups.listing(), archived=known.archived, problem=known.problem)
    return in_order(found.values())


def _backup_at(path: Path) -> Backup | None:
    if numbered := _NUMBERED.fullmatch(path.stem):
        return Backup(int(numbered[1]), path, Occasion(numbered[2]))
    return Backup(0, path, Occasion.CHAPTER) if _DATED.fullmatch(path.stem) else None
