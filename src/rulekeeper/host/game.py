"""A game in progress: the table in memory, and the record that every command reaches first."""

import json
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Self, TypeVar

from rulekeeper import rulebooks
from rulekeeper.engine.draws import Draw, secure, seeded
from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import NAME_LIMIT, fold, listed, match, printable, quoted
from rulekeeper.host import storage
from rulekeeper.host.faults import StorageFault
from rulekeeper.host.plays import play_of, with_dice
from rulekeeper.host.record import NoSuchEntry, Record, StoredCommand
from rulekeeper.host.view import EntryPage, View, build_view
from rulekeeper.table.audience import Audience
from rulekeeper.table.commands import as_host, decide, open_table, sound_alarms, visible_to
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Changed, Changeset, Event, Marked, Ordered, Said
from rulekeeper.table.moves.seating import join
from rulekeeper.table.offers import offers
from rulekeeper.table.refusals import NotOffered, Refused
from rulekeeper.table.seats import Deadline, Group, Role, Seat, Settings, seated
from rulekeeper.table.state import ENTRIES, MARKS, Table
from rulekeeper.table.transaction import Context, Transaction
from rulekeeper.table.visible import VisibleState

T = TypeVar("T")
PAGE_SIZE = 30


class ReusedId(Refused):
    """A command's id was used before, for another command."""


@dataclass(frozen=True)
class News:
    """What a command did, told once it is on disk."""

    said: Sequence[Said]
    changed: Audience
    """The readers of the pieces that it changed, and of the entries that it marked."""
    reseated: frozenset[str] = frozenset()
    """The seats whose role or groups may have changed, and with them what they may read."""
    kinds: frozenset[str] = frozenset()
    """The kinds of piece that it changed, in anyone's sight."""

    @property
    def concerned(self) -> Audience:
        """Every reader who has something to learn."""
        return self.changed.union(*(said.audience for said in self.said))


