"""What follows by itself: hooks, the events that they can be on, and the tests that a move opens."""

from rulekeeper.table.amendments import Corrected, Revealed, Undone, reword
from rulekeeper.table.commands import TableOpened, on_deadline
from rulekeeper.table.lifecycle import carry_on, draw_in_passing, draw_on, lay_out, on_result, open_test, withdraw
from rulekeeper.table.moves.seating import Joined, SeatChanged
from rulekeeper.table.prompts import quick_odds
from rulekeeper.table.transaction import on

__all__ = [
    "Corrected",
    "Joined",
    "Revealed",
    "SeatChanged",
    "TableOpened",
    "Undone",
    "carry_on",
    "draw_in_passing",
    "draw_on",
    "lay_out",
    "on",
    "on_deadline",
    "on_result",
    "open_test",
    "quick_odds",
    "reword",
    "withdraw",
]
