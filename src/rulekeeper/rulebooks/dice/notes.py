"""Rolling from the note box."""

import re

from rulekeeper.authoring import BadInput
from rulekeeper.authoring.moves import Note
from rulekeeper.authoring.state import GM_ONLY, Transaction, has_gm
from rulekeeper.authoring.words import hint, quoted

from .moves import Onlookers, roll

MENU = "Notes"
_COMMANDS = {"/roll": None, "/r": None, "/gmroll": Onlookers.GM, "/blindroll": Onlookers.HIDDEN}
_COMMAND = re.compile(r"(?is)(/[a-z]+)\s*(.*)")
_DICE = re.compile(r"(?i)[0-9]*d[0-9%f]")


class NoteOrRoll(Note):
    """A note such as /roll 2d6+1 # climb rolls those dice."""

    def apply(self, table: Transaction) -> None:
        typed = _COMMAND.fullmatch(self.text)
        command, expression = (typed[1].lower(), typed[2]) if typed else ("", "")
        if command not in _COMMANDS:
            if _DICE.match(expression):  # A slip in `/gmroll` must not tell everyone what the roll was for.
                raise BadInput(f"unknown command {quoted(command)}{hint(command, _COMMANDS)}")
            return super().apply(table)
        if not table.seen.plays:
            raise BadInput("an observer cannot roll")
        if (hidden := _COMMANDS[command] is Onlookers.HIDDEN) and not has_gm(table):
            raise BadInput(f"this table has no {table.rulebook.gm}, so nobody would see a hidden roll")
        return roll(table, expression, GM_ONLY if _COMMANDS[command] else self.audience(table), hidden=hidden)
