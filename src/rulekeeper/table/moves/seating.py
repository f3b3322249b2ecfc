"""Seats: joining, and what the GM may do about them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from rulekeeper.engine.words import fold, quoted
from rulekeeper.table.audience import GM
from rulekeeper.table.entries import Fact
from rulekeeper.table.fields import Choice, Field, pick
from rulekeeper.table.forms import Ask
from rulekeeper.table.lifecycle import withdraw
from rulekeeper.table.move import By, Move, Offer
from rulekeeper.table.open_tests import OpenTest, Prompt
from rulekeeper.table.pieces import Pieces
from rulekeeper.table.refusals import Refused
from rulekeeper.table.renaming import hand_over
from rulekeeper.table.seats import SEAT_LIMIT, Group, Role, Seat, Settings, seated
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "Seats"
_LONGEST_RUN = 24
NAME = Field("name", "text", "Name")


@dataclass(frozen=True)
class SeatChanged:
    """For hooks: a seat has joined, has a new name or role, or has been removed."""

    seat: Seat


class Joined(Fact, kind="seat"):
    seat: str

    def headline(self, table: Pieces) -> str:
        seat = table.get(Seat, self.seat)
        return f"{seat.name} joins the table{' to watch' if seat.role is Role.OBSERVER else ''}"


def take_seat(table: Transaction, name: str, role: Role = Role.PLAYER, group: Group | None = None) -> Seat:
    if len(seated(table)) >= SEAT_LIMIT:
        raise Refused(f"the table is full: the limit is {SEAT_LIMIT} seats")
    seat = table.put(Seat(table.new_id("seat"), _free_name(table, NAME.read(name)), role))
    table.log(Joined(seat.id))
    if not table.seat.id:  # A newcomer's seat stays, whatever is undone. What follows from it may have to go.
        table.begin_action()
    if group:
        table.put(replace(group, seats=(*group.seats, seat.id)))
    table.emit(SeatChanged(seat))
    return seat


def join(table: Transaction, name: str, role: Role = Role.PLAYER, group: str = "") -> Seat:
    """A newcomer's own way in, which the GM can close."""
    if not table.get(Settings).joining:
        raise Refused(f"this table is closed to newcomers: ask the {table.rulebook.gm} to open it")
    last = next(table.seen.entries(newest_first=True))
    if last.fact(Joined) and not last.voidable and len(table.entries_in(last.action)) < _LONGEST_RUN:
        table.begin_changeset(last.action, final=True)  # A run of newcomers is one card in the record.
    return take_seat(table, name, role, table.find(Group, group))


def rename_seat(table: Transaction, seat: Seat, name: str) -> None:
    _update(table, replace(seat, name=_free_name(table, name, seat.id)), f"{seat.name} is now called {name}")


def _free_name(table: Transaction, name: str, own: str = "") -> str:
    if any(fold(seat.name) == fold(name) and seat.id != own for seat in seated(table)):
        raise Refused(f"{quoted(name)} is at this table already: if that is you, come back with your personal code")
    return name


def _update(table: Transaction, seat: Seat, news: str) -> None:
    table.put(seat)
    table.say("seat", news)
    table.emit(SeatChanged(seat))
    if not seat.plays:
        _leave_tests(table, seat)


def _leave_tests(table: Transaction, seat: Seat) -> None:
    """No test waits for one who no longer plays. Their own is withdrawn, unless more hangs on it: the GM gets that."""
    for asked in table.all(OpenTest):
        if asked.party(0).reader == seat.reader and not asked.then:
            withdraw(table, asked, f"{seat.name} no longer plays.")
    for party in dict.fromkeys(party for asked in table.all(OpenTest) for party in asked.parties):
        if party.reader == seat.reader:
            hand_over(table, party, GM, only=(OpenTest, Prompt))


def _others(seen: VisibleState) -> Iterator[Seat]:
    """A GM cannot unseat themselves, so a table always has one."""
    return (seat for seat in seated(seen) if seat.id != seen.seat.id)


class AddSeat(Move, name="add-seat", label="Add someone with no phone", by=By.GM):
    """You can act for them."""

    name: Annotated[str, Ask("Name")]

    def apply(self, table: Transaction) -> None:
        take_seat(table, self.name)


class RenameSeat(Move, name="rename-seat", label="Rename a seat", by=By.GM, listed=False):
    seat: Annotated[Seat, Ask("Who", among=seated)]
    name: Annotated[str, Ask("New name")]

    def apply(self, table: Transaction) -> None:
        rename_seat(table, self.seat, self.name)


def _role_names(gm: str) -> dict[Role, str]:
    return {Role.PLAYER: "a player", Role.GM: f"a co-{gm}", Role.OBSERVER: "an observer"}


def _roles(seen: VisibleState) -> list[Choice]:
    notes = {Role.GM: "Will see every secret, past ones too.", Role.OBSERVER: "Sees only what is public."}
    return [pick(role, name, notes.get(role, "")) for role, name in _role_names(seen.rulebook.gm).items()]


class SetRole(Move, name="set-role", label="Change a seat's role", by=By.GM, listed=False):
    seat: Annotated[Seat, Ask("Who", among=_others)]
    role: Annotated[Role, Ask("Becomes", among=_roles)]

    def apply(self, table: Transaction) -> None:
        news = f"{self.seat.name} is now {_role_names(table.rulebook.gm)[self.role]}"
        _update(table, replace(self.seat, role=self.role), news)


class RemoveSeat(Move, name="remove-seat", label="Remove a seat", by=By.GM, listed=False):
    """Their link stops working. What they did stays in the record."""

    seat: Annotated[Seat, Ask("Who", among=_others)]

    def apply(self, table: Transaction) -> None:
        _update(table, replace(self.seat, role=Role.REMOVED), f"{self.seat.name} leaves the table")


class SwitchJoining(Move, name="joining", label="Close or open the table to newcomers", by=By.GM):
    @classmethod
    def offers(cls, seen: VisibleState) -> Iterator[Offer]:
        step = "close" if seen.get(Settings).joining else "open"
        yield Offer(f"{step.capitalize()} the table to newcomers", step)

    def apply(self, table: Transaction) -> None:
        settings = table.put(replace(table.get(Settings), joining=self.step == "open"))
        table.say("table", f"The table is {'open' if settings.joining else 'closed'} to newcomers")
