"""Asking for a test, carrying it on and settling it: done once, for every test of every rulebook.

Settling runs the test's `on_result`, which may move the game on. So a move should open or throw a test as the last
thing that it does, and look its pieces up afresh if it must go on.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rulekeeper.engine.answers import Answer, faces
from rulekeeper.engine.drivers import drawing, finish
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Done, Roll
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import listed
from rulekeeper.table.audience import GM_ONLY, Audience, with_gm
from rulekeeper.table.entries import Entry, TestRecord
from rulekeeper.table.open_tests import UNFINISHED, OpenTest, Prompt, SealedHand, Settled, UnfinishedTest
from rulekeeper.table.pieces import Party
from rulekeeper.table.prompts import prompt_for, who_is_tested
from rulekeeper.table.renaming import PartiesChanged
from rulekeeper.table.transaction import Hook, Transaction, on
from rulekeeper.table.values import plain

HIDDEN_TEST = "hidden-test"
"""The kind of the entry that tells a test's audience that only the GM knows its result."""


def on_result(name: str) -> Callable[[Callable[[Transaction, Settled], object]], Hook[Settled]]:
    """Declare what follows a test that is opened with this as its `then`. The name is stored for good."""
    return on(Settled, name=name)


def open_test(
    table: Transaction,
    test: Test[Any],
    parties: Sequence[Party],
    purpose: str,
    audience: Audience,
    *,
    then: Hook[Settled] | None = None,
    about: Sequence[str] = (),
    action: str = "",
    hide_terms: bool = False,
    hide_throw: bool = False,
    draw: bool = False,
    keep_faces: bool = False,
    asker: str = "",
) -> str:
    """Ask for a test, and return its id. Its parties and the GM are always in its audience.

    `about` holds ids for its `then` and for pages: its audience can read them. Its throws belong to `action`, or else
    make one of their own. With `draw` it is thrown at once, as far as its first choice. With `keep_faces`, if the same
    test has been thrown in that action and undone, it falls as it did. One that needs no throw is settled at once.
    """
    asked = lay_out(table, test, parties, purpose, audience)
    at_once = draw or isinstance(Run(test.start()).step, Done)
    asked = replace(
        asked,
        then=then.name if then else "",
        about=tuple(about),
        action=action or (table.action if at_once else asked.id),
        hide_terms=hide_terms,
        hide_throw=hide_throw,
        asker=asker,
    )
    begin(table, asked)
    if not table.find(OpenTest, asked.id):
        return asked.id
    if keep_faces and (told := _undone_throw(table, asked.action, asked)):
        settle_as_before(table, asked, told)
    elif draw:
        draw_on(table, asked)
    return asked.id


def lay_out(
    table: Transaction, test: Test[Any], parties: Sequence[Party], purpose: str, audience: Audience
) -> OpenTest:
    readers = tuple(sorted(with_gm(*audience, *(party.reader for party in parties))))
    return OpenTest(
        table.new_id(" ".join(["test", *readers])),
        test=test.name,
        terms=test.plain_terms,
        rulings=test.plain_rulings,
        purpose=purpose,
        parties=tuple(parties),
        readers=readers,
    )


def begin(table: Transaction, asked: OpenTest) -> None:
    """Put a test at its start, with nothing thrown."""
    asked = replace(asked, answers=(), drawing=False, stand_ins=())
    test, run = resume(table, asked)
    if isinstance(run.step, Done):
        table.put(asked)  # If only for a moment: a void must find a test to put back.
        settle(table, asked, run.step.result)
    else:
        _wait(table, asked, test, run)


def reopen(table: Transaction, asked: OpenTest) -> None:
    """Begin anew a test whose result is void. One that never waited for a throw would only end the same way."""
    if table.find(Prompt, asked.id):
        table.begin_action(asked.action or asked.id)
        begin(table, asked)
    elif asked.then:
        withdraw(table, asked)
    else:
        table.drop(asked)


def resume(table: Transaction, asked: OpenTest) -> tuple[Test[Any], Run[Any]]:
    test = asked.build(table.rulebook)
    return test, Run(test.start(), asked.answers)


