"""What is at a game's table, who may know it, and how it is read and changed."""

from rulekeeper.table.audience import (
    EVERYONE,
    GM,
    GM_ONLY,
    PUBLIC,
    SEALED,
    Audience,
    Reader,
    group_reader,
    seat_reader,
    with_gm,
)
from rulekeeper.table.entries import CHAPTER, ROUND, Entry, Fact, TestRecord
from rulekeeper.table.merging import Merge, merge_mappings
from rulekeeper.table.open_tests import OpenTest, Prompt, Settled
from rulekeeper.table.pieces import ONLY, Party, Piece, Pieces
from rulekeeper.table.seats import Deadline, Group, Role, Seat, Settings, has_gm, house_rules, players, seated
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.values import Value
from rulekeeper.table.visible import VisibleState, seats_as_parties

__all__ = [
    "CHAPTER",
    "EVERYONE",
    "GM",
    "GM_ONLY",
    "ONLY",
    "PUBLIC",
    "ROUND",
    "SEALED",
    "Audience",
    "Deadline",
    "Entry",
    "Fact",
    "Group",
    "Merge",
    "OpenTest",
    "Party",
    "Piece",
    "Pieces",
    "Prompt",
    "Reader",
    "Role",
    "Seat",
    "Settings",
    "Settled",
    "TestRecord",
    "Transaction",
    "Value",
    "VisibleState",
    "group_reader",
    "has_gm",
    "house_rules",
    "merge_mappings",
    "players",
    "seat_reader",
    "seated",
    "seats_as_parties",
    "with_gm",
]
