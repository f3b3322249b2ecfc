"""A test's terms and a rulebook's switches, as fields of a form and as the record stores them."""

from collections.abc import Mapping
from typing import Any

from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.terms import Kind, Many, Number, Word
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import TEXT_LIMIT, match
from rulekeeper.table.fields import Choice, Field, word_choices


def field_for(name: str, kind: Kind, default: Any, help: str, *, folded: bool = False) -> Field:
    label = name.replace("_", " ").capitalize()
    shared: dict[str, Any] = {"help": help, "folded": folded}
    if isinstance(kind, Number):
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


def result_choices(test: Test[Any]) -> list[Choice]:
    return [Choice(str(result), test.label(result)) for result in test.results()]


def read_result(test: Test[Any], typed: str) -> Any:
    results = {spelt: result for result in test.results() for spelt in (test.label(result), str(result))}
    return results[match(typed, results, "result")]


def stored(kind: Kind, value: Any) -> Any:
    """A value as JSON that its kind reads back."""
    if isinstance(kind, Many):
        return [stored(kind.each, item) for item in value]
    return value if isinstance(kind, Number) else kind.write(value)


def stored_terms(test: Test[Any]) -> Mapping[str, Any]:
    return {name: stored(term.kind, getattr(test, name)) for name, term in test.terms().items()}


def stored_rulings(test: Test[Any]) -> Mapping[str, Any]:
    return {switch.name: stored(switch.kind, test.rulings[switch.name]) for switch in test.switches()}
