"""Amending the record: undoing, correcting and revealing. Nothing is deleted, and each is told only their part."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rulekeeper.engine.words import quoted
from rulekeeper.table.audience import PUBLIC, Audience, is_within, with_gm
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Changed, Key, Marked, Position, Said
from rulekeeper.table.pieces import Piece, Placed
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Deadline, Role, Seat
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.undo import UndoPlan, heading_of

VOID, REVEAL = "void", "reveal"
NO_REASON = "Taken back"
_REVEALED = "Revealed: "


@dataclass(frozen=True)
class Undone:
    """For hooks: set right whatever follows from the pieces as they now stand."""


@dataclass(frozen=True)
class Corrected:
    """For hooks. The entry has its correction."""

    entry: Entry


@dataclass(frozen=True)
class Revealed:
    """For hooks: show whatever the entry is about."""

    entry: Entry


def look_up(table: Transaction, entry: str) -> Said:
    said = table.past.said(entry)
    if said is None or not table.seen.sees(said.audience):
        raise Refused(f"there is no entry {quoted(entry)}")
    if said.entry.voided:
        raise Refused(f"{quoted(said.entry.wording)} is void already")
    return said


def original_of(table: Transaction, said: Said) -> Said:
    """A revealed copy is amended through the entry that it copies, if the seat can see that."""
    original = table.past.said(said.entry.about[0]) if said.entry.kind == REVEAL else None
    return original if original and table.seen.sees(original.audience) else said


def widest(table: Transaction, said: Said) -> Said:
    """The entry as the most people know it: its public copy, if it has one."""
    copy = table.past.said(said.entry.revealed) if said.entry.revealed else None
    return Said(replace(copy.entry, text=copy.entry.text.removeprefix(_REVEALED)), PUBLIC) if copy else said


def undo(
    table: Transaction, plan: UndoPlan, reason: str, privy: Audience, *, sparing: Iterable[str] = ()
) -> list[Piece]:
    """Strike changesets through, and return the pieces that are back. Only those who are `privy` get the reason.

    Entries of the kinds in `sparing` are left as they are.
    """
    changesets = [table.past.changeset(position) for position in plan.positions]
    table.begin_changeset(undoes=plan.positions)
    back = _restore(table, plan.pieces.items())
    if table.get(Seat, (table.seen.through or table.seat).id).role is not Role.GM:
        raise Refused("that would take away your own place as the GM: ask another GM to undo it")
    events = [event for changeset in changesets for event in changeset]
    for mark in (event for event in events if isinstance(event, Marked)):
        _unmark(table, mark, plan.positions)
    struck = [event for event in events if isinstance(event, Said) and event.entry.kind not in sparing]
    _strike(table, [each for each in struck if not each.entry.voided], reason, privy)
    if not struck:
        table.say(VOID, f"Undone: {heading_of(changesets[0]).label}", with_gm(table.seat.reader), lines=[reason])
    table.begin_changeset()
    table.tidy(*(piece for piece in back if isinstance(piece, Deadline) and piece.due <= table.now))
    return back


def _restore(table: Transaction, pieces: Iterable[tuple[Key, Placed | None]]) -> list[Piece]:
    back = []
    for (kind, id), placed in pieces:
        if placed and table.placed(kind, id) is None:
            back.append(placed.piece)
        table.change(Changed(kind, id, placed))
    for kind in dict.fromkeys(piece.kind for piece in back):
        _put_in_place(table, kind, {piece.id for piece in back if piece.kind == kind})
    return back


def _put_in_place(table: Transaction, kind: str, back: set[str]) -> None:
    """Those that are back go where they were, and not to the end."""
    now = [placed.piece.id for placed in table.every(kind)]
    age = {id: table.past.first_put((kind, id)) for id in now}
    order = [id for id in now if id not in back]
    for id in sorted(back, key=age.__getitem__):
        order.insert(next((place for place, other in enumerate(order) if age[other] > age[id]), len(order)), id)
    if order != now:
        table.reorder(kind, order)


def _unmark(table: Transaction, mark: Marked, undone: Sequence[Position]) -> None:
    """Go back to the last mark of its sort that stands."""
    text = ""
    for position, each in table.past.marks_on(mark.entry):
        if each.mark == mark.mark and position not in undone and _stands(table, position):
            text = each.text
    table.mark(mark.entry, mark.mark, text)


def _stands(table: Transaction, position: Position) -> bool:
    changeset = table.past.changeset(position)
    return not (heading_of(changeset).undoes or any(isinstance(each, Said) and each.entry.voided for each in changeset))


def _strike(table: Transaction, struck: Sequence[Said], reason: str, privy: Audience) -> None:
    told: dict[Audience, list[Entry]] = {}
    about: dict[Audience, list[str]] = {}
    copies = {each.entry.revealed for each in struck}
    for said in (each for each in struck if each.entry.id not in copies):
        known = widest(table, said)
        told.setdefault(known.audience, []).append(known.entry)
        for each in {said.entry.id: said, known.entry.id: known}.values():
            table.mark(each.entry.id, "voided", (reason if is_within(each.audience, privy) else "") or NO_REASON)
            about.setdefault(known.audience, []).extend([each.entry.id, *each.entry.about])
    for audience, (first, *rest) in told.items():
        lines = [reason * is_within(audience, privy), *(f"Also void: {each.wording}" for each in rest)]
        table.write(VOID, f"Void: {first.wording}", audience, lines, about=tuple(dict.fromkeys(about[audience])))


def correct(table: Transaction, said: Said, text: str, reason: str) -> None:
    known = widest(table, said)
    about = tuple(dict.fromkeys([said.entry.id, known.entry.id]))
    for id in about:
        table.mark(id, "corrected", text)
    lines = [f"In place of: {known.entry.wording}", reason]
    table.write("correction", f"Correction: {text}", known.audience, lines, about=about)
    table.emit(Corrected(table.as_marked(said.entry)))


def reword(table: Transaction, entry: Entry, old: str, new: str) -> None:
    """Carry a correction over to another public entry that repeats the same words."""
    before, found, after = entry.wording.rpartition(old)
    if found and old != new:
        table.mark(entry.id, "corrected", before + new + after)


def reveal(table: Transaction, said: Said) -> None:
    """Copy a secret entry to everyone, as it now reads: nothing that a correction took out goes with it."""
    secret = said.entry
    if said.audience == PUBLIC:
        raise Refused(f"{quoted(secret.wording)} is public already")
    if secret.revealed:
        return
    source = f"From {secret.by}, and seen until now by {secret.seen_by}." if secret.by else ""
    test = replace(secret.test, purpose="") if secret.test and secret.corrected else secret.test
    text, lines, data = _REVEALED + secret.wording, [*secret.lines, source], {} if secret.corrected else secret.data
    copy = table.write(REVEAL, text, PUBLIC, lines, test=test, drawn=secret.drawn, data=data, about=(secret.id,))
    table.mark(secret.id, "revealed", copy.id)
    table.emit(Revealed(secret))
