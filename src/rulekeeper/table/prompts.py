"""Wording what an open test is waiting for."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Choose, Roll
from rulekeeper.engine.test import Test
from rulekeeper.engine.walk import odds, prospects, summary
from rulekeeper.engine.words import listed, percent
from rulekeeper.table.fields import Choice
from rulekeeper.table.open_tests import OpenTest, Prompt
from rulekeeper.table.term_fields import face_buttons, result_choices
from rulekeeper.table.visible import VisibleState

_FEW = 6


@lru_cache(maxsize=1024)
def quick_odds(test: Test[Any]) -> str:
    """A test's odds in a line, or nothing if they would keep the table waiting."""
    if test.heavy:
        return ""
    chances = odds(test)
    if outlook := test.outlook(chances):
        return outlook
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[: _FEW - 1] if len(chances) > _FEW else chances
    joint = " for " if test.counts else " "  # Or two numbers would stand side by side.
    lines = [f"{percent(chances[each])}{joint}{test.label(each)}" for each in chances if each in likeliest]
    return ", ".join([*lines, *["…"] * (len(lines) < len(chances))])


def who_is_tested(asked: OpenTest, test: Test[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(party.name for party in asked.parties[: test.sides]))


def prompt_for(asked: OpenTest, test: Test[Any], run: Run[Any], seen_by: str) -> Prompt:
    step = run.step
    assert isinstance(step, Roll | Choose)
    prompt = Prompt(
        asked.id,
        test=test.name,
        title=test.title,
        purpose=asked.purpose,
        who=listed(who_is_tested(asked, test)),
        waiting_for=(asked.party(0 if asked.hide_throw else step.side),),
        seen_by=seen_by,
        asker=asked.asker,
        about=asked.about,
    )
    if not asked.hide_terms:
        prompt = replace(prompt, terms=asked.terms, described=test.describe(), odds=quick_odds(test))
    if asked.hide_throw:
        return replace(prompt, question="A hidden throw: you will not see how it falls.")
    prompt = replace(prompt, step=len(asked.answers), answers=asked.answers)
    if isinstance(step, Choose):
        return replace(prompt, question=step.question, options=_options(asked, test, step))
    if step.die.hands and (others := [party for party in asked.parties if party != prompt.waiting_for[0]]):
        prompt = replace(prompt, waiting_for=(*prompt.waiting_for, others[0]))
    throws_it_all = set(asked.parties[: test.sides]) <= set(prompt.waiting_for)
    return replace(
        prompt,
        question=step.die.noun if asked.hide_terms else step.why or step.die.noun,
        die=step.die.name,
        spelling=step.die.spelling,
        faces=face_buttons(step.die),
        hands=step.die.hands,
        results=tuple(result_choices(test)) if throws_it_all and not asked.hide_terms else (),
    )


def _options(asked: OpenTest, test: Test[Any], choice: Choose[Any]) -> tuple[Choice, ...]:
    ahead = {} if asked.hide_terms or test.heavy else prospects(test, choice)
    return tuple(
        Choice(answer, option.label, summary(test, ahead[answer]) if ahead else "")
        for answer, option in choice.options.items()
    )


def as_known(seen: VisibleState, prompt: Prompt) -> Prompt:
    """The GM knows the terms that a prompt hides."""
    if prompt.described or (asked := seen.find(OpenTest, prompt.id)) is None:
        return prompt
    return replace(prompt, terms=asked.terms, described=asked.build(seen.rulebook).describe())
