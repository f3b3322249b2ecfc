"""What plain dice add to the command line."""

from rulekeeper.authoring.commands import Terminal

from .rules.story import STRUCK

TERMINAL = Terminal(struck=STRUCK)
