"""What is at a game's table, who may know it, and how it is read and changed."""

from rulekeeper.table.audience import EVERYONE, GM, GM_ONLY, PUBLIC, SEALED, Audience, Reader, group_reader, seat_reader, with_gm
from rulekeeper.table.entries import CHAPTER, ROUND, Entry, Fact, TestRecord
from rulekeeper.table.merging import Merge
from rulekeeper.table.open_tests import OpenTest, Prompt, Settled
from rulekeeper.table.pieces import ONLY, Party, Piece, Pieces
from rulekeeper.table.seats import Deadline, Group, Role, Seat, Settings, has_gm, house_rules, players, seated
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.values import Value
from rulekeeper.table.visible import VisibleState, seats_as_parties

__all__ = ["EVERYONE", "GM", "GM_ONLY", "PUBLIC", "SEALED", "Audience", "Reader", "group_reader", "seat_reader", "with_gm", "CHAPTER", "ROUND", "Entry", "Fact", "TestRecord", "Merge", "OpenTest", "Prompt", "Settled", "ONLY", "Party", "Piece", "Pieces", "Deadline", "Group", "Role", "Seat", "Settings", "has_gm", "house_rules", "players", "seated", "Transaction", "Value", "VisibleState", "seats_as_parties"]
