"""What any game can switch on, by naming it among its `Play`'s parts. Every table has counters."""

from rulekeeper.features import collections, counters, deadlines, groups, reports, rounds

__all__ = ["collections", "counters", "deadlines", "groups", "reports", "rounds"]
