"""What the GM may do about what is already in the record."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any

from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Done
from rulekeeper.engine.terms import Number
from rulekeeper.engine.words import counted, listed, quoted
from rulekeeper.table.actions import Undoing, undoing
from rulekeeper.table.amendments import Undone, correct, look_up, original_of, reveal, undo, widest
from rulekeeper.table.audience import with_gm
from rulekeeper.table.entries import Entry
from rulekeeper.table.events import Said
from rulekeeper.table.forms import PROSE, Ask, Throws
from rulekeeper.table.lifecycle import HIDDEN_TEST, reopen, settle
from rulekeeper.table.move import By, Move, MoveOn, Offer
from rulekeeper.table.moves.answering import enter_faces
from rulekeeper.table.open_tests import OpenTest, Prompt
from rulekeeper.table.pieces import Party, Piece
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Role, seated
from rulekeeper.table.term_fields import read_result
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "The record"
_MOST_NAMED = 5
# These moves serve every entry, so that a view does not grow with its page of them.
EntryId = Annotated[str, Ask("Entry", help="The entry's id.")]
Reason = Annotated[str, Ask("Reason", PROSE)]
Along = Annotated[int, Ask("Later actions that may go with it", Number(0, 1_000_000), folded=True)]


def _allow(found: Undoing, along: int, advice: str = "") -> None:
    """Nothing goes along that has not been agreed to, but for a change that has no entry of its own."""
    if len(told := [each for each in found.along if each.told or not advice]) > along:
        names = listed([*(quoted(each.label) for each in told[:_MOST_NAMED]), *["more"] * bool(told[_MOST_NAMED:])])
        advice = advice or f"to undo {'them' if told[1:] else 'it'} too, set 'along' to {len(told)}"
        raise Refused(f"{counted(len(told), 'later action builds', 'later actions build')} on it, {names}: {advice}")


def _tests_in(pieces: Iterable[Piece]) -> list[OpenTest]:
    return [piece for piece in pieces if isinstance(piece, OpenTest)]


class Undo(Move, name="undo", label="Undo", by=By.GM, listed=False):
    """It stays in the record, struck through, and all that it did is taken back."""

    entry: Annotated[str, Ask("Entry", help="The id of any of the action's entries. Left out, the latest action.")] = ""
    reason: Reason = ""
    along: Along = 0

    def apply(self, table: Transaction) -> None:
        _allow(found := undoing(table.past, table.seen, self.entry), self.along)
        picked = table.past.said(self.entry)
        privy = widest(table, picked).audience if picked else found.action.audience
        for asked in _tests_in(undo(table, found.plan, self.reason, privy)):
            if not (table.find(Prompt, asked.id) and asked.action):
                reopen(table, asked)
        table.emit(Undone())


class Void(Move, name="void", label="Void", by=By.GM, listed=False):
    """It stays in the record, struck through, and what it did is taken back. A test is open again."""

    entry: EntryId
    reason: Reason = ""
    along: Along = 0

    def apply(self, table: Transaction) -> None:
        said = look_up(table, self.entry)
        for asked in _void(table, said, self.reason, self.along):
            reopen(table, _as_corrected(asked, said.entry) if said.audience == asked.audience else asked)
        table.emit(Undone())


def _void(table: Transaction, said: Said, reason: str, along: int, sparing: Iterable[str] = ()) -> list[OpenTest]:
    """Returns the tests that are open once more."""
    _allow(found := undoing(table.past, table.seen, said.entry.id, whole=False), along, "void the latest first")
    return _tests_in(undo(table, found.plan, reason, widest(table, said).audience, sparing=sparing))


def _as_corrected(asked: OpenTest, entry: Entry) -> OpenTest:
    """A result's words are the test's purpose, and a correction of them outlasts the result."""
    if not (entry.corrected and entry.test and entry.test.parties == asked.parties):
        return asked
    words = entry.corrected.removeprefix(f"{listed(entry.test.who)} — ").removesuffix(f": {entry.test.label}")
    return replace(asked, purpose=words)


def _settle_anew(
    table: Transaction, entry: str, reason: str, along: int, again: Callable[[OpenTest, Entry], Entry], *, quietly: bool
) -> None:
    """Void a result, and have `again` put another in its place, for all who knew the old one."""
    said = original_of(table, look_up(table, entry))
    old = said.entry
    tests = _void(table, said, reason, along, [HIDDEN_TEST] * quietly) if old.test else []
    if not (asked := next((each for each in tests if old.test and each.test == old.test.name), None)):
        raise Refused(f"{quoted(old.wording)} is not a test that was thrown at the table: correct it instead")
    for other in tests:
        if other is not asked:
            reopen(table, other)
    new = again(_as_corrected(asked, old) if quietly or not asked.veiled else asked, old)
    if old.revealed:
        reveal(table, Said(new, said.audience))
    table.emit(Undone())


class Overrule(Move, name="overrule", label="Overrule", by=By.GM, listed=False):
    """The result that was thrown stays in the record, struck through, and yours takes its place."""

    entry: EntryId
    result: Annotated[str, Ask("Result")]
    reason: Reason
    along: Along = 0

    def apply(self, table: Transaction) -> None:
        def overrule(asked: OpenTest, old: Entry) -> Entry:
            assert old.test
            asked, result = (
                replace(asked, answers=old.test.answers),
                read_result(asked.build(table.rulebook), self.result),
            )
            return settle(table, asked, result, overruled=self.reason, throw=old.test.throw, quietly=True)

        _settle_anew(table, self.entry, self.reason, self.along, overrule, quietly=True)


class MendThrow(Move, name="mend", label="Mend the throw", by=By.GM, listed=False):
    """For one that was mistyped. The result is worked out again, and the old one is struck through."""

    entry: EntryId
    rolls: Annotated[str, Ask("What was really thrown", Throws(), help="All of it, in order.")]
    along: Along = 0

    def apply(self, table: Transaction) -> None:
        _mend(table, self.entry, self.rolls, self.along)


def _mend(table: Transaction, entry: str, rolls: str, along: int) -> None:
    def throw(asked: OpenTest, old: Entry) -> Entry:
        run = _thrown(asked.build(table.rulebook).start(), rolls)
        assert isinstance(run.step, Done) and old.test
        return settle(table, replace(asked, answers=tuple(run.answers)), run.step.result, reported=old.test.reported)

    table.drop(table.find(MendRequest, entry))
    _settle_anew(table, entry, "Mistyped", along, throw, quietly=False)


def _thrown(start: Any, rolls: str) -> Run[Any]:
    enter_faces(run := Run(start), rolls, whole=True)
    return run


class MendRequest(Piece, kind="mend-request", incidental=True):
    """A player's word that their throw was mistyped. It has the entry's id."""

    asker: Party
    text: str
    rolls: str


class AskToMend(Move, name="ask-to-mend", label="Ask to mend the throw", by=By.PLAYER, listed=False):
    """For one that was mistyped. It changes when the GM agrees."""

    entry: EntryId
    rolls: Annotated[str, Ask("What was really thrown", Throws(), help="All of it, in order.")]

    def apply(self, table: Transaction) -> None:
        entry = look_up(table, self.entry).entry
        if not (entry.test and may_ask_to_mend(table.seen, entry)):
            raise Refused(f"{quoted(entry.wording)} is not a throw of yours that was typed in")
        _thrown(
            table.rulebook.stored_test(entry.test.name).build(entry.test.terms, entry.test.rulings).start(), self.rolls
        )
        keepers = [seat.reader for seat in seated(table, Role.GM)]
        table.put(
            MendRequest(entry.id, table.seat.party, entry.wording, self.rolls), with_gm(table.seat.reader, *keepers)
        )


def may_ask_to_mend(seen: VisibleState, entry: Entry) -> bool:
    test = entry.test
    return bool(test and test.typed and not entry.about and any(seen.is_(party.reader) for party in test.parties))


class AnswerMendRequest(MoveOn[MendRequest], name="answer-mend", label="Answer a request to mend a throw", wanted=True):
    along: Along = 0

    @classmethod
    def offers(cls, seen: VisibleState, request: MendRequest) -> Iterator[Offer]:
        if seen.is_gm:
            yield Offer("Mend it", "mend")
        yield Offer("Leave it" if seen.is_gm else "Never mind", "leave", wanted=False)

    def apply(self, table: Transaction, request: MendRequest) -> None:
        if self.step == "mend":
            _mend(table, request.id, request.rolls, self.along)
        else:
            table.say("note", f"The throw stands: {request.text}", table.audience_of(request))
            table.drop(request)


class Correct(Move, name="correct", label="Correct", by=By.GM, listed=False):
    """Changes the words only. Those who saw the entry see the correction."""

    entry: EntryId
    text: Annotated[str, Ask("It should say", PROSE)]
    reason: Reason = ""

    def apply(self, table: Transaction) -> None:
        correct(table, original_of(table, look_up(table, self.entry)), self.text, self.reason)


class Reveal(Move, name="reveal", label="Reveal", by=By.GM, listed=False):
    """Everyone will see it."""

    entry: EntryId

    def apply(self, table: Transaction) -> None:
        reveal(table, look_up(table, self.entry))
