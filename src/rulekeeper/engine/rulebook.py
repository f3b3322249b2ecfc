"""A rulebook's manifest: its tests, its switches, and where its other parts are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal

from rulekeeper.engine.house_rules import Switch, read_house_rules
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import match


@dataclass(frozen=True, eq=False, kw_only=True)
class Rulebook:
    """`play`, `terminal` and `pages` are optional, and named as `module:object` so that each loads only when used."""

    name: str
    title: str
    blurb: str
    credit: str
    tests: Sequence[type[Test[Any]]]
    other_tests: Sequence[type[Test[Any]]] = ()
    """Those that only its own moves open: they have no command, and cannot be asked for."""
    other_switches: Sequence[Switch] = ()
    """Those that no test obeys."""
    gm: str = "GM"
    """What the game calls whoever runs it."""
    play: str = ""
    terminal: str = ""
    pages: str = ""

    @property
    def switches(self) -> Sequence[Switch]:
        every = [*(switch for test in self.tests for switch in test.switches()), *self.other_switches]
        return list({switch.name: switch for switch in every}.values())

    def test(self, name: str) -> type[Test[Any]]:
        tests = {test.name: test for test in self.tests}
        return tests[match(name, tests, "test")]

    def stored_test(self, name: str) -> type[Test[Any]]:
        """The test that a table names, which may be one that cannot be asked for."""
        return next((test for test in self.other_tests if test.name == name), None) or self.test(name)

    def house_rules(self, given: Mapping[str, object]) -> dict[str, Any]:
        return read_house_rules(self.switches, given)

    def part(self, name: Literal["play", "terminal", "pages"]) -> Any:
        """The part, loaded, or None if the rulebook has none."""
        return resolve_name(path) if (path := getattr(self, name)) else None
