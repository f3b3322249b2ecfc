"""Checks that hold for every rulebook, to call from any test runner. Each raises `AssertionError` on a fault."""

from rulekeeper.testing.conformance import check_test
from rulekeeper.testing.hints import Attempt, Hints, Secret
from rulekeeper.testing.random_play import check_table

__all__ = ["Attempt", "Hints", "Secret", "check_table", "check_test"]
