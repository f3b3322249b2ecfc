"""Asking for a test, carrying it on and settling it: done once, for every test of every rulebook.

Settling begins a new deed and runs the test's sequel, which may move the game on. So a move should open or throw a test
as the last thing that it does, and look its pieces up afresh if it must go on.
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
from rulekeeper.table.entries import TestRecord
from rulekeeper.table.events import Changed
from rulekeeper.table.open_tests import OpenTest, Prompt, SealedHand, Settled
from rulekeeper.table.prompts import prompt_for, who_is_tested
from rulekeeper.table.seats import Party
from rulekeeper.table.turn import Turn


def open_test(
    turn: Turn,
    test: Test[Any],
    parties: Sequence[Party],
    purpose: str,
    audience: Audience,
    *,
    then: str = "",
    about: Sequence[str] = (),
    hide_terms: bool = False,
    hide_throw: bool = False,
    draw: bool = False,
    asker: str = "",
) -> str:
    """Ask for a test, and return its id. Its parties and the GM are always in its audience.

    `then` names its sequel, and `about` holds ids for that sequel and for pictures: its audience can read them.
    With `draw` it is thrown at once, as far as its first choice. One that needs no throw is settled at once.
    """
    asked = lay_out(turn, test, parties, purpose, audience)
    asked = replace(asked, then=then, about=tuple(about), hide_terms=hide_terms, hide_throw=hide_throw, asker=asker)
    begin(turn, asked)
    if draw and turn.find(OpenTest, asked.id):
        draw_on(turn, asked)
    return asked.id


def lay_out(turn: Turn, test: Test[Any], parties: Sequence[Party], purpose: str, audience: Audience) -> OpenTest:
    readers = tuple(sorted(with_gm(*audience, *(party.reader for party in parties))))
    return OpenTest(
        turn.new_id(" ".join(["test", *readers])),
        test=test.name,
        terms=test.plain_terms,
        rulings=test.plain_rulings,
        purpose=purpose,
        parties=tuple(parties),
        readers=readers,
    )


def begin(turn: Turn, asked: OpenTest) -> None:
    """Put a test at its start, with nothing thrown."""
    asked = replace(asked, answers=(), drawing=False, stand_ins=())
    test, run = resume(turn, asked)
    if isinstance(run.step, Done):
        turn.put(asked, GM_ONLY)  # If only for a moment: a void must find a test to put back.
        settle(turn, asked, run.step.result)
    else:
        _wait(turn, asked, test, run)


def reopen(turn: Turn, asked: OpenTest) -> None:
    """Begin a voided test anew. One that needs no throw would only end the same way, so it is withdrawn."""
    if isinstance(resume(turn, replace(asked, answers=()))[1].step, Done):
        withdraw(turn, asked)
    else:
        begin(turn, asked)


def resume(turn: Turn, asked: OpenTest) -> tuple[Test[Any], Run[Any]]:
    test = asked.build(turn.rulebook)
    return test, Run(test.start(), asked.answers)


def carry_on(turn: Turn, asked: OpenTest, answer: Callable[[Run[Any]], object]) -> None:
    """Let `answer` take the test further; then settle it, or wait for what it needs next."""
    test, run = resume(turn, asked)
    answer(run)
    asked = replace(asked, answers=tuple(run.answers))
    if isinstance(run.step, Done):
        settle(turn, asked, run.step.result)
    else:
        turn.begin_deed(undoable=False)
        _wait(turn, asked, test, run)


def draw_on(turn: Turn, asked: OpenTest, may_throw: Callable[[Party], bool] = lambda _: True) -> None:
    """Draw faces as far as the next choice, or the next roll of a party for whom one may not throw."""
    carry_on(turn, replace(asked, drawing=True), lambda run: draw_for(turn, asked, run, may_throw))


def draw_for(turn: Turn, asked: OpenTest, run: Run[Any], may_throw: Callable[[Party], bool]) -> None:
    if asked.hide_throw:  # Any further prompt would tell the thrower how it was going.
        finish(run, drawing(turn.draw))
    while isinstance(run.step, Roll) and may_throw(asked.party(run.step.side)):
        run.draw(turn.draw)


def settle(
    turn: Turn, asked: OpenTest, result: Any, *, reported: bool = False, overruled: str = "", throw: str = ""
) -> None:
    """Record the result, and run the sequel. `overruled` is the GM's reason, and `throw` names answers seen before."""
    turn.begin_deed()
    _close(turn, asked)
    test = asked.build(turn.rulebook)
    audience = GM_ONLY if asked.veiled else asked.audience
    record = replace(_record(turn, asked, test, result, audience, throw), reported=reported, overruled=bool(overruled))
    if overruled:
        story = [thrown_so_far(asked.answers), f"Overruled by {turn.seat.name}: {overruled}"]
    else:
        story = list(test.explain(result, asked.answers)) if asked.answers or not reported else []
    if asked.stand_ins:
        story.append(f"Thrown for them by {listed(asked.stand_ins)}.")
    heading = _heading(asked, test)
    if asked.veiled:
        seen = [] if asked.hide_throw else [thrown_so_far(asked.answers)]
        seen += [] if asked.hide_terms else [f"{test.title}, {test.describe()}."]
        turn.say("hidden-test", f"{heading}: only the {turn.rulebook.gm} knows the result", asked.audience, lines=seen)
    entry = turn.say("test", f"{heading}: {record.label}", audience, lines=story, test=record)
    _follow(turn, Settled(asked, test, result, entry.id))


