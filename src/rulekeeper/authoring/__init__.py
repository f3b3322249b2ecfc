"""The kit: all that a game may import, under names that will not change. See docs/reference/new-rulebook.md.

This module has what a game's tests are made of, and needs only the standard library. Its submodules have the rest.
"""

from rulekeeper.analysis.questions import SAMPLES, Findings, Progress, Question, Subject
from rulekeeper.engine.answers import Answer, faces
from rulekeeper.engine.dice import CHOP, D6, D100, PIECEPACK, Die, Face
from rulekeeper.engine.draws import Draw, secure, seeded
from rulekeeper.engine.drivers import drawing, finish, finish_with
from rulekeeper.engine.errors import BadInput, RulekeeperError, TooLarge, within
from rulekeeper.engine.house_rules import HouseRules, Origin, Switch
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.run import Run
from rulekeeper.engine.steps import Call, Choose, Done, Emit, Option, Roll, State, Step
from rulekeeper.engine.terms import Flag, Formula, Kind, Many, Number, Pool, Term, Text, Word
from rulekeeper.engine.test import Test
from rulekeeper.engine.walk import Odds, odds, walk

__all__ = [
    "CHOP",
    "D6",
    "D100",
    "PIECEPACK",
    "SAMPLES",
    "Answer",
    "BadInput",
    "Call",
    "Choose",
    "Die",
    "Done",
    "Draw",
    "Emit",
    "Face",
    "Findings",
    "Flag",
    "Formula",
    "HouseRules",
    "Kind",
    "Many",
    "Number",
    "Odds",
    "Option",
    "Origin",
    "Pool",
    "Progress",
    "Question",
    "Roll",
    "Rulebook",
    "RulekeeperError",
    "Run",
    "State",
    "Step",
    "Subject",
    "Switch",
    "Term",
    "Test",
    "Text",
    "TooLarge",
    "Word",
    "drawing",
    "faces",
    "finish",
    "finish_with",
    "odds",
    "secure",
    "seeded",
    "walk",
    "within",
]
