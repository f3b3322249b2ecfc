"""A game in progress: the table in memory, and the record that every command reaches first."""

import json
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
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
from rulekeeper.host.record import Command, NoSuchEntry, Record
from rulekeeper.table.audience import Audience
from rulekeeper.table.decide import as_host, decide, new_table, offers, open_table, sight_of, sound_alarms
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Changed, Deed, Event, Marked, Said
from rulekeeper.table.moves.seating import join
from rulekeeper.table.open_tests import Prompt
from rulekeeper.table.refusals import NotOffered, Refused
from rulekeeper.table.seats import Deadline, Group, Role, Seat, Settings, seated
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
    changed: Audience
    """The readers of the pieces that it changed, and of the entries that it marked."""
    reseated: frozenset[str] = frozenset()
    """The seats whose role or groups may have changed, and with them what they may read."""
    named: Audience = frozenset()
    """The readers of what it changed, and those for whom a test that it changed was or is waiting."""

    @property
    def concerned(self) -> Audience:
        """Every reader who has something to learn."""
        return self.changed.union(*(said.audience for said in self.said))


class Game:
    """Seats are named by their ids."""

    def __init__(self, record: Record, rulebook: Rulebook, seed: int | None = None) -> None:
        self.record = record
        self.table = new_table(rulebook)
        self.clock: Callable[[], datetime] = partial(datetime.now, UTC)
        self.listeners: list[Callable[[News], None]] = []
        self._salt = record.meta("salt")
        self._seed = seed
        self._made: dict[str, int] = {}
        """How many commands each seat has made, once that has been wanted."""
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
        path: str | PathLike[str] | None = None,
    ) -> Self:
        """A new table, in memory or in a new file. With a `seed`, the same commands give the same ids and faces."""
        book = rulebooks.find(rulebook) if isinstance(rulebook, str) else rulebook
        game = cls(storage.blank(book.name, "" if seed is None else str(seed)), book, seed)
        game.as_host(lambda turn: open_table(turn, name, gm_name, rules or {}))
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
        return self.as_host(lambda turn: join(turn, name, Role.OBSERVER if observer else Role.PLAYER, group)).id

    def sight(self, seat: str | None, acting_for: str = "") -> Sight:
        """With no seat, the projector's."""
        return Sight(self.table, PROJECTOR) if seat is None else sight_of(self.table, seat, acting_for)

    def view(self, seat: str | None, acting_for: str = "") -> View:
        """What a seat is shown and offered; with no seat, what is public."""
        sight = self.sight(seat, acting_for)
        return build_view(sight, self.page(sight))

    def entries(self, sight: Sight, after: str = "") -> Iterator[Entry]:
        """Every entry in sight, oldest first, read as it is wanted."""
        return self._read(sight, after, backwards=False)

    def page(self, sight: Sight, before: str = "", size: int = PAGE_SIZE, *, after: str = "") -> Page:
        """The latest entries, or those just before or just after one."""
        if before and after:
            raise BadInput("give 'before' or 'after', not both")
        entries = list(islice(self._read(sight, before or after, backwards=not after), size + 1))
        return Page(entries[:size] if after else entries[:size][::-1], more=len(entries) > size)

    def knows(self, sight: Sight, entry: str) -> bool:
        return (said := self.record.said(entry)) is not None and sight.sees(said.audience)

    def _read(self, sight: Sight, cursor: str, *, backwards: bool) -> Iterator[Entry]:
        if cursor and not self.knows(sight, cursor):
            raise NoSuchEntry(cursor)
        found = self.record.read(sight.readers, cursor, backwards=backwards)
        return (said.entry for said in found if sight.sees(said.audience))

    def command(self, seat: str, offer: str, values: Mapping[str, object] | None = None, id: str = "") -> Sequence[str]:
        """Take an offer. Returns the ids of the new entries that the seat may see; the same `id` again does nothing."""
        sight = self.sight(seat)
        id = id or self._next_id(seat)
        if len(id) > NAME_LIMIT or id != printable(id):
            raise BadInput(f"a command's id must be plain text, and the limit is {NAME_LIMIT} characters")
        digest = sha256(json.dumps([offer, values or {}], sort_keys=True, default=str).encode()).hexdigest()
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

    def as_host(self, act: Callable[[Turn], T], also: Callable[[T], object] = lambda _: None) -> T:
        """Do what no seat does. Whatever `also` writes, given the result, is saved with it or not at all."""
        id = self._next_id("")
        moment = self._moment("", id)
        result, deeds = as_host(self.table, moment, act)
        self._commit(Command("", id, "", moment.now, ()), deeds, partial(also, result))
        return result

    def _commit(self, command: Command, deeds: Sequence[Deed], also: Callable[[], object] = lambda: None) -> None:
        with self.record.transaction():
            self.record.append(command, deeds)
            also()
        if command.seat in self._made:
            self._made[command.seat] += 1
        self._tell(deeds)

    def _next_id(self, seat: str) -> str:
        """An id for a command that came without one. In a seeded game it depends on nothing that others did."""
        if self._seed is None:
            return secrets.token_hex(12)
        if seat not in self._made:
            self._made[seat] = self.record.commands_by(seat)
        return f"#{self._made[seat]}"

    def _moment(self, seat: str, id: str) -> Moment:
        mint = f"{self._salt}:{seat}:{id}"
        draw: Draw = secure() if self._seed is None else seeded(mint)
        return Moment(self.clock(), draw, self.record, mint)

    def _tell(self, deeds: Sequence[Deed]) -> None:
        """Fold in what is now on disk, and pass it on."""
        events = [event for deed in deeds for event in deed]
        reseated = frozenset().union(*map(self._reseated, events))
        waited_for = {
            party.reader for event in events for prompt in self._prompts(event) for party in prompt.waiting_for
        }
        changes = [self.table.evolve(event) for event in events if isinstance(event, Changed)]
        marked = [self.record.said(event.entry) for event in events if isinstance(event, Marked)]
        changed = frozenset().union(*changes, *(said.audience for said in marked if said))
        news = News(_said(deeds), changed, reseated, changed | waited_for)
        for listener in self.listeners:
            listener(news)

    def _prompts(self, event: Event) -> list[Prompt]:
        """As it is, and as the event will leave it."""
        if not (isinstance(event, Changed) and event.kind == Prompt.kind):
            return []
        states = [self.table.find(Prompt, event.id), event.placed and event.placed.piece]
        return [prompt for prompt in states if isinstance(prompt, Prompt)]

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


def _said(deeds: Sequence[Deed]) -> list[Said]:
    return [event for deed in deeds for event in deed if isinstance(event, Said)]
