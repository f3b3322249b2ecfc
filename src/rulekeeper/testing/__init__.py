"""Checks that hold for every rulebook, to call from any test runner. Each raises `AssertionError` on a fault."""

from rulekeeper.testing.conformance import check_test
from rulekeeper.testing.random_play import check_table

__all__ = ["check_table", "check_test"]