def carry_on(table: Transaction, asked: OpenTest, answer: Callable[[Run[Any]], object]) -> None:
    """Let `answer` take the test further; then settle it, or wait for what it needs next."""
    test, run = resume(table, asked)
    answer(run)
    asked = replace(asked, answers=tuple(run.answers))
    if isinstance(run.step, Done):
        settle(table, asked, run.step.result)
    else:
        table.begin_action(asked.action or asked.id)
        _wait(table, asked, test, run)


def draw_on(table: Transaction, asked: OpenTest, may_throw: Callable[[Party], bool] = lambda _: True) -> None:
    """Draw faces as far as the next choice, or the next roll of a party for whom one may not throw."""
    carry_on(table, replace(asked, drawing=True), lambda run: draw_for(table, asked, run, may_throw))


def draw_for(table: Transaction, asked: OpenTest, run: Run[Any], may_throw: Callable[[Party], bool]) -> None:
    if asked.hide_throw:  # Any further prompt would tell the thrower how it was going.
        finish(run, drawing(table.draw))
    while isinstance(run.step, Roll) and may_throw(asked.party(run.step.side)):
        run.draw(table.draw)


def settle(
    table: Transaction,
    asked: OpenTest,
    result: Any,
    *,
    reported: bool = False,
    overruled: str = "",
    throw: str = "",
    quietly: bool = False,
) -> Entry:
    """Record the result, and run what follows it.

    `overruled` is the GM's reason, and `throw` names answers seen before. `quietly` is for a hidden test whose audience
    has been told of it already.
    """
    table.begin_action(asked.action or asked.id)
    _close(table, asked)
    test = asked.build(table.rulebook)
    audience = GM_ONLY if asked.veiled else asked.audience
    record = replace(_record(table, asked, test, result, audience, throw), reported=reported, overruled=bool(overruled))
    if overruled:
        story = [thrown_so_far(asked.answers), f"Overruled by {table.seat.name}: {overruled}"]
    else:
        story = list(test.explain(result, asked.answers)) if asked.answers or not reported else []
    if asked.stand_ins:
        story.append(f"Thrown for them by {listed(asked.stand_ins)}.")
    heading = _heading(asked, test)
    if asked.veiled and not quietly:
        seen = [] if asked.hide_throw else [thrown_so_far(asked.answers)]
        seen += [] if asked.hide_terms else [f"{test.title}, {test.describe()}."]
        table.say(HIDDEN_TEST, f"{heading}: only the {table.rulebook.gm} knows the result", asked.audience, lines=seen)
    entry = table.write("test", f"{heading}: {record.label}", audience, story, test=record)
    table.emit(Settled(asked, test, result, entry.id, bool(overruled)), asked.then)
    return entry


def settle_as_before(table: Transaction, asked: OpenTest, told: TestRecord) -> None:
    result = next(each for each in asked.build(table.rulebook).results() if str(each) == str(told.result))
    overruled = "as before" * told.overruled
    settle(
        table,
        replace(asked, answers=told.answers),
        result,
        reported=told.reported,
        overruled=overruled,
        throw=told.throw,
    )


def draw_in_passing(
    table: Transaction, test: Test[Any], parties: Sequence[Party], purpose: str, audience: Audience
) -> TestRecord:
    """Throw a whole test without opening it, for the `drawn` of an entry that has this audience.

    A throw that has been told in this action, and undone, keeps its faces while its terms stand.
    """
    asked = lay_out(table, test, parties, purpose, audience)
    told = _undone_throw(table, table.action, asked)
    run = Run(test.start(), told.answers if told else ())
    result = finish(run, drawing(table.draw))
    record = _record(
        table, replace(asked, answers=tuple(run.answers)), test, result, audience, told.throw if told else ""
    )
    table.thrown.add(record.throw)
    return record


