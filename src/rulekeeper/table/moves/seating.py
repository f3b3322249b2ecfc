"""Seats: joining, and what the GM may do about them."""

from collections.abc import Iterator
from dataclasses import replace

from rulekeeper.engine.words import fold, quoted
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import SEAT_LIMIT, Group, Role, Seat, Settings, seated
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn

moves = Moves()
MENU = "Seats"
NAME = Field("name", "text", "Name")


def take_seat(turn: Turn, name: str, role: Role = Role.PLAYER, group: Group | None = None) -> Seat:
    if len(seated(turn)) >= SEAT_LIMIT:
        raise Refused(f"the table is full: the limit is {SEAT_LIMIT} seats")
    seat = Seat(turn.new_id("seat"), _free_name(turn, NAME.read(name)), role)
    if group:
        turn.put(replace(group, seats=(*group.seats, seat.id)))
    _update(turn, seat, f"{seat.name} joins the table{' to watch' if role is Role.OBSERVER else ''}")
    return seat


def join(turn: Turn, name: str, role: Role = Role.PLAYER, group: str = "") -> Seat:
    """A newcomer's own way in, which the GM can close."""
    if not turn.get(Settings).joining:
        raise Refused(f"this table is closed to newcomers: ask the {turn.rulebook.gm} to open it")
    return take_seat(turn, name, role, turn.find(Group, group))


def _free_name(turn: Turn, name: str, own: str = "") -> str:
    if any(fold(seat.name) == fold(name) and seat.id != own for seat in seated(turn)):
        raise Refused(f"{quoted(name)} is at this table already: if that is you, come back with your personal code")
    return name


def _update(turn: Turn, seat: Seat, news: str) -> None:
    turn.put(seat, PUBLIC)
    turn.say("seat", news)
    if turn.play.seat_changed:
        turn.play.seat_changed(turn, seat)


def _seat_field(seats: list[Seat]) -> Field:
    return Field("seat", "choice", "Who", choices=named_choices(seats))


def _others(sight: Sight) -> list[Seat]:
    """A GM cannot unseat themselves, so a table always has one."""
    return [seat for seat in seated(sight) if seat.id != sight.seat.id]


@moves.for_gm("add-seat")
def _offer_add(sight: Sight) -> Iterator[Offer]:
    if len(seated(sight)) < SEAT_LIMIT:
        yield Offer("Add a seat", take_seat, [NAME], menu=MENU, help="For someone with no phone: you can act for them.")


@moves.for_gm("rename-seat")
def _offer_rename(sight: Sight) -> Iterator[Offer]:
    yield Offer("Rename a seat", rename_seat, [_seat_field(seated(sight)), replace(NAME, label="New name")], menu=MENU)


def rename_seat(turn: Turn, seat: str, name: str) -> None:
    old = turn.get(Seat, seat)
    _update(turn, replace(old, name=_free_name(turn, name, seat)), f"{old.name} is now called {name}")


def _role_names(gm: str) -> dict[Role, str]:
    return {Role.PLAYER: "a player", Role.GM: f"a co-{gm}", Role.OBSERVER: "an observer"}


@moves.for_gm("set-role")
def _offer_role(sight: Sight) -> Iterator[Offer]:
    notes = {Role.GM: "Will see every secret, past ones too.", Role.OBSERVER: "Sees only what is public."}
    roles = [Choice(role.value, name, notes.get(role, "")) for role, name in _role_names(sight.rulebook.gm).items()]
    if others := _others(sight):
        fields = [_seat_field(others), Field("role", "choice", "Becomes", choices=roles)]
        yield Offer("Change a seat's role", _set_role, fields, menu=MENU)


def _set_role(turn: Turn, seat: str, role: str) -> None:
    changed = replace(turn.get(Seat, seat), role=Role(role))
    _update(turn, changed, f"{changed.name} is now {_role_names(turn.rulebook.gm)[changed.role]}")


@moves.for_gm("remove-seat")
def _offer_remove(sight: Sight) -> Iterator[Offer]:
    if others := _others(sight):
        help = "Their link stops working. What they did stays in the record."
        yield Offer("Remove a seat", _remove, [_seat_field(others)], menu=MENU, help=help)


def _remove(turn: Turn, seat: str) -> None:
    removed = replace(turn.get(Seat, seat), role=Role.REMOVED)
    _update(turn, removed, f"{removed.name} leaves the table")


@moves.for_gm("joining")
def _offer_joining(sight: Sight) -> Iterator[Offer]:
    step = "close" if sight.get(Settings).joining else "open"
    yield Offer(f"{step.capitalize()} joining", _switch_joining, step=step, menu=MENU, undoable=True)


def _switch_joining(turn: Turn) -> None:
    settings = turn.put(replace(turn.get(Settings), joining=not turn.get(Settings).joining))
    turn.say("table", f"The table is {'open' if settings.joining else 'closed'} to newcomers")
