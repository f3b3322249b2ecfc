"""A game's own commands in the terminal, beside those that its tests give it."""

from rulekeeper.console.options import (
    check_dice_flags,
    example,
    house_rule_options,
    house_rules,
    json_option,
    seed_option,
)
from rulekeeper.console.output import console, print_json, say, warn
from rulekeeper.console.prompts import Prompts
from rulekeeper.console.terminal import Terminal, Terms
from rulekeeper.console.text_files import read_file

__all__ = [
    "Prompts",
    "Terminal",
    "Terms",
    "check_dice_flags",
    "console",
    "example",
    "house_rule_options",
    "house_rules",
    "json_option",
    "print_json",
    "read_file",
    "say",
    "seed_option",
    "warn",
]
