"""Answering an open test, and what the GM may do about one."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rulekeeper.engine.answers import Source
from rulekeeper.engine.dice import Die
from rulekeeper.engine.drivers import finish_with, split_rolls
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Choose, Done, Roll
from rulekeeper.engine.words import quoted
from rulekeeper.table.conduct import carry_on, draw_for, draw_on, settle, start_again, withdraw
from rulekeeper.table.fields import Field, prose, word_choices
from rulekeeper.table.forms import read_result, result_choices
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.open_tests import OpenTest, Prompt, SealedHand
from rulekeeper.table.refusals import Refused
from rulekeeper.table.seats import Party, has_gm
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn

moves = Moves()
MENU = "Open tests"


def _offer(prompt: Prompt, label: str, do: Callable[..., None], *fields: Field, **options: Any) -> Offer:
    options = {"step": str(prompt.step), **options}
    return Offer(label, partial(do, prompt), fields, subject=prompt.id, menu=MENU, **options)


def _prompts(sight: Sight, *, second_hand: bool = False) -> Iterator[tuple[Prompt, bool]]:
    """The prompts that this seat may answer, and whether each is its own. The GM may answer anyone's."""
    for prompt in sight.all(Prompt) if sight.plays else ():
        own = any(sight.is_(party.reader) for party in prompt.waiting_for[: 1 + second_hand])
        if own or sight.is_gm:
            yield prompt, own


def _answering(turn: Turn, prompt: Prompt) -> OpenTest:
    """The test, noting any GM who is answering for someone else."""
    asked = turn.get(OpenTest, prompt.id)
    own = any(turn.sight.is_(party.reader) for party in prompt.waiting_for)
    if stand_in := turn.sight.through or (None if own else turn.seat):
        return replace(asked, stand_ins=tuple(dict.fromkeys([*asked.stand_ins, stand_in.name])))
    return asked


def _may_throw(turn: Turn, prompt: Prompt) -> Callable[[Party], bool]:
    """A seat throws for its own parties. A GM who throws for someone absent throws for every side."""
    if not turn.sight.is_(prompt.waiting_for[0].reader):
        return lambda _: True
    return lambda party: turn.sight.is_(party.reader)


@moves.add("throw")
def _offer_throw(sight: Sight) -> Iterator[Offer]:
    for prompt, own in _prompts(sight):
        if not prompt.options:
            label = "Throw for me" if own else f"Throw for {prompt.waiting_for[0].name}"
            yield _offer(prompt, label, _throw, wanted=own and 0 not in prompt.sealed)


def _throw(prompt: Prompt, turn: Turn) -> None:
    draw_on(turn, _answering(turn, prompt), _may_throw(turn, prompt))


@moves.add("choose")
def _offer_choose(sight: Sight) -> Iterator[Offer]:
    for prompt, own in _prompts(sight):
        if prompt.options:
            field = Field("answer", "choice", prompt.question, choices=prompt.options)
            yield _offer(
                prompt, "Choose" if own else f"Choose for {prompt.waiting_for[0].name}", _choose, field, wanted=own
            )


def _choose(prompt: Prompt, turn: Turn, answer: str) -> None:
    asked = _answering(turn, prompt)

    def choose(run: Run[Any]) -> None:
        run.choose(answer)
        if asked.drawing:
            draw_for(turn, asked, run, _may_throw(turn, prompt))

    carry_on(turn, asked, choose)


@moves.add("show-hand")
def _offer_hand(sight: Sight) -> Iterator[Offer]:
    for prompt in sight.all(Prompt) if sight.plays else ():
        for place, party in enumerate(prompt.waiting_for if prompt.hands else ()):
            if sight.is_(party.reader) and place not in prompt.sealed:
                field = Field("hand", "choice", f"{party.name}'s hand", choices=word_choices(prompt.hands))
                help = "Sealed until both hands are in." if prompt.waiting_for[1:] else "Against the universe."
                do = partial(_show_hand, place=place)
                yield _offer(prompt, "Chop", do, field, step=f"{prompt.step}.{place}", wanted=True, help=help)


