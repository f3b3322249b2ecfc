"""A rulebook's play, with all that every table has."""

from dataclasses import replace
from functools import cache

from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.features import counters
from rulekeeper.rulebooks import dice
from rulekeeper.rulebooks.dice.play import PLAY as DICE
from rulekeeper.table import lifecycle, open_tests, seats
from rulekeeper.table.moves import amending, answering, asking, house_rules, notes, seating
from rulekeeper.table.play import Play

_COMMON = (
    seats,
    open_tests,
    lifecycle,
    answering,
    asking,
    notes,
    *DICE.parts,
    counters,
    amending,
    seating,
    house_rules,
)
COMMON_MOVES = frozenset(Play(parts=_COMMON).moves)


@cache
def with_dice(rulebook: Rulebook) -> Rulebook:
    """The rulebook as a table has it, which can also find the test of a free roll."""
    missing = [test for test in dice.RULEBOOK.other_tests if test not in rulebook.other_tests]
    return replace(rulebook, other_tests=(*rulebook.other_tests, *missing)) if missing else rulebook


@cache
def play_of(rulebook: Rulebook) -> Play:
    own: Play = rulebook.part("play") or Play()
    return replace(own, parts=(*_COMMON, *own.parts))
