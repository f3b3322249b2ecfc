"""Actions as a GM thinks of them: finding the one to undo, and saying what would go with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulekeeper.engine.words import quoted
from rulekeeper.table.audience import GM_ONLY, Audience
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Changed, Past, Position, Said
from rulekeeper.table.refusals import Refused
from rulekeeper.table.undo import UndoPlan, heading_of, plan_undo, undone_by
from rulekeeper.table.visible import VisibleState

_UNSEEN = "A move that you cannot see"


@dataclass(frozen=True)
class ActionSeen:
    """An action, or a part of one, as a seat knows it."""

    id: str
    label: str
    entries: Sequence[Entry]
    audience: Audience
    """That of its first entry."""
    told: bool
    """Whether it has any entry, in this seat's sight or not."""


@dataclass(frozen=True)
class Undoing:
    plan: UndoPlan
    action: ActionSeen
    along: Sequence[ActionSeen]
    """What depends on it."""


def undoing(past: Past, seen: VisibleState, id: str = "", *, whole: bool = True) -> Undoing:
    """`id` is an entry's or an action's; with none, the latest action. Unless `whole`, only an entry's own part."""
    own = _positions(past, seen, id or _latest(past, seen), whole=whole)
    plan = plan_undo(past, own)
    if not set(own) & set(plan.positions):
        raise Refused("that has been undone already")
    along: dict[object, list[Position]] = {}
    for position in plan.positions:
        if not _can_go(past, position):
            label = quoted(_seen(past, seen, [position]).label)
            raise Refused(f"{label} builds on it, and cannot be undone: make a new move instead")
        if position not in own:
            along.setdefault(heading_of(past.changeset(position)).action or position, []).append(position)
    action = _seen(past, seen, [position for position in plan.positions if position in own])
    return Undoing(plan, action, [_seen(past, seen, positions) for positions in along.values()])


def _positions(past: Past, seen: VisibleState, id: str, *, whole: bool) -> list[Position]:
    if (said := past.said(id)) and seen.sees(said.audience):
        _check(said.entry)
        with_others = whole and said.entry.action and not said.entry.alone
        return past.positions_of(said.entry.action) if with_others else [past.position_of(id)]
    positions = past.positions_of(id)
    if not any(_is_seen(past, seen, position) for position in positions):
        raise Refused(f"there is no entry {quoted(id)}")
    return positions


def _check(entry: Entry) -> None:
    if entry.voided:
        raise Refused(f"{quoted(entry.wording)} is void already")
    if not entry.voidable:
        raise Refused(f"{quoted(entry.wording)} cannot be undone: change it with a new move, or correct its words")


def _can_go(past: Past, position: Position) -> bool:
    """In format 1, only some changesets kept what an undo needs, and their entries say so."""
    changeset = past.changeset(position)
    if (heading := heading_of(changeset)).action:
        return not (heading.final or heading.undoes)
    return all(event.entry.voidable for event in changeset if isinstance(event, Said))


def _latest(past: Past, seen: VisibleState) -> str:
    undone: set[Position] = set()
    for position in past.latest_positions():
        changeset = past.changeset(position)
        undone.update(undone_by(past, changeset))
        if position in undone or not _can_go(past, position):
            continue
        if said := next((each for each in changeset if isinstance(each, Said) and seen.sees(each.audience)), None):
            return said.entry.id
        if heading_of(changeset).action and _is_seen(past, seen, position) and not _is_aftermath(past, position):
            return heading_of(changeset).action
    raise Refused("there is nothing to undo")


def _is_aftermath(past: Past, position: Position) -> bool:
    """Whether it merely followed from something that its command had told already."""
    command, number = position
    return any(isinstance(event, Said) for earlier in range(number) for event in past.changeset((command, earlier)))


def _is_seen(past: Past, seen: VisibleState, position: Position) -> bool:
    return any(map(seen.sees, _audiences(past, position)))


def _audiences(past: Past, position: Position) -> list[Audience]:
    changeset = past.changeset(position)
    changes = [event for event in changeset if isinstance(event, Changed)]
    states = [event.placed or past.before((event.kind, event.id), position) for event in changes]
    return [each.audience for each in (*(event for event in changeset if isinstance(event, Said)), *states) if each]


def _seen(past: Past, seen: VisibleState, positions: Sequence[Position]) -> ActionSeen:
    said = [event for position in positions for event in past.changeset(position) if isinstance(event, Said)]
    heading = heading_of(past.changeset(positions[0]))
    if known := [each for each in said if seen.sees(each.audience)]:
        entries = [each.entry for each in known]
        return ActionSeen(entries[0].id, entries[0].wording, entries, known[0].audience, told=True)
    open_to_seat = seen.sees(GM_ONLY) or all(map(seen.sees, _audiences(past, positions[0])))
    return ActionSeen(heading.action, heading.label * open_to_seat or _UNSEEN, (), GM_ONLY, told=bool(said))