def _undone_throw(table: Transaction, action: str, asked: OpenTest) -> TestRecord | None:
    """One of this very test that is void, and has not been told again, whether it was asked for or drawn in passing.

    One that was asked for may have been mended since, so of those it is the latest.
    """
    entries = table.entries_in(action)
    if not (void := [entry for entry in entries if entry.voided]):
        return None
    standing = table.thrown | {each.throw for entry in entries if not entry.voided for each in entry.tests}
    told = [*(entry.test for entry in reversed(void) if entry.test), *(each for entry in void for each in entry.drawn)]
    return next((each for each in told if each.throw not in standing and _same_test(each, asked)), None)


def _same_test(told: TestRecord, asked: OpenTest) -> bool:
    same_parties = [party.id for party in told.parties] == [party.id for party in asked.parties]
    return same_parties and (told.name, told.terms, told.rulings, told.purpose) == (
        asked.test,
        asked.terms,
        asked.rulings,
        asked.purpose,
    )


def withdraw(table: Transaction, asked: OpenTest, reason: str = "") -> None:
    """Call a test off. Its `on_result` is told, with no result."""
    _close(table, asked)
    test = asked.build(table.rulebook)
    entry = _break_off(table, asked, "withdrawn", f"Withdrawn: {_heading(asked, test)}", reason)
    table.emit(Settled(asked, test, None, entry.id), asked.then)


def start_again(table: Transaction, asked: OpenTest, reason: str) -> None:
    heading = _heading(asked, asked.build(table.rulebook))
    _break_off(table, asked, "restarted", f"Started again: {heading}", reason)
    begin(table, asked)


def _break_off(table: Transaction, asked: OpenTest, kind: str, text: str, reason: str) -> Entry:
    """Its throws are kept as data for those who may know its terms, so that nobody can thin out the fairness report."""
    lines, data = [reason, thrown_so_far(asked.answers)], {}
    if faces(asked.answers):
        data = {UNFINISHED: plain(UnfinishedTest(asked.test, asked.terms, asked.rulings, asked.answers, asked.parties))}
    if data and asked.veiled:
        entry = table.say(kind, text, asked.audience, lines=lines)
        table.write(kind, f"Its hidden terms were: {asked.build(table.rulebook).describe()}", GM_ONLY, (), data=data)
        return entry
    return table.write(kind, text, asked.audience, lines, data=data)


def thrown_so_far(answers: Sequence[Answer]) -> str:
    return f"Thrown: {', '.join(map(str, thrown))}." if (thrown := faces(answers)) else ""


def _record(
    table: Transaction, asked: OpenTest, test: Test[Any], result: Any, audience: Audience, throw: str = ""
) -> TestRecord:
    return TestRecord(
        name=test.name,
        title=test.title,
        who=who_is_tested(asked, test),
        purpose=asked.purpose,
        terms=asked.terms,
        rulings=asked.rulings,
        described=test.describe(),
        answers=asked.answers,
        result=result if isinstance(result, int) else str(result),
        label=test.label(result),
        parties=asked.parties,
        throw=throw or table.new_id(" ".join(["throw", *sorted(audience)])),
    )


def _heading(asked: OpenTest, test: Test[Any]) -> str:
    return f"{listed(who_is_tested(asked, test))} — {asked.purpose or test.title}"


def _wait(table: Transaction, asked: OpenTest, test: Test[Any], run: Run[Any]) -> None:
    table.drop(table.find(SealedHand, asked.id))
    table.put(asked)
    table.put(prompt_for(asked, test, run, table.who_sees(asked.audience)), asked.audience)


def _close(table: Transaction, asked: OpenTest) -> None:
    table.drop(asked, table.find(Prompt, asked.id), table.find(SealedHand, asked.id))


@on(PartiesChanged)
def _keep_prompts(table: Transaction, _: PartiesChanged) -> None:
    """A test's audience is that of its prompt, which may have passed to a new player."""
    for prompt in table.all(Prompt):
        asked = table.get(OpenTest, prompt.id)
        audience = with_gm(*table.audience_of(prompt), *(party.reader for party in asked.parties))
        table.put(replace(asked, readers=tuple(sorted(audience))))
        who = listed(who_is_tested(asked, asked.build(table.rulebook)))
        table.put(replace(prompt, who=who, seen_by=table.who_sees(audience)), audience)
