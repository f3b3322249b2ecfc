"""What the GM may do about an entry that is already in the record."""

from collections.abc import Iterator
from dataclasses import replace

from rulekeeper.engine.words import quoted
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.conduct import reopen, settle
from rulekeeper.table.fields import Field, prose
from rulekeeper.table.forms import read_result
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.refusals import Refused
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn
from rulekeeper.table.voiding import amend, ids_of, look_up, undo

moves = Moves()
MENU = "Entries"
"""These offers serve every entry, so that a view does not grow with its page of them."""
ENTRY = Field("entry", "text", "Entry", help="The entry's id.")
REASON = prose("reason", "Reason")


@moves.for_gm("void")
def _offer_void(sight: Sight) -> Iterator[Offer]:
    help = "It stays in the record, struck through, and what it did is taken back. A test is open again."
    yield Offer("Void", _void, [ENTRY, REASON], menu=MENU, help=help)


def _void(turn: Turn, entry: str, reason: str) -> None:
    for asked in undo(turn, look_up(turn, entry).entry, reason):
        reopen(turn, asked)


@moves.for_gm("correct")
def _offer_correct(sight: Sight) -> Iterator[Offer]:
    help = "Changes the words only. Those who saw the entry see the correction."
    yield Offer("Correct", _correct, [ENTRY, prose("text", "It should say"), REASON], menu=MENU, help=help)


def _correct(turn: Turn, entry: str, text: str, reason: str) -> None:
    for audience, entries in amend(turn, [look_up(turn, entry)], "corrected", text).items():
        lines = [f"In place of: {entries[0].text}", reason]
        turn.say("correction", f"Correction: {text}", audience, lines=lines, about=ids_of(entries))


@moves.for_gm("overrule")
def _offer_overrule(sight: Sight) -> Iterator[Offer]:
    help = "The result that was thrown stays in the record, struck through, and yours takes its place."
    yield Offer("Overrule", _overrule, [ENTRY, Field("result", "text", "Result"), REASON], menu=MENU, help=help)


def _overrule(turn: Turn, entry: str, result: str, reason: str) -> None:
    old = look_up(turn, entry).entry
    if old.test is None or not (reopened := undo(turn, old, reason)):
        raise Refused(f"{quoted(old.text)} is not a test that was thrown at the table: correct it instead")
    asked = replace(reopened[0], answers=old.test.answers)
    settle(turn, asked, read_result(asked.build(turn.rulebook), result), overruled=reason, throw=old.test.throw)


@moves.for_gm("reveal")
def _offer_reveal(sight: Sight) -> Iterator[Offer]:
    yield Offer("Reveal", lambda turn, entry: reveal(turn, entry), [ENTRY], menu=MENU, help="Everyone will see it.")


def reveal(turn: Turn, entry: str) -> None:
    """Copy a secret entry to everyone."""
    said = look_up(turn, entry)
    secret = said.entry
    if said.audience == PUBLIC or secret.revealed:
        raise Refused(f"{quoted(secret.text)} is public already")
    source = f"From {secret.by}, and seen until now by {secret.seen_by}." if secret.by else ""
    text = f"Revealed: {secret.corrected or secret.text}"
    lines = [*secret.lines, source]
    copy = turn.say("reveal", text, lines=lines, test=secret.test, drawn=secret.drawn, data=secret.data, about=[entry])
    turn.mark(entry, "revealed", copy.id)
