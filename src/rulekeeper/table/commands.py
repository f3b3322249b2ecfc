"""From a command to its events, or to a refusal. Nothing here changes the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rulekeeper.table.events import Changeset
from rulekeeper.table.fields import Field
from rulekeeper.table.moves.house_rules import adopt_rules
from rulekeeper.table.offers import acted_for, find_offer
from rulekeeper.table.pieces import ONLY
from rulekeeper.table.play import Play
from rulekeeper.table.refusals import NotOffered
from rulekeeper.table.renaming import keep_names
from rulekeeper.table.seats import Deadline, Role, Seat, Settings
from rulekeeper.table.state import Table
from rulekeeper.table.transaction import Context, Hook, Transaction, on
from rulekeeper.table.visible import PROJECTOR, VisibleState

T = TypeVar("T")


@dataclass(frozen=True)
class TableOpened:
    """For hooks: lay out a new table."""


def on_deadline(alarm: str) -> Callable[[Callable[[Transaction, Deadline], object]], Hook[Deadline]]:
    """Declare what happens when a `Deadline` with this alarm falls due. The name is stored for good."""
    return on(Deadline, name=alarm)


def visible_to(table: Table, play: Play, seat: str | None, acting_for: str = "") -> VisibleState:
    """What a seat may know; with `acting_for`, what a GM may know on behalf of that player; with None, what all do."""
    if seat is None:
        return VisibleState(table, play, PROJECTOR)
    own = table.find(Seat, seat)
    if own is None or own.role is Role.REMOVED:
        raise NotOffered("this seat is no longer at the table")
    if not acting_for:
        return VisibleState(table, play, own)
    other = table.find(Seat, acting_for)
    if own.role is not Role.GM or other is None or other.role not in (Role.PLAYER, Role.OBSERVER):
        raise NotOffered(f"only the {table.rulebook.gm} can act for another seat, and only for a player's")
    return VisibleState(table, play, other, through=own)


def decide(
    table: Table, play: Play, context: Context, seat: str, offer_id: str, values: Mapping[str, object]
) -> list[Changeset]:
    seen = visible_to(table, play, seat, acted_for(offer_id))
    offer = find_offer(play, seen, offer_id)
    transaction = Transaction(table, seen, context, f"{seen.seat.name}: {offer.label}")
    offer.take(transaction, values)
    keep_names(transaction)
    return transaction.changesets


def as_host(table: Table, play: Play, context: Context, act: Callable[[Transaction], T]) -> tuple[T, list[Changeset]]:
    """Decide something that no seat does: opening the table, a newcomer's joining, a deadline."""
    transaction = Transaction(table, visible_to(table, play, None), context)
    transaction.begin_changeset(final=True)
    result = act(transaction)
    keep_names(transaction)
    return result, transaction.changesets


def open_table(table: Transaction, name: str, gm_name: str, rules: Mapping[str, object]) -> Seat:
    settings = table.put(Settings(ONLY, Field("name", "text", "The table's name").read(name)))
    gm = table.put(
        Seat(table.new_id("seat"), Field("name", "text", "Name").read(gm_name or table.rulebook.gm), Role.GM)
    )
    table.say("table", f"{settings.name} begins: {table.rulebook.title}")
    adopt_rules(table, rules)
    table.emit(TableOpened())
    return gm


def sound_alarms(table: Transaction) -> None:
    for deadline in sorted(table.all(Deadline), key=lambda deadline: deadline.due):
        if deadline.due <= table.now and table.find(Deadline, deadline.id) == deadline:
            table.begin_action()
            table.drop(deadline)
            table.emit(deadline, deadline.alarm)
