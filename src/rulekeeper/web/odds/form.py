"""A test's terms and switches as the controls of a form, and what a query says of them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import Switch
from rulekeeper.engine.terms import Formula, Kind, Many, Number, Word
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import fold
from rulekeeper.web import RULE
from rulekeeper.web.odds.work import Asked

Query = Mapping[str, Sequence[str]]

VERSUS = "vs."
"""In front of the keys of a second test, which is set beside the page's own."""


@dataclass(frozen=True)
class Control:
    name: str
    kind: Kind
    help: str
    given: Sequence[str]
    usual: str
    """What stands if nothing is given."""
    is_rule: bool = False
    prefix: str = ""
    follows: bool = False
    """Whether it holds the page's own suggestion, which should change as the house rules do."""

    @property
    def key(self) -> str:
        return self.prefix + RULE * self.is_rule + self.name

    @property
    def words(self) -> Sequence[str]:
        return self.kind.words if isinstance(self.kind, Word) else ()

    @property
    def is_number(self) -> bool:
        return isinstance(self.kind, Number)

    @property
    def is_formula(self) -> bool:
        return isinstance(self.kind, Formula)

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
        """Whether it holds several values. A term's range is no comparison, but a switch's can be nothing else.

        A formula is left to say so itself.
        """
        marks = ["|", *[","] * self.is_number, *[".."] * (self.is_number and self.is_rule)]
        return not self.is_formula and any(mark in self.text for mark in marks)


@dataclass(frozen=True)
class TestForm:
    """The controls of one test."""

    __test__ = False

    rulebook: str
    test: type[Test[Any]]
    terms: Sequence[Control]
    rules: Sequence[Control]

    @property
    def id(self) -> str:
        return f"{self.rulebook}/{self.test.name}"

    @property
    def controls(self) -> list[Control]:
        return [*self.terms, *self.rules]

    @property
    def asked(self) -> Asked:
        single = [control for control in self.controls if control.text and not control.compared]
        return Asked(
            self.rulebook,
            self.test,
            {control.name: control.text for control in single if not control.is_rule},
            {control.name: control.text for control in single if control.is_rule},
            [f"{control.name}={control.text}" for control in self.controls if control.compared],
        )


def form_for(rulebook: str, test: type[Test[Any]], query: Query, prefix: str = "") -> TestForm:
    """With no term given they start at the test's showcase, so that the page opens with an answer."""
    rules = rule_controls(test.switches(), query, prefix)
    rulings = {switch.name: switch.default for switch in test.switches()}
    for rule in rules:
        with suppress(BadInput):  # The answer will complain, and the form must still be drawn.
            rulings[rule.name] = rule.kind.read(rule.text.partition("|")[0], rule.name)
    begun = any(prefix + name in query for name in test.terms())
    terms = []
    for name, term in test.terms().items():
        kind, given, ruled = term.kind.under(rulings), _given(query, prefix + name), term.kind.ruled
        given = [] if _is_outdated(given, kind, term.kind.under({})) else given
        usual = _written(kind, {**test.defaults(), **(test.showcase(rulings) if ruled or not begun else {})}.get(name))
        terms.append(Control(name, kind, term.help, given, usual, prefix=prefix, follows=ruled and not given))
    return TestForm(rulebook, test, terms, rules)


def _is_outdated(given: Sequence[str], kind: Kind, by_the_book: Kind) -> bool:
    """Whether a house rule has taken away the words that were given. A slip in typing them is not that."""
    values = [value for typed in given for value in typed.split("|")]
    if kind == by_the_book or all(map(kind.takes, values)):
        return False
    return isinstance(kind, Word) or all(map(by_the_book.takes, values))


def rule_controls(switches: Iterable[Switch], query: Query, prefix: str = "") -> list[Control]:
    return [
        Control(
            each.name,
            each.kind,
            each.help,
            _given(query, prefix + RULE + each.name),
            each.kind.write(each.default),
            is_rule=True,
            prefix=prefix,
        )
        for each in switches
    ]


def address_of(controls: Iterable[Control]) -> list[tuple[str, str]]:
    """The shortest query that asks the same."""
    return [
        (each.key, each.text) for each in controls if each.changed or (each.text and (each.prefix or not each.is_rule))
    ]


def _given(query: Query, key: str) -> list[str]:
    return [typed.strip() for typed in query.get(key, ()) if typed.strip()]


def _written(kind: Kind, value: object) -> str:
    return "" if value is None else value if isinstance(value, str) else kind.write(kind.read(value, "example"))
