"""`rulekeeper roll`: plain dice, with no rulebook or test in front of them."""

from rulekeeper import rulebooks
from rulekeeper.cli.play import play_command

_DICE = rulebooks.find(rulebooks.PLAIN_DICE)

roll = play_command(_DICE, _DICE.tests[0], "roll")
