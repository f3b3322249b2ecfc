"""A game in progress: the table in memory, and the record that every command reaches first."""

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from itertools import islice
from typing import Self, TypeVar

from rulekeeper import rulebooks
from rulekeeper.engine.draws import Draw, secure, seeded
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import fold, listed
from rulekeeper.host.record import SCHEMA, Command, Record
from rulekeeper.table.audience import Audience
from rulekeeper.table.decide import as_host, decide, new_table, offers, open_table, sight_of, sound_alarms
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Deed, Said
from rulekeeper.table.moves.seating import join
from rulekeeper.table.refusals import NotOffered, Refused
from rulekeeper.table.seats import Deadline, Role, seated
from rulekeeper.table.sight import PROJECTOR, Sight
from rulekeeper.table.turn import Moment, Turn
from rulekeeper.table.view import Page, View, build_view

T = TypeVar("T")
PAGE_SIZE = 30


class ReusedId(Refused):
    """A command's id was used before, for another command."""


@dataclass(frozen=True)
class News:
    """What a command did, told once it is on disk."""

    said: Sequence[Said]
    concerned: Audience
    """The readers whose view may have changed."""


class Game:
    """Seats are named by their ids."""

    def __init__(self, record: Record, rulebook: Rulebook, seed: int | None = None) -> None:
        self.record = record
        self.table = new_table(rulebook)
        self.clock: Callable[[], datetime] = partial(datetime.now, UTC)
        self.listeners: list[Callable[[News], None]] = []
        self._salt = record.meta("salt")
        self._seed = seed
        for event in record.open_pieces():
            self.table.evolve(event)

    @classmethod
    def create(
        cls,
        name: str,
        rulebook: str | Rulebook,
        *,
        gm_name: str = "",
        rules: Mapping[str, object] | None = None,
        seed: int | None = None,
    ) -> Self:
        """With a `seed`, the same commands give the same ids and faces."""
        book = rulebooks.find(rulebook) if isinstance(rulebook, str) else rulebook
        db = sqlite3.connect(":memory:")
        db.executescript(SCHEMA)
        meta = {"rulebook": book.name, "salt": secrets.token_hex() if seed is None else str(seed)}
        db.executemany("INSERT INTO meta VALUES (?, ?)", meta.items())
        game = cls(Record(db), book, seed)
        game.as_host(lambda turn: open_table(turn, name, gm_name, rules or {}))
        return game

    @property
    def gm(self) -> str:
        return seated(self.table, Role.GM)[0].id

    def join(self, name: str, *, observer: bool = False, group: str = "") -> str:
        return self.as_host(lambda turn: join(turn, name, Role.OBSERVER if observer else Role.PLAYER, group)).id

    def sight(self, seat: str | None, acting_for: str = "") -> Sight:
        """With no seat, the projector's."""
        return Sight(self.table, PROJECTOR) if seat is None else sight_of(self.table, seat, acting_for)

    def view(self, seat: str | None, acting_for: str = "") -> View:
        sight = self.sight(seat, acting_for)
        return build_view(sight, self.page(sight))

    def entries(self, sight: Sight, after: str = "") -> Iterator[Entry]:
        return (said.entry for said in self.record.read(sight.readers, after) if sight.sees(said.audience))

    def page(self, sight: Sight, before: str = "", size: int = PAGE_SIZE) -> Page:
        seen = (
            said.entry for said in self.record.read(sight.readers, before, backwards=True) if sight.sees(said.audience)
        )
        entries = list(islice(seen, size + 1))
        return Page(entries[:size][::-1], more=len(entries) > size)

    def command(self, seat: str, offer: str, values: Mapping[str, object] | None = None, id: str = "") -> Sequence[str]:
        """Take an offer. Returns the ids of the new entries that the seat may see; the same `id` again does nothing."""
        sight = self.sight(seat)
        id = id or self._next_id(seat)
        digest = sha256(json.dumps([offer, values or {}], sort_keys=True).encode()).hexdigest()
        if earlier := self.record.command(seat, id):
            if earlier.digest != digest:
                raise ReusedId("this command's id was used before, for a different command")
            return earlier.reply
        moment = self._moment(seat, id)
        deeds = decide(self.table, seat, offer, values or {}, moment)
        reply = tuple(said.entry.id for said in _said(deeds) if sight.sees(said.audience))
        self._commit(Command(seat, id, digest, moment.now, reply), deeds)
        return reply

    def move(self, seat: str, move: str, which: str = "", /, **values: object) -> list[Entry]:
        """Take a seat's one offer of a move. If it has several, `which` is the subject, or part of the label."""
        found = [(id, offer) for id, name, offer in offers(self.sight(seat)) if name == move]
        fitting = [id for id, offer in found if offer.subject == which]
        fitting = fitting or [id for id, offer in found if fold(which) in fold(offer.label)]
        if len(fitting) != 1:
            labels = listed((f"'{offer.label}'" for _, offer in found), "or")
            raise NotOffered(f"say which '{move}' is meant: {labels}" if found else f"'{move}' is not offered now")
        return [said.entry for id in self.command(seat, fitting[0], values) if (said := self.record.said(id))]

    @property
    def next_deadline(self) -> datetime | None:
        return min((deadline.due for deadline in self.table.all(Deadline)), default=None)

    def tick(self) -> None:
        """Act on any deadline that has passed."""
        if (due := self.next_deadline) and due <= self.clock():
            self.as_host(sound_alarms)

    def as_host(self, act: Callable[[Turn], T]) -> T:
        id = self._next_id("")
        moment = self._moment("", id)
        result, deeds = as_host(self.table, moment, act)
        self._commit(Command("", id, "", moment.now, ()), deeds)
        return result

    def _next_id(self, seat: str) -> str:
        """An id for a command that came without one. In a seeded game it depends on nothing that others did."""
        if self._seed is None:
            return secrets.token_hex(12)
        return f"#{self.record.db.execute('SELECT count(*) FROM commands WHERE seat = ?', [seat]).fetchone()[0]}"

    def _moment(self, seat: str, id: str) -> Moment:
        mint = f"{self._salt}:{seat}:{id}"
        draw: Draw = secure() if self._seed is None else seeded(mint)
        return Moment(self.clock(), draw, self.record, mint)

    def _commit(self, command: Command, deeds: Sequence[Deed]) -> None:
        with self.record.db:
            self.record.append(command, deeds)
        concerned = frozenset().union(*[self.table.evolve(event) for deed in deeds for event in deed])
        news = News(_said(deeds), concerned)
        for listener in self.listeners:
            listener(news)


def _said(deeds: Sequence[Deed]) -> list[Said]:
    return [event for deed in deeds for event in deed if isinstance(event, Said)]