def draw_in_passing(
    turn: Turn, test: Test[Any], parties: Sequence[Party], purpose: str, audience: Audience
) -> TestRecord:
    """Throw a whole test without opening it, for the `drawn` of an entry that has this audience."""
    run = Run(test.start())
    result = finish(run, drawing(turn.draw))
    asked = replace(lay_out(turn, test, parties, purpose, audience), answers=tuple(run.answers))
    return _record(turn, asked, test, result, audience)


def withdraw(turn: Turn, asked: OpenTest, reason: str = "") -> None:
    """Call a test off. Its sequel is told, with no result."""
    _close(turn, asked)
    test = asked.build(turn.rulebook)
    lines = [reason, thrown_so_far(asked.answers)]
    entry = turn.say("withdrawn", f"Withdrawn: {_heading(asked, test)}", asked.audience, lines=lines)
    _follow(turn, Settled(asked, test, None, entry.id))


def start_again(turn: Turn, asked: OpenTest, reason: str) -> None:
    heading = _heading(asked, asked.build(turn.rulebook))
    turn.say("restarted", f"Started again: {heading}", asked.audience, lines=[reason, thrown_so_far(asked.answers)])
    begin(turn, asked)


def thrown_so_far(answers: Sequence[Answer]) -> str:
    return f"Thrown: {', '.join(map(str, thrown))}." if (thrown := faces(answers)) else ""


def _record(
    turn: Turn, asked: OpenTest, test: Test[Any], result: Any, audience: Audience, throw: str = ""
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
        throw=throw or turn.new_id(" ".join(["throw", *sorted(audience)])),
    )


def _heading(asked: OpenTest, test: Test[Any]) -> str:
    return f"{listed(who_is_tested(asked, test))} — {asked.purpose or test.title}"


def _wait(turn: Turn, asked: OpenTest, test: Test[Any], run: Run[Any]) -> None:
    turn.change(Changed(SealedHand.kind, asked.id, None))
    turn.put(asked, GM_ONLY)
    turn.put(prompt_for(asked, test, run, turn.who_sees(asked.audience)), asked.audience)


def _close(turn: Turn, asked: OpenTest) -> None:
    for kind in (OpenTest.kind, Prompt.kind, SealedHand.kind):
        turn.change(Changed(kind, asked.id, None))


def _follow(turn: Turn, settled: Settled) -> None:
    if turn.play.after_test:
        turn.play.after_test(turn, settled)
    if settled.asked.then:
        turn.play.sequels[settled.asked.then](turn, settled)
