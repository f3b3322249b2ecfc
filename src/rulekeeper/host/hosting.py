"""The host: every table in a data folder, opened when it is wanted and closed when it is idle."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from hmac import compare_digest
from pathlib import Path

from rulekeeper import rulebooks
from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.host import storage
from rulekeeper.host.access import Archived, CodeTarget, Forbidden, Ticket, Unrecognised
from rulekeeper.host.backups import Backups, Occasion
from rulekeeper.host.deadlines import Deadlines
from rulekeeper.host.faults import Displaced, InUse, StorageFault, storing
from rulekeeper.host.folder import Folder
from rulekeeper.host.game import Game, News, rulebook_of
from rulekeeper.host.index import Index
from rulekeeper.host.keys import hashed, tidy_code
from rulekeeper.host.notifications import Notifications
from rulekeeper.host.room import Room
from rulekeeper.host.samples import play_sample, sample_of
from rulekeeper.host.table_file import TableFile
from rulekeeper.host.throttle import Throttle
from rulekeeper.table.entries import CHAPTER
from rulekeeper.table.seats import Settings

MAX_RATE = 20
IDLE = timedelta(minutes=15)
"""After this, a table with no stream is closed."""
MOST_OPEN = 32
"""Past this, the tables with no stream are closed sooner. Each holds four file handles."""
BACK_UP_EVERY = timedelta(minutes=10)
IN_PLAY = timedelta(hours=1)
"""How long after its last move a table still counts as being played."""
_TICK = timedelta(seconds=1)

log = logging.getLogger("rulekeeper")


@dataclass
class _OpenTable:
    room: Room
    file: TableFile
    used: datetime
    moved: datetime
    unsaved_since: datetime | None = None
    """When the first move was made that is in no backup."""


class Host:
    """Use it, and its rooms, from one thread: in a server, from `async def` routes.

    Ask for a room afresh in each request. `client` is the address that a request came from.
    """

    def __init__(
        self,
        data: str | Path | None = None,
        *,
        key: str = "",
        max_rate: float = MAX_RATE,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.folder = Folder(data)
        burst = max(3 * max_rate, 1)
        limit = f"the limit is {max_rate:g} commands a second from one seat, in bursts of {burst:g}"
        self.commands = Throttle(max_rate, burst, limit)
        self.guesses = Throttle(1 / 3, 20, "too many wrong guesses have come from your address")
        self.mishaps: dict[str, str] = {}
        """For the host to read: what became of each table whose file went from under it."""
        self._clock = clock
        self._open: dict[str, _OpenTable] = {}
        self._moved: datetime | None = None
        self._complained: dict[str, str] = {}
        with ExitStack() as undo:
            self._lock(undo)
            self.key = key or self.folder.host_key()
            self._deadlines = Deadlines(self.folder.path / "deadlines.json")
            self._index = Index(self.folder, self._deadlines, self._open)
            self._index.refresh()
            self.notifications = Notifications(self.folder, lambda table: self.room(table).game, clock)
            self._backups = undo.enter_context(ThreadPoolExecutor(1, "backup"))
            self._release = undo.pop_all().close

    def check_key(self, key: str, client: str) -> None:
        if not key:
            raise Unrecognised("this needs the host key")
        self.guesses.check(("key", client))
        if not compare_digest(hashed(key), hashed(self.key)):
            self.guesses.charge(("key", client))
            raise Unrecognised("that is not the host key")

    def create(
        self,
        name: str,
        rulebook: str,
        *,
        gm_name: str = "",
        rules: Mapping[str, object] | None = None,
        sample: bool = False,
    ) -> Ticket:
        """A new table, and the way in for its GM. A sample has a name of its own, if none is given."""
        book = rulebooks.find(rulebook)
        with Game.create(name or (sample_of(book).name if sample else ""), book, gm_name=gm_name, rules=rules) as game:
            if sample:
                play_sample(game, sample_of(book))
            storage.save_as(game.record, path := self.folder.new_file())
        room = self.room(path.stem)
        room.codes(room.game.gm)
        return room.enter_as_gm()

    def room(self, table: str) -> Room:
        self._check_file(table)
        opened = self._open.get(table) or self._open_table(table)
        opened.used = self._clock()
        with suppress(StorageFault):  # It can still be read, and `tick` tries again.
            self._deadlines.give_back(table, opened.room.game)
        return opened.room

    def look_up(self, code: str, client: str, table: str = "") -> CodeTarget:
        """Where a code leads: at the table that is named, or else at whichever has it."""
        self.guesses.check(("code", client))
        code = tidy_code(code)
        if (table := table or self._table_with(code)) and (target := self.room(table).look_up(code)):
            return target
        self.guesses.charge(("code", client))
        raise Forbidden("that code is not right: check it, and try again")

    def archive(self, table: str) -> None:
        """Put a table away. Its links and codes wait, and so do its deadlines, until it is restored."""
        self._let_go(table)
        self.folder.shelve(table, archived=True)
        self._index.refresh()

    def restore(self, table: str) -> None:
        """Bring a table back from the archive."""
        self._let_go(table)
        self.folder.shelve(table, archived=False)
        self._index.refresh()

    def roll_back(self, table: str, backup: str) -> None:
        """Put one of a table's backups in its place, and serve that. The table as it stood becomes a backup."""
        self._let_go(table)
        Backups(self.folder, table).restore(backup)
        self.mishaps.pop(table, None)
        self._deadlines.forget(table)
        self.restore(table)
        self.room(table).game.as_host(lambda table: table.say("table", "The host restores the table from a backup"))

    def in_play(self) -> bool:
        """Safe in another thread."""
        return self._moved is not None and self._clock() - self._moved < IN_PLAY

    def check_files(self) -> None:
        """Rescue any open table whose file has been removed or replaced."""
        for table in list(self._open):
            self._check_file(table)

    def tick(self) -> None:
        """Look after the open tables' files, act on deadlines, send news, and close idle tables."""
        for table in list(self._open):
            self._look_after(table)
        with suppress(StorageFault):  # The tables that are open still have their deadlines.
            self._index.refresh()
        for table in self._deadlines.advance(self._clock()):
            self._keep_deadlines(table)
        self.notifications.tick(self._deadlines.served)
        for table in self._idle():
            if self._clock() - self._open[table].used > IDLE:
                self._close(table)

    async def keep_time(self) -> None:
        """Call `tick` until cancelled."""
        while True:
            self.tick()
            await asyncio.sleep(_TICK.total_seconds())

    def end_streams(self) -> None:
        for opened in self._open.values():
            opened.room.hub.end_all()

    def close(self) -> None:
        """Backs up the tables that were open, and waits for that."""
        self.check_files()
        for table in list(self._open):
            self._close(table)
        self._deadlines.save()
        self._release()

    def _lock(self, held: ExitStack) -> None:
        try:
            with storing(self.folder.name):
                held.enter_context(storage.writers_lock(self.folder.made() / "host"))
        except InUse:
            raise InUse(f"rulekeeper is already serving the tables in {self.folder.path}") from None

    def _table_with(self, code: str) -> str:
        for table, opened in self._open.items():
            with suppress(StorageFault):
                if opened.room.keys.meaning(code):
                    return table
        self._index.refresh()
        return self._index.codes.get(code, "")

    def _open_table(self, table: str) -> _OpenTable:
        if (path := self.folder.files().get(table)) is None:
            if table in self.mishaps and table not in self.folder.files(archived=True):
                raise Displaced("this table's file has gone, so nothing can be done until its host restores it")
            self.folder.file(table)
            raise Archived("this table is in the archive: its host can bring it back")
        for idle in self._idle()[: max(len(self._open) + 1 - MOST_OPEN, 0)]:
            self._close(idle)
        with ExitStack() as undo:
            file = undo.enter_context(closing(storage.for_writing(path)))
            game = Game(file, rulebook_of(file))
            self._deadlines.watch(table, game.next_deadline, file)
            undo.pop_all()
        game.clock = self._clock
        room = Room(table, game, self.commands, self._index.codes)
        opened = self._open[table] = _OpenTable(room, file, used=self._clock(), moved=self._clock())
        game.listeners.append(partial(self._hear, opened))
        return opened

    def _hear(self, opened: _OpenTable, news: News) -> None:
        self._moved = opened.moved = self._clock()
        opened.unsaved_since = opened.unsaved_since or opened.moved
        self._deadlines.watch(opened.room.id, opened.room.game.next_deadline, opened.file)
        self.notifications.hear(opened.room.id, news)
        if any(said.entry.kind == CHAPTER for said in news.said):
            self._back_up(opened, Occasion.CHAPTER)

    def _keep_deadlines(self, table: str) -> None:
        try:
            game = self.room(table).game
            self._deadlines.give_back(table, game)
            game.tick()
            self._complained.pop(table, None)
        except Exception as error:  # Even a rulebook's own bug must not stop other tables' clocks.
            if self._complained.get(table) != str(error):
                ours = isinstance(error, RulekeeperError)
                log.warning("A deadline at table %s waits: %s", table, error, exc_info=not ours)
            self._complained[table] = str(error)

    def _look_after(self, table: str) -> None:
        if self._check_file(table):
            opened, now = self._open[table], self._clock()
            if abs(now - opened.moved) >= _TICK:
                with suppress(Displaced):
                    opened.file.checkpoint()
            if opened.unsaved_since and abs(now - opened.unsaved_since) >= BACK_UP_EVERY:
                self._back_up(opened, Occasion.PLAY)

    def _check_file(self, table: str) -> bool:
        """Whether the table is open, and its file in place. If that has gone, what can be is rescued."""
        if table not in self._open:
            return False
        try:
            self._open[table].file.check()
        except Displaced:
            self._rescue(self._open[table])
            return False
        return True

    def _rescue(self, opened: _OpenTable) -> None:
        """A table that is nowhere else stays open, and refuses every move, until it can be saved."""
        table, replaced = opened.room.id, opened.file.path.exists()
        saved, outcome = False, "Its backups have it as it was earlier"
        if not opened.file.overwritten:
            try:
                self._backups.submit(Backups(self.folder, table).save, opened.file, Occasion.RESCUE).result()
                saved, outcome = True, "Every move until then is in its newest backup"
            except StorageFault as fault:
                outcome = f"It could not be rescued, since {fault}"
        name, how = opened.room.game.table.get(Settings).name, "replaced" if replaced else "removed"
        if self.mishaps.get(table) != (mishap := f"The file of {name} was {how} during play. {outcome}."):
            log.warning("%s", mishap)
        self.mishaps[table] = mishap
        if saved or replaced:
            self._open.pop(table).room.close()

    def _back_up(self, opened: _OpenTable, occasion: Occasion) -> None:
        def make(table: str) -> None:
            try:
                Backups(self.folder, table).make(occasion)
            except RulekeeperError as error:
                log.warning("No backup was made of table %s: %s", table, error)

        opened.unsaved_since = None
        self._backups.submit(make, opened.room.id)

    def _idle(self) -> list[str]:
        """The open tables with no stream, the longest unused first."""
        unwatched = (table for table, opened in self._open.items() if not opened.room.hub.streams)
        return sorted(unwatched, key=lambda table: self._open[table].used)

    def _close(self, table: str) -> None:
        opened = self._open.pop(table)
        with suppress(Displaced):
            opened.file.checkpoint()
        opened.room.close()
        self._back_up(opened, Occasion.CLOSING)

    def _let_go(self, table: str) -> None:
        """Before its file is moved, which Windows refuses while a backup is reading it."""
        self._check_file(table)
        if table in self._open:
            self._close(table)
        self._backups.submit(lambda: None).result()
