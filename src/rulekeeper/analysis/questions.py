"""A question of odds that a rulebook answers from a file, where a test's few terms would not do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from rulekeeper.engine.house_rules import HouseRules, Switch
from rulekeeper.engine.terms import Number

SAMPLES = Number(1, 10_000_000)

Progress = Callable[[int, int], None]
"""Told how much is done, and of how much."""


class Subject(NamedTuple):
    """Something in the file, with the chance of each way that it may end."""

    name: str
    chances: Mapping[str, Fraction]
    group: str = ""
    sampled: bool = False


class Findings(NamedTuple):
    """The answer to a question."""

    title: str
    subjects: Sequence[Subject]
    json: Mapping[str, Any]
    sampling: str = ""
    """What was sampled and why, with the margin of error; empty if all is exact."""


@dataclass(frozen=True, kw_only=True)
class Question:
    """Listed in a rulebook's `Pages`."""

    name: str
    title: str
    help: str
    noun: str
    """What its file holds: `scene`."""
    answer: Callable[[bytes, HouseRules, int | None, Progress], Findings]
    """Given the file's content and any number of samples. It runs in another process, so it must be a module's own
    function; and it must give the same answer each time, since an answer can be bookmarked."""
    example: Callable[[], bytes]
    switches: Sequence[Switch] = ()
