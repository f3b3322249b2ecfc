"""Switches: the rules that a table may change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rulekeeper.engine.terms import Kind
from rulekeeper.engine.words import match

HouseRules = Mapping[str, Any]
"""Switches by name. One that is left out stands at its default."""


class Origin(StrEnum):
    """Who says that the default is so."""

    BOOK = "book"
    CUSTOM = "custom"
    RULING = "ruling"


@dataclass(frozen=True)
class Switch:
    """A rule that may be changed. Also marks the field of a test that obeys it."""

    name: str
    kind: Kind
    default: Any
    help: str
    origin: Origin = Origin.RULING

    def setting(self, rules: HouseRules) -> Any:
        return self.kind.read(rules[self.name], self.name) if self.name in rules else self.default


def read_house_rules(switches: Iterable[Switch], given: Mapping[str, object]) -> dict[str, Any]:
    """Check what a person gave against the switches that there are."""
    known = {switch.name: switch for switch in switches}
    named = {match(name, known, "house rule"): value for name, value in given.items()}
    return {name: known[name].setting(named) for name in named}
