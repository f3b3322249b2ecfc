"""A game's moves and their forms, and the `Play` that gathers them."""

from rulekeeper.table.fields import Choice, Field, Upload, pick
from rulekeeper.table.forms import PROSE, Ask, Extras, Fields, Form, Throws
from rulekeeper.table.move import By, Move, MoveOn, Offer
from rulekeeper.table.moves.asking import AskForTest, MakeTest, Purpose, SeenBy, StartTest, TestKind, WhoSees
from rulekeeper.table.moves.house_rules import adopt_rules
from rulekeeper.table.moves.notes import Note
from rulekeeper.table.moves.seating import rename_seat
from rulekeeper.table.play import Cue, Play, Sample
from rulekeeper.table.refusals import Refused
from rulekeeper.table.renaming import hand_over
from rulekeeper.table.term_fields import field_for

__all__ = [
    "PROSE",
    "Ask",
    "AskForTest",
    "By",
    "Choice",
    "Cue",
    "Extras",
    "Field",
    "Fields",
    "Form",
    "MakeTest",
    "Move",
    "MoveOn",
    "Note",
    "Offer",
    "Play",
    "Purpose",
    "Refused",
    "Sample",
    "SeenBy",
    "StartTest",
    "TestKind",
    "Throws",
    "Upload",
    "WhoSees",
    "adopt_rules",
    "field_for",
    "hand_over",
    "pick",
    "rename_seat",
]
