"""From a command to its events, or to a refusal. Nothing here changes the table."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.events import Deed
from rulekeeper.table.fields import Field, read_values
from rulekeeper.table.moves import COMMON
from rulekeeper.table.moves.house_rules import adopt
from rulekeeper.table.moves.seating import NAME
from rulekeeper.table.offers import Offer
from rulekeeper.table.pieces import ONLY
from rulekeeper.table.play import Play
from rulekeeper.table.refusals import NotOffered
from rulekeeper.table.seats import Deadline, Role, Seat, Settings
from rulekeeper.table.sight import PROJECTOR, Sight
from rulekeeper.table.state import Table
from rulekeeper.table.turn import Moment, Turn

T = TypeVar("T")

_GONE = "that move is not open to you now: the game may have moved on"


def new_table(rulebook: Rulebook) -> Table:
    return Table(rulebook, rulebook.part("play") or Play())


def sight_of(table: Table, seat: str, acting_for: str = "") -> Sight:
    """What a seat may know; with `acting_for`, what a GM may know on behalf of that player."""
    own = table.find(Seat, seat)
    if own is None or own.role is Role.REMOVED:
        raise NotOffered("this seat is no longer at the table")
    if not acting_for:
        return Sight(table, own)
    other = table.find(Seat, acting_for)
    if own.role is not Role.GM or other is None or other.role not in (Role.PLAYER, Role.OBSERVER):
        raise NotOffered(f"only the {table.rulebook.gm} can act for another seat, and only for a player's")
    return Sight(table, other, through=own)


def offers(sight: Sight) -> Iterator[tuple[str, str, Offer]]:
    """Every offer that a seat has, with its id and its move."""
    if sight.seat is not PROJECTOR:
        for name, move in {**sight.play.moves, **COMMON, **sight.play.moves}.items():
            for offer in move(sight):
                yield _offer_id(sight, name, offer), name, offer


def decide(table: Table, seat: str, offer_id: str, values: Mapping[str, object], moment: Moment) -> list[Deed]:
    acting_for, _, own_id = offer_id[1:].partition("/") if offer_id.startswith("@") else ("", "", offer_id)
    sight = sight_of(table, seat, acting_for)
    name = own_id.partition(":")[0]
    move = table.play.moves.get(name) or COMMON.get(name)
    for offer in move(sight) if move else ():
        if _offer_id(sight, name, offer) == offer_id:
            turn = Turn(table, sight, moment, undoable=offer.undoable)
            offer.do(turn, **read_values(offer.fields, values))
            return turn.deeds
    raise NotOffered(_GONE)


def as_host(table: Table, moment: Moment, act: Callable[[Turn], T]) -> tuple[T, list[Deed]]:
    """Decide something that no seat does: opening the table, a newcomer's joining, a deadline."""
    turn = Turn(table, Sight(table, PROJECTOR), moment)
    return act(turn), turn.deeds


def open_table(turn: Turn, name: str, gm_name: str, rules: Mapping[str, object]) -> Seat:
    settings = turn.put(Settings(ONLY, Field("name", "text", "The table's name").read(name)), PUBLIC)
    gm = turn.put(Seat(turn.new_id("seat"), NAME.read(gm_name or turn.rulebook.gm), Role.GM), PUBLIC)
    turn.say("table", f"{settings.name} begins: {turn.rulebook.title}")
    adopt(turn, rules)
    if turn.play.set_up:
        turn.play.set_up(turn)
    return gm


def sound_alarms(turn: Turn) -> None:
    for deadline in sorted(turn.all(Deadline), key=lambda deadline: deadline.due):
        if deadline.due <= turn.now and turn.find(Deadline, deadline.id) == deadline:
            turn.drop(deadline)
            turn.play.alarms[deadline.alarm](turn, deadline)


def _offer_id(sight: Sight, move: str, offer: Offer) -> str:
    """An offer made to a GM who is acting for a seat names that seat, so a command needs nothing more."""
    own_id = ":".join([move, offer.subject, offer.step]).rstrip(":")
    return f"@{sight.seat.id}/{own_id}" if sight.through else own_id
