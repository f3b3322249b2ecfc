"""A game's moves and their forms, and the `Play` that gathers them."""

from rulekeeper.table.fields import Choice, Field, Upload, pick
from rulekeeper.table.forms import PROSE, Ask, Extras, Fields, Form
from rulekeeper.table.move import By, Move, MoveOn, Offer
from rulekeeper.table.moves.asking import AskForTest, MakeTest, Purpose, SeenBy, TestKind, WhoSees
from rulekeeper.table.moves.house_rules import adopt_rules
from rulekeeper.table.moves.seating import rename_seat
from rulekeeper.table.play import Cue, Play, Sample
from rulekeeper.table.refusals import Refused
from rulekeeper.table.renaming import hand_over
from rulekeeper.table.term_fields import field_for

__all__ = ["Choice", "Field", "Upload", "pick", "PROSE", "Ask", "Extras", "Fields", "Form", "By", "Move", "MoveOn", "Offer", "AskForTest", "MakeTest", "Purpose", "SeenBy", "TestKind", "WhoSees", "adopt_rules", "rename_seat", "Cue", "Play", "Sample", "Refused", "hand_over", "field_for"]
