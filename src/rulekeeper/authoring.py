"""All that a rulebook in another package needs, under names that will not change."""

from rulekeeper.engine.answers import Answer
from rulekeeper.engine.dice import CHOP, D6, D100, PIECEPACK, Die
from rulekeeper.engine.house_rules import Origin, Switch
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.steps import Choose, Done, Option, Roll, State, Step
from rulekeeper.engine.terms import Many, Number, Term, Word
from rulekeeper.engine.test import Test

__all__ = [
    "CHOP",
    "D6",
    "D100",
    "PIECEPACK",
    "Answer",
    "Choose",
    "Die",
    "Done",
    "Many",
    "Number",
    "Option",
    "Origin",
    "Roll",
    "Rulebook",
    "State",
    "Step",
    "Switch",
    "Term",
    "Test",
    "Word",
]
