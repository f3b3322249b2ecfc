"""Checks that hold for every rulebook, to call from any test runner. Each raises `AssertionError` on a fault."""

from rulekeeper.testing.conformance import check_test

__all__ = ["check_test"]
