"""Hosting tables. What is named here runs one from Python, with no server: see docs/reference/bots.md."""

from rulekeeper.host.faults import StorageFault
from rulekeeper.host.game import Game
from rulekeeper.host.view import View
from rulekeeper.table.entries import Entry
from rulekeeper.table.refusals import NotOffered, Refused

__all__ = ["Entry", "Game", "NotOffered", "Refused", "StorageFault", "View"]
