"""Live updates: each command wakes only the streams that it concerns, and each entry is rendered once for them all."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from rulekeeper.host.game import Game, News
from rulekeeper.table.audience import Audience, Reader
from rulekeeper.table.entries import Entry
from rulekeeper.table.refusals import NotOffered

T = TypeVar("T")

BACKLOG = 100
"""The most entries held for one stream. One that falls further behind reads on from the record."""
STREAMS_A_SEAT = 16
"""One more ends the seat's oldest, which is most likely that of a phone that lost its signal without a word."""
_ROLL_CALL = 15
"""Seconds."""
_PRESENCE: Reader = "presence"
"""A GM's stream that wants to know of arrivals, departures and knocks."""


class Told:
    """An entry on its way to many streams."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self._forms: dict[object, Any] = {}

    def rendered(self, render: Callable[[Entry], T]) -> T:
        """Streams that pass the same function share one call of it."""
        if render not in self._forms:
            self._forms[render] = render(self.entry)
        form: T = self._forms[render]
        return form


@dataclass(frozen=True)
class Update:
    """What has happened since the last update."""

    entries: Sequence[Told]
    """Those that are new to the seat."""
    cursor: str
    """Where to resume: the last entry that the seat has been sent."""
    reset: bool = False
    """What the seat may see of the past has changed, or its cursor is unknown: its feed should be loaded afresh."""
    changed: bool = False
    """Its view has changed in more than new entries: a piece, a mark on an entry, or presence. True at the start."""
    kinds: Set[str] = frozenset()
    """The kinds of piece among which the changes are. It may name secret ones too, so it must not be passed on."""


@dataclass(eq=False)
class _Follower:
    seat: str | None
    presence: bool
    readers: Audience = frozenset()
    waiting: list[Told] = field(default_factory=list)
    behind: bool = False
    reset: bool = False
    changed: bool = False
    kinds: frozenset[str] = frozenset()
    ended: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def change(self, kinds: frozenset[str] = frozenset()) -> None:
        self.changed = True
        self.kinds |= kinds
        self.woken.set()

    async def wait(self) -> bool:
        """A phone that polls comes and goes without a word, so whoever is shown presence looks again now and then."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_ROLL_CALL if _PRESENCE in self.readers else None):
                await self.woken.wait()
        return True


class Hub:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._followers: list[_Follower] = []
        """Oldest first."""
        self._by_reader: dict[Reader, set[_Follower]] = {}
        self.streams: Counter[str | None] = Counter()
        """How many each seat has open."""
        game.listeners.append(self._hear)

    async def follow(self, seat: str | None, after: str = "", *, presence: bool = False) -> AsyncGenerator[Update]:
        """Updates until the stream is ended. The first comes at once, with what followed `after`, if that is given."""
        follower = _Follower(seat, presence)
        seen = self._game.sight(seat)
        follower.behind = bool(after) and self._game.knows(seen, after)
        follower.reset = bool(after) and not follower.behind
        follower.change()
        cursor = after if follower.behind else "".join(entry.id for entry in self._game.page(seen, size=1).entries)
        self._add(follower)
        try:
            while await follower.wait() and not follower.ended:
                update = self._next(follower, cursor)
                cursor = update.cursor
                yield update
                if follower.behind:
                    await asyncio.sleep(0)
        finally:
            self._end(follower)

    def end(self, seat: str | None) -> None:
        for follower in [follower for follower in self._followers if follower.seat == seat]:
            self._end(follower)

    def end_all(self) -> None:
        for follower in list(self._followers):
            self._end(follower)

    def ring(self) -> None:
        """Wake the GMs who are shown who is connected, and who waits to rejoin."""
        for follower in self._by_reader.get(_PRESENCE, ()):
            follower.change()

    def _next(self, follower: _Follower, cursor: str) -> Update:
        entries, reset, changed, kinds = follower.waiting, follower.reset, follower.changed, follower.kinds
        follower.waiting, follower.reset, follower.changed, follower.kinds = [], False, False, frozenset()
        if follower.behind:
            entries = [Told(said.entry) for said in islice(self._game.record.read(follower.readers, cursor), BACKLOG)]
            follower.behind = len(entries) == BACKLOG
        if not follower.behind:
            follower.woken.clear()
        return Update(entries, entries[-1].entry.id if entries else cursor, reset, changed, kinds)

    def _hear(self, news: News) -> None:
        if news.reseated:
            for follower in [follower for follower in self._followers if follower.seat in news.reseated]:
                self._reseat(follower)
        for said in news.said:
            told = Told(said.entry)
            for follower in self._reached(said.audience):
                if len(follower.waiting) == BACKLOG:
                    follower.waiting, follower.behind = [], True
                if not follower.behind:
                    follower.waiting.append(told)
                follower.woken.set()
        for follower in self._reached(news.changed):
            follower.change(news.kinds)

    def _reached(self, audience: Audience) -> set[_Follower]:
        return set().union(*(self._by_reader.get(reader, ()) for reader in audience))

    def _reseat(self, follower: _Follower) -> None:
        try:
            readers = self._readers(follower)
        except NotOffered:
            self._end(follower)
            return
        if readers != follower.readers:
            self._index(follower, readers)
            follower.reset = True
            follower.change()

    def _readers(self, follower: _Follower) -> Audience:
        seen = self._game.sight(follower.seat)
        return seen.readers | {_PRESENCE} if follower.presence and seen.is_gm else seen.readers

    def _add(self, follower: _Follower) -> None:
        readers = self._readers(follower)
        if not self.streams[follower.seat]:
            self.ring()
        elif self.streams[follower.seat] == STREAMS_A_SEAT:
            self._end(next(other for other in self._followers if other.seat == follower.seat))
        self.streams[follower.seat] += 1
        self._followers.append(follower)
        self._index(follower, readers)

    def _end(self, follower: _Follower) -> None:
        if not follower.ended:
            follower.ended = True
            follower.woken.set()
            self._followers.remove(follower)
            self._index(follower, ())
            self.streams[follower.seat] -= 1
            if not self.streams[follower.seat]:
                del self.streams[follower.seat]
                self.ring()

    def _index(self, follower: _Follower, readers: Iterable[Reader]) -> None:
        for reader in follower.readers:
            self._by_reader[reader].remove(follower)
        follower.readers = frozenset(readers)
        for reader in follower.readers:
            self._by_reader.setdefault(reader, set()).add(follower)
