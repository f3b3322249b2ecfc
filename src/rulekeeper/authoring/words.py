"""Matching the words that people type, and wording what they read. It needs only the standard library."""

from rulekeeper.engine.counted_names import read_counted_names
from rulekeeper.engine.durations import Duration
from rulekeeper.engine.sums import addends
from rulekeeper.engine.words import (
    NAME_LIMIT,
    TEXT_LIMIT,
    counted,
    fold,
    hint,
    likely,
    listed,
    match,
    percent,
    printable,
    quoted,
)

__all__ = [
    "NAME_LIMIT",
    "TEXT_LIMIT",
    "Duration",
    "addends",
    "counted",
    "fold",
    "hint",
    "likely",
    "listed",
    "match",
    "percent",
    "printable",
    "quoted",
    "read_counted_names",
]
