"""Answering an open test, and what the GM may do about one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from rulekeeper.engine.answers import Source
from rulekeeper.engine.dice import Die
from rulekeeper.engine.drivers import finish_with, split_rolls
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Choose, Done, Roll
from rulekeeper.engine.words import quoted
from rulekeeper.table.audience import seat_reader
from rulekeeper.table.fields import word_choices
from rulekeeper.table.forms import PROSE, Ask, Form, Throws
from rulekeeper.table.lifecycle import carry_on, draw_for, draw_on, settle, start_again, withdraw
from rulekeeper.table.move import By, MoveOn, Offer
from rulekeeper.table.open_tests import OpenTest, Prompt, SealedHand
from rulekeeper.table.pieces import Party
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import has_gm
from rulekeeper.table.term_fields import read_result, result_choices
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "Open tests"


def _is_own(seen: VisibleState, prompt: Prompt, *, second_hand: bool = False) -> bool:
    return any(seen.is_(party.reader) for party in prompt.waiting_for[: 1 + second_hand])


def _may_answer(seen: VisibleState, prompt: Prompt, *, second_hand: bool = False) -> bool:
    return seen.is_gm or _is_own(seen, prompt, second_hand=second_hand)


def _answering(table: Transaction, prompt: Prompt) -> OpenTest:
    """The test, noting any GM who is answering for someone else."""
    asked = table.get(OpenTest, prompt.id)
    table.begin_action(asked.action or asked.id)
    if stand_in := table.seen.through or (None if _is_own(table.seen, prompt, second_hand=True) else table.seat):
        return replace(asked, stand_ins=tuple(dict.fromkeys([*asked.stand_ins, stand_in.name])))
    return asked


def _may_throw(table: Transaction, prompt: Prompt, party: Party) -> bool:
    """A seat throws for its own parties. A GM who throws for someone absent throws for every side."""
    return table.seen.is_(party.reader) or not _is_own(table.seen, prompt)


class Throw(MoveOn[Prompt], name="throw", label="Throw for me", wanted=True):
    @classmethod
    def offers(cls, seen: VisibleState, prompt: Prompt) -> Iterator[Offer]:
        if not prompt.options and _may_answer(seen, prompt):
            own = _is_own(seen, prompt)
            label = "Throw for me" if own else f"Throw for {prompt.waiting_for[0].name}"
            yield Offer(label, prompt.step, wanted=own and 0 not in prompt.sealed)

    def apply(self, table: Transaction, prompt: Prompt) -> None:
        draw_on(table, _answering(table, prompt), lambda party: _may_throw(table, prompt, party))


class MakeChoice(MoveOn[Prompt], name="choose", label="Choose", wanted=True):
    answer: Annotated[str, Ask("Answer")]

    @classmethod
    def offers(cls, seen: VisibleState, prompt: Prompt) -> Iterator[Offer]:
        if prompt.options and _may_answer(seen, prompt):
            own = _is_own(seen, prompt)
            yield Offer("Choose" if own else f"Choose for {prompt.waiting_for[0].name}", prompt.step, wanted=own)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, prompt: Prompt) -> None:
        form.set("answer", prompt.question, among=prompt.options)

    def apply(self, table: Transaction, prompt: Prompt) -> None:
        asked = _answering(table, prompt)

        def choose(run: Run[Any]) -> None:
            run.choose(self.answer)
            if asked.drawing:
                draw_for(table, asked, run, lambda party: _may_throw(table, prompt, party))

        carry_on(table, asked, choose)


class ShowHand(MoveOn[Prompt], name="show-hand", label="Chop", wanted=True):
    hand: Annotated[str, Ask("Hand")]

    @classmethod
    def offers(cls, seen: VisibleState, prompt: Prompt) -> Iterator[Offer]:
        help = "Sealed until both hands are in." if prompt.waiting_for[1:] else "The program shows the other hand."
        for place, party in enumerate(prompt.waiting_for if prompt.hands else ()):
            if seen.is_(party.reader) and place not in prompt.sealed:
                yield Offer(step=f"{prompt.step}.{place}", help=help)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, prompt: Prompt) -> None:
        form.set("hand", f"{prompt.waiting_for[_place(form.step)].name}'s hand", among=word_choices(prompt.hands))

    def apply(self, table: Transaction, prompt: Prompt) -> None:
        asked, place = replace(_answering(table, prompt), drawing=False), _place(self.step)
        if not prompt.waiting_for[1:]:
            hands, source = (self.hand, str(table.draw(Die("hand", "a hand", prompt.hands)))), Source.DRAWN
        elif prompt.sealed:
            sealed = table.get(SealedHand, prompt.id).hand
            hands, source = (sealed, self.hand) if place else (self.hand, sealed), Source.HANDS
        else:
            table.put(asked)
            table.put(SealedHand(prompt.id, self.hand))
            table.put(replace(prompt, sealed=(place,)))
            return
        carry_on(table, asked, lambda run: run.throw("/".join(hands), source, hands))


def _place(step: str) -> int:
    return int(step.rpartition(".")[2])


class EnterThrow(MoveOn[Prompt], name="enter", label="Enter a real throw"):
    rolls: Annotated[str, Ask("What was thrown", Throws())]

    @classmethod
    def offers(cls, seen: VisibleState, prompt: Prompt) -> Iterator[Offer]:
        if prompt.die and _may_answer(seen, prompt, second_hand=True):
            yield Offer(step=prompt.step)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, prompt: Prompt) -> None:
        form.set("rolls", among=word_choices(prompt.faces), help=prompt.spelling)

    def apply(self, table: Transaction, prompt: Prompt) -> None:
        asked = replace(_answering(table, prompt), drawing=False)

        def enter(run: Run[Any]) -> None:
            enter_faces(run, self.rolls)
            for answer in [] if table.seen.is_gm else run.answers[len(asked.answers) :]:
                if (party := asked.party(answer.side)) not in prompt.waiting_for and not table.seen.is_(party.reader):
                    raise Refused(f"the next throw is {party.name}'s: enter only your own")

        if asked.hide_terms and split_rolls(self.rolls)[1:]:  # Being told of one too many would give the terms away.
            raise Refused("the terms are hidden, so enter one throw at a time")
        carry_on(table, asked, enter)


def enter_faces(run: Run[Any], rolls: str, *, whole: bool = False) -> None:
    """Feed in real results. Throwing on past a choice takes its default; in a `whole` test, stopping there ends it."""
    faces = split_rolls(rolls)
    if not faces:
        raise BadInput(f"{quoted(rolls)} holds no throw")
    for place, face in enumerate(faces):
        while isinstance(run.step, Choose):
            run.choose(run.step.default)
        if not isinstance(run.step, Roll):
            raise BadInput(f"too many throws: the test was over before {quoted(', '.join(faces[place:]))}")
        run.throw(face)
    if whole:
        finish_with(run, [], _stop_here)


def _stop_here(choice: Choose[Any]) -> str:
    endings = (answer for answer, option in choice.options.items() if isinstance(option.then.step(), Done))
    return next(endings, choice.default)


class TellResult(MoveOn[Prompt], name="tell-result", label="Give just the result"):
    """For a test thrown wholly by hand."""

    result: Annotated[str, Ask("How it came out")]

    @classmethod
    def offers(cls, seen: VisibleState, prompt: Prompt) -> Iterator[Offer]:
        if prompt.results and not prompt.answers and _may_answer(seen, prompt, second_hand=True):
            yield Offer(step=prompt.step)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, prompt: Prompt) -> None:
        form.set("result", among=prompt.results)

    def apply(self, table: Transaction, prompt: Prompt) -> None:
        asked = _answering(table, prompt)
        settle(table, asked, read_result(asked.build(table.rulebook), self.result), reported=True)


class RuleOnTest(MoveOn[Prompt], name="rule", label="Rule on it", by=By.GM, when=has_gm):
    """The record shows it as overruled."""

    result: Annotated[str, Ask("Result")]
    reason: Annotated[str, Ask("Reason", PROSE)]

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, prompt: Prompt) -> None:
        if results := prompt.results or result_choices(seen.get(OpenTest, prompt.id).build(seen.rulebook)):
            form.set("result", among=results)

    def apply(self, table: Transaction, prompt: Prompt) -> None:
        asked = table.get(OpenTest, prompt.id)
        settle(table, asked, read_result(asked.build(table.rulebook), self.result), overruled=self.reason)


class StartAgain(MoveOn[Prompt], name="start-again", label="Start it again", by=By.GM):
    """For a mistyped throw."""

    reason: Annotated[str, Ask("Reason", PROSE)] = ""

    @classmethod
    def offers(cls, seen: VisibleState, prompt: Prompt) -> Iterator[Offer]:
        if prompt.answers or prompt.sealed:
            yield Offer(step=prompt.step)

    def apply(self, table: Transaction, prompt: Prompt) -> None:
        start_again(table, table.get(OpenTest, prompt.id), self.reason)


class Withdraw(MoveOn[Prompt], name="withdraw", label="Withdraw"):
    reason: Annotated[str, Ask("Reason", PROSE)] = ""

    @classmethod
    def offers(cls, seen: VisibleState, prompt: Prompt) -> Iterator[Offer]:
        if seen.is_gm or (prompt.asker and not prompt.answers and seen.is_(seat_reader(prompt.asker))):
            yield Offer()

    def apply(self, table: Transaction, prompt: Prompt) -> None:
        withdraw(table, table.get(OpenTest, prompt.id), self.reason)