def _show_hand(prompt: Prompt, turn: Turn, hand: str, place: int) -> None:
    asked = replace(_answering(turn, prompt), drawing=False)
    if not prompt.waiting_for[1:]:
        hands, source = (hand, str(turn.draw(Die("hand", "a hand", prompt.hands)))), Source.DRAWN
    elif prompt.sealed:
        sealed = turn.get(SealedHand, prompt.id).hand
        hands, source = (sealed, hand) if place else (hand, sealed), Source.HANDS
    else:
        turn.put(asked)
        turn.put(SealedHand(prompt.id, hand), frozenset())
        turn.put(replace(prompt, sealed=(place,)))
        return
    carry_on(turn, asked, lambda run: run.throw("/".join(hands), source, hands))


@moves.add("enter")
def _offer_enter(sight: Sight) -> Iterator[Offer]:
    for prompt, _ in _prompts(sight, second_hand=True):
        if prompt.die:
            field = Field("rolls", "roll", "What was thrown", choices=word_choices(prompt.faces), help=prompt.spelling)
            yield _offer(prompt, "Enter a real throw", _enter, field)


def _enter(prompt: Prompt, turn: Turn, rolls: str) -> None:
    def enter(run: Run[Any]) -> None:
        enter_faces(run, rolls)
        if not turn.sight.is_gm:
            for answer in run.answers[len(asked.answers) :]:
                if (party := asked.party(answer.side)) not in prompt.waiting_for and not turn.sight.is_(party.reader):
                    raise Refused(f"the next throw is {party.name}'s: enter only your own")

    asked = replace(_answering(turn, prompt), drawing=False)
    if asked.hide_terms and split_rolls(rolls)[1:]:  # Being told of one too many would give the terms away.
        raise Refused("the terms are hidden, so enter one throw at a time")
    carry_on(turn, asked, enter)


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


@moves.add("tell-result")
def _offer_tell(sight: Sight) -> Iterator[Offer]:
    for prompt, _ in _prompts(sight, second_hand=True):
        if prompt.results and not prompt.answers:
            field = Field("result", "choice", "How it came out", choices=prompt.results)
            yield _offer(prompt, "Give just the result", _tell, field, help="For a test thrown wholly by hand.")


def _tell(prompt: Prompt, turn: Turn, result: str) -> None:
    asked = _answering(turn, prompt)
    settle(turn, asked, read_result(asked.build(turn.rulebook), result), reported=True)


@moves.for_gm("rule")
def _offer_rule(sight: Sight) -> Iterator[Offer]:
    for prompt in sight.all(Prompt) if has_gm(sight) else ():
        results = prompt.results or result_choices(sight.get(OpenTest, prompt.id).build(sight.rulebook))
        fields = [Field("result", "choice", "Result", choices=results), prose("reason", "Reason")]
        yield _offer(prompt, "Rule on it", _rule, *fields, step="", help="The record shows it as overruled.")


def _rule(prompt: Prompt, turn: Turn, result: str, reason: str) -> None:
    asked = turn.get(OpenTest, prompt.id)
    settle(turn, asked, read_result(asked.build(turn.rulebook), result), overruled=reason)


@moves.for_gm("start-again")
def _offer_start_again(sight: Sight) -> Iterator[Offer]:
    for prompt in sight.all(Prompt):
        if prompt.answers or prompt.sealed:
            yield _offer(
                prompt, "Start it again", _start_again, prose("reason", "Reason"), help="For a mistyped throw."
            )


def _start_again(prompt: Prompt, turn: Turn, reason: str) -> None:
    start_again(turn, turn.get(OpenTest, prompt.id), reason)


@moves.add("withdraw")
def _offer_withdraw(sight: Sight) -> Iterator[Offer]:
    reason = prose("reason", "Reason", required=False)
    for prompt in sight.all(Prompt):
        if sight.is_gm or (prompt.asker == sight.seat.id and not prompt.answers):
            yield _offer(prompt, "Withdraw", _withdraw, reason, step="", undoable=True)


def _withdraw(prompt: Prompt, turn: Turn, reason: str) -> None:
    withdraw(turn, turn.get(OpenTest, prompt.id), reason)
