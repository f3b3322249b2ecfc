"""A test's terms and a rulebook's switches, as fields of a form."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from rulekeeper.engine.dice import Die
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Roll
from rulekeeper.engine.terms import Kind, Many, Number, Pool, Word
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import TEXT_LIMIT, listed, match
from rulekeeper.table.fields import Choice, Field, word_choices

_FEW_FACES = 6
_MOST_RESULTS = 250
_ANY_NUMBER = Number(-(10**30), 10**30)


def label_for(name: str) -> str:
    return name.replace("_", " ").capitalize()


def field_for(name: str, kind: Kind, default: Any, help: str, *, folded: bool = False) -> Field:
    label = label_for(name)
    shared: dict[str, Any] = {"help": help, "folded": folded}
    if isinstance(kind, Number):
        shared["sums"] = isinstance(kind, Pool)
        return Field(name, "number", label, default=default, least=kind.least, most=kind.most, **shared)
    if isinstance(kind, Word):
        return Field(name, "choice", label, default=default, choices=word_choices(kind.words), **shared)
    if isinstance(kind, Many):
        shared["help"] = f"{help} Put '{kind.separator}' between them."
    text = None if default is None else kind.write(default)
    shared["required"] = not (text == "" or (isinstance(kind, Many) and kind.least == 0))
    return Field(name, "text", label, default=text, limit=TEXT_LIMIT, **shared)


def term_fields(test: type[Test[Any]], rules: HouseRules) -> list[Field]:
    """A term with no default of its own starts at the first example's, so that a form can be sent as it stands."""
    defaults = test.defaults()
    rulings = {switch.name: switch.setting(rules) for switch in test.switches()}
    fields = []
    for name, term in test.terms().items():
        kind = term.kind.under(rulings)
        if name in defaults:
            start = defaults[name]
        elif kind == term.kind.under({}):
            start = kind.read(test.examples[0][name], name)
        else:
            start = None
        fields.append(field_for(name, kind, start, term.help, folded=name in defaults and isinstance(kind, Word)))
    return fields


@cache
def throws_expected(kind: type[Test[Any]]) -> tuple[Sequence[Choice], str, str]:
    """The faces to tap, how to type throws, and how to type a result. With no terms yet, its examples must say."""
    examples = [kind.build(terms, {}) for terms in kind.examples]
    dice = list(dict.fromkeys(step.die for test in examples if isinstance(step := Run(test.start()).step, Roll)))
    faces = word_choices(face_buttons(dice[0])) if len(dice) == 1 else ()
    thrown = " ".join(["In order, with commas between.", *(f"A {die.name}: {die.spelling}." for die in dice)])
    results = listed(map(examples[0].label, examples[0].results()), "or")
    result = f"The number of {kind.counts}." if kind.counts else f"Such as {results}."
    return faces, thrown, result


def face_buttons(die: Die[Any]) -> tuple[str, ...]:
    """A die's faces, if they are few enough to tap."""
    return tuple(map(str, die.faces)) if len(die.faces) <= _FEW_FACES else ()


def result_choices(test: Test[Any]) -> list[Choice]:
    """None if they are too many to pick from, and so must be typed."""
    results = test.results()
    return [] if len(results) > _MOST_RESULTS else [Choice(str(result), test.label(result)) for result in results]


def read_result(test: Test[Any], typed: str) -> Any:
    """A number is read as one, since words match whatever their hyphens, and -2 is not 2."""
    every = test.results()
    if isinstance(every, range) and every.step == 1 and (len(every) > _MOST_RESULTS or _ANY_NUMBER.takes(typed)):
        return Number(every[0], every[-1]).read(typed, "the result")
    results = {spelt: result for result in every for spelt in (test.label(result), str(result))}
    return results[match(typed, results, "result")]
