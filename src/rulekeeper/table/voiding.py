"""Taking an entry back. Nothing is deleted, and the record is never replayed."""

from collections.abc import Sequence

from rulekeeper.engine.words import quoted
from rulekeeper.table.audience import PUBLIC, Audience
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Changed, Mark, Said
from rulekeeper.table.open_tests import OpenTest, Prompt, SealedHand
from rulekeeper.table.refusals import Refused
from rulekeeper.table.turn import Turn

VOID = "void"


def look_up(turn: Turn, entry: str) -> Said:
    said = turn.past.said(entry)
    if said is None or not turn.sight.sees(said.audience):
        raise Refused(f"there is no entry {quoted(entry)}")
    if said.entry.voided:
        raise Refused(f"{quoted(said.entry.text)} is void already")
    return said


def undo(turn: Turn, entry: Entry, reason: str) -> list[OpenTest]:
    """Strike an entry's deed through and put its pieces back. Returns the tests that are open once more."""
    if not entry.voidable:
        raise Refused(f"{quoted(entry.text)} cannot be voided: change it with a new move, or correct its words")
    deed = turn.past.deed_of(entry.id)
    for change in deed.after:
        if turn.placed(change.kind, change.id) != change.placed:
            raise Refused(_why_not(turn, entry, change))
    for change in deed.before:
        turn.change(change)
    for audience, entries in amend(turn, deed.said, "voided", reason).items():
        also = [f"Also void: {other.text}" for other in entries[1:]]
        turn.say(VOID, f"Void: {entries[0].text}", audience, lines=[reason, *also], about=ids_of(entries))
    return [
        change.placed.piece for change in deed.before if change.placed and isinstance(change.placed.piece, OpenTest)
    ]


def amend(turn: Turn, said: Sequence[Said], mark: Mark, text: str) -> dict[Audience, list[Entry]]:
    """Mark entries, with any public copies of them, and say who must be told of which."""
    told: dict[Audience, list[Entry]] = {}
    for each in said:
        for id in ids_of([each.entry]):
            turn.mark(id, mark, text)
        told.setdefault(PUBLIC if each.entry.revealed else each.audience, []).append(each.entry)
    return told


def ids_of(entries: Sequence[Entry]) -> list[str]:
    return [id for entry in entries for id in (entry.id, entry.revealed) if id]


def _why_not(turn: Turn, entry: Entry, change: Changed) -> str:
    if change.kind in (OpenTest.kind, Prompt.kind, SealedHand.kind) and (prompt := turn.find(Prompt, change.id)):
        return f"{quoted(prompt.purpose or prompt.title)} follows from it and is part thrown: start that again first"
    later = turn.past.later_change(entry.id, change.kind, change.id)
    if later and turn.sight.sees(later.audience):
        advice = "void that first" if later.entry.voidable else "correct this one instead"
        return f"a later entry builds on it, {quoted(later.entry.text)}: {advice}"
    return "later moves have built on it: take those back first, or correct this entry instead"