class Game:
    """Seats are named by their ids."""

    def __init__(self, record: Record, rulebook: Rulebook, seed: int | None = None) -> None:
        self.record = record
        self.play = play_of(rulebook)
        self.table = Table(with_dice(rulebook), record)
        record.kinds = self.play.kinds
        self.clock: Callable[[], datetime] = partial(datetime.now, UTC)
        self.listeners: list[Callable[[News], None]] = []
        self._salt = record.meta("salt")
        self._seed = seed
        self._made: dict[str, int] = {}
        """How many commands each seat has made, once that has been wanted."""
        for event in record.open_pieces():
            if isinstance(event, Changed):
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
        path: str | PathLike[str] | None = None,
    ) -> Self:
        """A new table, in memory or in a new file. With a `seed`, the same commands give the same ids and faces."""
        book = rulebooks.find(rulebook) if isinstance(rulebook, str) else rulebook
        game = cls(storage.blank(book.name, "" if seed is None else str(seed)), book, seed)
        game.as_host(lambda table: open_table(table, name, gm_name, rules or {}))
        if path is None:
            return game
        with closing(game):
            storage.save_as(game.record, Path(path))
        return cls.open(path, book, seed=seed)

    @classmethod
    def open(cls, path: str | PathLike[str], rulebook: Rulebook | None = None, *, seed: int | None = None) -> Self:
        """Carry on the table in a file, as its one writer. Give the `rulebook` only if it is not installed."""
        with ExitStack() as undo:
            record = undo.enter_context(closing(storage.for_writing(Path(path))))
            game = cls(record, rulebook or rulebook_of(record), seed)
            undo.pop_all()
        return game

    def close(self) -> None:
        """Let go of the file. Every command is on disk already."""
        self.record.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def gm(self) -> str:
        return seated(self.table, Role.GM)[0].id

    def seat_named(self, name: str) -> str:
        seats = {seat.name: seat.id for seat in seated(self.table)}
        return seats[match(name, seats, "seat")]

    def join(self, name: str, *, observer: bool = False, group: str = "") -> str:
        """Seat a newcomer, and return the seat's id."""
        return self.as_host(lambda table: join(table, name, Role.OBSERVER if observer else Role.PLAYER, group)).id

    def sight(self, seat: str | None, acting_for: str = "") -> VisibleState:
        """With no seat, the projector's."""
        return visible_to(self.table, self.play, seat, acting_for)

    def view(self, seat: str | None, acting_for: str = "") -> View:
        """What a seat is shown and offered; with no seat, what is public."""
        seen = self.sight(seat, acting_for)
        return build_view(self.play, seen, self.page(seen))

    def entries(self, seen: VisibleState, after: str = "") -> Iterator[Entry]:
        """Every entry in sight, oldest first, read as it is wanted."""
        return self._read(seen, after, backwards=False)

    def page(self, seen: VisibleState, before: str = "", size: int = PAGE_SIZE, *, after: str = "") -> EntryPage:
        """The latest entries, or those just before or just after one."""
        if before and after:
            raise BadInput("give 'before' or 'after', not both")
        entries = list(islice(self._read(seen, before or after, backwards=not after), size + 1))
        return EntryPage(entries[:size] if after else entries[:size][::-1], more=len(entries) > size)

    def knows(self, seen: VisibleState, entry: str) -> bool:
        return (said := self.record.said(entry)) is not None and seen.sees(said.audience)

    def _read(self, seen: VisibleState, cursor: str, *, backwards: bool) -> Iterator[Entry]:
        if cursor and not self.knows(seen, cursor):
            raise NoSuchEntry(cursor)
        found = self.record.read(seen.readers, cursor, backwards=backwards)
        return (said.entry for said in found if seen.sees(said.audience))

    def command(
        self,
        seat: str,
        offer: str,
        values: Mapping[str, object] | None = None,
        id: str = "",
        played: datetime | None = None,
    ) -> Sequence[str]:
        """Take an offer. Returns the ids of the new entries that the seat may see; the same `id` again does nothing.

        `played` is when a move that had to wait was made. A time outside the table's life is not believed.
        """
        seen = self.sight(seat)
        id = id or self._next_id(seat)
        if len(id) > NAME_LIMIT or id != printable(id):
            raise BadInput(f"a command's id must be plain text, and the limit is {NAME_LIMIT} characters")
        digest = sha256(json.dumps([offer, values or {}], sort_keys=True, default=str).encode()).hexdigest()
        if earlier := self.record.command(seat, id):
            if earlier.digest != digest:
                raise ReusedId("this command's id was used before, for a different command")
            return earlier.reply
        context = self._context(seat, id)
        if played and next(self.entries(seen)).at <= played <= context.now:
            context = replace(context, played=played)
        changesets = decide(self.table, self.play, context, seat, offer, values or {})
        reply = tuple(said.entry.id for said in _said(changesets) if seen.sees(said.audience))
        self._commit(StoredCommand(seat, id, digest, context.now, reply), changesets)
        return reply

    def move(self, seat: str, move: str, which: str = "", /, **values: object) -> list[Entry]:
        """Take a seat's one offer of a move. If it has several, `which` is the subject, or part of the label."""
        found = list(offers(self.play, self.sight(seat), [move]))
        fitting = [offer.id for offer in found if offer.subject == which]
        fitting = fitting or [offer.id for offer in found if fold(which) in fold(offer.label)]
        if len(fitting) != 1:
            labels = listed((f"'{offer.label}'" for offer in found), "or")
            raise NotOffered(f"say which '{move}' is meant: {labels}" if found else f"'{move}' is not offered now")
        return [said.entry for id in self.command(seat, fitting[0], values) if (said := self.record.said(id))]

    @property
    def next_deadline(self) -> datetime | None:
        return min((deadline.due for deadline in self.table.all(Deadline)), default=None)

    def tick(self) -> None:
        """Act on any deadline that has passed."""
        if (due := self.next_deadline) and due <= self.clock():
            self.as_host(sound_alarms)

    def as_host(self, act: Callable[[Transaction], T], also: Callable[[T], object] = lambda _: None) -> T:
        """Do what no seat does. Whatever `also` writes, given the result, is saved with it or not at all."""
        id = self._next_id("")
        context = self._context("", id)
        result, changesets = as_host(self.table, self.play, context, act)
        self._commit(StoredCommand("", id, "", context.now, ()), changesets, partial(also, result))
        return result

    def _commit(
        self, command: StoredCommand, changesets: Sequence[Changeset], also: Callable[[], object] = lambda: None
    ) -> None:
        with self.record.transaction():
            self.record.append(command, changesets)
            also()
        if command.seat in self._made:
            self._made[command.seat] += 1
        self._tell(changesets)

    def _next_id(self, seat: str) -> str:
        """An id for a command that came without one. In a seeded game it depends on nothing that others did."""
        if self._seed is None:
            return secrets.token_hex(12)
        if seat not in self._made:
            self._made[seat] = self.record.commands_by(seat)
        return f"#{self._made[seat]}"

    def _context(self, seat: str, id: str) -> Context:
        mint = f"{self._salt}:{seat}:{id}"
        draw: Draw = secure() if self._seed is None else seeded(mint)
        return Context(self.clock(), draw, mint, self.play.kinds, self.play.hooks)

    def _tell(self, changesets: Sequence[Changeset]) -> None:
        """Fold in what is now on disk, and pass it on."""
        events = [event for changeset in changesets for event in changeset]
        reseated = frozenset().union(*map(self._reseated, events))
        changed = frozenset().union(*map(self._fold_in, events))
        kinds = frozenset(event.kind for event in events if isinstance(event, Changed))
        news = News(_said(changesets), changed, reseated, kinds)
        for listener in self.listeners:
            listener(news)

    def _fold_in(self, event: Event) -> Audience:
        """Returns the readers whose view it has changed, in more than a new entry."""
        match event:
            case Changed():
                return self.table.evolve(event)
            case Ordered():
                self.table.reorder(event)
            case Said(_, audience):
                self.table.touch(ENTRIES, audience)
            case Marked(entry) if said := self.record.said(entry):
                self.table.touch(MARKS, said.audience)
                return said.audience
        return frozenset()

    def _reseated(self, event: Event) -> set[str]:
        match event:
            case Changed(Seat.kind, id):
                return {id}
            case Changed(Settings.kind):  # A GM who begins to play stops reading the GM's secrets.
                return {seat.id for seat in seated(self.table, Role.GM)}
            case Changed(Group.kind, id, placed):
                groups = [self.table.find(Group, id), placed and placed.piece]
                return {seat for group in groups if isinstance(group, Group) for seat in group.seats}
        return set()


def rulebook_of(record: Record) -> Rulebook:
    name = record.meta("rulebook")
    try:
        return rulebooks.find(name)
    except BadInput:
        raise StorageFault(f"{record.name} needs the rulebook {quoted(name)}, which is not installed") from None
    except RulekeeperError as error:
        raise StorageFault(str(error)) from error


def _said(changesets: Sequence[Changeset]) -> list[Said]:
    return [event for changeset in changesets for event in changeset if isinstance(event, Said)]
