"""A test's terms and switches as the controls of a form, and what a query says of them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import Switch
from rulekeeper.engine.terms import Kind, Many, Number, Word
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import fold
from rulekeeper.web import RULE
from rulekeeper.web.odds.work import Asked

Query = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Control:
    name: str
    kind: Kind
    help: str
    given: Sequence[str]
    usual: str
    """What stands if nothing is given."""
    is_rule: bool = False

    @property
    def key(self) -> str:
        return RULE * self.is_rule + self.name

    @property
    def words(self) -> Sequence[str]:
        return self.kind.words if isinstance(self.kind, Word) else ()

    @property
    def is_number(self) -> bool:
        return isinstance(self.kind, Number)

    @property
    def spelling(self) -> str:
        between = f", with “{self.kind.separator}” between" if isinstance(self.kind, Many) else ""
        return self.kind.spelling + between

    @property
    def text(self) -> str:
        return " | ".join(self.given) or self.usual

    @property
    def changed(self) -> bool:
        return fold(self.text) != fold(self.usual)

    def has(self, word: str) -> bool:
        return fold(word) in map(fold, self.text.split("|"))

    @property
    def compared(self) -> bool:
        """Whether it holds several values. A term's range is no comparison, but a switch's can be nothing else."""
        marks = ["|", *[","] * self.is_number, *[".."] * (self.is_number and self.is_rule)]
        return any(mark in self.text for mark in marks)


def rule_controls(switches: Iterable[Switch], query: Query) -> list[Control]:
    return [
        Control(each.name, each.kind, each.help, _given(query, RULE + each.name), each.kind.write(each.default), True)
        for each in switches
    ]


def term_controls(test: type[Test[Any]], query: Query) -> list[Control]:
    """With no term given they start at the first example's, so that the page opens with an answer."""
    rulings = {switch.name: switch.default for switch in test.switches()}
    for rule in rule_controls(test.switches(), query):
        with suppress(BadInput):  # The answer will complain, and the form must still be drawn.
            rulings[rule.name] = rule.kind.read(rule.text, rule.name)
    usual = test.defaults() if query.keys() & test.terms() else {**test.defaults(), **test.examples[0]}
    return [
        Control(name, term.kind.under(rulings), term.help, _given(query, name), _written(term.kind, usual.get(name)))
        for name, term in test.terms().items()
    ]


def asked_by(rulebook: str, test: type[Test[Any]], controls: Sequence[Control]) -> Asked:
    single = [control for control in controls if control.text and not control.compared]
    return Asked(
        rulebook,
        test,
        {control.name: control.text for control in single if not control.is_rule},
        {control.name: control.text for control in single if control.is_rule},
        [f"{control.name}={control.text}" for control in controls if control.compared],
    )


def address_of(controls: Iterable[Control]) -> list[tuple[str, str]]:
    """The shortest query that asks the same."""
    return [(each.key, each.text) for each in controls if each.changed or (each.text and not each.is_rule)]


def _given(query: Query, key: str) -> list[str]:
    return [typed.strip() for typed in query.get(key, ()) if typed.strip()]


def _written(kind: Kind, value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else kind.write(kind.read(value, "example"))
