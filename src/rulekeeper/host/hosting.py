"""The host: every table in a data folder, opened when it is wanted and closed when it is idle."""

import asyncio
import logging
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from hmac import compare_digest
from pathlib import Path
from time import monotonic

from rulekeeper import rulebooks
from rulekeeper.engine.errors import RulekeeperError
from rulekeeper.host import storage
from rulekeeper.host.access import Door, Forbidden, NoSuchTable, Ticket, Unrecognised
from rulekeeper.host.chores import Chores
from rulekeeper.host.faults import InUse, StorageFault, storing
from rulekeeper.host.folder import Folder
from rulekeeper.host.game import Game, News
from rulekeeper.host.keys import Keys, hashed, tidy_code
from rulekeeper.host.room import Room
from rulekeeper.host.samples import play_sample, sample_of
from rulekeeper.host.throttle import Throttle
from rulekeeper.table.entries import CHAPTER
from rulekeeper.table.seats import Deadline

MAX_RATE = 20
IDLE = 900
"""Seconds after which a table with no stream is closed."""
MOST_OPEN = 32
"""Past this, the tables with no stream are closed sooner. Each holds four file handles, and macOS allows 256."""
_NAP = 5
"""The longest wait between looks at the clock, which a laptop's sleep puts forward."""

log = logging.getLogger("rulekeeper")


class Host:
    """Use it, and its rooms, from one thread: in a server, from `async def` routes.

    Ask for a room afresh in each request. `client` is the address that a request came from.
    """

    def __init__(self, data: str | Path | None = None, *, key: str = "", max_rate: float = MAX_RATE) -> None:
        self.folder = Folder(data)
        burst = max(3 * max_rate, 1)
        limit = f"the limit is {max_rate:g} commands a second from one seat, in bursts of {burst:g}"
        self.commands = Throttle(max_rate, burst, limit)
        self.guesses = Throttle(1 / 3, 20, "too many wrong guesses have come from your address")
        self._chores = Chores()
        self._rooms: dict[str, Room] = {}
        self._used: dict[str, float] = {}
        self._known: set[str] = set()
        self._codes: dict[str, str] = {}
        """The table of each code, as it was when the table was last closed."""
        self._due: dict[str, datetime] = {}
        self._stirred = asyncio.Event()
        with ExitStack() as undo:
            self._lock(undo)
            self.key = key or self.folder.host_key()
            self._backups = undo.enter_context(ThreadPoolExecutor(1, "backup"))
            self._discover()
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
        if table not in self._rooms:
            if (path := self.folder.file(table)) != self.folder.files().get(table):
                raise NoSuchTable("this table is in the archive: its host can bring it back")
            for idle in self._idle()[: max(len(self._rooms) + 1 - MOST_OPEN, 0)]:
                self._close(idle)
            room = self._rooms[table] = Room(table, Game.open(path), self.commands, self._chores, self._codes)
            room.game.listeners.append(partial(self._hear, room))
            self._known.add(table)
            self._watch_deadlines(room)
        self._used[table] = monotonic()
        return self._rooms[table]

    def door(self, code: str, client: str, table: str = "") -> Door:
        """Where a code leads: at the table that is named, or else at whichever has it."""
        self.guesses.check(("code", client))
        code = tidy_code(code)
        if (table := table or self._table_with(code)) and (door := self.room(table).door(code)):
            return door
        self.guesses.charge(("code", client))
        raise Forbidden("that code is not right: check it, and try again")

    def archive(self, table: str) -> None:
        """Put a table away. Its links and codes wait, and so do its deadlines, until it is restored."""
        if table in self._rooms:
            self._close(table)
        self.folder.shelve(table, archived=True)
        self._discover()

    def restore(self, table: str) -> None:
        self.folder.shelve(table, archived=False)
        self._discover()

    def tick(self) -> None:
        """Act on deadlines that have passed, and close idle tables."""
        with suppress(StorageFault):  # The tables that are open still have their deadlines.
            self._discover()
        now = datetime.now(UTC)
        for table in [table for table, due in self._due.items() if due <= now]:
            try:
                self.room(table).game.tick()
            except Exception as error:  # Even a rulebook's own bug must not stop other tables' clocks.
                log.warning(
                    "A deadline at table %s waits: %s", table, error, exc_info=not isinstance(error, RulekeeperError)
                )
                self._due[table] = now + timedelta(seconds=_NAP)
        for table in self._idle():
            if monotonic() - self._used[table] > IDLE:
                self._close(table)

    async def keep_time(self) -> None:
        """Call `tick` whenever it is due, until cancelled."""
        self._stirred = asyncio.Event()
        while True:
            self.tick()
            self._stirred.clear()
            waits = [(due - datetime.now(UTC)).total_seconds() for due in self._due.values()]
            with suppress(TimeoutError):
                async with asyncio.timeout(max(min([_NAP, *waits]), 0.01)):
                    await self._stirred.wait()

    def end_streams(self) -> None:
        for room in self._rooms.values():
            room.hub.end_all()

    def close(self) -> None:
        """Waits for any backup that is under way."""
        for table in list(self._rooms):
            self._close(table)
        self._release()

    def _lock(self, held: ExitStack) -> None:
        try:
            with storing(self.folder.name):
                held.enter_context(storage.writers_lock(self.folder.made() / "host"))
        except InUse:
            raise InUse(f"rulekeeper is already serving the tables in {self.folder.path}") from None

    def _table_with(self, code: str) -> str:
        self._discover()
        open_now = (table for table, room in self._rooms.items() if self._has(room, code))
        return next(open_now, "") or self._codes.get(code, "")

    @staticmethod
    def _has(room: Room, code: str) -> bool:
        try:
            return room.keys.meaning(code) is not None
        except StorageFault:
            return False

    def _discover(self) -> None:
        """Note the codes and deadlines of files that have come into the folder, and forget those that have left."""
        files = self.folder.files()
        for table in self._known - files.keys():
            self._known.remove(table)
            self._due.pop(table, None)
            for code in [code for code, owner in self._codes.items() if owner == table]:
                del self._codes[code]
        for table in files.keys() - self._known:
            with suppress(StorageFault), closing(storage.for_reading(files[table])) as record:
                self._codes |= dict.fromkeys(Keys(record).codes(), table)
                if deadlines := record.open_of(Deadline):
                    self._due[table] = min(deadline.due for deadline in deadlines)
                    self._stirred.set()
                self._known.add(table)

    def _hear(self, room: Room, news: News) -> None:
        self._watch_deadlines(room)
        if any(said.entry.kind == CHAPTER for said in news.said):
            self._backups.submit(self._back_up, room.id)

    def _watch_deadlines(self, room: Room) -> None:
        if (due := room.game.next_deadline) is None:
            self._due.pop(room.id, None)
        elif due != self._due.get(room.id):
            self._due[room.id] = due
            self._stirred.set()

    def _back_up(self, table: str) -> None:
        try:
            self.folder.back_up(table)
        except RulekeeperError as error:
            log.warning("No backup was made of table %s: %s", table, error)

    def _idle(self) -> list[str]:
        """The open tables with no stream, the longest unused first."""
        return sorted(
            (table for table, room in self._rooms.items() if not room.hub.streams), key=self._used.__getitem__
        )

    def _close(self, table: str) -> None:
        del self._used[table]
        with closing(self._rooms.pop(table)) as room, suppress(StorageFault):
            self._codes |= dict.fromkeys(room.keys.codes(), table)
