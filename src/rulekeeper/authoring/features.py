"""What any game can switch on, by naming it among its `Play`'s parts. Every table has counters."""

from rulekeeper.features import (
    board,
    collections,
    counters,
    deadlines,
    groups,
    handouts,
    pictures,
    reports,
    rounds,
    routines,
)

__all__ = [
    "board",
    "collections",
    "counters",
    "deadlines",
    "groups",
    "handouts",
    "pictures",
    "reports",
    "rounds",
    "routines",
]
