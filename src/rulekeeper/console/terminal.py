"""What a rulebook adds to the command line."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import click

from rulekeeper.engine.house_rules import HouseRules

Terms = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Terminal:
    """Keep the module that holds this light: it is imported for every command of its rulebook."""

    commands: Sequence[click.Command] = ()
    """Under `rulekeeper RULEBOOK`."""
    odds_commands: Sequence[click.Command] = ()
    """Under `rulekeeper odds RULEBOOK`."""
    test_options: Sequence[click.Option] = ()
    """More flags for each of its tests."""
    read_terms: Callable[[Terms, Mapping[str, Any], HouseRules], Terms] | None = None
    """Given a test's terms as typed and the values of `test_options`, returns the terms to use."""
    struck: str = ""
    """A regular expression for what a terminal should strike out in its tests' stories."""

    def terms(self, typed: Terms, values: Mapping[str, Any], rules: HouseRules) -> Terms:
        if self.read_terms is None:
            return typed
        return self.read_terms(typed, {str(each.name): values[str(each.name)] for each in self.test_options}, rules)
